"""Replaces a seat's link, and tells the devices that had the old one."""

from django.dispatch import Signal
from django.http import HttpRequest

from rules.text import Refusal, T, Text
from tracker.engine import Board, definition_of, writing
from tracker.forms.fields import Pick, form_of
from tracker.live import push
from tracker.models import GM, HOST, SPECTATOR, TABLE, EntryKind, ReplacedLink, Seat, new_token
from tracker.seats.seating import announce, seat_of

# This is sent with the `seat` and the `words` for its players, just before the game master cuts their devices off.
link_replaced = Signal()


def replaced_words(replaced: ReplacedLink) -> Text:
    return T(
        "The game master replaced the {side} link of {game} on {day}. Whoever has the new one sees that side's secrets. Ask the game master for it.",
        side=Board(replaced.seat.game).name_of(replaced.seat.role),
        game=replaced.seat.game.name,
        day=replaced.at.date(),
    )


def note_replaced(seat: Seat, by_device: str) -> None:
    """Those who sat there are told by their alerts, and by their home page and the old link until they are back."""
    devices = seat.visits.exclude(device=by_device).values_list("device", flat=True)
    rows = [ReplacedLink(seat=seat, device=device, token=seat.token) for device in devices]
    if ReplacedLink.objects.bulk_create(rows):
        link_replaced.send(Seat, seat=seat, words=replaced_words(rows[0]))


def replace_link(actor: Seat, role: str, device: str) -> Seat:
    """Gives a seat a new link, and cuts off every other device that had the old one."""
    if actor.lender_id or actor.role not in (GM, role) or actor.role in (TABLE, SPECTATOR):
        raise Refusal(T("Only that side or the game master can replace this link."))
    is_side = role in definition_of(actor.game).sides
    if actor.game.strict and is_side and role != actor.role:
        raise Refusal(T("This is a strict game: only a side can replace its link."))
    with writing():
        if is_side and actor.role == GM:
            note_replaced(seat_of(actor.game, role), device)
        # The game master's link opens the seats page, so whoever had the one has the other.
        for each in (HOST, GM) if role == GM else (role,):
            seat = seat_of(actor.game, each)
            push.cut_off(seat)
            seat.looks.all().delete()
            seat.visits.exclude(device=device).delete()
            seat.invitations.all().delete()
            seat.subscriptions.all().delete()
            seat.token, seat.first_token, seat.private = new_token(), "", actor.role != GM
            seat.save(update_fields=["token", "first_token", "private"])
        announce(actor, EntryKind.ALERT, lambda play: T("Replaced the {seat} link.", seat=play.name_of(role)))
    return seat


def asked_role(request: HttpRequest, seat: Seat) -> str:
    roles = {role: T("Seat") for role in definition_of(seat.game).roles}
    return str(form_of(role=Pick(T("Seat"), roles, seat.role))(request.POST).values()["role"])
