"""Puts a rule set, or a pasted table, into a draft. A file that the form would not give back whole stays text."""

import zlib
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any

from rules.ruleset import file, grids, pasting
from rules.ruleset.file import Document
from rules.ruleset.model import Rolled, RuleSet
from rules.ruleset.pasting import Proposal
from rules.text import Refusal, Term
from tracker.web.making.draft import Part
from tracker.web.making.writing import Writer


def languages(value: Any) -> list[str]:
    given = [value[language] for language in sorted(value)] if isinstance(value, dict) else [value]
    return [" ".join(str(each).split()) for each in given]


def boxes(values: Document, *names: str) -> dict[str, str]:
    """A text in two languages gets a second box, and a list of texts a line for each."""
    found = {}
    for name in names:
        if (value := values.get(name)) is None or value is False:
            continue
        texts = [languages(each) for each in (value if isinstance(value, list) else [value])]
        found[name] = "\n".join(each[0] for each in texts)
        if any(len(each) > 1 for each in texts):
            found[f"{name}_fr"] = "\n".join(each[-1] for each in texts)
    return found


def named(value: Any) -> Document:
    return value if isinstance(value, dict) and not value.keys() <= {"en", "fr"} else {"name": value}


def add_result(table: Part, cell: str, **values: str) -> Part:
    """Its number comes from its cell, so its boxes stay put while the grid is retyped."""
    return table.add("results", str(zlib.crc32(cell.encode())), cell=cell, **values)


def add_proposal(draft: Part, found: Proposal, title: str) -> Part:
    table = draft.add("tables", title=found.title or title, dice=found.dice, columns=found.columns)
    table.values |= {"zero": "on" if found.zero else "", "notes": "\n".join(found.notes)}
    table.cells = found.cells
    for cell, words in found.results.items():
        add_result(table, cell, text=words)
    return table


def add_table(draft: Part, name: str, values: Document, rules: RuleSet, targets: dict[tuple[str, ...], str]) -> None:
    table = draft.add("tables", key=name, **boxes(values, "title", "dice", "zero", "limit", "notes"))
    table.values |= {key: values.get(key, "").lower() for key in ("columns", "below")}
    if isinstance(read := rules.tables[name], Rolled):
        rows = [[str(head), *cells] for head, cells in zip(read.table.rows, read.table.cells, strict=True)]
        table.cells = [["", *(read.table.columns or [""])], *rows]
    else:
        table.cells = [list(read.head), *map(list, read.rows)]
    if pasting.doubts(table.cells, "dice" in values):
        table.values["dates"] = "on"
    for key, each in values.get("modifiers", {}).items():
        table.add("modifiers", key=key, **boxes(each, "label", "die", "shift", "most"))
    for cell, each in values.get("results", {}).items():
        result = add_result(table, cell, **boxes(each if isinstance(each, dict) else {"text": each}, "text"))
        for move in read.moves.get(cell, ()) if isinstance(read, Rolled) else ():
            path = (move.whose, move.counter) if move.whose else (move.counter,)
            result.add("moves", counter=targets.get(path, ""), amount=str(move.amount))


def draft_of(document: Document, tables: bool = True) -> Part:
    rules, turns = file.read(document), document["turns"]
    draft = Part(values=boxes(document, "title", "blurb"))
    draft.values |= boxes({"labels" if isinstance(turns, list) else "turns": turns}, "labels", "turns")
    sides = {"": ""}
    for term, name in zip(rules.sides, document["sides"], strict=True):
        sides[term] = draft.add("sides", **boxes({"name": name}, "name")).number
    for step, each in zip(rules.sequence.steps, document.get("phases", ()), strict=False):
        draft.add("phases", side=sides[step.side], **boxes(named(each), "name"))
    for each in document.get("events", ()):
        draft.add("events", **boxes(each, "turn", "text"))
    owners = {each.name: each.side for each in rules.counters}
    for name, each in document.get("counters", {}).items():
        side = "each" if each.get("each") else sides[owners[name]]
        draft.add(
            "counters",
            key=name,
            side=side,
            **boxes({"label": name} | each, "label", "secret", "start", "least", "most"),
        )
    for name, each in document.get("boxes", {}).items():
        draft.add(
            "boxes", key=name, side=sides[rules.boxes[name].side], **boxes({"label": name} | each, "label", "units")
        )
    for name, each in document.get("cups", {}).items():
        secret = {True: "yes", False: "no", None: ""}[rules.cups[name].secret]
        cup = draft.add("cups", key=name, side=sides[rules.cups[name].side], secret=secret, **boxes(each, "label"))
        for marker in each["markers"]:
            cup.add("markers", **boxes(named(marker), "name", "count"))
    targets = {target.path: value for value, target in Writer(draft).targets.items()}
    for name, each in document.get("tables", {}).items() if tables else ():
        add_table(draft, name, each, rules, targets)
    draft.values["open"] = next((table.number for table in draft.rows("tables")), "")
    return draft


def essence(value: Any) -> Any:
    """All that a rule set says, in a form that compares."""
    if isinstance(value, Term):
        return str(value), essence(value.label)
    if isinstance(value, partial):
        return essence(value.args)
    if is_dataclass(value):
        return [essence(getattr(value, each.name)) for each in fields(value)]
    if isinstance(value, dict):
        return [(key, essence(each)) for key, each in value.items() if each != []]
    return [essence(each) for each in value] if isinstance(value, list | tuple) else value


def in_form(document: Document) -> Part | None:
    """None if the form would lose something. Refuses a bad rule set."""
    draft = draft_of(document)
    try:
        return draft if essence(file.read(Writer(draft).document())) == essence(file.read(document)) else None
    except Refusal:
        return None


def as_text(source: str) -> Part:
    return Part(values={"mode": "text", "source": source})


def opened(source: str) -> Part:
    document = file.parse(source)
    commented = source.count("#") != file.write(document).count("#")
    return (None if commented else in_form(document)) or as_text(source)


def list_results(table: Part, most: int) -> None:
    """A row for each cell of the grid, besides those that already say something."""
    cells = dict.fromkeys(
        cell for row in table.cells[1:] for cell in row[1:] if cell not in ("", grids.BLANK, pasting.UNKNOWN)
    )
    table.lists["results"] = [row for row in table.rows("results") if row.get("cell") in cells or not row.blank]
    listed = {row.get("cell") for row in table.rows("results")}
    for cell in sorted(cells.keys() - listed)[: most - len(listed)]:
        add_result(table, cell)
