"""Compares an event's games by their turn, score, losses and winner, as a spectator sees them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.text import T, Text, Value, plain
from tracker.engine import Board, Viewpoint
from tracker.engine.course import winner_of
from tracker.engine.setups import Outcome
from tracker.models import DRAW, NOBODY, Game
from tracker.record import logfiles


class Contender(NamedTuple):
    side: str
    label: Text
    player: str  # This is blank if the game master named no player.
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
    winning_side: str  # This is a side, `DRAW`, `NOBODY` or blank.
    sides: Sequence[Contender]

    @property
    def winner(self) -> Contender | None:
        return next((each for each in self.sides if each.side == self.winning_side), None)

    @property
    def verdict(self) -> Value:
        if self.winner:
            return self.winner.name
        if self.winning_side == DRAW:
            return T("Drawn game")
        if self.winning_side == NOBODY:
            return T("Nobody came")
        return T("No winner named") if self.finished else ""


def result_of(game: Game) -> Result:
    view = Viewpoint.public(Board(game))
    outcome, sides = view.kind.outcome(view), view.kind.sides
    contenders = [Contender(side, view.name_of(side), view.player_of(side), outcome.losses.get(side)) for side in sides]
    if not view.clock.finished and (pairing := getattr(game, "pairing", None)) and pairing.winner == NOBODY:
        return Result(game, view.clock.turn, True, outcome, NOBODY, contenders)
    return Result(game, view.clock.turn, view.clock.finished, outcome, winner_of(view), contenders)


def natural_order(name: str) -> tuple[str, int]:
    """Table 2 comes before table 10."""
    stem = name.rstrip("0123456789")
    return stem.casefold(), int(name[len(stem) :] or 0)


# Each column has a heading, and a key to sort by.
COLUMNS: dict[str, tuple[Text, Callable[[Result], Any]]] = {
    "table": (T("Game"), lambda result: natural_order(result.game.name)),
    "players": (T("Players"), lambda result: [each.name.casefold() for each in result.sides]),
    "turn": (T("Turn"), lambda result: result.turn),
    "score": (T("Score"), lambda result: result.outcome.points),
    "losses": (T("Losses"), lambda result: [each.losses or 0 for each in result.sides]),
    "winner": (T("Winner"), lambda result: (not result.winner, not result.finished, plain(result.verdict).casefold())),
}


def results(games: Iterable[Game], order: str = "table") -> list[Result]:
    """`order` is a column's name, with a minus sign before it for descending order."""
    _, key = COLUMNS.get(order.removeprefix("-"), COLUMNS["table"])
    return sorted(map(result_of, games), key=key, reverse=order.startswith("-"))


@dataclass
class SideRecord:
    name: str
    won: int = 0
    drawn: int = 0
    lost: int = 0


def side_records(game_results: Iterable[Result]) -> list[SideRecord]:
    """Counts the games by the side's name, for an event that has no players."""
    sides: dict[str, SideRecord] = {}
    for result in game_results:
        for contender in result.sides:
            record = sides.setdefault(str(contender.label), SideRecord(str(contender.label)))
            if contender is result.winner:
                record.won += 1
            elif result.winner:
                record.lost += 1
            elif result.winning_side == DRAW:
                record.drawn += 1
    return sorted(sides.values(), key=lambda each: (-each.won, -each.drawn, each.lost, each.name.casefold()))


def csv_row(result: Result) -> list[Value]:
    over: Value = T("yes") if result.finished else ""
    row: list[Value] = [result.game.name, result.turn, over, result.outcome.score, result.verdict]
    for side in result.sides:
        row += [side.label, side.player, "" if side.losses is None else side.losses]
    return row


def as_csv(game_results: Sequence[Result]) -> str:
    headings: list[Value] = [T("Game"), T("Turn"), T("Over"), T("Score"), T("Winner")]
    most_sides = max((len(result.sides) for result in game_results), default=2)
    for n in range(1, most_sides + 1):
        headings += [T("Side {number}", number=n), T("Player {number}", number=n), T("Losses {number}", number=n)]
    return logfiles.spreadsheet([headings, *map(csv_row, game_results)])
