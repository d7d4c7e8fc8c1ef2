"""Writes a game as JSON. The format is in docs/export-format.md."""

import json
from collections.abc import Iterator
from typing import Any

from rules.text import T
from tracker.engine import Board, State, definition_of, log
from tracker.models import REFEREE, Entry, Game
from tracker.record import history
from tracker.record.checks import file_header
from tracker.record.shapes import ENTRY_KEYS, ExportedEntry

FORMAT, VERSION, WHOLE = "staffwork", 1, "whole"
# These columns of an entry are exported as they are stored.
PLAIN_FIELDS = [name for name in ExportedEntry.__struct_fields__ if name not in ("at", "lines", "dice", "changes")]
RARE_FIELDS = ("applies", "file")  # These are left out where they are blank.


def entry_as_json(entry: Entry, sight: str) -> dict[str, Any]:
    lines, dice = log.visible_parts(entry.lines, sight), log.visible_parts(entry.dice, sight)
    changes = log.visible_changes(entry.changes, sight)
    values = {ENTRY_KEYS.get(name, name): getattr(entry, name) for name in PLAIN_FIELDS}
    values = {name: value for name, value in values.items() if value or name not in RARE_FIELDS}
    return values | {"at": entry.at.isoformat(), "lines": lines, "dice": dice, "changes": changes}


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def sight_of(game: Game, scope: str, is_look: bool) -> str:
    return REFEREE if scope == WHOLE else game.sight(scope, is_look)


def export_chunks(game: Game, scope: str, is_look: bool = False) -> Iterator[str]:
    """Yields the JSON for `scope`, a role or `WHOLE`. The state is rebuilt from the exported log, so the two agree."""
    sight = sight_of(game, scope, is_look)
    if scope == WHOLE:
        note = T("The whole game, with both sides' secrets.")
    else:
        note = T("Only what this seat may see: {seat}. Other secrets are left out.", seat=Board(game).name_of(scope))
    head = {"format": FORMAT, "version": VERSION, "scope": scope, "note": str(note), **file_header(definition_of(game))}
    about = {"name": game.name, "created": game.created.isoformat(), "refereed": game.refereed}
    yield as_json(head | about).removesuffix("}") + ',"log":['
    state: State = {}
    for number, entry in enumerate(log.entries(game, sight).reverse().iterator(log.BATCH)):
        values = entry_as_json(entry, sight)
        history.apply(state, values["changes"])
        yield ("," if number else "") + as_json(values)
    yield f'],"state":{as_json(Board(game, state).state())}}}'
