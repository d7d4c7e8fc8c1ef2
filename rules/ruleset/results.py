"""Says what a table's result means, and what it does: to counters, to conditions, and by going on to another table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.table import WholeRow
from rules.text import Text, Value, join

# A result's moves may name the counters of whoever rolls, and of their opponent.
ATTACKER, DEFENDER = "attacker", "defender"
TAKEN_COUNTERS = (ATTACKER, DEFENDER)  # In a result, these names say whose counter moves.
BLANK = "-"
HIT = "hit"  # A handful of dice has this one result, which counts once for each hit.
# A roll gives a cell, a row whose columns all apply, or a number of hits.
Outcome = str | WholeRow | int


@dataclass(frozen=True)
class Move:
    counter: str
    amount: int
    whose: str = ""  # This is ATTACKER or DEFENDER if each side has a counter of that name, and otherwise blank.


@dataclass(frozen=True)
class Effect:
    text: Text | None = None
    moves: Sequence[Move] = ()
    sets: Mapping[str, str] = field(default_factory=dict)  # This has each condition's new value.
    then: str = ""  # This names the table that is rolled next.

    def times(self, count: int) -> "Effect":
        return replace(self, moves=[replace(move, amount=move.amount * count) for move in self.moves])


def without_marks(cell: str, marks: Sequence[str]) -> tuple[str, list[str]]:
    """Returns the rest of a cell, and the marks that it bears. A longer mark, such as **, is looked for first."""
    found = []
    for mark in sorted(marks, key=len, reverse=True):
        if mark in cell:
            cell = " ".join(cell.replace(mark, "").split())
            found.append(mark)
    return cell, found


def codes_in(cell: str) -> list[str]:
    """Splits a cell that lists several results, such as "S, N"."""
    return re.split(r" ?[,;] ?", cell)


def number_in(cell: str) -> int | None:
    return int(cell.replace("−", "-")) if re.fullmatch(r"[-+−]?[0-9]{1,3}", cell) else None


@dataclass(frozen=True)
class Results:
    by_name: Mapping[str, Effect]
    marks: Mapping[str, Effect]
    columns: Sequence[str] = ()  # These are the table's columns, if they all apply.

    @cached_property
    def every_effect(self) -> list[Effect]:
        return [*self.by_name.values(), *self.marks.values()]

    @cached_property
    def following(self) -> list[str]:
        return list(dict.fromkeys(effect.then for effect in self.every_effect if effect.then))

    def of_cell(self, cell: str, column: str = "") -> list[Effect]:
        """A result that is written with its mark stands alone. `column` is given where all the columns apply."""
        bare, marks = (cell, []) if cell in self.by_name else without_marks(cell, list(self.marks))
        if column in self.by_name and (number := number_in(bare)) is not None:
            effects = [self.by_name[column].times(number)] if number else []
        else:
            names = codes_in(bare) if column and bare not in self.by_name else [bare]
            effects = [self.by_name[name] for name in names if name in self.by_name]
        return [*effects, *(self.marks[mark] for mark in marks)]

    def effects(self, outcome: Outcome) -> list[Effect]:
        if isinstance(outcome, int):
            return [self.by_name[HIT].times(outcome)] if outcome and HIT in self.by_name else []
        if isinstance(outcome, WholeRow):
            return [effect for pair in zip(outcome, self.columns, strict=True) for effect in self.of_cell(*pair)]
        return self.of_cell(outcome)

    def cell_words(self, cell: str, column: str = "") -> Value:
        texts = [effect.text for effect in self.of_cell(cell, column) if effect.text]
        return join([cell, *texts], " · ") if texts else cell

    def words(self, outcome: str | WholeRow) -> Value:
        if not isinstance(outcome, WholeRow):
            return self.cell_words(outcome)
        filled = [(cell, column) for cell, column in zip(outcome, self.columns, strict=True) if cell != BLANK]
        parts = [join([column, self.cell_words(cell, column)], ": ") for cell, column in filled]
        return join(parts, "; ") if parts else BLANK

    @property
    def footnotes(self) -> list[Text]:
        named = [*self.by_name.items(), *self.marks.items()]
        return [join([name, effect.text], " · ") for name, effect in named if effect.text]
