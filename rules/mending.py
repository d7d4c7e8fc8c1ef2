"""Applies the players' changes to a printed table's cells.

A dice table's cell is addressed in the table unfolded to one line for each total, so that the edge of a range can move.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar, cast

from rules.bands import is_on_d66, nearest_band
from rules.reference import Reference
from rules.table import R, Table
from rules.text import Refusal, T, Value, not_one_of

MAX_CELL_LENGTH = 200
Mendable = Table[Any] | Reference
M = TypeVar("M", bound=Mendable)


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


def tidy_cell(cell: str) -> str:
    """A cell is one line, and holds no bar, which would part it from the next in a grid."""
    return " ".join(cell.replace("|", "/").split())


def totals(table: Mendable) -> Sequence[int]:
    """Returns every total that the dice or the rows name. A reference table's rows are simply numbered."""
    if isinstance(table, Reference):
        return range(1, len(table.cells) + 1)
    edges = [edge for band in table.bands for edge in band.ends]
    edges += [sum(map(min, table.faces)), sum(map(max, table.faces))]
    # A d66's lines are numbered from 1 like a single die's, although it cannot roll them all.
    return range(1 if table.is_d66 else min(edges), max(edges) + 1)


def has_total(table: Mendable, total: int) -> bool:
    return isinstance(table, Reference) or not table.is_d66 or (total > 10 and is_on_d66(total))


def cell_at(table: Mendable, line: int, column: int) -> Any:
    if line >= len(totals(table)) or column >= len(table.cells[0]):
        raise Refusal(T("{table} has no such cell.", table=table.title))
    row = line if isinstance(table, Reference) else nearest_band(table.bands, totals(table)[line])
    return table.cells[row][column]


def spell(table: Mendable, result: Any) -> str:
    return str(result) if isinstance(table, Reference) else table.spell(result)


def cell_words(table: Mendable, result: Any) -> Value:
    """A cell that is typed shows as it is spelled, and one that is picked shows its words."""
    return spell(table, result) if isinstance(table, Reference) or table.read else table.words(result)


def choices(table: Mendable) -> dict[str, Any]:
    """Returns what a cell can be changed to, by its spelling. There are no choices if the table's cells are typed."""
    if isinstance(table, Reference) or table.read:
        return {}
    return {table.spell(result): result for result in table.results or [cell for row in table.cells for cell in row]}


def parse(table: Mendable, spelled: str) -> Any:
    if isinstance(table, Reference):
        return tidy_cell(spelled)
    if table.read:
        return table.read(spelled)
    if spelled not in (known := choices(table)):
        raise Refusal(not_one_of(spelled, known))
    return known[spelled]


def check(table: Mendable, mend: Mend) -> None:
    cell_at(table, mend.line, mend.column)
    parse(table, mend.result)


def mended(printed: M, mends: frozenset[Mend]) -> M:
    """Returns the table with its changed cells."""
    return cast(M, (mended_reference if isinstance(printed, Reference) else mended_table)(printed, mends))


@lru_cache(maxsize=256)
def mended_reference(printed: Reference, mends: frozenset[Mend]) -> Reference:
    changed = {(mend.line, mend.column): parse(printed, mend.result) for mend in mends}
    cells = [[changed.get((line, n), cell) for n, cell in enumerate(row)] for line, row in enumerate(printed.cells)]
    return replace(printed, cells=cells, house=frozenset(changed))


@lru_cache(maxsize=256)
def mended_table(printed: Table[R], mends: frozenset[Mend]) -> Table[R]:
    """A printed row is split only where its totals come to differ."""
    span = totals(printed)
    changed = {(span[mend.line], mend.column): parse(printed, mend.result) for mend in mends}
    rolled = [total for total in span if has_total(printed, total)]
    rows: dict[str, Any] = {}
    house: set[tuple[int, int]] = set()
    for row, (band, cells) in enumerate(zip(printed.bands, printed.cells, strict=True)):
        row_totals = [total for total in rolled if nearest_band(printed.bands, total) == row]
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
