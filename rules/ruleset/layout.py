"""Finds the parts of a chart in lines of pasted cells: its rows, its header, and which cells belong to which column.

A row's head is the cell that holds its dice. The corner is what the header says above the heads, such as "Die roll".
A cell's place is its index in its line. `loose` means that only spaces separated the cells, so places mean nothing.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, groupby, takewhile, zip_longest
from statistics import multimode
from typing import NamedTuple

from rules.ruleset.cutting import Cut
from rules.ruleset.grids import Cells, transposed
from rules.ruleset.guessing import DICE_WORD, band_of, column_kind_of, count_consecutive, is_date, is_figure, tidy_head

UNKNOWN = "???"  # This stands for a cell that is missing from its row, when nothing tells which one it was.
# Numbers under one of these words are not dice, although they follow on as dice do.
NOT_DICE = re.compile(r"(game )?(turn|tour|range|portée|distance|year|année|hexes)s?", re.IGNORECASE)
TITLE_WORD = re.compile(r"\b(table|chart|tableau)\b", re.IGNORECASE)


class Columns(NamedTuple):
    names: list[str]
    rows: Cells  # Each row has its head, and then a cell for each name.
    remarks: Sequence[str] = ()  # These are the words that stood beside the chart, in no column of it.


def filled(line: Iterable[str]) -> list[str]:
    return [cell for cell in line if cell]


def first_filled_place(line: list[str]) -> int:
    return next(place for place, cell in enumerate(line) if cell)


def padded(cells: list[str], length: int, filler: str) -> list[str]:
    return cells + [filler] * (length - len(cells))


def commonest(numbers: Iterable[int]) -> int:
    return max(multimode(numbers))


def usual_width(rows: Cells) -> int:
    """Returns how many filled cells most rows have after their head."""
    return commonest(len(filled(row)) for row in rows) - 1


def runs_of(flags: Iterable[bool]) -> list[list[int]]:
    """Returns the indexes of each run of two or more true flags."""
    runs = [[index for index, _ in run] for flag, run in groupby(enumerate(flags), lambda pair: pair[1]) if flag]
    return [run for run in runs if len(run) > 1]


def without_corners(header: list[str], loose: bool) -> list[str]:
    """Drops the corner, and its repeat at the right. It is one cell, unless splitting on spaces has made it several."""
    names, corner = list(header), []
    while len(names) > 1 and (DICE_WORD.match(names[0]) or names[0] in ("de", "du")):
        corner.append(names.pop(0))
        if not loose:
            break
    while len(names) > 1 and names[-1] in (*corner, "Die"):
        names.pop()
        if not loose:
            break
    # Any words that stand before a run of figures belong to the corner too.
    figures = list(dropwhile(lambda name: not is_figure(name), names))
    return figures if len(figures) > 1 and all(map(is_figure, figures)) else names


def is_header_of_figures(line: list[str], loose: bool) -> bool:
    names = without_corners(filled(line), loose)
    return len(names) > 1 and column_kind_of(names) != "choice"


def as_row(line: list[str]) -> list[str]:
    """Returns the line if it starts with its dice, or else an empty list."""
    cells = filled(line)
    starts_with_label = len(cells) > 2 and DICE_WORD.match(cells[0]) and band_of(cells[1])
    # A label such as "Die roll" may run down beside the dice. Before a line that is mostly figures, it is a corner.
    if starts_with_label and 2 * sum(map(is_figure, cells)) < len(cells):
        place = first_filled_place(line)
        line, cells = [*line[:place], "", *line[place + 1 :]], cells[1:]
    starts_with_dice = band_of(tidy_head(cells[0])) or is_date(cells[0], head=True)
    return line if len(line) > 1 and starts_with_dice else []


def starts_with_header(rows: Cells, loose: bool) -> bool:
    """A header of figures that has no corner looks like a row, but is shorter than the rows or starts further right."""
    first, second = rows[:2]
    is_short = len(first) < len(second) or len(filled(first)) < max(len(filled(row)) for row in rows)
    is_indented = first_filled_place(first) > first_filled_place(second)
    return is_header_of_figures(first, loose) and (is_short or is_indented)


def without_footnotes(rows: Cells) -> Cells:
    """A footnote that starts with a figure looks like a row, but repeats a head and has an unusual width."""
    width, heads = usual_width(rows), set()
    for index, (head, *cells) in enumerate(map(filled, rows)):
        if head in heads and len(cells) != width:
            return rows[:index]
        heads.add(head)
    return rows


def find_rows(cut: Cut) -> tuple[int, Cells]:
    """Returns the index of the first row, and the rows: the run of lines that start with dice and hold most cells."""
    candidates = [as_row(line) for line in cut.lines]
    runs = runs_of(map(bool, candidates))
    if not runs:
        return 0, []
    run = max(runs, key=lambda run: sum(len(filled(candidates[index])) for index in run))
    start, rows = run[0], [candidates[index] for index in run]
    has_header_above = start > 0 and is_header_of_figures(cut.lines[start - 1], cut.loose)
    if len(rows) > 2 and not has_header_above and starts_with_header(rows, cut.loose):
        start, rows = start + 1, rows[1:]
    return start, without_footnotes(rows)


def is_header(line: list[str], width: int, loose: bool) -> bool:
    cells = filled(line)
    if len(cells) < 2:
        return False
    if not loose or DICE_WORD.match(cells[0]) or is_header_of_figures(line, loose):
        return True
    # A title also splits into several cells, so a header must have a word for each column, and perhaps a corner.
    return len(cells) in (width, width + 1) and not TITLE_WORD.search(" ".join(cells))


def split_off_header(above: Cells, width: int, loose: bool) -> tuple[Cells, list[str]]:
    """Divides the lines above the rows into a caption and a header. The header is empty if there is none."""
    # The word for the dice may have a line to itself, under the header.
    if len(above) > 1 and is_header_of_figures(above[-2], loose) and all(map(DICE_WORD.match, filled(above[-1]))):
        above = [*above[:-2], above[-1], above[-2]]
    return (above[:-1], above[-1]) if above and is_header(above[-1], width, loose) else (above, [])


def match_by_count(header: list[str], rows: Cells) -> Columns:
    """Gives the cells of a loose cut to the header's names, from left to right."""
    names, rows = without_corners(header, loose=True), [filled(row) for row in rows]
    repeats_dice = all(len(row) > 2 and row[-1] == row[0] for row in rows)
    if repeats_dice and len(names) != usual_width(rows):
        rows = [row[:-1] for row in rows]
    width = usual_width(rows)
    # One word too many is a corner that does not mention the dice.
    if len(names) == width + 1 and names == header and not is_figure(names[0]):
        names = names[1:]
    # If no names fit the cells, the chart has one column, whose results have spaces in them.
    if len(names) < 2 or (len(names) != width and column_kind_of(names) == "choice"):
        return Columns([""], [[head, " ".join(words)] for head, *words in rows])
    # A short row has lost cells, and a long one has cells in columns that have lost their names.
    rows = [padded(row, len(names) + 1, UNKNOWN) for row in rows]
    length = max(map(len, rows))
    return Columns(padded(names, length - 1, UNKNOWN), [padded(row, length, "") for row in rows])


