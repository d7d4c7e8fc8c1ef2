"""A game as JSON. The format is in docs/export-format.md."""

import json
from collections.abc import Iterator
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


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def pieces(game: Game, scope: str, lent: bool = False) -> Iterator[str]:
    """`scope` is a role, or `WHOLE`. The state comes last, from the same reading of the log, so the two always agree."""
    if scope == WHOLE:
        sight, note = REFEREE, T("The whole game, with both sides' secrets.")
    else:
        sight = game.sight(scope, lent)
        note = T("Only what this seat may see: {seat}. Other secrets are left out.", seat=Board(game).name_of(scope))
    head = {"format": FORMAT, "version": VERSION, "scope": scope, "note": str(note), **carried(of(game))}
    about = {"name": game.name, "created": game.created.isoformat(), "refereed": game.refereed}
    yield as_json(head | about).removesuffix("}") + ',"log":['
    state: State = {}
    for number, entry in enumerate(log.entries(game, sight).reverse().iterator(log.BATCH)):
        values = written(entry, sight)
        history.apply(state, values["changes"])
        yield ("," if number else "") + as_json(values)
    yield f'],"state":{as_json(Board(game, state).state())}}}'
