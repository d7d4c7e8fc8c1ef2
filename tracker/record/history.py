"""Rebuilds a game as it stood, from the log, which holds every row before and after each change."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from django.db.models import JSONField, QuerySet, TextField
from django.db.models.functions import Cast

from tracker.engine import Board, State, Viewpoint, log
from tracker.models import Change, Entry, Game


def stream(entries: QuerySet[Entry], *columns: str) -> Iterator[list[Any]]:
    """Yields these columns of each entry, read in batches. msgspec reads JSON in a third of the time that Django takes."""
    is_json = [isinstance(Entry._meta.get_field(name), JSONField) for name in columns]
    asked = [Cast(name, TextField()) if decoded else name for name, decoded in zip(columns, is_json, strict=True)]
    for row in entries.values_list(*asked).iterator(log.BATCH):
        yield [msgspec.json.decode(value) if decoded else value for value, decoded in zip(row, is_json, strict=True)]


def apply(state: State, changes: Iterable[Change]) -> None:
    for change in changes:
        rows = state.setdefault(change["track"], {})
        if change["after"] is None:
            rows.pop(change["key"], None)
        else:
            rows[change["key"]] = change["after"]


def backwards(change: Change) -> Change:
    return {**change, "before": change["after"], "after": change["before"]}


def state_after(game: Game, entry_id: int) -> State:
    """Works from the nearer end of the log. The board is read first, so a tap made meanwhile is undone too."""
    earlier, later = game.entries.filter(id__lte=entry_id), game.entries.filter(id__gt=entry_id)
    state: State = {}
    if later.count() * 2 < game.version:
        state = Board(game).state()
        for [changes] in stream(later.order_by("-id"), "changes"):
            apply(state, map(backwards, changes))
    else:
        for [changes] in stream(earlier.order_by("id"), "changes"):
            apply(state, changes)
    return state


def view_after(game: Game, entry_id: int, role: str = "") -> Viewpoint:
    """Each row has the owner that it had then, so a secret of that moment stays one."""
    return Viewpoint(Board(game, state_after(game, entry_id)), role, live=False)


def turn_ends(game: Game) -> Iterator[tuple[int, Viewpoint]]:
    """Yields the public state as each turn ended, and at present. A view is valid only until the next is taken."""
    state: State = {}
    current = None
    for turn, changes in stream(game.entries.order_by("id"), "turn", "changes"):
        if current is not None and turn != current:
            yield current, Viewpoint.public(Board(game, state))
        current = turn
        apply(state, changes)
    yield current or 0, Viewpoint.public(Board(game, state))
