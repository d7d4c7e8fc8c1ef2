"""Has the log's upgrade step, and helpers for the tracks' steps. A migration and the import both run each step.

A step takes an old row or an entry's lines as plain JSON, and raises `ValidationError` for what no release can have
written. A released step never changes, since a migration calls it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from tracker.models.log import Routine
from tracker.models.tracks import Row, validate_texts

# Releases up to 1.2 did not mark these entries, which only their English wording tells apart.
OLD_ROUTINES: dict[tuple[str, str], Routine] = {
    ("change", "{counter}: {before} → {after}"): {"kind": "counters"},
    ("change", "Phase: {phase}"): {"kind": "phases"},
    ("system", "A new device took the {seat} seat (device {count})."): {"kind": "devices"},
}


def old_messages(row: Row, column: str) -> list[Any]:
    validate_texts(messages := row.get(column, []))
    return list(messages)


def old_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValidationError("not a list")
    return value


def key_and_values(message: object) -> tuple[str, dict[str, Any]]:
    """Takes an encoded message apart. A plain string or number has neither a key nor values."""
    return (message.get("key", ""), message.get("values", {})) if isinstance(message, dict) else ("", {})


def with_roll(row: Row, old_columns: Sequence[str], **roll: object) -> Row:
    """Returns the row with a stored roll in place of the old columns that held the roll's parts."""
    others = {name: value for name, value in row.items() if name not in old_columns}
    return others | {"roll": {name: value for name, value in roll.items() if value}}


def routine_of_old_entry(kind: str, owner: str, lines: Sequence[Mapping[str, Any]]) -> Routine | None:
    if not lines or lines[0]["owner"] != owner:
        return None
    key, values = key_and_values(lines[0]["text"])
    routine = OLD_ROUTINES.get((kind, key))
    if routine is None or routine["kind"] != "counters":
        return routine
    before, after = values.get("before"), values.get("after")
    if type(before) is not int or type(after) is not int:
        return None
    return {"kind": "counters", "counter": values.get("counter", ""), "before": before, "after": after}
