"""Looks up the standing orders that answer for a side while it is away."""

from typing import TypeVar

from rules.typhoon.orders import Order
from rules.typhoon.sequence import SOVIET_TURN, Phase
from rules.typhoon.terms import Side
from tracker.games.typhoon import hexes, models
from tracker.games.typhoon.models import Instruction, Mission, SealedHex, SealedOrder, StandingOrder
from tracker.kit import Board, Play

S = TypeVar("S", bound=models.Seal)
TRACKS = (StandingOrder, SealedHex, models.SealedFlight)


def turn_covered(board: Board, side: Side) -> int:
    """Returns the turn that a new order is for: this one, or the next if the opponent's half of it is over."""
    phases_after = SOVIET_TURN if side is Side.SOVIET else (Phase.END,)
    return board.clock.turn + 1 if board.clock.phase in phases_after else board.clock.turn


def in_force(board: Board, side: Side | None, instruction: Instruction) -> bool:
    return any(row.turn == board.clock.turn for row in board.where(StandingOrder, side=side, instruction=instruction))


def answers_automatically(board: Board, side: Side | None) -> bool:
    return in_force(board, side, Instruction.ANSWER)


def waives_reaction(board: Board, side: Side | None) -> bool:
    return in_force(board, side, Instruction.WAIVE)


def sealed_for(board: Board, track: type[S], side: Side, hex: str) -> S | None:
    """Returns the sealed order that best matches the hex. One that names no hex is the last resort."""
    rows = board.where(track, owner=side, turn=board.clock.turn)
    return next(iter(hexes.closest_first(rows, hex) + [row for row in rows if not row.hex]), None)


def absent_side(board: Board, mission: Mission) -> Side | None:
    """Returns the side that the mission is against, if its standing order lets the opponent answer for it."""
    return mission.against if answers_automatically(board, mission.against) else None


def awaited_sides(board: Board, mission: Mission) -> list[Side]:
    away = None if mission.stage is models.Stage.COMMIT else absent_side(board, mission)
    return list(dict.fromkeys(side.enemy if side is away else side for side in mission.awaited))


def answer_attack(play: Play, row: models.Attack) -> None:
    """Answers for an absent defender. It always writes an order, so the attacker cannot tell if one was sealed."""
    seal = sealed_for(play, SealedHex, row.defender, row.hex)
    # The key that `play.add` would make counts the attacker's secret moves, and the defender can read this row.
    blank = SealedOrder(key=f"{row.key}-order", attack=row.key, owner=row.defender)
    sealed = play.first(SealedOrder, attack=row.key) or play.add(blank)
    sealed.order, row.defender_ready = seal.order if seal else Order.NONE, True
