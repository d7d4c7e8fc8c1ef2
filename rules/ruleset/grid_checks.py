"""Checks a table's grid: its size, its dice down the side and its columns across the top."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.bands import Band, add_on_d66, is_band, is_on_d66, odds_of
from rules.mending import MAX_CELL_LENGTH
from rules.ruleset import grids, model
from rules.ruleset.results import BLANK
from rules.ruleset.values import Values, is_plain
from rules.table import Heading
from rules.text import Refusal, T, Text, field_refusal

CORNER = re.compile(r"(die|dice|roll|dr|dé|dés|jet|[0-9]*d[0-9%]+)\b.*", re.IGNORECASE)
FIGURE_HEADINGS = (Heading.ODDS, Heading.DIFFERENTIAL, Heading.STRENGTH)


class CheckedGrid(NamedTuple):
    columns: list[str]
    rows: grids.Cells
    terrains: dict[str, list[str]]


def in_row(source: Values, row: str, problem: Text) -> Refusal:
    return field_refusal(T("{table}, row {row}", table=source.where, row=row[:20]), problem)


def cells_of(source: Values) -> grids.Cells:
    grid = source.string("grid")
    if not is_plain(grid):
        raise source.wrong(T("it holds a character that cannot be shown."), "grid")
    lines = grids.split_grid(grid)
    if not lines:
        raise source.wrong(T("it has no rows."), "grid")
    if len(lines) > model.MAX_ROWS + max(1, grids.terrain_lines(lines[: model.MAX_TERRAINS + 2])):
        raise source.wrong(model.TOO_MANY_ROWS, "grid")
    return lines


def check_size(source: Values, rows: Sequence[Sequence[str]], width: int) -> None:
    """`width` counts a row's cells after its head."""
    if not rows:
        raise source.wrong(T("it has no rows."), "grid")
    if width > model.MAX_COLUMNS:
        raise source.wrong(model.TOO_MANY_COLUMNS, "grid")
    for head, *cells in rows:
        if len(cells) != width:
            problem = T("its cells come to {count}, and the columns to {columns}.", count=len(cells), columns=width)
            raise in_row(source, head, problem)
        if (longest := max(map(len, (head, *cells)))) > MAX_CELL_LENGTH:
            problem = T("a cell has {count} characters, and {limit} fit.", count=longest, limit=MAX_CELL_LENGTH)
            raise in_row(source, head, problem)


def is_read_as_d66(lines: grids.Cells) -> bool:
    """Says whether "d66" is two dice. It is one die of 66 sides if the rows take every number from 1 on."""
    bands = sorted((Band.read(line[0]) for line in lines if is_band(line[0])), key=lambda band: band.start)
    if bands and bands[0].low == 11 and all(is_on_d66(end) for band in bands for end in band.ends):
        return True
    return any(lower.high is None or upper.low != lower.high + 1 for lower, upper in pairwise(bands))


def check_rows(source: Values, heads: Sequence[str], is_d66: bool) -> None:
    if len(heads) > model.MAX_ROWS:
        raise source.wrong(model.TOO_MANY_ROWS, "grid")
    for head in heads:
        if not is_band(head):
            raise in_row(source, head, T("a row starts with its dice, such as 3, 2-5, <=0 or 7+."))
        for end in Band.read(head).ends:
            if abs(end) > model.MAX_ROW_NUMBER:
                words = T("it must be from {low} to {high}.", low=-model.MAX_ROW_NUMBER, high=model.MAX_ROW_NUMBER)
                raise in_row(source, head, words)
            if is_d66 and not is_on_d66(end):
                raise in_row(source, head, T("d66 cannot show {number}.", number=end))
    for before, head in pairwise(sorted(heads, key=lambda head: Band.read(head).start)):
        last, start = Band.read(before).high, Band.read(head).start
        if last is None or start <= last:
            raise in_row(source, head, T("it overlaps row {row}.", row=before))
        if start > (following := add_on_d66(last, 1) if is_d66 else last + 1):
            problem = T("there is a gap after row {row}: no row takes {total}.", row=before, total=following)
            raise in_row(source, head, problem)


