"""Reads a pasted chart into a table, or into several for the player to choose from.

`cutting.py` cuts the text into cells. `blocks.py` squares those up, or else `spaces.py` finds a table among bare words.
`layouts.py` says which ways round the table can be, and `surroundings.py` reads whatever the table has not taken.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import pairwise

from rules.pasting import blocks, cutting, heads, html, layouts, spaces, surroundings
from rules.pasting.heads import Dice
from rules.pasting.layouts import Layout
from rules.pasting.pieces import Lines, Piece, Place, filled, joined, merged
from rules.pasting.surroundings import Footnotes, Modifier
from rules.ruleset import model
from rules.ruleset.grids import Cells
from rules.ruleset.results import BLANK, codes_in, without_marks
from rules.text import Refusal, T, Text, field_refusal

MAX_PASTED, MAX_LINE_LENGTH, MAX_LINES, MAX_PIECES = 100_000, 15_000, 8000, 12_000
MARK = re.compile(f"[{heads.FOOTNOTE_MARKS}]{{1,4}}")
NO_TABLE = T("Staffwork sees no table there. It needs at least two lines of two cells.")


class Role(StrEnum):
    """Says where a word of the paste has gone."""

    TITLE = auto()
    HEAD = auto()
    CELL = auto()
    MODIFIER = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Reading:
    label: Text  # This tells it from the other readings of the same paste.
    cells: Cells  # The heads come first, with their corner, and then the rows. All have the same length.
    original: Sequence[Sequence[tuple[str, Role | None]]]  # These are the paste's lines. A blank cell has no role.
    has_dice: bool
    title: str = ""
    dice: Dice | None = None  # In a table that has dice, None is a question. So is a blank for several `columns`.
    columns: str = ""
    modifiers: Sequence[Modifier] = ()  # Their shifts are as the file has them, where a positive one is to higher odds.
    results: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Paste:
    readings: Sequence[Reading]  # The likeliest comes first.
    is_settled: bool
    has_cells: bool  # The original was cut into cells by its own structure, and not into words.


def roles_in(layout: Layout) -> dict[Place, Role]:
    roles = {place: Role.NOTE for remark in layout.remarks for place in remark.places}
    for row, line in enumerate(layout.cells):
        for column, cell in enumerate(line):
            is_head = row < layout.head_lines or (column == 0 and layout.has_dice)
            roles |= dict.fromkeys(cell.places, Role.HEAD if is_head else Role.CELL)
    return roles


def kind_of_columns(layout: Layout, caption: str) -> str:
    if len(layout.cells[0]) < 3:
        return ""
    if layout.head_lines > 1:
        kinds = [heads.column_kind_of(filled(line[1:]), caption) for line in layout.cells[: layout.head_lines]]
        return next((kind for kind in ("odds", "differential", "strength") if kind in kinds), "")
    return layout.columns or (heads.column_kind_of(layout.names, caption) if layout.names else "")


def read_layout(layout: Layout, lines: Lines, separator: str) -> Reading:
    """Whatever the layout has not taken becomes the title, a modifier or a note, so that no word is lost."""
    roles, top = roles_in(layout), layout.head_lines
    first_line = min(row for row, _ in roles)
    rest = [left_over(unused, separator) for line in lines if (unused := unused_in(line, roles))]
    labels = [line for line in rest if layout.has_dice and line.places[0][0] <= first_line and heads.names_dice(line)]
    rest = [line for line in rest if not any(line is label for label in labels)]
    above = [line for line in rest if line.places[0][0] <= first_line]
    place = surroundings.title_among(above)
    title = Piece() if place is None else rest.pop(place)
    roles |= {each: Role.HEAD for label in labels for each in label.places} | dict.fromkeys(title.places, Role.TITLE)

    rows = [[row[0], *map(layouts.dashed, row[1:])] if layout.has_dice else row for row in layout.cells[top:]]
    cells = [[str(cell) for cell in line] for line in (*layout.cells[:top], *rows)]
    caption = " ".join([*labels, cells[0][0], *above])
    if labels and top == 1:
        cells[0][0] = str(merged([*labels, layout.cells[0][0]]))
    results = {cell for row in cells[top:] for cell in row[1:]} if layout.has_dice else set()
    marks = sorted({mark for cell in results for mark in MARK.findall(cell)})[: model.MAX_MARKS]
    results = {without_marks(cell, marks)[0] for cell in results}
    results |= {code for cell in results for code in codes_in(cell)}
    takes_shifts = len(cells[0]) > 2 and layout.label not in (layouts.ACROSS, layouts.IN_CELLS)
    footnotes = Footnotes({*results, *marks} - {BLANK}, layout.has_dice, takes_shifts)
    footnotes.notes += [*map(str, layout.remarks), *(map(str, labels) if top > 1 else ())]
    for line in rest:
        is_modifier = footnotes.add_modifiers(line)
        roles |= dict.fromkeys(line.places, Role.MODIFIER if is_modifier else Role.NOTE)
        if not is_modifier:
            footnotes.add_note(line)

    original = [[(str(piece), roles[piece.places[0]] if piece else None) for piece in line] for line in lines]
    reading = Reading(layout.label, cells, original, layout.has_dice, surroundings.as_title(title).replace("\t", " "))
    if not layout.has_dice:
        return replace(reading, notes=footnotes.fitted_notes)
    kind = kind_of_columns(layout, caption)
    way = -1 if heads.run_downwards(layout.names, kind) else 1
    return replace(
        reading,
        dice=heads.settled_dice(layout.rolls, caption, " ".join(footnotes.notes)),
        columns=kind,
        modifiers=[modifier._replace(shift=way * modifier.shift) for modifier in footnotes.modifiers],
        results={cell: meaning for cell, meaning in footnotes.meanings.items() if cell not in marks},
        marks={mark: footnotes.meanings.get(mark, "") for mark in marks},
        notes=footnotes.fitted_notes,
    )


def unused_in(line: Sequence[Piece], roles: Mapping[Place, Role]) -> list[Piece]:
    return [piece for piece in filled(line) if piece.places[0] not in roles]


def left_over(pieces: Sequence[Piece], separator: str) -> Piece:
    """A caption that spans several columns is repeated in each, and is said once."""
    return merged(pieces) if separator == "\t" and len(set(pieces)) == 1 else joined(pieces, separator)


def may_lack_rows(found: Reading) -> bool:
    """Says whether a line next to the grid became a title or a note, although it is as wide as the grid."""
    width, lines = len(found.cells[0]), [[role for _, role in line if role] for line in found.original]
    inside = [place for place, roles in enumerate(lines) if Role.CELL in roles]
    beside = (
        [roles for roles in lines[max(0, inside[0] - 1) : inside[-1] + 2] if set(roles) <= {Role.TITLE, Role.NOTE}]
        if inside
        else []
    )
    return width > 3 and any(len(roles) == width for roles in beside)


def has_rows_in_notes(found: Reading) -> bool:
    """Says whether lines that start with dice which follow on, as another table's would, became notes."""
    starts = [line[0][0] for line in found.original if line[1:] and line[0][1] is Role.NOTE]
    rolls = [heads.band_of(start) for start in starts if start[0] not in "+-−–" and start[-1] not in ".):"]
    return any(heads.are_consecutive(*pair) for pair in pairwise(rolls))