def columns_by_place(rows: Cells, dice_place: int) -> dict[int, list[str]]:
    """Lines the rows up on their heads, and returns the columns that follow, without blank spacers."""
    after_heads = [row[first_filled_place(row) + 1 :] for row in rows]
    columns = enumerate(zip_longest(*after_heads, fillvalue=""), dice_place + 1)
    return {place: list(column) for place, column in columns if any(column)}


def pair_off_in_order(names: list[str], name_at: dict[int, str], places: list[int]) -> bool:
    """Says whether the first name goes with the first filled column, and so on, wherever each of them stands."""
    if len(names) != len(places):
        return False
    # A header that is off by one place has only lost or gained a corner.
    return len(name_at) != len(names) or len(places) < 2 or abs(min(name_at) - places[0]) == 1


def assemble(names: list[str], heads: list[str], columns: Cells, remarks: Sequence[str] = ()) -> Columns:
    """Joins the columns into rows, and marks the names or the columns that are missing."""
    rows = [padded(row, len(names) + 1, UNKNOWN) for row in transposed([heads, *columns])]
    return Columns(padded(names, len(columns), UNKNOWN), rows, remarks)


def match_by_place(header: list[str], rows: Cells) -> Columns:
    """Gives cells that tabs, bars or the like have separated to the header's names, by where they stand."""
    heads, dice_place = [filled(row)[0] for row in rows], commonest(map(first_filled_place, rows))
    names, columns = without_corners(filled(header), loose=False), columns_by_place(rows, dice_place)
    places = list(columns)
    repeats_dice = len(places) > 1 and columns[places[-1]] == heads
    if repeats_dice and len(names) != len(places):
        places.pop()
    name_at = {place: cell for place, cell in enumerate(header) if cell in names and place > dice_place}
    # One word too many, above the heads, is a corner that does not mention the dice.
    has_unknown_corner = len(name_at) < len(names) == len(filled(header)) and not is_figure(names[0])
    if has_unknown_corner and len(names) == len(places) + 1:
        names = names[1:]
    if pair_off_in_order(names, name_at, places):
        return assemble(names, heads, [columns[place] for place in places])

    # A column that is past the last name, and is mostly blank, holds remarks.
    last_named = max(name_at, default=dice_place + 1)
    remark_places = [place for place in places if place > last_named and 2 * len(filled(columns[place])) < len(rows)]
    remarks = [cell for place in remark_places for cell in filled(columns[place])]
    places = [place for place in places if place not in remark_places]
    # If every name stands to the right of the heads, each takes the column under it, even a blank one.
    if len(name_at) == len(names):
        places = sorted({*places, *name_at})
        names = [name_at.get(place, UNKNOWN if len(places) > 1 else "") for place in places]
    return assemble(names, heads, [columns.get(place, [""] * len(rows)) for place in places], remarks)


