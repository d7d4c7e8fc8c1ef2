"""Applies the players' changes to a printed table's cells.

A cell is addressed in the table unfolded to one line for each total, so that the edge of a range can move too.
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from rules.table import R, Table, nearest_band
from rules.text import Refusal, T, not_one_of


class Mend(NamedTuple):
    """Changes one cell. `table` is the table's key, and `result` is written as the table spells it."""

    table: str
    line: int
    column: int
    result: str

    @property
    def address(self) -> str:
        return f"{self.table} {self.line} {self.column}"

    @classmethod
    def at(cls, address: str, result: str) -> "Mend | None":
        match = re.fullmatch(r"(\S+) (0|[1-9][0-9]{0,3}) (0|[1-9][0-9]{0,3})", address)
        return match and cls(match[1], int(match[2]), int(match[3]), result)


def totals(table: Table[Any]) -> range:
    """Returns every total that the dice or the rows name."""
    edges = [edge for band in table.bands for edge in (band.low, band.high) if edge is not None]
    edges += [sum(map(min, table.faces)), sum(map(max, table.faces))]
    return range(min(edges), max(edges) + 1)


def cell_at(table: Table[R], line: int, column: int) -> R:
    if line >= len(totals(table)) or column >= len(table.cells[0]):
        raise Refusal(T("{table} has no such cell.", table=table.title))
    return table.cells[nearest_band(table.bands, totals(table)[line])][column]


def choices(table: Table[R]) -> dict[str, R]:
    """Returns what a cell can be changed to, by its spelling. There are no choices if the table's cells are typed."""
    results = table.results or [cell for cells in table.cells for cell in cells]
    return {} if table.read else {table.spell(result): result for result in results}


def parse(table: Table[R], spelled: str) -> R:
    if table.read:
        return table.read(spelled)
    if spelled not in (known := choices(table)):
        raise Refusal(not_one_of(spelled, known))
    return known[spelled]


def check(table: Table[Any], mend: Mend) -> None:
    cell_at(table, mend.line, mend.column)
    parse(table, mend.result)


@lru_cache(maxsize=256)
def mended(printed: Table[R], mends: frozenset[Mend]) -> Table[R]:
    """Returns the table with its changed cells. A printed row is split only where its totals come to differ."""
    span = totals(printed)
    changed = {(span[mend.line], mend.column): parse(printed, mend.result) for mend in mends}
    rows: dict[str, Any] = {}
    house: set[tuple[int, int]] = set()
    for row, (band, cells) in enumerate(zip(printed.bands, printed.cells, strict=True)):
        row_totals = [total for total in span if nearest_band(printed.bands, total) == row]
        lines = {total: [changed.get((total, n), cell) for n, cell in enumerate(cells)] for total in row_totals}
        for line, alike in groupby(row_totals, lines.__getitem__):
            run = list(alike)
            head = f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])
            if band.low is None and run[0] == row_totals[0]:
                head = f"<={run[-1]}"
            elif band.high is None and run[-1] == row_totals[-1]:
                head = f"{run[0]}+"
            house |= {(len(rows), column) for column, cell in enumerate(cells) if line[column] != cell}
            rows[head] = line if printed.columns else line[0]
    return replace(printed, rows=rows, house=frozenset(house))