def may_cut_a_sentence(found: Reading) -> bool:
    """A line such as "-1 this turn" under a last row of words may be the end of that row, and no modifier."""
    last = max((place for place, line in enumerate(found.original) for _, role in line if role is Role.CELL), default=0)
    below, cell = next(iter(found.original[last + 1 :]), ()), found.cells[-1][-1]
    goes_on = len(below) > 1 and below[0][1] is Role.MODIFIER and below[1][0].islower()
    return goes_on and len(cell.split()) > 3 and cell[-1] not in ".!?"


def checked_cut(text: str) -> cutting.Cut:
    """Checks the size before any work that grows with rows times columns."""
    lines = text[: MAX_PASTED + 1].splitlines()
    if len(text) > MAX_PASTED or len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise Refusal(html.TOO_MUCH)
    cut = cutting.cut(text)
    for line in cut.lines:
        while len(line) > 3 * model.MAX_COLUMNS and not line[-1]:
            line.pop()
    if not cut.is_words and any(len(line) > 3 * model.MAX_COLUMNS for line in cut.lines):
        raise field_refusal(T("What was pasted"), model.TOO_MANY_COLUMNS)
    if sum(len(line) > 1 for line in cut.lines) > 3 * model.MAX_ROWS:
        raise field_refusal(T("What was pasted"), model.TOO_MANY_ROWS)
    if sum(len(filled(line)) for line in cut.lines) > MAX_PIECES:
        raise Refusal(html.TOO_MUCH)
    return cut


def tables_in(text: str) -> list[str]:
    """Returns the text of each table in a paste, with its own title and footnotes."""
    cut = checked_cut(text)
    if cut.is_words:
        parts = spaces.split_tables(cut.lines)
        return ["\n".join(" ".join(line) for line in part) for part in parts] if parts[1:] else [text]
    parts = blocks.split_tables(cut.lines)
    return [html.with_tabs([list(line) for line in part]) for part in parts] if parts[1:] else [text]


def read(text: str) -> Paste:
    cut = checked_cut(text)
    if cut.is_words:
        found = spaces.find_layouts(cut.lines)
    else:
        block = max(blocks.find_blocks(cut.lines), key=len, default=None)
        found = layouts.layouts_of(blocks.squared(cut.lines[block.start : block.stop])) if block else []
    if not found:
        raise Refusal(NO_TABLE)
    fitting = [layout for layout in found if len(layout.cells[0]) - 1 <= model.MAX_COLUMNS]
    if len(found[0].rolls) > model.MAX_ROWS or not fitting or fitting[0] is not found[0]:
        too_many = model.TOO_MANY_ROWS if len(found[0].rolls) > model.MAX_ROWS else model.TOO_MANY_COLUMNS
        raise field_refusal(T("What was pasted"), too_many)
    separator = " " if cut.is_words else "\t"
    readings = [read_layout(layout, cut.lines, separator) for layout in fitting]
    is_doubtful = any(check(readings[0]) for check in (may_lack_rows, has_rows_in_notes, may_cut_a_sentence))
    return Paste(readings, len(found) == 1 and not found[0].is_guess and not is_doubtful, not cut.is_words)
