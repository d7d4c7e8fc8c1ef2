"""Declares a dice table. Its form, its grid, its chances, its API and its rolls all come from the declaration."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Any, Generic, TypeVar, cast

from rules.bands import Band, add_on_d66, nearest_band, odds_of
from rules.conditions import ColumnFrom, Condition, When
from rules.dice import Handful
from rules.text import TN, Refusal, Standing, T, Text, Value, join, signed
from rules.working import Modifier, addition, clamp, limited_net, merge_chances, net, sum_chances, those_that_hold

R = TypeVar("R", bound=Hashable)
D66 = (range(10, 70, 10), range(1, 7))  # This is the `worth` of two dice that are read as tens and units.


class Heading(Enum):
    CHOICE = auto()
    ODDS = auto()  # The attack is divided by the defense, and rounded in the defender's favour.
    DIFFERENTIAL = auto()  # One figure less another is looked up in bands.
    STRENGTH = auto()  # One figure is looked up in bands.
    ALL = auto()  # No column is picked, since they all apply. A result is then a `WholeRow`.


class WholeRow(tuple[Any, ...]):
    """Holds the cells of a row whose columns all apply."""

    def __str__(self) -> str:
        return " · ".join(map(str, self))


@dataclass(frozen=True)
class Factor:
    """A factor is one line of a table's modifiers.

    It counts as often as the fact called `name` says, provided that `when` holds of the facts. Either may be left out.
    """

    name: str
    label: Text
    die: int = 0
    reason: Text | None = None  # The working uses these words, where the label will not do.
    when: Callable[[Any], object] | None = None
    shift: int = 0
    most: int = 1  # With a `most` above 1, the factor is a count and not a tick.
    note: Text | None = None  # The note is whatever else the card says of the factor.
    standing: Standing = Standing.PRINTED
    least: int = 0  # With a `least` below 0, the count can take away too.
    # A tap on its row of the chart enters this query in the form. By default, it ticks the box that has its name.
    picks: str | None = None
    counter: str = ""  # In a game, it has no input, and counts as many times as this counter stands at.

    @property
    def is_input(self) -> bool:
        return bool(self.name) and not self.counter

    def count(self, facts: object) -> int:
        times = int(getattr(facts, self.name)) if self.name else 1
        return times if self.when is None or self.when(facts) else 0

    @property
    def brief(self) -> str:
        """Returns its effect in a few signs, such as "+1" or "←2", for a control. A free modifier needs none."""
        shift = f"{'→' if self.shift > 0 else '←'}{abs(self.shift)}"
        return "" if self.least < 0 else " ".join(those_that_hold((self.die, signed(self.die)), (self.shift, shift)))

    @property
    def effect(self) -> Text:
        die = T("{drm} each", drm=signed(self.die)) if self.most > 1 else signed(self.die)
        shift = T("column shift {drm}", drm=signed(self.shift))
        parts: list[Value] = those_that_hold((self.die, die), (self.shift, shift))
        return join([*parts, self.note] if self.note else parts, " · ").marked(self.standing)


# The players use this modifier for whatever the cards leave out.
FREE = Factor("modifier", T("free modifier"), 1, most=20)


def die_modifiers(factors: Sequence[Factor], facts: object) -> tuple[Modifier, ...]:
    counted = ((factor, factor.die * factor.count(facts)) for factor in factors)
    return tuple(Modifier(value, (each.reason or each.label).marked(each.standing)) for each, value in counted if value)


def conditions_of(factors: Sequence[Factor]) -> set[str]:
    """Names the conditions that switch these factors on."""
    return {name for factor in factors if isinstance(factor.when, When) for name, _ in factor.when.values}


def read_grid(card: str) -> tuple[list[str], dict[str | int, list[str]]]:
    """Reads a table typed as it is printed: a line of column heads, then each row with its dice first."""
    columns, *rows = (line.split() for line in card.strip().splitlines())
    return columns, {row[0]: row[1:] for row in rows}


def words_of(result: Any) -> Value:
    return getattr(result, "text", result)  # type: ignore[no-any-return]


@dataclass(frozen=True, eq=False)
class Table(Generic[R]):
    name: str
    title: Text
    dice: Handful
    # This maps each row's dice to its cells. A table with no columns has a result in place of the cells.
    rows: Mapping[Any, Any]
    columns: Sequence[Any] = ()
    heading: Heading = Heading.CHOICE
    factors: Sequence[Factor] = ()
    limit: int | None = None  # The net die modifier goes no further than this, up or down.
    # This says what each face of each die counts for, where that is not its number.
    worth: Sequence[Sequence[int]] = ()
    words: Callable[[R], Value] = words_of
    rule: str = ""  # This is the table's number in the rulebook.
    notes: Sequence[Value] = ()
    variant: str = ""  # The variant tells apart the tables that share a name, in one word.
    # A changed cell is stored as `spell` writes it. It is typed if the table can `read` it, which may refuse. If not,
    # it is picked among `results`, or else among the printed cells.
    spell: Callable[[R], str] = str
    read: Callable[[str], R] | None = None
    results: Sequence[R] = ()
    # If true, what falls below the first column uses it. If false, it is refused. By default only odds are refused.
    floor: bool | None = None
    house: frozenset[tuple[int, int]] = frozenset()  # These cells, given by row and column, are not as printed.
    # These are all the conditions of the table's game. Its factors may depend on them, and one may pick its column.
    conditions: Sequence[Condition] = ()
    column_from: ColumnFrom | None = None
    # Each terrain has a head for every column, or a blank where it has no such column. See `in_terrain`.
    terrains: Mapping[str, Sequence[str]] = field(default_factory=dict)
    first_column: int = 0  # In one terrain's part of a table, this says where its columns start in the whole.

    def __post_init__(self) -> None:
        """A table that is mistyped would otherwise give a wrong result, and only on some rolls."""
        for row, cells in self.rows.items():
            if len(cells) != len(self.columns) if self.columns else not isinstance(cells, Hashable):
                raise ValueError(f"Table {self.name}, row {row}: it needs {len(self.columns) or 1} cell(s)")
        ordered = sorted(self.bands, key=lambda band: band.start)
        for lower, upper in pairwise(ordered):
            if lower.high is None or upper.low != self.add(lower.high, 1):
                raise ValueError(f"Table {self.name}: a gap or an overlap between rows {lower.text} and {upper.text}")

    @property
    def key(self) -> str:
        return f"{self.name}/{self.variant}" if self.variant else self.name

    def standing(self, row: int, column: int) -> Standing:
        return Standing.HOUSE if (row, column) in self.house else Standing.PRINTED

    @cached_property
    def bands(self) -> list[Band]:
        return [Band.read(row) for row in self.rows]

    @cached_property
    def cells(self) -> list[Sequence[R]]:
        return [cells if self.columns else [cells] for cells in self.rows.values()]

    @cached_property
    def outcomes(self) -> list[Sequence[R]]:
        """Returns what each row can give, by the column that is picked."""
        return [[cast(R, WholeRow(cells))] for cells in self.cells] if self.heading is Heading.ALL else self.cells

    @property
    def picks_column(self) -> bool:
        return bool(self.columns) and self.heading is not Heading.ALL

    @cached_property
    def conditions_used(self) -> set[str]:
        return conditions_of(self.factors) | ({self.column_from.condition} if self.column_from else set())

    @cached_property
    def given_by_game(self) -> set[str]:
        """Names the facts that a game in play supplies, whatever a form says."""
        return self.conditions_used | {factor.name for factor in self.factors if factor.counter}

    @cached_property
    def in_terrain(self) -> dict[str, Table[R]]:
        """Returns the part of the table that each terrain uses, under that terrain's heads."""
        parts = {}
        for terrain, heads in self.terrains.items():
            columns = [head for head in heads if head]
            first = heads.index(columns[0])
            rows = {head: cells[first : first + len(columns)] for head, cells in self.rows.items()}
            house = frozenset((row, column - first) for row, column in self.house)
            parts[terrain] = replace(self, rows=rows, columns=columns, house=house, terrains={}, first_column=first)
        return parts

    @property
    def written_rows(self) -> list[list[str]]:
        return [[str(head), *map(str, cells)] for head, cells in zip(self.rows, self.cells, strict=True)]

    @property
    def faces(self) -> Sequence[Sequence[int]]:
        return self.worth or [range(1, self.dice.sides + 1)] * self.dice.count

    def total(self, rolled: Sequence[int]) -> int:
        return sum(die[face - 1] for die, face in zip(self.faces, rolled, strict=True))

    @property
    def is_d66(self) -> bool:
        return self.worth == D66

    def add(self, roll: int, modifier: int) -> int:
        return add_on_d66(roll, modifier) if self.is_d66 else roll + modifier

    def as_shown(self, rolled: Sequence[int]) -> list[int]:
        """Returns the number that players read on each die."""
        return list(rolled) if self.is_d66 else [die[face - 1] for die, face in zip(self.faces, rolled, strict=True)]

    @cached_property
    def thresholds(self) -> list[Fraction | float]:
        """Returns the least odds or figure that each column takes."""
        return [odds_of(column) if self.heading is Heading.ODDS else Band.read(column).start for column in self.columns]

    @property
    def floored(self) -> bool:
        return not self.picks_column or (self.heading is not Heading.ODDS if self.floor is None else self.floor)

    def column_for(self, *given: Any) -> int | None:
        """Takes an attack and a defense, one strength, or a choice. Rounds down, and returns None below column 0."""
        if self.heading in (Heading.CHOICE, Heading.ALL):
            return list(self.columns).index(given[0]) if self.picks_column else 0
        if self.heading is Heading.ODDS:
            reached = [given[0] >= odds * given[1] for odds in self.thresholds]
        else:
            reached = [given[0] - sum(given[1:]) >= least for least in self.thresholds]
        return max((index for index, holds in enumerate(reached) if holds), default=0 if self.floored else None)

    def look_up(self, *given: Any, facts: object = None) -> Lookup[R]:
        """`given` picks the column, and `facts` has what the factors ask about."""
        return self.look_up_from(self.column_for(*given), facts, given)

    def look_up_from(self, start: int | None, facts: object, given: tuple[Any, ...] = ()) -> Lookup[R]:
        """`start` is the column before any shift, or None for a figure that is below the first."""
        factors = () if facts is None else self.factors
        column = -1 if start is None else start + sum(factor.shift * factor.count(facts) for factor in factors)
        if column < 0 and not self.floored:
            if self.heading is Heading.ODDS:
                raise Refusal(T("That is below {odds}, the lowest odds on the table.", odds=self.columns[0]))
            raise Refusal(T("That is below {column}, the table's first column.", column=self.columns[0]))
        shifts = tuple(Modifier(f.shift * f.count(facts), f.label) for f in factors if f.shift and f.count(facts))
        column = clamp(column, 0, len(self.outcomes[0]) - 1)
        return Lookup(self, column, die_modifiers(factors, facts), given, shifts, start or 0)


