"""Keeps track of the start of a turn: which of its steps are left, and what the others have done."""

from dataclasses import replace
from types import SimpleNamespace

from rules.rolls import Roll
from rules.ruleset.model import StartStep
from rules.working import clamp
from tracker.kit import Board, Play
from tracker.rulesets.kind import rules_of
from tracker.rulesets.models import FollowUp, StartedTurn, StartResult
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


def follow_ups(board: Board) -> list[FollowUp]:
    """Returns the tables of this turn's start that wait for a real die."""
    return [row for row in board.all(FollowUp) if row.step] if is_unstarted(board) else []


def next_table(board: Board) -> str | None:
    return next(iter([*(row.table for row in follow_ups(board)), *(step.roll for step in rolls_due(board))]), None)


def step_awaiting(board: Board, table: str) -> int:
    """Returns the step of the turn's start whose next roll is on this table, or else 0."""
    if table != next_table(board):
        return 0
    return waiting[0].step if (waiting := follow_ups(board)) else rolls_due(board)[0].number


def due_before(board: Board, table: str) -> list[StartStep]:
    """Returns the steps that have to be done first, if a player rolls on this table by hand."""
    awaited = step_awaiting(board, table)
    return [step for step in rules_of(board).turn_start if step.number < awaited and is_due(board, step)]


def count_when_rolled(board: Board, counter: str, table: str) -> int:
    """Counts what the turn's start has yet to add before it comes to this table."""
    spec, count = board.counter(counter), board.count(counter)
    for move in (move for step in due_before(board, table) for move in step.add if move.counter == counter):
        count = clamp(count + move.amount, spec.low, spec.high)
    return count


def given_to(board: Board, table: str) -> dict[str, str]:
    """Returns what the game supplies to a table's form: each condition, and the counters that are its modifiers."""
    if (rolled := rules_of(board).rolled.get(table)) is None:
        return {}
    counts = {f.name: str(count_when_rolled(board, f.counter, table)) for f in rolled.table.factors if f.counter}
    return conditions.values_now(board) | counts


def note_result(play: Play, step: int, roll: Roll) -> None:
    """Puts a tile in this turn's briefing. Those of other turns go, since the log has them."""
    for stale in [row for row in play.all(StartResult) if row.turn != play.clock.turn]:
        play.remove(stale)
    play.add(StartResult(turn=play.clock.turn, step=step, roll=replace(roll, working=(), about="").stored()))