def runs_down(source: Values, heading: Heading, columns: Sequence[str]) -> bool:
    """Says whether the columns go from high to low. It refuses heads that are not of their kind, or not in order."""
    starts = {}
    for column in columns:
        try:
            starts[column] = odds_of(column) if heading is Heading.ODDS else Band.read(column).start
        except ValueError:
            example = "3-1, 3:1" if heading is Heading.ODDS else "3, 2-5, <=0, 7+"
            problem = T("column “{column}” is not written like {example}.", column=column[:20], example=example)
            raise source.wrong(problem) from None
    rising = sorted(columns, key=lambda column: starts[column])
    for before, column in pairwise(rising):
        end = starts[before] if heading is Heading.ODDS else Band.read(before).high
        if end is None or starts[column] <= end:
            raise source.wrong(T("column {column} overlaps column {other}.", column=column, other=before))
    if list(columns) not in (rising, rising[::-1]):
        raise source.wrong(T("its columns are not in order."))
    return starts[columns[0]] > starts[columns[-1]]


def one_column(source: Values, lines: grids.Cells) -> grids.Cells:
    """Returns the rows of a table that has one column. It needs no header, and its results may hold spaces."""
    first = lines[0][0]
    # A mistyped first row must not pass for a header.
    is_row = is_band(first) or (first[:1].isdigit() and not CORNER.fullmatch(first) and len(lines[0]) == len(lines[-1]))
    header = [] if len(lines[0]) > 1 and is_row else lines[0]
    rows = lines[1:] if header else lines
    # Rows that each have one more word than the first line, or several cells between bars, are columns.
    wider = len(lines) > 2 and len(lines[0]) > 1 and all(len(row) == len(lines[0]) + 1 for row in lines[1:])
    wider = wider and (bool(header) or is_band(lines[0][1]))
    if wider or ("|" in source.string("grid") and any(len(row) > 2 for row in rows)):
        if source.labels:
            raise source.wrong(T("choose what picks its column."))
        kinds = [each.name.lower() for each in Heading]
        raise source.wrong(T("a table with several columns needs one of: {known}.", known=kinds), "columns")
    return [[head, " ".join(rest)] if rest else [head] for head, *rest in rows]


def check_names(source: Values, names: Sequence[str], problem: Text) -> None:
    if any(len(name) > 40 for name in names) or len({name.lower() for name in names}) < len(names):
        raise source.wrong(problem)


def checked_terrains(source: Values, heading: Heading, lines: grids.Cells) -> tuple[dict[str, list[str]], bool]:
    """Returns each terrain's heads, with a blank where it has no column, and whether they run from high to low."""
    source.at_most(len(lines), model.MAX_TERRAINS, "grid")
    problem = T("each terrain needs a name of its own, of at most 40 characters.")
    check_names(source, [line[0] for line in lines], problem)
    terrains, ways = {}, set()
    for name, *line in lines:
        terrains[name] = heads = ["" if head == BLANK else head for head in line]
        used, row = (
            [head for head in heads if head],
            Values({}, T("{table}, row {row}", table=source.where, row=name), ()),
        )
        first = heads.index(used[0])
        if heads[first : first + len(used)] != used:
            raise row.wrong(T("its heads must stand side by side, with any blanks at either end."))
        ways.add(runs_down(row, heading, used))
    if len(ways) > 1:
        raise source.wrong(T("its columns are not in order."))
    return terrains, ways.pop()


def checked_grid(
    source: Values, lines: grids.Cells, heading: Heading | None, hundred: bool, is_d66: bool
) -> CheckedGrid:
    """Columns of figures are put in rising order. With no `heading` there is one column. `hundred` reads 00 as 100."""
    count = grids.terrain_lines(lines) if heading in FIGURE_HEADINGS else 0
    columns, *rows = lines if heading else [[], *one_column(source, lines)]
    if count or (rows and len(columns) == len(rows[0]) > 1 and CORNER.fullmatch(columns[0])):
        columns = columns[1:]
    if heading and not columns:
        raise source.wrong(T("its first line names the columns."), "grid")
    check_size(source, rows, len(columns) or 1)
    rows = [
        ["100" if hundred and head == "00" else head, *cells] for head, *cells in (lines[count:] if count else rows)
    ]
    check_rows(source, [row[0] for row in rows], is_d66)
    terrains, is_reversed = checked_terrains(source, heading, lines[:count]) if heading and count else ({}, False)
    if not terrains:
        check_names(source, columns, T("each column needs a name of its own, of at most 40 characters."))
        is_reversed = heading in FIGURE_HEADINGS and runs_down(source, heading, columns)
    way = -1 if is_reversed else 1
    terrains = {name: heads[::way] for name, heads in terrains.items()}
    # Where each terrain has its own heads, the whole table's columns go by their numbers.
    columns = [str(number) for number in range(1, len(columns) + 1)] if terrains else columns[::way]
    return CheckedGrid(columns, [[head, *cells[::way]] for head, *cells in rows], terrains)
