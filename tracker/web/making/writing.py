"""Turns a draft into a rule set's document. What is mistyped goes in as it is, for the file's reader to name."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import count, zip_longest
from typing import Any

from rules.ruleset import file, pasting
from rules.ruleset.file import Document
from rules.ruleset.model import ATTACKER, DEFENDER, FORMAT
from rules.ruleset.tables import TAKEN_MODIFIERS, TAKEN_TABLES
from rules.text import Refusal, T, Text, join
from tracker.forms.fields import names_in
from tracker.web.making.draft import Part

USUAL_SIDES, USUAL_TURNS, LONGEST_KEY = (T("Blue"), T("Red")), 10, 18


def in_both(first: str, french: str) -> str | dict[str, str]:
    return {"en": first, "fr": french} if first and french else first or french


def text(part: Part, name: str) -> str | dict[str, str]:
    return in_both(part.get(name), part.get(f"{name}_fr"))


def lines(part: Part, name: str, split: Callable[[str], list[str]] = str.splitlines) -> list[str | dict[str, str]]:
    pairs = zip_longest(split(part.get(name)), split(part.get(f"{name}_fr")), fillvalue="")
    return [each for first, french in pairs if (each := in_both(first.strip(), french.strip()))]


def unit_names(typed: str) -> list[str]:
    """A blank line stays, so that each French name keeps its place."""
    return [name for line in typed.splitlines() for name in names_in(line) or [""]]


def turn_names(typed: str) -> list[str]:
    """Where each turn has a line, a comma belongs to its date."""
    return typed.splitlines() if "\n" in typed else names_in(typed)


def whole(part: Part, name: str) -> int | str:
    typed = part.get(name).replace("−", "-").replace("–", "-")
    return int(typed) if re.fullmatch("[-+]?[0-9]{1,9}", typed) else typed


def given(**values: Any) -> Document:
    return {key: value for key, value in values.items() if value not in ("", [], {}, None)}


def keyed(rows: list[Part], label: str, usual: str, taken: Collection[str] = ()) -> Iterator[tuple[str, Part]]:
    """Each row with its name in the file: the one that it came with, or else one made from its label."""
    used = {*taken, *(row.get("key") for row in rows)}
    for row in rows:
        name = row.get("key")
        if not name:
            stem = re.sub("^[0-9_]+", "", file.slug(row.get(label)[:200]))
            stem = (stem if len(stem) <= LONGEST_KEY else stem[: LONGEST_KEY + 1].rpartition("_")[0]) or usual
            name = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}{n}") not in used)
        used.add(name)
        yield name, row


@dataclass(frozen=True)
class Target:
    """What a result may move."""

    label: Text
    path: tuple[str, ...]


class Writer:
    def __init__(self, draft: Part) -> None:
        self.draft = draft
        rows = draft.rows("sides")
        usual = {row.number: str(name) for row, name in zip(rows, USUAL_SIDES, strict=False)}
        self.sides = {row.number: name for row in rows if (name := text(row, "name") or usual.get(row.number))}
        self.side_names = {n: name if isinstance(name, str) else name["en"] for n, name in self.sides.items()}
        self.counter_rows = list(keyed(draft.used("counters"), "label", "counter", (ATTACKER, DEFENDER)))
        self.targets = dict(self.list_targets())

    def list_targets(self) -> Iterator[tuple[str, Target]]:
        try:
            stored = [str(term) for term in file.read(self.frame()).sides]
        except Refusal:
            stored = [file.slug(name) for name in self.side_names.values()]
        for name, row in self.counter_rows:
            label = row.get("label") or name
            if row.get("side") != "each":
                yield row.number, Target(join([label]), (name,))
                continue
            yield f"{row.number} {ATTACKER}", Target(join([label, T("the attacker's")], " · "), (ATTACKER, name))
            yield f"{row.number} {DEFENDER}", Target(join([label, T("the defender's")], " · "), (DEFENDER, name))
            for (number, side), value in zip(self.side_names.items(), stored, strict=True):
                yield f"{row.number} {number}", Target(join([label, side], " · "), (f"{value}_{name}",))

    def side(self, row: Part) -> str:
        return self.side_names.get(row.get("side"), "")

    def frame(self) -> Document:
        title = text(self.draft, "title") or str(T("My game"))
        return given(
            format=FORMAT, title=title, blurb=text(self.draft, "blurb"), sides=list(self.sides.values()), turns=1
        )

    def course(self) -> Document:
        draft = self.draft
        phases = [given(name=text(row, "name"), side=self.side(row)) for row in draft.used("phases")]
        events = [given(turn=whole(row, "turn"), text=text(row, "text")) for row in draft.used("events")]
        turns = lines(draft, "labels", turn_names) or (whole(draft, "turns") if draft.get("turns") else USUAL_TURNS)
        return given(turns=turns, phases=phases, events=events)

    def counters(self) -> Document:
        found = {
            name: given(
                label=text(row, "label"),
                side=self.side(row),
                each=row.get("side") == "each" or None,
                secret=bool(row.get("secret")) or None,
                **{key: whole(row, key) for key in ("start", "least", "most")},
            )
            for name, row in self.counter_rows
        }
        return given(counters=found)

    def pieces(self) -> Document:
        boxes = {
            name: given(label=text(row, "label"), side=self.side(row), units=lines(row, "units", unit_names))
            for name, row in keyed(self.draft.used("boxes"), "label", "box")
        }
        cups = {
            name: given(
                label=text(row, "label"),
                side=self.side(row),
                secret={"yes": True, "no": False}.get(row.get("secret")),
                markers=[given(name=text(each, "name"), count=whole(each, "count")) for each in row.used("markers")],
            )
            for name, row in keyed(self.draft.used("cups"), "label", "cup")
        }
        return given(boxes=boxes, cups=cups)

    def result(self, row: Part) -> Document:
        moves: Document = {}
        for move in row.used("moves"):
            if target := self.targets.get(move.get("counter")):
                *whose, name = target.path
                (moves.setdefault(whose[0], {}) if whose else moves)[name] = (
                    whole(move, "amount") if move.get("amount") else 1
                )
        return given(text=text(row, "text"), moves=moves)

    def table(self, part: Part) -> Document:
        dice, columns = part.get("dice"), part.get("columns")
        plain = {"grid": pasting.grid_of(part.cells, bool(dice), columns)} | given(notes=lines(part, "notes"))
        if not dice:
            return given(title=text(part, "title")) | plain
        modifiers = {
            name: given(label=text(row, "label"), **{key: whole(row, key) for key in ("die", "shift", "most")})
            for name, row in keyed(part.used("modifiers"), "label", "factor", TAKEN_MODIFIERS)
        }
        results = {row.get("cell"): found for row in part.used("results") if (found := self.result(row))}
        about = given(title=text(part, "title"), dice=dice, zero=bool(part.get("zero")) or None, columns=columns)
        return (
            about
            | plain
            | given(below=part.get("below"), limit=whole(part, "limit"), modifiers=modifiers, results=results)
        )

    def named_tables(self, taken: Collection[str] = ()) -> list[tuple[str, Part]]:
        return list(keyed(self.draft.rows("tables"), "title", "chart", {*TAKEN_TABLES, *taken}))

    def document(self) -> Document:
        tables = {name: self.table(part) for name, part in self.named_tables()}
        return self.frame() | self.course() | self.counters() | given(tables=tables) | self.pieces()
