"""Turns a named action and its form data into a change. The screens, the console and the demos all come this way."""

from collections.abc import Mapping
from typing import Any

from rules.text import Refusal, T, Text
from tracker import kinds
from tracker.fields import RealDice, Words, form_of
from tracker.models import GM, SPECTATOR, EntryKind, Seat
from tracker.play import Play
from tracker.write import perform

# Any action may come with a key that makes a retry count once, real dice in place of the server's, and a reason.
TapForm = form_of(tap=Words(T("Tap"), 40, ""), dice=RealDice(T("Dice")), why=Words(T("Reason"), 200, ""))


class Denied(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, reason: Text, status: int) -> None:
        super().__init__(reason)
        self.status = status


def tap(seat: Seat, name: str, data: Mapping[str, Any], device: str = "", *, unseen: bool = False) -> str:
    kind = kinds.of(seat.game)
    action = kind.actions.get(name)
    if action is None:
        raise Denied(T("This game has no action called “{name}”.", name=name[:40]), 404)
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)
    if action.gm_only and seat.role != GM:
        raise Denied(T("Only the game master can do that."), 403)
    extras, values = TapForm(data).values(), action.form(kind)(data).values()

    def deed(play: Play) -> None:
        action.deed(play, **values)
        if extras["why"] and play.lines and play.entry_kind in (EntryKind.CHANGE, EntryKind.UNDO):
            play.say(T("Reason: {reason}", reason=extras["why"]), secret=play.lines[0]["owner"])

    return perform(
        seat,
        deed,
        tap=extras["tap"],
        faces=extras["dice"],
        device=device,
        while_paused=action.while_paused,
        unseen=unseen,
    )
