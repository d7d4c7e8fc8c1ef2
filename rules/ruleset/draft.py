"""Holds the maker's form as a tree. An input is named like `tables.3.modifiers.2.label`. Rows are never renumbered."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from rules import text as texts
from rules.ruleset import model
from rules.ruleset.grids import Cells
from rules.ruleset.sides import slug
from rules.text import Refusal, T

INPUT_NAME = re.compile(r"(?:[a-z_]{1,12}\.[0-9]{1,10}\.){0,3}[a-z_-]{1,20}")
MAX_INPUTS, MAX_KEY_LENGTH = 30_000, 18
UNREADABLE = T("Staffwork could not read that request. Nothing was changed.")


@dataclass
class Part:
    """The whole form, or one row of a list in it: what is typed in its inputs, and its own lists of rows."""

    path: str = ""
    number: str = ""
    values: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[Part]] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def whole(self, name: str) -> int | str:
        """What is not a whole number stays as it was typed, for the file's reader to name."""
        typed = self.get(name).replace("−", "-").replace("–", "-")
        return int(typed) if re.fullmatch("[-+]?[0-9]{1,9}", typed) else typed

    def inputs_of(self, name: str) -> dict[str, str]:
        """Names a text's inputs by language code. The first language's is `name`, and German's is `name_de`."""
        first, *others = texts.language.codes
        return {first: name} | {code: f"{name}_{code}" for code in others}

    def translations(self, name: str) -> dict[str, str]:
        return {code: self.get(each) for code, each in self.inputs_of(name).items()}

    def rows(self, name: str) -> list[Part]:
        return self.lists.setdefault(name, [])

    def used(self, name: str) -> list[Part]:
        return [row for row in self.rows(name) if not row.blank]

    def next_number(self, name: str) -> str:
        """Rows refer to each other by number, so that of a removed row must not be given again.

        Most lists end in a blank row, which keeps their highest number. One that does not has it in `last_<name>`.
        """
        last = self.whole(f"last_{name}")
        return str(1 + max([last if isinstance(last, int) else 0, *(int(row.number) for row in self.rows(name))]))

    def find(self, path: str) -> tuple[Part, str, Part] | None:
        """Returns the row that has this path, after the part that lists it and the name of that list."""
        for name, rows in self.lists.items():
            for row in rows:
                if path.startswith(row.path):
                    return (self, name, row) if path == row.path else row.find(path)
        return None

    def add(self, name: str, number: str = "", /, **values: str) -> Part:
        number = number or self.next_number(name)
        self.rows(name).append(row := Part(f"{self.path}{name}.{number}.", number, values))
        return row

    def add_spare(self, name: str, max_rows: int) -> None:
        """A list ends in a blank row, so that it needs no button to grow."""
        rows = self.rows(name)
        if len(rows) < max_rows and not (rows and rows[-1].blank):
            self.add(name)

    @property
    def blank(self) -> bool:
        """A row's key in the file, and a result's cell, do not count, since the player did not type them."""
        typed = any(value.strip() for name, value in self.values.items() if name not in ("key", "cell"))
        return not typed and all(row.blank for rows in self.lists.values() for row in rows)

    @property
    def title(self) -> str:
        return self.get("label") or self.get("name")

    @property
    def holds_rows(self) -> bool:
        return any(self.used(name) for name in self.lists)

    def flat(self) -> Iterator[tuple[str, str]]:
        yield from ((self.path + name, value) for name, value in self.values.items())
        for rows in self.lists.values():
            for row in rows:
                yield from row.flat()

    @property
    def packed(self) -> str:
        """Packs all of its inputs into the value of one hidden input, for a part that is not drawn."""
        return packed([self])

    @property
    def cells(self) -> Cells:
        """Returns a table's grid, with every line as wide as the widest."""
        lines = self.values.get("grid", "").split("\n", model.MAX_ROWS + model.MAX_TERRAINS)
        rows = [line.split("\t", model.MAX_COLUMNS + 1) for line in lines]
        width = max(2, *map(len, rows))
        return [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in rows]

    @cells.setter
    def cells(self, lines: Cells) -> None:
        self.values["grid"] = "\n".join(map("\t".join, lines))


def packed(parts: Sequence[Part]) -> str:
    return json.dumps({name: value for part in parts for name, value in part.flat() if value}, ensure_ascii=False)


def with_keys(rows: Sequence[Part], label: str, usual: str, taken: Collection[str] = ()) -> Iterator[tuple[str, Part]]:
    """Yields each row with its key in the file: the one that it came with, or a free one made from its `label`."""
    used = {*taken, *(row.get("key") for row in rows)}
    for row in rows:
        key = row.get("key")
        if not key:
            stem = re.sub("^[0-9_]+", "", slug(row.get(label)[:200]))
            if len(stem) > MAX_KEY_LENGTH:
                stem = stem[: MAX_KEY_LENGTH + 1].rpartition("_")[0]
            stem = stem or usual
            key = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}{n}") not in used)
        used.add(key)
        yield key, row


def inputs_in(text: str) -> dict[str, str]:
    try:
        sent: Any = json.loads(text or "{}")
    except (ValueError, RecursionError):
        raise Refusal(UNREADABLE) from None
    if not isinstance(sent, dict) or len(sent) > MAX_INPUTS or not all(isinstance(each, str) for each in sent.values()):
        raise Refusal(UNREADABLE)
    # Half of a surrogate pair could not be written back.
    return {name: value.encode(errors="replace").decode() for name, value in sent.items() if INPUT_NAME.fullmatch(name)}


def read_draft(text: str, max_rows: Mapping[str, int]) -> Part:
    """`text` is the inputs by name, in JSON. `max_rows` has the longest that each list may be, by its name."""
    inputs: dict[str, str] = {}
    for name, value in inputs_in(text).items():
        inputs |= inputs_in(value) if name.endswith("packed") else {name: value}
    parts = {"": Part()}
    for name, value in inputs.items():
        *steps, leaf = name.split(".")
        part = parts[""]
        for group, number in zip(steps[::2], steps[1::2], strict=True):
            path = f"{part.path}{group}.{number}."
            if path not in parts:
                if len(part.rows(group)) >= max_rows.get(group, 0):
                    raise Refusal(UNREADABLE)
                parts[path] = part.add(group, number)
            part = parts[path]
        part.values[leaf] = value
    return parts[""]
