"""Turns a named action and its form data into a change. The screens, the console and the demos all come this way."""

from collections.abc import Mapping
from typing import Any

from django.utils.datastructures import MultiValueDict

from rules.dice import TypedDice
from rules.text import Refusal, T, Text, decode, encode
from tracker.engine import drafts, kinds
from tracker.engine.outline import News
from tracker.engine.play import ConsentNeeded, Play, Tap
from tracker.engine.write import actor, perform
from tracker.forms.fields import Flag, Keys, RealDice, Words, form_of
from tracker.models import GM, SPECTATOR, TABLE, EntryKind, Request, Seat

TapForm = form_of(
    tap=Words(T("Tap"), 40, ""),
    dice=RealDice(T("Dice")),
    why=Words(T("Reason"), 200, ""),
    asks=Flag(T("Ask first")),
    answers=Keys(T("Answer")),
)
Data = MultiValueDict[str, Any]


class Denied(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, reason: Text, status: int) -> None:
        super().__init__(reason)
        self.status = status


def tap(seat: Seat, name: str, sent: Mapping[str, Any], device: str = "", *, unseen: bool = False) -> str | None:
    kind = kinds.of(seat.game)
    action = kind.actions.get(name)
    if action is None:
        raise Denied(T("This game has no action called “{name}”.", name=name[:40]), 404)
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)
    if action.gm_only and seat.role != GM:
        raise Denied(T("Only the game master can do that."), 403)
    data: Data = MultiValueDict(sent.lists() if isinstance(sent, MultiValueDict) else {k: [v] for k, v in sent.items()})
    drafts.bring_in(seat.game, data)
    gather_slots(data)
    extras, values = TapForm(data).values(), action.form(kind)(data).values()

    def deed(play: Play) -> None:
        if play.game.strict and play.role in (TABLE, GM) and not (action.while_paused or name == "rename"):
            refuse_once_seated(play)
        try:
            action.deed(play, **values)
        except ConsentNeeded as needed:
            kept = {field: data.getlist(field) for field in (*values, "dice", "answers") if field in data}
            hold_for_consent(play, needed, name, kept)
        if extras["why"] and play.lines and play.entry_kind in (EntryKind.CHANGE, EntryKind.UNDO):
            play.say(T("Reason: {reason}", reason=extras["why"]), secret=play.lines[0]["owner"])

    made = Tap(extras["tap"], extras["dice"], device, extras["asks"], extras["answers"])
    return perform(seat, deed, made, while_paused=action.while_paused, unseen=unseen)


def refuse_once_seated(play: Play) -> None:
    """Whoever started the game holds the seats that act for both sides."""
    if play.game.seats.filter(private=True).exists():
        raise Denied(T("This is a strict game: only the sides play, each from its own seat."), 403)


def gather_slots(data: Data) -> None:
    """Dice that come one to a slot make one list, in the order of the slots."""
    faces = [str(data.get(name) or "").strip() for name in data if name.startswith("die.")]
    if all(faces) and faces:
        data["dice"] = " ".join(faces)
    elif any(faces):
        raise Refusal(T("Dice: fill in every slot, or none."))


def hold_for_consent(play: Play, needed: ConsentNeeded, action: str, values: dict[str, list[Any]]) -> None:
    play.start_over()
    waiting = Request.objects.filter(game=play.game)
    if waiting.filter(action=action, role=play.role, entry=needed.entry, what=encode(needed.what)).exists():
        raise Refusal(T("That is already waiting for consent."))
    overtaken = [decode(request.what) for request in waiting]
    waiting.delete()
    Request.objects.create(
        game=play.game,
        number=play.game.version + 1,
        role=play.role,
        who=encode(actor(play)),
        what=encode(needed.what),
        action=action,
        values=values,
        needs=list(needed.roles),
        about=needed.about,
        entry=needed.entry,
    )
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(News.REQUEST)
    play.say(T("Asked to undo: {what}", what=needed.what) if needed.entry else T("Asked: {what}", what=needed.what))
    play.say(*(T("It replaces the request: {what}", what=what) for what in overtaken))


def carry_out(play: Play, request: Request) -> None:
    """Make the tap that was agreed to, as the seat that made it."""
    action, data, answerer = (
        kinds.of(play.game).actions[request.action],
        MultiValueDict(request.values),
        (play.role, play.tap),
    )
    extras = TapForm(data).values()
    play.role, play.tap, play.agreed = request.role, Tap(answers=extras["answers"]), True
    play.typed = TypedDice(extras["dice"]) if extras["dice"] else None
    action.deed(play, **action.form(kinds.of(play.game))(data).values())
    play.role, play.tap = answerer
