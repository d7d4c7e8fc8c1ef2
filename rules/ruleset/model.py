"""Defines a rule set as it is once it has been read, and how large one may be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules.conditions import Condition, When
from rules.hits import Hits
from rules.reference import Reference
from rules.ruleset.results import Move, Results
from rules.sequence import TurnSequence
from rules.table import Table
from rules.text import T, Term, Text

FORMAT = 1
# Each limit is well above any printed game's, and low enough that exact chances stay instant.
MAX_CHARACTERS, MAX_TEXT_LENGTH = 300_000, 500
MAX_TURNS, MAX_PHASES, MAX_EVENTS, MAX_COUNTERS = 500, 60, 500, 100
MAX_TABLES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_TERRAINS = 60, 120, 60, 20_000, 12
MAX_MODIFIERS, MAX_RESULTS, MAX_MARKS, MAX_DICE, MAX_FACES = 40, 200, 8, 20, 200
MAX_CONDITIONS, MAX_VALUES, MAX_VALUE_LENGTH, MAX_START_STEPS = 8, 24, 30, 40
MAX_DECKS, MAX_CARDS, MAX_CARD_TEXT_LENGTH, MAX_DEALT, MAX_PLACES = 10, 1000, 1000, 30, 200
# This limits a row's dice on either side of 0, since the page that mends a cell has a line for each total.
MAX_ROW_NUMBER = 400
MAX_BOXES, MAX_UNITS, MAX_UNIT_LENGTH, MAX_CUPS, MAX_MARKERS = 30, 500, 40, 20, 300
TOO_MANY_ROWS = T("at most {limit} rows fit here.", limit=MAX_ROWS)
TOO_MANY_COLUMNS = T("at most {limit} columns fit here.", limit=MAX_COLUMNS)


@dataclass(frozen=True)
class CounterRule:
    name: str
    label: Text
    # Only `side` may change it by hand, unless that is blank. `colour` is the side whose colour it wears.
    side: str
    colour: str
    secret: bool
    start: int
    low: int
    high: int


@dataclass(frozen=True)
class Event:
    turn: int
    text: Text


@dataclass(frozen=True)
class RolledTable:
    table: Table[str] | Hits
    results: Results

    @property
    def needs_column(self) -> bool:
        """Says whether only the players can tell which column to roll on."""
        return isinstance(self.table, Table) and self.table.picks_column and not self.table.column_from

    @property
    def needs_input(self) -> bool:
        """Says whether the players have anything to choose before they roll, besides a free modifier."""
        has_own_modifiers = any(factor.is_input and factor.least == 0 for factor in self.table.factors)
        return isinstance(self.table, Hits) or self.needs_column or has_own_modifiers


@dataclass(frozen=True)
class StartStep:
    """One thing that starting a turn does. It has just one of `roll`, `add`, `refill` and `deal`."""

    number: int
    turns: Collection[int]
    when: When
    roll: str = ""
    add: Sequence[Move] = ()
    refill: str = ""
    deal: str = ""
    cards: int = 0  # Each side is dealt this many cards, or else `up_to` this many.
    up_to: bool = False


@dataclass(frozen=True)
class RuleSet:
    title: Text
    blurb: Text | None
    sides: Sequence[Term]
    sequence: TurnSequence
    labels: Mapping[int, Text]  # These are the turns' labels, for the turns that have one.
    events: Sequence[Event]
    counters: Sequence[CounterRule]
    # These are the labels of the counters that each side has one of, by their names in the file.
    each_side_has: Mapping[str, Text]
    conditions: Mapping[str, Condition]
    tables: Mapping[str, RolledTable | Reference]
    turn_start: Sequence[StartStep]
    sections: Mapping[str, Any]  # This has every key's value by its name, so that a new section needs no field here.

    @cached_property
    def rolled(self) -> dict[str, RolledTable]:
        return {name: each for name, each in self.tables.items() if isinstance(each, RolledTable)}

    @property
    def dice_tables(self) -> list[Table[str]]:
        return [each.table for each in self.rolled.values() if isinstance(each.table, Table)]

    @property
    def handfuls(self) -> list[Hits]:
        return [each.table for each in self.rolled.values() if isinstance(each.table, Hits)]

    @property
    def references(self) -> list[Reference]:
        return [each for each in self.tables.values() if isinstance(each, Reference)]

    def reached_from(self, name: str) -> list[RolledTable]:
        """Returns a table, and every table that its results can go on to."""
        names = [name]
        for each in names:
            names += [following for following in self.rolled[each].results.following if following not in names]
        return [self.rolled[each] for each in names]
