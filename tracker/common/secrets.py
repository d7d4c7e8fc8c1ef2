"""Asks a side that plays from its own device to show its secrets, for a look, an export or one more device."""

from datetime import timedelta

from django.utils import timezone

from rules.text import Refusal, T, Text
from tracker.engine import COMMON, GameKind, IfLate, Play, Topic, Viewpoint
from tracker.engine.play import UNTIL_ANSWERED, ConsentNeeded
from tracker.forms.fields import Form, Pick, form_of
from tracker.models import GM, TABLE, EntryKind, Permit
from tracker.seats import admission, seating

PERMIT_LASTS = timedelta(days=1)


def side_form(kind: GameKind) -> type[Form]:
    return form_of(side=Pick(T("Side"), kind.sides))


def grant_permit(play: Play, side: str, words: Text) -> None:
    """Grants a permit only if a side agreed. With nobody to ask none is needed, and one could outlast an arrival."""
    if not play.agreed:
        return
    until = {"expires": timezone.now() + PERMIT_LASTS}
    Permit.objects.update_or_create(game=play.game, role=play.role, device=play.tap.device, side=side, defaults=until)
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(Topic.REQUEST)
    play.say(T("Allowed once: {what}", what=words))


@COMMON.action(side_form, while_paused=True, if_late=IfLate.GO_ON)
def ask_to_look(play: Play, side: str) -> None:
    seating.refuse_if_strict(play.game)
    if play.role not in (TABLE, GM):
        raise Refusal(T("This seat cannot do that."))
    words = T("See the secrets of {side}", side=play.name_of(side))
    play.uncover([side], words)
    grant_permit(play, side, words)


@COMMON.action(gm_only=True, while_paused=True, if_late=IfLate.GO_ON)
def ask_to_export(play: Play) -> None:
    seating.refuse_if_strict(play.game)
    words = T("Export the whole game, with every side's secrets")
    play.uncover(play.kind.sides, words)
    grant_permit(play, "", words)


@COMMON.action(side_form, while_paused=True, if_late=IfLate.GO_ON)
def ask_to_join(play: Play, side: str) -> None:
    """Asks a side to let in a device that has another seat in the game, and has opened that side's link."""
    seat = seating.seat_of(play.game, side)
    play.require_own_device()
    is_open_to_ask = play.tap.device and play.plays_elsewhere(side) and not seat.private
    if not is_open_to_ask or seat.visits.filter(device=play.tap.device).exists():
        return
    admission.refuse_both_roles(seat, play.tap.device)
    if not play.agreed:
        words = T("Let another device play as {side}", side=play.name_of(side))
        raise ConsentNeeded([side], words, about=UNTIL_ANSWERED, uncovers=[side])
    admission.add_visit(seat, play.tap.device)
    play.entry_kind = EntryKind.ALERT
    play.say(T("{side} let one more device take its seat.", side=play.name_of(side)))


def permits_of(view: Viewpoint) -> list[tuple[str, Text | None]]:
    """Returns the sides that this seat has been allowed to look at. A blank one stands for the whole export."""
    if view.role not in (TABLE, GM):
        return []
    permits = view.game.permits.filter(role=view.role, expires__gt=timezone.now()).order_by("side")
    return [(side, view.name_of(side) if side else None) for side in permits.values_list("side", flat=True).distinct()]
