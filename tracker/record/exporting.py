"""A game as JSON. The format is in docs/export-format.md."""

from typing import Any

from rules.text import T
from tracker.engine import log
from tracker.engine.board import Board, State
from tracker.engine.kinds import of
from tracker.models import REFEREE, Entry, Game
from tracker.record import history
from tracker.record.checks import carried

FORMAT, VERSION, WHOLE = "staffwork", 1, "whole"
PLAIN_FIELDS = ("number", "aside", "owner", "kind", "turn", "role", "who", "side", "sealed", "undone", "roll", "gist")


def written(entry: Entry, sight: str) -> dict[str, Any]:
    lines, dice = log.parts_for(entry.lines, sight), log.parts_for(entry.dice, sight)
    changes = log.changes_for(entry.changes, sight)
    values = {name: getattr(entry, name) for name in PLAIN_FIELDS}
    return values | {"at": entry.at.isoformat(), "lines": lines, "dice": dice, "changes": changes}


def document(game: Game, scope: str, lent: bool = False) -> dict[str, Any]:
    """`scope` is a role, or `WHOLE`. The state comes from the same reading of the log, so the two always agree."""
    sight = REFEREE if scope == WHOLE else game.sight(scope, lent)
    entries = [written(entry, sight) for entry in log.entries(game, sight).reverse()]
    state: State = {}
    for entry in entries:
        history.apply(state, entry["changes"])
    board = Board(game, state)
    if scope == WHOLE:
        note = T("The whole game, with both sides' secrets.")
    else:
        note = T("Only what this seat may see: {seat}. Other secrets are left out.", seat=board.name_of(scope))
    head = {"format": FORMAT, "version": VERSION, "scope": scope, "note": str(note)}
    about = carried(of(game)) | {"name": game.name, "created": game.created.isoformat(), "refereed": game.refereed}
    return head | about | {"state": board.state(), "log": entries}
