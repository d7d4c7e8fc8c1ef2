"""Lays a chart's tables out for the page: which cells are lit, and which columns hold sentences."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.text import Value, join
from tracker.engine.charts import Answer, Grid, Spot
from tracker.forms.fields import Form

MAX_NARROW_COLUMNS = 4
MAX_FIGURE_LENGTH = 18


@dataclass(frozen=True)
class Cell:
    words: Value
    # This is "cell" for the cell in use, "line" for the rest of its row or column, and otherwise blank.
    light: str = ""
    picks: str = ""  # A tap on the cell enters this query in the chart's form.
    prose: bool = False  # Its column holds sentences, which may wrap.

    @property
    def classes(self) -> str:
        names = {"prose": self.prose, f"lit-{self.light}": self.light}
        return " ".join(name for name, applies in names.items() if applies)


@dataclass(frozen=True)
class LaidOutGrid:
    grid: Grid
    heads: Sequence[Sequence[Cell]]
    rows: Sequence[Sequence[Cell]]

    @property
    def wide(self) -> bool:
        return len(self.heads[0]) > MAX_NARROW_COLUMNS or sum(cell.prose for cell in self.heads[0][1:]) > 1


def visible_length(words: Value) -> int:
    """Counts the letters, without the marks in square brackets that a table keeps folded."""
    return len(re.sub(r" \[.*?\]", "", str(join([words]))))


def lay_out_grid(grid: Grid, number: int = 0, lit: Sequence[Spot] = (), chosen: Collection[str] = ()) -> LaidOutGrid:
    """`number` is the grid's place in its chart. A column is also lit while what it picks is among the `chosen`."""
    prose = [any(visible_length(row[n]) > MAX_FIGURE_LENGTH for row in grid.rows) for n in range(len(grid.head))]
    row_picks, column_picks = dict(enumerate(grid.row_picks)), dict(enumerate(grid.column_picks))
    head = [Cell(grid.head[0], prose=prose[0])]
    for column, words in enumerate(grid.head[1:]):
        picks = column_picks.get(column, "")
        is_lit = (number, None, column) in lit or picks in chosen
        head.append(Cell(words, "line" if is_lit else "", picks, prose[column + 1]))
    rows = []
    for row, (heading, *cells) in enumerate(grid.rows):
        first = Cell(heading, "line" if (number, row, None) in lit else "", row_picks.get(row, ""), prose[0])
        line = [first]
        for column, (words, top) in enumerate(zip(cells, head[1:], strict=True)):
            light = "cell" if (number, row, column) in lit else first.light or top.light
            line.append(Cell(words, light, prose=top.prose))
        rows.append(line)
    more = [[replace(top, words=words) for top, words in zip(head, line, strict=True)] for line in grid.more_heads]
    return LaidOutGrid(grid, [head, *more], rows)


def lay_out_grids(grids: Sequence[Grid], form: Form, answer: Answer | None) -> list[LaidOutGrid]:
    values = form.cleaned_data if answer and form.is_valid() else {}
    chosen = {f"{name}={value}".lower() for name, value in values.items()}
    return [lay_out_grid(grid, number, answer.lit if answer else (), chosen) for number, grid in enumerate(grids)]
