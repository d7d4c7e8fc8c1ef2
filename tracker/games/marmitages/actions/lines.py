"""Orders for a whole row of the table: deploying along it, and advancing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.marmitages.terms import Place, Side
from rules.text import Refusal, T, Text
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import pieces as single
from tracker.games.marmitages.actions.armies import in_reserve
from tracker.games.marmitages.fields import PIECES, SectorField
from tracker.games.marmitages.models import Battle, Piece
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Key, Play, Viewpoint


def row_of(board: Board, place: Place) -> list[Place]:
    return [Place(file, place.row) for file in range(1, board.one(Battle).width + 1)]


@PARTS.action(line=Key(), to=SectorField(), anywhere=single.ANYWHERE, count=single.COUNT)
def place_row(play: Play, line: str, to: Place, anywhere: bool, count: int) -> None:
    """Places up to `count` in each sector that has room, from `to` outwards, until the reserve runs out."""
    row = single.line_to_place(play, line)
    state.check_place(play, to)
    sectors = sorted(row_of(play, to), key=lambda place: abs(place.file - to.file))
    for place in [place for place in sectors if single.has_room(play, single.piece_of(row), place)] or [to]:
        if in_reserve(play, row):
            single.put_several(play, row, place, anywhere, count)


@dataclass(frozen=True)
class Stack:
    """One sector's part in an advance."""

    units: list[Piece]
    to: Place
    obstacle: Text | None

    @property
    def keys(self) -> str:
        return ",".join(piece.key for piece in self.units)


def stack(board: Play | Viewpoint, units: Sequence[Piece]) -> Stack:
    at = units[0].at
    to = Place(at.file, at.row + (1 if units[0].side is Side.BLUE else -1))
    if to not in state.table(board):
        return Stack(list(units), to, T("The table ends there."))
    return Stack(list(units), to, single.move_verdict(board, units, to).obstacle)


@PARTS.action(pieces=PIECES, at=SectorField(), untested=single.UNTESTED)
def advance(play: Play, pieces: tuple[str, ...], at: Place, untested: bool) -> None:
    """Units in the row of `at` each go one sector towards the enemy's edge. Their tests are taken from the left."""
    state.check_fighting(play)
    units = sorted((play.mine(Piece, key) for key in pieces), key=lambda piece: piece.at)
    if not units:
        raise Refusal(T("Tap some units first."))
    play.say(T("Row {number} advances", number=at.row))
    for place, together in groupby(units, key=lambda piece: piece.at):
        start = Place(place.file, at.row)
        going = stack(play, single.checked_group(list(together), start))
        if going.obstacle:
            raise Refusal(going.obstacle)
        single.move(play, tuple(piece.key for piece in going.units), start, going.to, False, untested)
