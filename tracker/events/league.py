"""How an event's games stand, as a spectator sees them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.text import T, Text, Value, plain
from tracker.engine import Board, Viewpoint, definition_of
from tracker.engine.setups import Outcome
from tracker.models import Game
from tracker.record import logfiles


class Contender(NamedTuple):
    side: str
    label: Text
    # Blank if the game master gave none.
    player: str
    losses: int | None

    @property
    def name(self) -> str:
        return self.player or str(self.label)


@dataclass(frozen=True)
class Result:
    game: Game
    turn: int
    finished: bool
    outcome: Outcome
    sides: Sequence[Contender]

    @property
    def winner(self) -> Contender | None:
        return next((each for each in self.sides if each.side == self.outcome.winner), None)

    @property
    def verdict(self) -> Value:
        if self.winner:
            return self.winner.name
        return T("Drawn game") if self.outcome.drawn else T("No winner named") if self.finished else ""


def result_of(game: Game) -> Result:
    view = Viewpoint(Board(game), "", live=False)
    outcome = definition_of(game).outcome(view)
    sides = [
        Contender(side, view.name_of(side), view.player_of(side), outcome.losses.get(side)) for side in view.kind.sides
    ]
    return Result(game, view.clock.turn, view.clock.finished, outcome, sides)


def natural_order(name: str) -> tuple[str, int]:
    """Table 2 comes before table 10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), int(name[len(stem) :] or 0)


# Each column's heading, and what it sorts by.
COLUMNS: dict[str, tuple[Text, Callable[[Result], Any]]] = {
    "table": (T("Game"), lambda result: natural_order(result.game.name)),
    "players": (T("Players"), lambda result: [each.name.casefold() for each in result.sides]),
    "turn": (T("Turn"), lambda result: result.turn),
    "score": (T("Score"), lambda result: result.outcome.points),
    "losses": (T("Losses"), lambda result: [each.losses or 0 for each in result.sides]),
    "winner": (T("Winner"), lambda result: (not result.winner, not result.finished, plain(result.verdict).casefold())),
}


def results(games: Iterable[Game], order: str = "table") -> list[Result]:
    """`order` is a column's name, after a minus sign to go down."""
    _, key = COLUMNS.get(order.removeprefix("-"), COLUMNS["table"])
    return sorted(map(result_of, games), key=key, reverse=order.startswith("-"))


@dataclass
class PlayerRecord:
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0


def league_table(found: Collection[Result]) -> list[PlayerRecord]:
    """Games are counted by the player's name, or by the side's if no player has one. No points are awarded."""
    players: dict[str, PlayerRecord] = {}
    named = any(each.player for result in found for each in result.sides)
    for result in found:
        for each in (each for each in result.sides if each.player or not named):
            record = players.setdefault(each.name.casefold(), PlayerRecord(each.name))
            record.won += each is result.winner
            record.drawn += result.outcome.drawn
            record.lost += result.winner not in (None, each)
    return sorted(players.values(), key=lambda each: (-each.won, -each.drawn, each.lost, each.name.casefold()))


def as_csv(found: Sequence[Result]) -> str:
    most = max((len(result.sides) for result in found), default=2)

    def rows() -> Iterator[list[Value]]:
        numbered = [
            (T("Side {number}", number=n), T("Player {number}", number=n), T("Losses {number}", number=n))
            for n in range(1, most + 1)
        ]
        yield [
            T("Game"),
            T("Turn"),
            T("Over"),
            T("Score"),
            T("Winner"),
            *(head for heads in numbered for head in heads),
        ]
        for each in found:
            sides = [(side.label, side.player, "" if side.losses is None else side.losses) for side in each.sides]
            over: Value = T("yes") if each.finished else ""
            start: list[Value] = [each.game.name, each.turn, over, each.outcome.score, each.verdict]
            yield [*start, *(cell for cells in sides for cell in cells)]

    return logfiles.spreadsheet(rows())
