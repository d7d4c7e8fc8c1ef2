"""What the actions and the panels both need to know of a battle."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.marmitages.assault import loss_rank
from rules.marmitages.budget import Role
from rules.marmitages.movement import Table, Unit
from rules.marmitages.sequence import Phase
from rules.marmitages.settings import DEFAULTS, RULES, Settings
from rules.marmitages.terms import Place, Side
from rules.marmitages.terrain import Ground
from rules.text import Refusal, T, Text, join
from tracker.games.marmitages.models import Battle, Force, Piece, Sector
from tracker.kit import Board, Parts, Play, Viewpoint

PARTS = Parts()


def settings(board: Board) -> Settings:
    return board.settings(DEFAULTS)


def rules_off(board: Board) -> list[str]:
    """Returns the setting of each rule that is not in play. Rules 24 to 26 have the names of their units."""
    return [name for name in RULES.values() if not getattr(settings(board), name)]


def phase(board: Board) -> Phase:
    return Phase(board.clock.phase)


def begun(board: Board) -> bool:
    return phase(board) not in (Phase.SET_UP, Phase.DEPLOYMENT)


def mover(board: Board) -> Side | None:
    return Side(board.clock.phase) if board.clock.phase in list(Side) else None


def last_turn_paid(board: Board) -> int:
    """Returns the last turn whose reinforcing points have reached their counters."""
    turn = board.one(Battle).paid
    return board.clock.turn if turn is None else turn


def force(board: Board, side: Side) -> Force:
    return board.where(Force, side=side)[0]


def role(board: Board, side: Side) -> Role:
    battle = board.one(Battle)
    if battle.meeting:
        return Role.MEETING
    return Role.ATTACKER if side is battle.first else Role.DEFENDER


def may_command(view: Viewpoint, side: Side) -> bool:
    """While a side's list and pieces are secret, only that side's own screen may change them."""
    return view.can(side) and (view.role == side or not view.one(Battle).blind)


def require_command(play: Play, side: Side) -> str:
    """Refuses unless the player may change a side's list and pieces now. Returns the owner of what they change."""
    play.require(side)
    if phase(play) is Phase.SET_UP:
        raise Refusal(T("Finish the set-up first: armies and deployment come next."))
    if not play.one(Battle).blind:
        return ""
    if play.role != side:
        raise Refusal(T("Deployment is secret. Open that side's secrets first ({side}).", side=play.name_of(side)))
    return side


def check_fighting(board: Board) -> None:
    if board.clock.finished:
        raise Refusal(T("The battle is over."))
    if not begun(board):
        raise Refusal(T("The battle begins once both sides are ready."))


def check_place(board: Board, place: Place) -> None:
    battle = board.one(Battle)
    if not battle.has(place):
        last = Place(battle.width, battle.depth)
        raise Refusal(T("{sector} is off the table, which runs from A1 to {last}.", sector=str(place), last=str(last)))


def ground(board: Board, place: Place) -> Ground:
    sector = board.first(Sector, place=str(place))
    return sector.ground if sector else Ground()


def grounds(board: Board) -> dict[Place, Ground]:
    return {Place.named(sector.place): sector.ground for sector in board.all(Sector)}


def set_ground(play: Play, place: Place, new: Ground) -> None:
    sector = play.first(Sector, place=str(place))
    if new != Ground():
        (sector or play.add(Sector(place=str(place)))).restore({"terrain": new.terrain, "churned": new.churned})
    elif sector:
        play.remove(sector)


def pieces_at(board: Board, place: Place | str) -> list[Piece]:
    return board.where(Piece, place=str(place), lost=False)


def units_at(board: Board, place: Place | str) -> list[Piece]:
    return [piece for piece in pieces_at(board, place) if piece.is_unit]


def works_at(board: Board, place: Place | str) -> list[Piece]:
    return [piece for piece in pieces_at(board, place) if not piece.is_unit]


def holders(view: Viewpoint) -> dict[Place, Side | None]:
    """A side holds an objective while it alone has units in it, as far as this viewer can see."""
    present = {place: {piece.side for piece in units_at(view, place)} for place in view.one(Battle).objective_places}
    return {place: sides.pop() if len(sides) == 1 else None for place, sides in present.items()}


def in_loss_order(board: Board, units: Iterable[Piece]) -> list[Piece]:
    in_force = settings(board)
    return sorted(units, key=lambda piece: loss_rank(piece.item, in_force))


def unit(board: Board, piece: Piece) -> Unit:
    return Unit(piece.item, piece.side, 0 < piece.moved == board.clock.turn)


def table(board: Play | Viewpoint) -> Table:
    """Returns the table as the player knows it, so that no refusal can give a hidden unit away."""
    seen, battle = Viewpoint(board, board.role), board.one(Battle)
    units: dict[Place, list[Unit]] = {}
    for piece in seen.where(Piece, lost=False):
        if piece.is_unit:
            units.setdefault(piece.at, []).append(unit(board, piece))
    return Table(battle.width, battle.depth, battle.year, settings(board), grounds(board), units)


def piece_list(pieces: Sequence[Piece]) -> list[Text]:
    """Counts like pieces together, as in "3 × Infantry, Armor"."""
    return [join([f"{n} ×", text]) if n > 1 else text for text, n in Counter(piece.text for piece in pieces).items()]


def lose(play: Play, pieces: Sequence[Piece]) -> list[Text]:
    """Marks the pieces as lost, and counts the units among them as losses. Returns words for the log."""
    for piece in pieces:
        piece.lost = True
    lines = []
    for side in Side:
        if units := [piece for piece in pieces if piece.is_unit and piece.side is side]:
            lines.append(join([piece_list(units), play.bump(f"{side}_losses", len(units))], " · "))
    return lines
