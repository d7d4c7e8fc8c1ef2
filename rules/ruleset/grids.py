"""Reads and writes a table's grid as text: words with spaces between them, or cells with bars or tabs between them."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import TypeVar

from rules.bands import is_band, is_odds
from rules.mending import tidy_cell
from rules.reference import Reference
from rules.ruleset.results import BLANK
from rules.table import Table

Cell = TypeVar("Cell")
Cells = list[list[str]]
# A head such as "7 or more" is one word.
WORD = re.compile(
    r"\S*[0-9] (?:or (?:more|less|fewer|higher|greater|lower)|(?:ou|et) (?:plus|moins))\b|\S+", re.IGNORECASE
)

RULED_LINE = re.compile(r"[\s|:+=-]*[-=]{3}[\s|:+=-]*")


def transposed(lines: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    return [list(column) for column in zip(*lines, strict=True)]


def is_rectangular(lines: Cells) -> bool:
    return len({len(row) for row in lines[1:]}) == 1 and len(lines[1]) - len(lines[0]) in (0, 1)


def split_grid(grid: str) -> Cells:
    """Bars may also frame a line, and a line of dashes under the header is left out."""
    lines = [line for line in grid.splitlines() if line.strip() and not RULED_LINE.fullmatch(line[:400])]
    separator = next((mark for mark in "|\t" if any(mark in line.strip() for line in lines)), None)
    words = [WORD.findall(" ".join(line.split())) for line in lines]
    if separator is None:
        return words
    framed = all(line.strip().startswith("|") and line.strip().endswith("|") for line in lines)
    rows = [(line.strip()[1:-1] if framed else line.rstrip(" ")).split(separator) for line in lines]
    cells = [[" ".join(cell.split()) for cell in row if separator == "|" or cell.strip()] for row in rows]
    # Tabs may only be there to line the words up.
    words_fit_better = is_rectangular(words) and (len(cells[0]) == 1 or not is_rectangular(cells))
    if separator == "\t" and (words_fit_better or any(len(row) == 1 for row in cells[1:])):
        return words
    if not cells[0][0]:
        del cells[0][0]
    return [[cell or BLANK for cell in row] for row in cells]


def terrain_lines(lines: Sequence[Sequence[str]]) -> int:
    """Counts the lines of heads in a grid that has one for each terrain. For any other grid it returns 0."""

    def is_terrain(line: Sequence[str]) -> bool:
        name, *heads = line
        figures = [head for head in heads if head not in ("", BLANK)]
        is_named = name not in ("", BLANK) and not is_band(name) and not is_odds(name)
        return is_named and len(figures) > 1 and all(is_band(head) or is_odds(head) for head in figures)

    count = len(list(takewhile(is_terrain, lines)))
    return count if 1 < count < len(lines) and is_band(lines[count][0]) else 0


def head_lines(cells: Cells) -> int:
    """Counts the lines of heads in the maker's cells, which always have one."""
    return terrain_lines(cells) or 1


def write_grid(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Lines the cells up, for `split_grid` to read back. A header that is a cell short gets a blank corner."""
    width = max(map(len, rows))
    lines = [[""] * (width - len(head)) + list(head), *rows] if head else list(rows)
    lines = [[tidy_cell(cell) for cell in line] for line in lines]
    separator = " | " if any(" " in cell for line in lines for cell in line) else "  "
    widths = [max(len(line[column]) for line in lines if column < len(line)) for column in range(width)]
    return "".join(separator.join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)


def grid_of(cells: Cells, rolled: bool, columns: str) -> str:
    """Writes the maker's cells, whose first line is the header, as a grid. A blank row or column is left out."""
    lines = transposed([column for column in transposed(cells) if any(column)])
    rows = [[cell or BLANK for cell in line] for line in lines[1:] if any(line)]
    if not rows:
        return ""
    corner, names = lines[0][0], [name or BLANK for name in lines[0][1:]]
    if not rolled or (columns and terrain_lines(lines)):
        return write_grid([corner, *names] if corner else names, rows)
    if columns:
        return write_grid(names, rows)
    # One column needs no header, unless its first row is mistyped and would be taken for one.
    return write_grid([] if is_band(rows[0][0]) else ["Result"], rows)


def cells_of_table(table: Table[str] | Reference) -> Cells:
    """Reverses `grid_of`."""
    if isinstance(table, Reference):
        return [list(table.columns), *map(list, table.cells)]
    heads = [[terrain, *line] for terrain, line in table.terrains.items()] or [["", *(table.columns or [""])]]
    return [*heads, *table.written_rows]
