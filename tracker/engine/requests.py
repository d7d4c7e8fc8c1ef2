"""Stores a tap that waits for consent, and makes it once that is given."""

from typing import Any

from django.utils.datastructures import MultiValueDict

from rules.dice import TypedDice
from rules.text import Refusal, T, decode, encode
from tracker.engine.charts import Grid
from tracker.engine.play import ConsentNeeded, Play, Tap
from tracker.engine.tap_form import TapForm
from tracker.engine.topics import Topic
from tracker.engine.write import actor_name
from tracker.models import EntryKind, Request

GRID_PARTS = ("caption", "head", "more_heads", "rows", "notes")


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
        who=encode(actor_name(play)),
        what=encode(needed.what),
        action=action,
        values=values,
        needs=list(needed.roles),
        about=needed.about,
        entry=needed.entry,
        uncovers=list(needed.uncovers),
        device=play.tap.device,
        grids=[{part: encode(getattr(grid, part)) for part in GRID_PARTS} for grid in needed.grids],
    )
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(Topic.REQUEST)
    play.say(T("Asked to undo: {what}", what=needed.what) if needed.entry else T("Asked: {what}", what=needed.what))
    play.say(*(T("It replaces the request: {what}", what=what) for what in overtaken))


def stored_grids(request: Request) -> list[Grid]:
    grids: list[dict[str, Any]] = [{part: decode(words) for part, words in grid.items()} for grid in request.grids]
    return [Grid(**parts) for parts in grids]


def run_agreed_request(play: Play, request: Request) -> None:
    """Makes the tap that was agreed to, as the seat that first made it."""
    kind, data = play.kind, MultiValueDict(request.values)
    action, extras, answerer = kind.actions[request.action], TapForm(data).values(), (play.role, play.tap)
    play.role, play.tap = request.role, Tap(device=request.device, answers=extras["answers"])
    play.agreed, play.granted = True, request
    play.typed = TypedDice(extras["dice"]) if extras["dice"] else None
    action.handler(play, **action.form(kind)(data).values())
    play.role, play.tap = answerer