def points_reach(points: int, column: Value) -> Text:
    return TN("{n} more point reaches {odds}", "{n} more points reach {odds}", points, odds=column)


@dataclass(frozen=True)
class Lookup(Generic[R]):
    """Holds a column of a table and its modifiers, ready for the dice. `roll` is their total before any modifier."""

    table: Table[R]
    column: int
    modifiers: tuple[Modifier, ...] = ()
    # These say what picked the column, what shifted it, and which one it was before.
    given: tuple[Any, ...] = ()
    shifts: tuple[Modifier, ...] = ()
    start: int = 0

    @property
    def drm(self) -> int:
        return limited_net(self.modifiers, self.table.limit)

    def line(self, roll: int) -> int:
        """Returns the row that a roll lands on, counted from 0 at the top."""
        return nearest_band(self.table.bands, self.table.add(roll, self.drm))

    def result(self, roll: int) -> R:
        return self.table.outcomes[self.line(roll)][self.column]

    def chances(self) -> dict[R, Fraction]:
        return merge_chances((self.result(roll), chance) for roll, chance in sum_chances(self.table.faces).items())

    def addition(self, roll: int) -> Text:
        return addition(roll, self.modifiers, self.table.add(roll, net(self.modifiers))).marked(self.standing(roll))

    def standing(self, roll: int) -> Standing:
        columns = [self.column] if self.table.picks_column else range(len(self.table.cells[0]))
        is_changed = any((self.line(roll), column) in self.table.house for column in columns)
        return Standing.HOUSE if is_changed else Standing.PRINTED

    def next_column(self) -> Text | None:
        """Says how much more strength reaches the next column, if figures picked this one and more would help."""
        table, following = self.table, self.start + 1
        if not self.given or table.heading in (Heading.CHOICE, Heading.ALL) or following >= len(table.columns):
            return None
        reached = clamp(following + net(self.shifts), 0, len(table.columns) - 1)
        least, (ours, *theirs) = table.thresholds[following], self.given
        needed = least * theirs[0] if table.heading is Heading.ODDS else least + sum(theirs)
        return points_reach(ceil(needed - ours), table.columns[reached]) if reached > self.column else None

    def explain(self, roll: int) -> Text:
        if self.drm == net(self.modifiers):
            total = self.addition(roll)
            return T("Die {total}", total=total) if self.table.dice.count == 1 else T("Dice {total}", total=total)
        row = self.table.add(roll, self.drm)
        values: dict[str, Value] = {"total": self.addition(roll), "drm": signed(self.drm), "row": row}
        if self.table.dice.count == 1:
            return T("Die {total}, modifier limited to {drm}: {row}", **values)
        return T("Dice {total}, modifier limited to {drm}: {row}", **values)
