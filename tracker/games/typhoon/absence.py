"""What a side has left word to do while it is away."""

from typing import TypeVar

from rules.typhoon.orders import Order
from rules.typhoon.sequence import SOVIET_TURN, Phase
from rules.typhoon.terms import Side
from tracker.games.typhoon import hexes
from tracker.games.typhoon.models import (
    Attack,
    Instruction,
    Mission,
    Seal,
    SealedFlight,
    SealedHex,
    SealedOrder,
    Stage,
    StandingOrder,
)
from tracker.kit import Board, Play

S = TypeVar("S", bound=Seal)
TRACKS = (StandingOrder, SealedHex, SealedFlight)


def turn_covered(board: Board, side: Side) -> int:
    """The turn of the opponent's half that is under way, or else of its next one."""
    over = SOVIET_TURN if side is Side.SOVIET else (Phase.END,)
    return board.clock.turn + 1 if board.clock.phase in over else board.clock.turn


def in_force(board: Board, side: Side | None, instruction: Instruction) -> bool:
    return any(row.turn == board.clock.turn for row in board.where(StandingOrder, side=side, instruction=instruction))


def answers_automatically(board: Board, side: Side | None) -> bool:
    return in_force(board, side, Instruction.ANSWER)


def waives_reaction(board: Board, side: Side | None) -> bool:
    return in_force(board, side, Instruction.WAIVE)


def sealed_for(board: Board, track: type[S], side: Side, hex: str) -> S | None:
    """The closest match. One that names no hex comes last."""
    rows = board.where(track, owner=side, turn=board.clock.turn)
    found = [row for row in rows if hexes.same(row.hex, hex)] + [row for row in rows if hexes.overlap(row.hex, hex)]
    return next(iter(found + [row for row in rows if not row.hex]), None)


def absent_side(board: Board, mission: Mission) -> Side | None:
    """The side that lets its opponent fly this mission out."""
    return mission.against if answers_automatically(board, mission.against) else None


def awaited_sides(board: Board, mission: Mission) -> list[Side]:
    away = None if mission.stage is Stage.COMMIT else absent_side(board, mission)
    return list(dict.fromkeys(side.enemy if side is away else side for side in mission.awaited))


def answer_attack(play: Play, row: Attack) -> None:
    """For a defender that answers automatically. It writes the same rows whether or not the hex is sealed."""
    seal = sealed_for(play, SealedHex, row.defender, row.hex)
    # A key of the usual kind would tell the defender how many secret moves the attacker has made.
    sealed = play.first(SealedOrder, attack=row.key) or play.add(
        SealedOrder(key=f"{row.key}-order", attack=row.key, owner=row.defender)
    )
    sealed.order, row.defender_ready = seal.order if seal else Order.NONE, True
