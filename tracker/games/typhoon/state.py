"""Reads a game's settings, scenario and weather, for both the actions and the panels."""

from rules.table import R, Table
from rules.text import T, Text
from rules.typhoon import turns, weather
from rules.typhoon.sequence import PHASES, Phase
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import Sky
from tracker.games.typhoon.models import Briefing, Campaign, Chore, Day
from tracker.kit import Board, Parts, Play

PARTS = Parts()
NO_WEATHER = T("There is no weather yet. Start the turn to roll it.")


def settings(board: Board) -> Settings:
    return board.settings(DEFAULTS)


def table(board: Board, printed: Table[R]) -> Table[R]:
    return settings(board).table(printed)


def scenario(board: Board) -> int:
    return board.one(Campaign).scenario


def scenario_turns(board: Board) -> range:
    return turns.span(scenario(board), settings(board))


def today(board: Board) -> turns.Turn:
    return turns.turn(board.clock.turn, settings(board))


def sky_on(board: Board, turn: int) -> Sky | None:
    day = board.first(Day, turn=turn)
    return day.sky if day else None


def sky(board: Board) -> Sky:
    """Returns today's weather. Until it is rolled, the latest one stands."""
    known = [day for day in board.all(Day) if day.turn <= board.clock.turn]
    return max(known, key=lambda day: day.turn).sky if known else Sky()


def has_weather(board: Board) -> bool:
    """A game that starts after the automatic Dry turns has no weather until its first is rolled or entered."""
    return any(day.turn <= board.clock.turn for day in board.all(Day)) or weather.is_automatic(today(board))


def confirm_weather(play: Play) -> None:
    if not has_weather(play):
        play.ask(NO_WEATHER, {"dry": T("Roll as in Dry weather")})


def weather_warning(board: Board) -> list[Text]:
    words = T("This turn's weather is not rolled, so {weather} is used.", weather=sky(board).text)
    return [] if sky_on(board, board.clock.turn) or board.clock.turn == 1 else [words]


def advance_phase_to(play: Play, phase: Phase) -> None:
    """Using a phase's tool moves the marker on to it, once the turn has been started."""
    started = len(play.where(Briefing, turn=play.clock.turn)) == len(Chore)
    if started and PHASES.index(Phase(play.clock.phase)) < PHASES.index(phase):
        play.clock.phase = phase
