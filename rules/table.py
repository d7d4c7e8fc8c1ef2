"""Declares a dice table. Its form, its grid, its chances, its API and its rolls all come from the declaration."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import inf
from typing import Any, Generic, TypeVar

from rules.dice import Handful
from rules.text import Refusal, Standing, T, Text, Value, join, signed
from rules.working import Modifier, addition, clamp, merge_chances, net, sum_chances, those_that_hold

R = TypeVar("R", bound=Hashable)
DASHES = str.maketrans("−–—‑", "----")
NUMBER = "[+-]?[0-9]{1,4}"


@dataclass(frozen=True)
class Band:
    """A band is a run of numbers, written as on a card: "3", "2-5", "2,3", "<=0", "7+" or "7 or more"."""

    low: int | None
    high: int | None

    @classmethod
    def read(cls, written: str | int) -> Band:
        # Two numbers with only a space between them are a list.
        text = "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9])", ",", str(written)).translate(DASHES).casefold().split())
        if match := re.fullmatch(rf"(?:<=|≤|=<)({NUMBER})|({NUMBER})(?:-|or(?:less|lower|fewer)|(?:ou|et)moins)", text):
            return cls(None, int(match[1] or match[2]))
        if match := re.fullmatch(rf"(?:>=|≥)({NUMBER})|({NUMBER})(?:\+|or(?:more|higher|greater)|(?:ou|et)plus)", text):
            return cls(int(match[1] or match[2]), None)
        if match := re.fullmatch(rf"([<>])({NUMBER})", text):
            return cls(None, int(match[2]) - 1) if match[1] == "<" else cls(int(match[2]) + 1, None)
        if match := re.fullmatch(rf"({NUMBER})(?:(?:-|\.\.|to|à)({NUMBER}))?", text):
            # On percentile dice, 00 is 100.
            ends = [100 if end == "00" and match[1] != "00" else int(end) for end in match.groups(match[1])]
            return cls(min(ends), max(ends))
        if re.fullmatch(rf"{NUMBER}(?:[,/]{NUMBER})+", text):
            numbers = sorted(map(int, re.split("[,/]", text)))
            if all(upper == lower + 1 for lower, upper in pairwise(numbers)):
                return cls(numbers[0], numbers[-1])
        raise ValueError(f"{written!r} is not a number, a range or an open end")

    @property
    def start(self) -> float:
        return -inf if self.low is None else self.low

    @property
    def text(self) -> Value:
        if self.low is None:
            return T("{row} or less", row=self.high or 0)
        if self.high is None:
            return T("{row} or more", row=self.low)
        return self.low if self.low == self.high else join([self.low, self.high], "–")


def odds_of(written: str) -> Fraction:
    """Returns the least odds of a column, from a heading such as "3-1", "3:1", "1.5:1", "6:1+" or "<=1-3"."""
    figure = "([0-9]{1,3}(?:[.,][0-9]{1,2})?)"
    text = "".join(written.translate(DASHES).casefold().split())
    match = re.fullmatch(rf"(?:<=|>=|[≤≥])?{figure}(?:[-:/]|to|contre){figure}[+-]?", text)
    figures = [Fraction(each.replace(",", ".")) for each in match.groups()] if match else []
    if not (figures and all(figures)):
        raise ValueError(f"{written!r} is not odds")
    return figures[0] / figures[1]


def nearest_band(bands: Sequence[Band], number: int) -> int:
    """Returns the index of the band that holds a number, or of the end one if the number is past it."""

    def distance(band: Band) -> int:
        return max(0 if band.low is None else band.low - number, 0 if band.high is None else number - band.high)

    return min(range(len(bands)), key=lambda index: distance(bands[index]))


class Heading(Enum):
    CHOICE = auto()
    ODDS = auto()  # The attack is divided by the defense, and rounded in the defender's favour.
    DIFFERENTIAL = auto()  # One figure less another is looked up in bands.
    STRENGTH = auto()  # One figure is looked up in bands.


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

    def count(self, facts: object) -> int:
        times = int(getattr(facts, self.name)) if self.name else 1
        return times if self.when is None or self.when(facts) else 0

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

    def __post_init__(self) -> None:
        """A table that is mistyped would otherwise give a wrong result, and only on some rolls."""
        for row, cells in self.rows.items():
            if len(cells) != len(self.columns) if self.columns else not isinstance(cells, Hashable):
                raise ValueError(f"Table {self.name}, row {row}: it needs {len(self.columns) or 1} cell(s)")
        ordered = sorted(self.bands, key=lambda band: band.start)
        for lower, upper in pairwise(ordered):
            if lower.high is None or upper.low != lower.high + 1:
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

    @property
    def written_rows(self) -> list[list[str]]:
        return [[str(head), *map(str, cells)] for head, cells in zip(self.rows, self.cells, strict=True)]

    @property
    def faces(self) -> Sequence[Sequence[int]]:
        return self.worth or [range(1, self.dice.sides + 1)] * self.dice.count

    def total(self, rolled: Sequence[int]) -> int:
        return sum(die[face - 1] for die, face in zip(self.faces, rolled, strict=True))

    @cached_property
    def thresholds(self) -> list[Fraction | float]:
        """Returns the least odds or figure that each column takes."""
        return [odds_of(column) if self.heading is Heading.ODDS else Band.read(column).start for column in self.columns]

    @property
    def floored(self) -> bool:
        return not self.columns or (self.heading is not Heading.ODDS if self.floor is None else self.floor)

    def column_for(self, *given: Any) -> int | None:
        """Takes an attack and a defense, one strength, or a choice. Rounds down, and returns None below column 0."""
        if self.heading is Heading.CHOICE:
            return list(self.columns).index(given[0]) if self.columns else 0
        if self.heading is Heading.ODDS:
            reached = [given[0] >= odds * given[1] for odds in self.thresholds]
        else:
            reached = [given[0] - sum(given[1:]) >= least for least in self.thresholds]
        return max((index for index, holds in enumerate(reached) if holds), default=0 if self.floored else None)

    def look_up(self, *given: Any, facts: object = None) -> Lookup[R]:
        """`given` picks the column, and `facts` has what the factors ask about."""
        start = self.column_for(*given)
        factors = () if facts is None else self.factors
        column = -1 if start is None else start + sum(factor.shift * factor.count(facts) for factor in factors)
        if column < 0 and not self.floored:
            if self.heading is Heading.ODDS:
                raise Refusal(T("That is below {odds}, the lowest odds on the table.", odds=self.columns[0]))
            raise Refusal(T("That is below {column}, the table's first column.", column=self.columns[0]))
        shifts = tuple(Modifier(f.shift * f.count(facts), f.label) for f in factors if f.shift and f.count(facts))
        return Lookup(self, clamp(column, 0, len(self.cells[0]) - 1), die_modifiers(factors, facts), given, shifts)


@dataclass(frozen=True)
class Lookup(Generic[R]):
    """Holds a column of a table and its modifiers, ready for the dice. `roll` is their total before any modifier."""

    table: Table[R]
    column: int
    modifiers: tuple[Modifier, ...] = ()
    # These say what picked the column, and what shifted it.
    given: tuple[Any, ...] = ()
    shifts: tuple[Modifier, ...] = ()

    @property
    def drm(self) -> int:
        limit = self.table.limit
        return net(self.modifiers) if limit is None else clamp(net(self.modifiers), -limit, limit)

    def line(self, roll: int) -> int:
        """Returns the row that a roll lands on, counted from 0 at the top."""
        return nearest_band(self.table.bands, roll + self.drm)

    def result(self, roll: int) -> R:
        return self.table.cells[self.line(roll)][self.column]

    def chances(self) -> dict[R, Fraction]:
        return merge_chances((self.result(roll), chance) for roll, chance in sum_chances(self.table.faces).items())

    def addition(self, roll: int) -> Text:
        return addition(roll, self.modifiers).marked(self.standing(roll))

    def standing(self, roll: int) -> Standing:
        return self.table.standing(self.line(roll), self.column)

    def explain(self, roll: int) -> Text:
        if self.drm == net(self.modifiers):
            total = self.addition(roll)
            return T("Die {total}", total=total) if self.table.dice.count == 1 else T("Dice {total}", total=total)
        values: dict[str, Value] = {"total": self.addition(roll), "drm": signed(self.drm), "row": roll + self.drm}
        if self.table.dice.count == 1:
            return T("Die {total}, modifier limited to {drm}: {row}", **values)
        return T("Dice {total}, modifier limited to {drm}: {row}", **values)
