"""Keeps track of the start of a turn: which of its steps are left, and what the others have done."""

from dataclasses import replace
from types import SimpleNamespace

from rules.rolls import Roll
from rules.ruleset.model import StartStep
from tracker.kit import Board, Play
from tracker.rulesets.kind import rules_of
from tracker.rulesets.models import StartedTurn, StartResult
from tracker.rulesets.playing import conditions


def is_unstarted(board: Board) -> bool:
    """A turn on which no step falls needs no starting."""
    turn, is_over = board.clock.turn, board.clock.finished
    has_steps = any(turn in step.turns for step in rules_of(board).turn_start)
    return has_steps and not is_over and not board.first(StartedTurn, turn=turn)


def is_due(board: Board, step: StartStep) -> bool:
    """An earlier step may yet change the conditions that this one depends on."""
    turn, now = board.clock.turn, SimpleNamespace(**conditions.values_now(board))
    return turn in step.turns and step.when(now) and not board.first(StartResult, turn=turn, step=step.number)


def rolls_due(board: Board) -> list[StartStep]:
    steps = rules_of(board).turn_start if is_unstarted(board) else ()
    return [step for step in steps if step.roll and is_due(board, step)]


def note_result(play: Play, step: int, roll: Roll) -> None:
    """Puts a tile in this turn's briefing. Those of other turns go, since the log has them."""
    for stale in [row for row in play.all(StartResult) if row.turn != play.clock.turn]:
        play.remove(stale)
    play.add(StartResult(turn=play.clock.turn, step=step, roll=replace(roll, working=(), about="").stored()))
