"""Puts a pasted table into a draft, and puts to the player the questions that its text leaves open.

A pasted table keeps its `original` text, which `reading` of it was taken, and what it still `asks`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.bands import add_on_d66
from rules.pasting import heads, reading
from rules.pasting.layouts import NO_DICE
from rules.pasting.reading import Paste, Reading, Role
from rules.ruleset import grids
from rules.ruleset.doubts import UNKNOWN
from rules.ruleset.draft import Part
from rules.ruleset.table_section import COLUMN_KINDS, add_result
from rules.text import Refusal, T, Value, join
from tracker.engine import Context

LAYOUT, DICE, COLUMNS, NONE = "layout", "dice", "columns", "none"
PICTURE_ROWS, PICTURE_COLUMNS, PICTURE_LETTERS = 7, 7, 18
QUESTIONS = {
    LAYOUT: T("Which of these is the chart?"),
    DICE: T("Which dice does it take?"),
    COLUMNS: T("What picks the column?"),
}
ROLE_NAMES = {
    Role.TITLE: T("Title"),
    Role.HEAD: T("Head"),
    Role.CELL: T("Cell"),
    Role.MODIFIER: T("Modifier"),
    Role.NOTE: T("Note"),
}
read_once = lru_cache(maxsize=32)(reading.read)


class Answer(NamedTuple):
    value: str
    label: Value
    # Its picture is either a corner of the grid, in which the `lit` "row" or "column" stands out, or some dice.
    cells: grids.Cells | None = None
    lit: str = ""
    dice: Sequence[tuple[int, int]] = ()  # Each die has its number of sides, and the face that it shows.


def rolls_in(cells: grids.Cells) -> list[str]:
    return [row[0] for row in cells[grids.head_lines(cells) :]]


def with_missing_rows(found: Reading) -> grids.Cells:
    """If the chart names dice whose highest rolls it has no row for, they get one, for the player to fill in."""
    bands = heads.sorted_bands(rolls_in(found.cells))
    last = bands[-1].high if bands and found.dice and not found.dice.high else None
    if found.dice is None or last is None:
        return found.cells
    count, _, sides = found.dice.notation.partition("d")
    first, highest = add_on_d66(last, 1) if found.dice.notation == "d66" else last + 1, int(count or 1) * int(sides)
    if last >= highest:
        return found.cells
    return [
        *found.cells,
        [f"{first}-{highest}" if first < highest else str(first), *[UNKNOWN] * len(found.cells[0][1:])],
    ]


def take_reading(table: Part, paste: Paste, number: int) -> None:
    chosen = paste.readings[number]
    asks = [DICE] if chosen.has_dice and not chosen.dice else []
    asks += [COLUMNS] if chosen.has_dice and chosen.cells[0][2:] and not chosen.columns else []
    table.cells, table.lists = with_missing_rows(chosen), {}
    table.values |= {
        "reading": str(number),
        "asks": " ".join(asks),
        "dice": chosen.dice.notation if chosen.dice else "",
        "zero": "on" if chosen.dice and chosen.dice.zero else "",
        "columns": chosen.columns,
        "notes": "\n".join(chosen.notes),
    }
    for label, *figures in chosen.modifiers:
        die, shift, most = (f"{figure:+d}" if figure else "" for figure in figures)
        table.add("modifiers", label=label, die=die, shift=shift, most="" if most == "+1" else most[1:])
    for section, meanings in (("results", chosen.results), ("marks", chosen.marks)):
        for cell, words in meanings.items():
            add_result(table, cell, section, text=words)


def add_table(draft: Part, text: str, paste: Paste, usual_title: str) -> Part:
    table = draft.add("tables", title=paste.readings[0].title or usual_title, original=text)
    take_reading(table, paste, 0)
    if not paste.is_settled:
        table.values["asks"] += f" {LAYOUT}"
    return table


def paste_of(table: Part) -> Paste | None:
    """A table that came from a file has none."""
    try:
        return read_once(table.values["original"]) if table.get("original") else None
    except Refusal:
        return None


def open_question(table: Part) -> str | None:
    """Filling in the dice, or the kind of column, answers its question too."""
    asks, has_dice = table.get("asks").split(), bool(table.get("dice"))
    is_open = {LAYOUT: True, DICE: not has_dice, COLUMNS: has_dice and not table.get("columns")}
    return next((question for question in QUESTIONS if question in asks and is_open[question]), None)


def picture_of(cells: grids.Cells) -> grids.Cells:
    def short(cell: str) -> str:
        return cell if len(cell) <= PICTURE_LETTERS else f"{cell[: PICTURE_LETTERS - 1]}…"

    more = [["…"]] if len(cells) > PICTURE_ROWS else []
    lines = [
        [*map(short, line[:PICTURE_COLUMNS]), *["…"] * (len(line) > PICTURE_COLUMNS)] for line in cells[:PICTURE_ROWS]
    ]
    return lines + more


def dice_answer(dice: heads.Dice) -> Answer:
    count, _, sides = dice.notation.partition("d")
    faces = [(6, 3), (6, 5)] if dice == heads.D66 else [(int(sides), 0 if dice.zero else int(sides))] * int(count)
    label = join([dice.notation, T("{low} to {high}", low=dice.low, high=dice.high)], " · ")
    return Answer(f"{dice.notation}{'z' * dice.zero}", label, dice=faces)


def answers_to(question: str, table: Part) -> list[Answer]:
    cells, paste = table.cells, paste_of(table)
    if question == LAYOUT:
        readings: Sequence[Reading] = paste.readings if paste else ()
        pictured = [Answer(str(number), each.label, picture_of(each.cells)) for number, each in enumerate(readings)]
        return [*pictured, Answer(NONE, T("None of these: I will mend the grid"))]
    if question == DICE:
        return [*map(dice_answer, heads.likely_dice(rolls_in(cells))), Answer(NONE, NO_DICE)]
    kinds = heads.likely_kinds(cells[0][1:])
    return [
        Answer(kind, join(COLUMN_KINDS[kind], ": "), picture_of(cells[:4]), "row" if kind == "all" else "column")
        for kind in kinds
    ]


def answer(table: Part, question: str, value: str) -> None:
    """An answer that comes twice, or late, changes nothing."""
    if question != open_question(table) or value not in (each.value for each in answers_to(question, table)):
        return
    # A reading that is already in the grid stays, with whatever the player has changed.
    if value == NONE or (question == LAYOUT and value == table.get("reading")):
        table.values["asks"] = table.get("asks").replace(question, "")
    elif question == LAYOUT and (paste := paste_of(table)):
        take_reading(table, paste, int(value))
    elif question == DICE:
        table.values |= {"dice": value.removesuffix("z"), "zero": "on" if value.endswith("z") else ""}
    else:
        table.values["columns"] = value
        if value in ("odds", "strength") and heads.run_downwards(table.cells[0][1:], value):
            # The shifts were read as printed, and in the file a positive one is to higher figures.
            for row in table.used("modifiers"):
                row.values["shift"] = row.get("shift").translate(str.maketrans("+-", "-+"))


def context(table: Part) -> Context:
    """Returns the open question, and the original with the place that each of its words has gone to."""
    found: Context = {}
    if question := open_question(table):
        found["question"] = {"name": question, "words": QUESTIONS[question], "answers": answers_to(question, table)}
    if paste := paste_of(table):
        taken = {str(number): each for number, each in enumerate(paste.readings)}.get(
            table.get("reading"), paste.readings[0]
        )
        lines = [[(words, role, role and ROLE_NAMES[role]) for words, role in line] for line in taken.original]
        used = {role for line in taken.original for _, role in line}
        legend = [(role, name) for role, name in ROLE_NAMES.items() if role in used]
        found["original"] = {"lines": lines, "has_cells": paste.has_cells, "legend": legend}
    return found
