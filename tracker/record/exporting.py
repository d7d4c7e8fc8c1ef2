"""A game as JSON. The format is in docs/export-format.md."""

from typing import Any

from rules.text import T
from tracker.engine import log
from tracker.engine.board import Board, State
from tracker.models import Entry, Game
from tracker.record import history

FORMAT, VERSION, WHOLE = "staffwork", 1, "whole"
PLAIN_FIELDS = ("number", "aside", "owner", "kind", "turn", "role", "who", "side", "sealed", "undone")


def written(entry: Entry, scope: str) -> dict[str, Any]:
    lines, dice, changes = entry.lines, entry.dice, entry.changes
    if scope != WHOLE:
        lines, dice, changes = log.parts_for(lines, scope), log.parts_for(dice, scope), log.changes_for(changes, scope)
    values = {name: getattr(entry, name) for name in PLAIN_FIELDS}
    return values | {"at": entry.at.isoformat(), "lines": lines, "dice": dice, "changes": changes}


def document(game: Game, scope: str) -> dict[str, Any]:
    """`scope` is a role, or `WHOLE`. The state comes from the same reading of the log, so the two always agree."""
    found = game.entries.order_by("id") if scope == WHOLE else log.entries(game, scope).reverse()
    entries = [written(entry, scope) for entry in found]
    state: State = {}
    for entry in entries:
        history.apply(state, entry["changes"])
    board = Board(game, state)
    if scope == WHOLE:
        note = T("The whole game, with both sides' secrets.")
    else:
        note = T("Only what this seat may see: {seat}. Other secrets are left out.", seat=board.name_of(scope))
    head = {"format": FORMAT, "version": VERSION, "scope": scope, "note": str(note)}
    about = {"kind": game.kind, "name": game.name, "created": game.created.isoformat()}
    return head | about | {"state": board.state(), "log": entries}
