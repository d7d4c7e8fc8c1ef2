"""What a game gives to scenarios and to an event's results. A game overrides what it does differently."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from rules.text import T, Text, Value
from tracker.engine.board import Board
from tracker.engine.play import Play
from tracker.models import Clock, Counter, Entry, Track


@dataclass(frozen=True)
class Example:
    """A scenario that comes with the game."""

    slug: str
    name: Text
    briefing: Text
    # Called in the reader's language. Rows that refer to others need those to have keys.
    rows: Callable[[], Sequence[Track]]


class SetUp:
    # Whether its pieces' places can be saved or left out.
    deploys = False
    examples: Sequence[Example] = ()
    # A row of these that is added during play still counts as set-up, as it was added.
    lasting: Sequence[type[Track]] = ()

    def printed_scenario(self, board: Board) -> str:
        """Which of the game's own scenarios is being played, if it has any."""
        return ""

    def played(self, entries: list[Entry]) -> list[Entry]:
        """Of a game's changes, oldest first, those that follow its set-up. No secret may decide where they start."""
        return list(dropwhile(lambda entry: entry.owner or not self.opens_play(entry), entries))

    def opens_play(self, entry: Entry) -> bool:
        return entry.sealed or any(change["track"] == "clock" for change in entry.changes)

    def kept(self, board: Board, deployment: bool) -> list[Track]:
        """The rows that a scenario keeps, besides the settings and the schedule, as a new game should have them.

        It may change the board's rows. A file goes through it too, so doing it twice must change nothing more.
        """
        return [Clock(turn=board.clock.turn, phase=board.kind.sequence.phases[0]), *board.all(Counter)]

    def contents(self, board: Board) -> list[Text]:
        """What a scenario's rows come to, in words, besides its counters, settings and schedule."""
        return [T("Starts on turn {turn}", turn=board.clock.turn)]

    def laid(self, play: Play) -> None:
        """The scenario's rows are in a new game. Refuses any that make no sense together."""


@dataclass(frozen=True)
class Outcome:
    """How a game stands, drawn from what is public."""

    score: Value
    # The figure by which scores sort.
    points: int = 0
    losses: Mapping[str, int] = field(default_factory=dict)
    # A side, once the game is over and has a winner.
    winner: str = ""
    # It is over, and known to have no winner.
    drawn: bool = False
