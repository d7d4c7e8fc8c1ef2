"""Rebuilds a game as it stood, from the log, which holds every row before and after each change."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from tracker.engine import Board, State, Viewpoint, log
from tracker.models import Change, Entry, Game


def apply(state: State, changes: Iterable[Change]) -> None:
    for change in changes:
        rows = state.setdefault(change["track"], {})
        if change["after"] is None:
            rows.pop(change["key"], None)
        else:
            rows[change["key"]] = change["after"]


def changes_in(entries: QuerySet[Entry]) -> Iterator[list[Change]]:
    return entries.values_list("changes", flat=True).iterator(log.BATCH)


def state_after(game: Game, entry_id: int) -> State:
    """Works from the nearer end of the log. The board is read first, so a tap made meanwhile is undone too."""
    earlier, later = game.entries.filter(id__lte=entry_id), game.entries.filter(id__gt=entry_id)
    state: State = {}
    if later.count() * 2 < game.version:
        state = Board(game).state()
        for changes in changes_in(later.order_by("-id")):
            apply(state, ({**change, "after": change["before"]} for change in changes))
    else:
        for changes in changes_in(earlier.order_by("id")):
            apply(state, changes)
    return state


def view_after(game: Game, entry_id: int, role: str = "") -> Viewpoint:
    """Each row has the owner that it had then, so a secret of that moment stays one."""
    return Viewpoint(Board(game, state_after(game, entry_id)), role, live=False)


def turn_ends(game: Game) -> Iterator[tuple[int, Viewpoint]]:
    """Yields the public state as each turn ended, and at present. A view is valid only until the next is taken."""
    state: State = {}
    current = None
    for turn, changes in game.entries.order_by("id").values_list("turn", "changes").iterator(log.BATCH):
        if current is not None and turn != current:
            yield current, Viewpoint(Board(game, state), "", live=False)
        current = turn
        apply(state, changes)
    yield current or 0, Viewpoint(Board(game, state), "", live=False)
