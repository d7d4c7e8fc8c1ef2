"""Defines a rule set as it is once it has been read, and how large one may be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.sequence import TurnSequence
from rules.table import Table
from rules.text import T, Term, Text

FORMAT = 1
# Each limit is well above any printed game's, and low enough that exact chances stay instant.
MAX_CHARACTERS, MAX_TEXT_LENGTH = 300_000, 500
MAX_TURNS, MAX_PHASES, MAX_EVENTS, MAX_COUNTERS = 500, 60, 500, 100
MAX_TABLES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_CELL_LENGTH = 60, 120, 60, 20_000, 200
MAX_MODIFIERS, MAX_RESULTS, MAX_DICE, MAX_FACES = 40, 200, 20, 200
# This limits a row's dice on either side of 0, since the page that mends a cell has a line for each total.
MAX_ROW_NUMBER = 400
MAX_BOXES, MAX_UNITS, MAX_UNIT_LENGTH, MAX_CUPS, MAX_MARKERS = 30, 500, 40, 20, 300
# A result's moves may name the counters of whoever rolls, and of their opponent.
ATTACKER, DEFENDER = "attacker", "defender"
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
class Move:
    counter: str
    amount: int
    whose: str = ""  # This is ATTACKER or DEFENDER if each side has a counter of that name, and otherwise blank.


@dataclass(frozen=True)
class DiceTable:
    table: Table[str]
    # These are the counters that each result moves, by the result's cell as it is written.
    moves: Mapping[str, Sequence[Move]]


@dataclass(frozen=True)
class ReferenceTable:
    name: str
    title: Text
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[Text]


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
    tables: Mapping[str, DiceTable | ReferenceTable]
    sections: Mapping[str, Any]  # This has every key's value by its name, so that a new section needs no field here.

    @property
    def dice_tables(self) -> list[Table[str]]:
        return [each.table for each in self.tables.values() if isinstance(each, DiceTable)]
