"""Changes to a printed table's cells.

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
    # The table's key.
    table: str
    line: int
    column: int
    # As the table spells it.
    result: str

    @property
    def address(self) -> str:
        return f"{self.table} {self.line} {self.column}"

    @classmethod
    def at(cls, address: str, result: str) -> "Mend | None":
        found = re.fullmatch(r"(\S+) (0|[1-9][0-9]{0,3}) (0|[1-9][0-9]{0,3})", address)
        return found and cls(found[1], int(found[2]), int(found[3]), result)


def totals(table: Table[Any]) -> range:
    """Every total that the dice or the rows name."""
    edges = [edge for band in table.bands for edge in (band.low, band.high) if edge is not None]
    edges += [sum(map(min, table.faces)), sum(map(max, table.faces))]
    return range(min(edges), max(edges) + 1)


def cell_at(table: Table[R], line: int, column: int) -> R:
    if line >= len(totals(table)) or column >= len(table.cells[0]):
        raise Refusal(T("{table} has no such cell.", table=table.title))
    return table.cells[nearest_band(table.bands, totals(table)[line])][column]


def choices(table: Table[R]) -> dict[str, R]:
    """What a cell can be changed to, by its spelling. Empty if cells are typed."""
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
    """A printed row is split only where its totals now differ."""
    span = totals(printed)
    changed = {(span[mend.line], mend.column): parse(printed, mend.result) for mend in mends}
    rows: dict[str, Any] = {}
    house: set[tuple[int, int]] = set()
    for place, (band, cells) in enumerate(zip(printed.bands, printed.cells, strict=True)):
        held = [total for total in span if nearest_band(printed.bands, total) == place]
        lines = {total: [changed.get((total, n), cell) for n, cell in enumerate(cells)] for total in held}
        for line, alike in groupby(held, lines.__getitem__):
            run = list(alike)
            head = f"{run[0]}-{run[-1]}" if run[1:] else str(run[0])
            if band.low is None and run[0] == held[0]:
                head = f"<={run[-1]}"
            elif band.high is None and run[-1] == held[-1]:
                head = f"{run[0]}+"
            house |= {(len(rows), n) for n, cell in enumerate(cells) if line[n] != cell}
            rows[head] = line if printed.columns else line[0]
    return replace(printed, rows=rows, house=frozenset(house))
