"""The maker's boxes as a tree. A box is named like `tables.3.modifiers.2.label`, and a row keeps its number for life."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rules.ruleset import model
from rules.ruleset.grids import Cells
from rules.text import Refusal, T

NAME = re.compile(r"(?:[a-z]{1,12}\.[0-9]{1,10}\.){0,3}[a-z_]{1,20}")
MOST_BOXES = 30_000
UNREADABLE = T("The server could not read that request. Nothing was changed.")
# The most rows of each list, its spare one included.
MOST = {
    "sides": 6,
    "phases": model.MOST_PHASES,
    "events": model.MOST_EVENTS,
    "counters": model.MOST_COUNTERS,
    "tables": model.MOST_TABLES,
    "modifiers": model.MOST_MODIFIERS,
    "results": model.MOST_RESULTS,
    "moves": model.MOST_COUNTERS,
    "boxes": model.MOST_BOXES,
    "cups": model.MOST_CUPS,
    "markers": model.MOST_MARKERS,
}


@dataclass
class Part:
    path: str = ""
    number: str = ""
    values: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[Part]] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def rows(self, name: str) -> list[Part]:
        return self.lists.setdefault(name, [])

    def used(self, name: str) -> list[Part]:
        return [row for row in self.rows(name) if not row.blank]

    def next_number(self, name: str) -> str:
        return str(1 + max((int(row.number) for row in self.rows(name)), default=0))

    def add(self, name: str, number: str = "", /, **values: str) -> Part:
        number = number or self.next_number(name)
        self.rows(name).append(row := Part(f"{self.path}{name}.{number}.", number, values))
        return row

    def spare(self, name: str) -> None:
        """A list ends in a blank row, so it needs no button to grow."""
        rows = self.rows(name)
        if len(rows) < MOST[name] and not (rows and rows[-1].blank):
            self.add(name)

    @property
    def blank(self) -> bool:
        """A row's key in the file, and a result's cell, are not the player's words."""
        typed = any(value.strip() for name, value in self.values.items() if name not in ("key", "cell"))
        return not typed and all(row.blank for rows in self.lists.values() for row in rows)

    def flat(self) -> Iterator[tuple[str, str]]:
        yield from ((self.path + name, value) for name, value in self.values.items())
        for rows in self.lists.values():
            for row in rows:
                yield from row.flat()

    @property
    def packed(self) -> str:
        """For a part that is not drawn, in one hidden box."""
        return json.dumps({name: value for name, value in self.flat() if value}, ensure_ascii=False)

    @property
    def cells(self) -> Cells:
        lines = [
            line.split("\t", model.MOST_COLUMNS + 1)
            for line in self.values.get("grid", "").split("\n", model.MOST_ROWS + 1)
        ]
        width = max(2, *map(len, lines))
        return [[" ".join(cell.split()) for cell in line] + [""] * (width - len(line)) for line in lines]

    @cells.setter
    def cells(self, lines: Cells) -> None:
        self.values["grid"] = "\n".join(map("\t".join, lines))


def boxes_in(text: str) -> dict[str, str]:
    try:
        found: Any = json.loads(text or "{}")
    except (ValueError, RecursionError):
        raise Refusal(UNREADABLE) from None
    if (
        not isinstance(found, dict)
        or len(found) > MOST_BOXES
        or not all(isinstance(value, str) for value in found.values())
    ):
        raise Refusal(UNREADABLE)
    # Half of a surrogate pair could not be written back.
    return {name: value.encode(errors="replace").decode() for name, value in found.items() if NAME.fullmatch(name)}


def read(text: str) -> Part:
    """`text` is the boxes by name, in JSON."""
    parts = {"": Part()}
    for name, value in boxes_in(text).items():
        for path, words in ({name: value} if not name.endswith("packed") else boxes_in(value)).items():
            *steps, leaf = path.split(".")
            part = parts[""]
            for group, number in zip(steps[::2], steps[1::2], strict=True):
                if (inner := f"{part.path}{group}.{number}.") not in parts:
                    if len(part.rows(group)) >= MOST.get(group, 0):
                        raise Refusal(UNREADABLE)
                    parts[inner] = part.add(group, number)
                part = parts[inner]
            part.values[leaf] = words
    return parts[""]
