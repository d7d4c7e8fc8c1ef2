"""A game as it stood. The log holds every row before and after each change, so any past state is a fold over it."""

from collections.abc import Iterable, Iterator

from tracker.engine.board import Board, State, Viewpoint
from tracker.models import Change, Entry, Game


def apply(state: State, changes: Iterable[Change]) -> None:
    for change in changes:
        rows = state.setdefault(change["track"], {})
        if change["after"] is None:
            rows.pop(change["key"], None)
        else:
            rows[change["key"]] = change["after"]


def view_after(game: Game, entry: Entry, role: str) -> Viewpoint:
    """Each row has the owner that it had then, so a secret of that moment stays one."""
    state: State = {}
    for changes in game.entries.filter(id__lte=entry.pk).order_by("id").values_list("changes", flat=True):
        apply(state, changes)
    return Viewpoint(Board(game, state), role, live=False)


def view_at(game: Game, entry_id: int) -> Viewpoint:
    """The public state after that entry. It works back from today, so a recent one reads little."""
    state = Board(game).state()
    for changes in game.entries.filter(id__gt=entry_id).order_by("-id").values_list("changes", flat=True).iterator():
        apply(state, ({**change, "after": change["before"]} for change in changes))
    return Viewpoint(Board(game, state), "", live=False)


def turn_ends(game: Game) -> Iterator[tuple[int, Viewpoint]]:
    """The public state each time that the clock left a turn, and now. Use each view before asking for the next."""
    state: State = {}
    now = None
    for turn, changes in game.entries.order_by("id").values_list("turn", "changes"):
        if now is not None and turn != now:
            yield now, Viewpoint(Board(game, state), "", live=False)
        now = turn
        apply(state, changes)
    yield now or 0, Viewpoint(Board(game, state), "", live=False)
