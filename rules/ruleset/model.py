"""A rule set once it has been read, and how large one may be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.sequence import TurnSequence
from rules.table import Table
from rules.text import Term, Text

FORMAT = 1
# Each is well above any printed game's, and low enough that exact chances stay instant.
MOST_CHARACTERS, LONGEST_TEXT = 300_000, 500
MOST_TURNS, MOST_PHASES, MOST_EVENTS, MOST_COUNTERS = 500, 60, 500, 100
MOST_TABLES, MOST_ROWS, MOST_COLUMNS, MOST_CELLS, LONGEST_CELL = 60, 120, 60, 20_000, 200
MOST_MODIFIERS, MOST_RESULTS, MOST_DICE, MOST_FACES = 40, 200, 20, 200
# Either way from 0. The page that mends a cell has a line for each total.
FARTHEST_ROW = 400
MOST_BOXES, MOST_UNITS, LONGEST_UNIT, MOST_CUPS, MOST_MARKERS = 30, 500, 40, 20, 300
# A result's moves may name the counters of whoever rolls, and of their opponent.
ATTACKER, DEFENDER = "attacker", "defender"


@dataclass(frozen=True)
class Tally:
    """A counter."""

    name: str
    label: Text
    # Who alone may change it by hand, and whose colour it wears.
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
    # ATTACKER or DEFENDER, if `counter` is one that each side has.
    whose: str = ""


@dataclass(frozen=True)
class Rolled:
    """A table with dice."""

    table: Table[str]
    # By the cell as it is written.
    moves: Mapping[str, Sequence[Move]]


@dataclass(frozen=True)
class Reference:
    """A table with no dice."""

    name: str
    title: Text
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[Text]


@dataclass(frozen=True)
class Box:
    name: str
    label: Text
    side: str
    units: Sequence[str]


@dataclass(frozen=True)
class Cup:
    name: str
    label: Text
    # Who may draw from it; blank for anyone.
    side: str
    # Each kind of marker, and how many there are of it.
    markers: Sequence[tuple[Text, int]]
    # Whether a draw is secret. None leaves that to the player.
    secret: bool | None


@dataclass(frozen=True)
class RuleSet:
    title: Text
    blurb: Text | None
    sides: Sequence[Term]
    sequence: TurnSequence
    # By turn, for those that have one.
    labels: Mapping[int, Text]
    events: Sequence[Event]
    counters: Sequence[Tally]
    tables: Mapping[str, Rolled | Reference]
    boxes: Mapping[str, Box]
    cups: Mapping[str, Cup]
    # The labels of the counters that each side has one of, by their names in the file.
    each_side_has: Mapping[str, Text] = field(default_factory=dict)
