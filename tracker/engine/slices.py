"""Describes a table to the browser, which then picks a die strip's slice of it with no round trip.

The rules stay here. The browser only adds up the terms that it is given, and looks the cells up. See js/slices.js.
"""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rules.dice import ZERO_IS_HIGHEST
from rules.table import Factor, Table
from rules.text import T, join
from tracker.engine.charts import Face
from tracker.engine.fragments import cached_html

# This says what a face shows for a cell. It must be hashable, since the cells are cached by it.
FaceOf = Callable[[Any], Face]


class Addend(NamedTuple):
    """Says what one input adds to the die and to the column.

    A tick, such as River, adds once if its input has `value`. A count, such as Batteries, has no `value`, and adds as
    many times as the number in its input.
    """

    input: str
    value: str | None = None
    die: int = 0
    shift: int = 0
    least: int = 0
    most: int = 1


def addend_of(factor: Factor) -> Addend:
    value = None if factor.most > 1 else "true"
    return Addend(factor.name, value, factor.die, factor.shift, factor.least, factor.most)


def face_values(table: Table[Any]) -> dict[int, int]:
    """Returns what each face of a table's one die counts for, by the number that the strip shows on it."""
    values = dict(enumerate(table.faces[0], 1))
    # A ten-sided die that is read from 0 to 9 shows its 0, which `read_face` takes for its last face.
    shows_zero = table.dice.sides in ZERO_IS_HIGHEST and 0 in values.values()
    return {number: values.get(number, 0) for number in (sorted(values.values()) if shows_zero else values)}


def cells_json(table: Table[Any], face_of: FaceOf) -> str:
    """Each distinct result is listed once, and the rows give its place in that list."""
    places = {cell: place for place, cell in enumerate(dict.fromkeys(cell for row in table.outcomes for cell in row))}
    results = [
        {"words": str(join([face.words])), "marks": [str(join([mark])) for mark in face.marks], "tone": face.tone}
        for face in map(face_of, places)
    ]
    rows = sorted(zip(table.bands, table.outcomes, strict=True), key=lambda row: row[0].start)
    data = {
        "faces": [
            {"number": number, "value": value, "name": str(T("Real die {face}", face=number))}
            for number, value in face_values(table).items()
        ],
        "columns": [str(column) for column in table.columns],
        "rows": [{"upTo": band.high, "cells": [places[cell] for cell in cells]} for band, cells in rows],
        "results": results,
        "limit": table.limit,
        "floored": table.floored,
    }
    return escape(json.dumps(data, ensure_ascii=False, separators=(",", ":")))


@dataclass(frozen=True)
class Slices:
    """Holds every strip that a form can show, for as long as the inputs that need the rules stay as they are."""

    table: Table[Any]
    face_of: FaceOf
    addends: Sequence[Addend] = ()
    die: int = 0  # This is the modifier that the rest of the form gives.
    column: int | None = None  # This column is in use while none is tapped. With None, the strip is then blank.
    column_input: str = ""
    # A change to one of these inputs needs the server, unless it is to a tick that has an addend.
    ruled: Collection[str] = ()
    # Slices that come with the page hold when just these of them are entered, each as "name=value".
    entered: Sequence[str] = ()
    shift: int = 0  # This is the column shift that the game's conditions give.

    @property
    def cells(self) -> SafeString:
        return cached_html(get_language() or "", cells_json, self.table, self.face_of)

    @property
    def picking(self) -> str:
        data = {
            "addends": [addend._asdict() for addend in self.addends],
            "die": self.die,
            "shift": self.shift,
            "column": self.column,
            "columnInput": self.column_input,
            "ruled": list(self.ruled),
            "entered": sorted(self.entered),
        }
        return json.dumps(data, separators=(",", ":"))
