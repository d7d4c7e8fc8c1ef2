"""A look is a short-lived seat of one side, which the shared tablet or the game master opens to see its secrets."""

from datetime import timedelta

from django.utils import timezone

from rules.text import T
from tracker.engine import definition_of, writing
from tracker.engine.play import guards_secrets
from tracker.live import presence, push
from tracker.models import EntryKind, Seat, Visit
from tracker.seats.seating import announce, refuse_if_strict

# A look ends this long after its last tap, should the screen fail to hand the tablet back.
LOOK_LASTS = timedelta(minutes=5)


def may_see(seat: Seat, device: str, side: str = "") -> bool:
    """Says whether a seat may see a side's secrets, or all sides' if none is named. This uses up its permit."""
    refuse_if_strict(seat.game)
    sides = [side] if side else definition_of(seat.game).sides
    guarded = [each for each in sides if guards_secrets(seat.game, each, seat.role, device)]
    permits = seat.game.permits.filter(role=seat.role, device=device, side=side, expires__gt=timezone.now())
    with writing():
        return bool(permits.delete()[0]) or not guarded


def open_look(seat: Seat, side: str, device: str) -> Seat:
    """Lets the table or the game master be one side for a moment."""
    with writing():
        announce(seat, EntryKind.ALERT, lambda play: T("Looked at the secrets of {side}.", side=play.name_of(side)))
        seat.looks.filter(expires__lt=timezone.now() - timedelta(days=1)).delete()
        look = Seat.objects.create(game=seat.game, role=side, lender=seat, expires=timezone.now() + LOOK_LASTS)
        Visit.objects.create(seat=look, device=device)
    return look


def prolong(look: Seat) -> None:
    Seat.objects.filter(pk=look.pk).update(expires=timezone.now() + LOOK_LASTS)


def expire(look: Seat, device: str) -> None:
    with writing():
        Seat.objects.filter(pk=look.pk).update(expires=timezone.now())
        # What was done during the look is no news to the tablet.
        if look.lender:
            presence.note_seen(look.lender, device, look.game.version)


def end_look(look: Seat) -> None:
    with writing():
        expire(look, look.device)
        push.cut_off(look)


def end_looks_of(device: str) -> None:
    """The device is leaving the look's page. If that page were told, it would go to the Table seat instead."""
    for look in Seat.objects.filter(visits__device=device, expires__gt=timezone.now()).select_related("game", "lender"):
        expire(look, device)
        look.presences.all().delete()
