"""A chart's tables as they are drawn: what is lit, and what a tap on a row or a column enters in the chart's form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from rules.text import Term, Text, Value, join
from tracker.engine.charts import Answer, Grid
from tracker.forms.fields import Flag, Form, Pick, Stepper

MOST_NARROW_COLUMNS = 4
LONGEST_FIGURE = 18


@dataclass(frozen=True)
class Cell:
    words: Value
    # "cell" for the one in use, "line" for a row or a column that is.
    light: str = ""
    # As a query.
    picks: str = ""
    # Its column holds sentences, which may wrap.
    prose: bool = False

    @property
    def classes(self) -> str:
        return " ".join(["prose"] * self.prose + [f"lit-{self.light}"] * bool(self.light))


@dataclass(frozen=True)
class Drawn:
    grid: Grid
    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]

    @property
    def wide(self) -> bool:
        return len(self.head) > MOST_NARROW_COLUMNS or sum(cell.prose for cell in self.head[1:]) > 1


def length(words: Value) -> int:
    """In letters, without the marks that a table keeps folded."""
    return len(re.sub(r" \[.*?\]", "", str(join([words]))))


def names_in(heading: Value) -> Iterator[Text]:
    """A heading's own words, or those of its parts, as in "Rail movement (7.6)"."""
    if isinstance(heading, Term):
        yield heading.label
    elif isinstance(heading, Text) and not heading.key.startswith("{p0}"):
        yield Text(heading.key, heading.values)
    elif isinstance(heading, Text | list | tuple):
        for part in dict(heading.values).values() if isinstance(heading, Text) else heading:
            yield from names_in(part)


def choices_of(form: Form) -> dict[Text, str]:
    """Each tick of a form by its words. A choice that may be left blank is an aside, and no table's heading."""
    found: dict[Text, str] = {}
    for name, field in form.fields.items():
        if isinstance(field, Flag):
            ticks = {field.off or cast(Text, field.label): "false" if field.off else "true"}
        elif isinstance(field, Pick) and field.default is not None:
            ticks = {label: str(value) for value, label in field.among.items()}
        else:
            continue
        found = {words: f"{name}={value}" for label, value in ticks.items() for words in names_in(label)} | found
    return found


def drawn(grids: Sequence[Grid], form: Form, answer: Answer | None) -> list[Drawn]:
    """A heading that reads as one of the form's choices enters it, and its column is lit while it is chosen."""
    choices, lit = choices_of(form), answer.lit if answer else ()
    values = form.cleaned_data if answer and form.is_valid() else {}
    chosen = {f"{name}={value}".lower() for name, value in values.items()}
    steppers = {cast(Text, field.label): name for name, field in form.fields.items() if isinstance(field, Stepper)}

    def picks(heading: Value) -> str:
        return "&".join(choices[name] for name in names_in(heading) if name in choices)

    def row_picks(heading: Value, grid: Grid) -> str:
        if isinstance(heading, int) and isinstance(corner := grid.head[0], Text) and corner in steppers:
            return f"{steppers[corner]}={heading}"
        return (isinstance(heading, Term) and grid.picks.get(heading)) or picks(heading)

    def draw(table: int, grid: Grid) -> Drawn:
        prose = [any(length(row[n]) > LONGEST_FIGURE for row in grid.rows) for n in range(len(grid.head))]
        head = [Cell(grid.head[0], prose=prose[0])]
        for column, words in enumerate(grid.head[1:]):
            today = (table, None, column) in lit or picks(words) in chosen
            head.append(Cell(words, "line" if today else "", picks(words), prose[column + 1]))
        rows = []
        for row, (heading, *cells) in enumerate(grid.rows):
            first = Cell(heading, "line" if (table, row, None) in lit else "", row_picks(heading, grid), prose[0])
            rest = (
                Cell(words, "cell" if (table, row, column) in lit else first.light or top.light, prose=top.prose)
                for column, (words, top) in enumerate(zip(cells, head[1:], strict=True))
            )
            rows.append([first, *rest])
        return Drawn(grid, head, rows)

    return [draw(table, grid) for table, grid in enumerate(grids)]
