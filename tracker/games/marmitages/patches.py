"""Saves rendering a panel again after a move that cannot alter it, since a move is the commonest tap."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.safestring import SafeString

from tracker.games.marmitages.models import Piece
from tracker.kit import Change, Track, Viewpoint

Rows = Sequence[Mapping[str, Any]]
Patch = Callable[[Viewpoint, Sequence[Change]], SafeString | None]


def rows_in(changes: Sequence[Change], *tracks: type[Track]) -> Rows:
    names = [track.track_name() for track in tracks]
    return [row for each in changes if each["track"] in names for row in (each["before"], each["after"]) if row]


def is_move(change: Change) -> bool:
    before, after = change["before"], change["after"]
    if change["track"] != Piece.track_name() or not (before and after):
        return False
    return all(before.get(name) == value for name, value in after.items() if name not in ("place", "moved"))


def skip_moves(unless: Callable[[Viewpoint, Rows], bool] | None = None) -> Patch:
    """Makes a patch that sends nothing when pieces have only moved, and otherwise returns None for a full render.

    `unless` gets the moved pieces' rows, before and after, and returns True if the panel must be rendered anyway.
    """

    def patch(view: Viewpoint, changes: Sequence[Change]) -> SafeString | None:
        if not all(map(is_move, changes)) or (unless and unless(view, rows_in(changes, Piece))):
            return None
        return SafeString("")

    return patch
