"""What the actions and the panels both need to know of a game."""

from rules.text import T, Text
from rules.typhoon import turns
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import Sky
from tracker.games.typhoon.models import Campaign, Day
from tracker.kit import Board, Parts

PARTS = Parts()


def settings(board: Board) -> Settings:
    return board.settings(DEFAULTS)


def scenario(board: Board) -> int:
    return board.one(Campaign).scenario


def span(board: Board) -> range:
    return turns.span(scenario(board), settings(board))


def today(board: Board) -> turns.Turn:
    return turns.turn(board.clock.turn, settings(board))


def sky_on(board: Board, turn: int) -> Sky | None:
    day = board.first(Day, turn=turn)
    return day.sky if day else None


def sky(board: Board) -> Sky:
    """Today's weather. Until it is rolled, the latest one stands."""
    known = [day for day in board.all(Day) if day.turn <= board.clock.turn]
    return max(known, key=lambda day: day.turn).sky if known else Sky()


def weather_warning(board: Board) -> list[Text]:
    words = T("This turn's weather is not rolled, so {weather} is used.", weather=sky(board).text)
    return [] if sky_on(board, board.clock.turn) or board.clock.turn == 1 else [words]
