"""Says what a game gives to scenarios and to an event's results. A game overrides what it does differently."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import dropwhile

from rules.text import T, Text, Value
from tracker.engine.board import Board
from tracker.engine.log import clock_changes
from tracker.engine.play import Play
from tracker.models import Clock, Counter, Entry, Track


@dataclass(frozen=True)
class Example:
    slug: str
    name: Text
    briefing: Text
    # This is called in the reader's language. A row that another refers to must have a key.
    rows: Callable[[], Sequence[Track]]


class Stage(IntEnum):
    """Says how far a change takes a game from its start."""

    FORCES = auto()  # It enters forces or values. A scenario saves it, and a roll-back to the first turn leaves it.
    POSITION = auto()  # It alters the position. A scenario saves it, and a roll-back takes it back.
    READY = auto()  # It is the last step of the set-up, so play begins with whatever follows it.
    PLAY = auto()


class SetUp:
    """Says where a game's set-up ends, and what a scenario saves of it."""

    deploys = False  # This is true if a scenario can either save the pieces' places or leave them out.
    examples: Sequence[Example] = ()
    # A row of these tracks counts as set-up, as it was added, even if it is added during play.
    lasting: Sequence[type[Track]] = ()

    def printed_scenario(self, board: Board) -> str:
        """Says which of the game's own scenarios is being played, if it has any."""
        return ""

    def stage_of(self, entry: Entry) -> Stage:
        return Stage.PLAY if clock_changes(entry.changes) or entry.undo_needs_consent else Stage.POSITION

    def rows_to_save(self, board: Board, deployment: bool) -> list[Track]:
        """Returns the rows that a scenario saves, besides the settings and the schedule, as a new game needs them.

        It may change the board's rows. An imported file goes through it too, so a second pass must change nothing.
        """
        return [Clock(turn=board.clock.turn, phase=board.kind.sequence.phases[0]), *board.all(Counter)]

    def contents(self, board: Board) -> list[Text]:
        """Describes a scenario's rows, apart from its counters, settings and schedule."""
        return [T("Starts on turn {turn}", turn=board.clock.turn)]

    def start_from_scenario(self, play: Play) -> None:
        """Finishes a new game that has just got a scenario's rows, and refuses rows that make no sense together."""


def changes_not_saved(set_up: SetUp, entries: list[Entry]) -> list[Entry]:
    """Given the changes oldest first, returns those that a scenario leaves out. No secret decides where they start."""
    for place, entry in enumerate(entries):
        if not entry.owner and (stage := set_up.stage_of(entry)) >= Stage.READY:
            return entries[place + 1 :] if stage is Stage.READY else entries[place:]
    return []


def changes_rolled_back(set_up: SetUp, entries: list[Entry]) -> list[Entry]:
    """Given a game's changes oldest first, returns those that a roll-back to its first turn takes back."""
    lasting = [track.track_name() for track in set_up.lasting]

    def lasts(entry: Entry) -> bool:
        return bool(entry.changes) and all(each["track"] in lasting and not each["before"] for each in entry.changes)

    later = dropwhile(lambda entry: set_up.stage_of(entry) is Stage.FORCES, entries)
    return [entry for entry in later if set_up.stage_of(entry) is not Stage.READY and not lasts(entry)]


@dataclass(frozen=True)
class Outcome:
    score: Value
    points: int = 0  # Scores are sorted by this figure.
    losses: Mapping[str, int] = field(default_factory=dict)
    winner: str = ""  # This names a side once the game is over, and its own rules give a winner.
    is_draw: bool = False  # This is true once the game is over, and is known to have no winner.