def dice_across(line: list[str], loose: bool) -> list[str]:
    """Returns the line's figures if they follow on as the rolls of dice do, or else an empty list."""
    heads = without_corners(filled(line), loose)
    follow_on = len(heads) > 1 and all(map(is_figure, heads)) and count_consecutive(heads) == len(heads) - 1
    return heads if follow_on else []


def rows_under_dice(lines: Cells, header: list[str], heads: list[str], loose: bool) -> Cells:
    """Reads the first lines that fit under the dice. Each row has its label, and then a cell for each of `heads`."""

    def fits(line: list[str]) -> bool:
        # On a loose line, more than three words before the cells make a sentence, not a label.
        return len(line) >= len(heads) and len(filled(line)) > 1 and not (loose and len(line) > len(heads) + 3)

    places = [place for place, cell in enumerate(header) if cell in heads]
    if loose or places[0] == 0:
        return [[" ".join(line[: -len(heads)]), *line[-len(heads) :]] for line in takewhile(fits, lines)]
    rows = [padded(line, len(header), "") for line in takewhile(fits, lines)]
    return [[" ".join(filled(row[: places[0]])), *(row[place] for place in places)] for row in rows]


def with_dice_down_the_side(cut: Cut) -> Cut | None:
    """Turns a chart that has its dice across the top. Returns None if the cut has no such chart."""
    start = next((index for index, line in enumerate(cut.lines) if dice_across(line, cut.loose)), None)
    if start is None:
        return None
    header, *below = cut.lines[start:]
    heads = dice_across(header, cut.loose)
    rows = rows_under_dice(below, header, heads, cut.loose)
    if not rows or NOT_DICE.fullmatch(filled(header)[0]) or column_kind_of(heads) in ("differential", "odds"):
        return None
    corner = " ".join(["Die", *(cell for cell in filled(header) if cell not in heads)])
    names, *turned = (list(column) for column in zip([corner, *heads], *rows, strict=False))
    return Cut([*cut.lines[:start], [name or "Result" for name in names], *turned, *below[len(rows) :]])
