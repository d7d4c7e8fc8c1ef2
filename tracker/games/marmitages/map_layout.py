"""Lays out the battlefield's sectors for the map's template, with row 1 at the bottom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.marmitages.terms import FILES, WORKS, Place, Side, places
from rules.marmitages.terrain import Ground, Terrain
from rules.text import T, Value, join
from tracker.games.marmitages import state
from tracker.games.marmitages.models import Fire, Piece
from tracker.kit import Context, Viewpoint


@dataclass
class Cell:
    place: Place
    ground: Ground
    units: list[Piece] = field(default_factory=list)
    works: list[Piece] = field(default_factory=list)
    # This counts the interdiction dice that each side has placed here.
    fires: dict[Side, int] = field(default_factory=dict)
    objective: bool = False
    holder: Side | None = None
    label: Value = ""  # The label says all of the above in words, for a screen reader.

    def work_counts(self) -> list[tuple[str, int]]:
        """Counts the works in order from the front: wire, trenches, bunkers."""
        return list(Counter(sorted((piece.item for piece in self.works), key=WORKS.index)).items())


def cells(view: Viewpoint, wanted: Sequence[Place]) -> list[Cell]:
    """Returns a cell for each wanted sector of a battle, with all that this viewer can see in it."""
    names, grounds, holders = dict(view.named_sides), state.grounds(view), state.holders(view)
    named = {str(place): Cell(place, grounds.get(place, Ground())) for place in wanted}
    for piece in sorted(view.where(Piece, lost=False), key=lambda piece: piece.side):
        if cell := named.get(piece.place):
            (cell.units if piece.is_unit else cell.works).append(piece)
    for fire in view.all(Fire):
        if cell := named.get(fire.place):
            cell.fires[fire.side] = cell.fires.get(fire.side, 0) + fire.points
    for name, cell in named.items():
        words: list[Value] = [name, cell.ground.text, *state.piece_list(cell.works)]
        for side in Side:
            if units := [piece for piece in cell.units if piece.side is side]:
                words.append(T("{side}: {units}", side=names[side], units=state.piece_list(units)))
        words += [T("interdiction, dice: {count}", count=points) for points in cell.fires.values()]
        if cell.place in holders:
            cell.objective, cell.holder = True, holders[cell.place]
            holder = names[cell.holder] if cell.holder else None
            words.append(T("objective held by {side}", side=holder) if holder else T("objective held by nobody"))
        cell.label = join(words, ", ")
    return list(named.values())


def grid(width: int, depth: int, all_cells: Sequence[Cell]) -> Context:
    """Takes every cell of the battlefield, row by row from A1, and puts the highest row first."""
    rows = [(row, all_cells[(row - 1) * width : row * width]) for row in range(depth, 0, -1)]
    return {"files": FILES[:width], "rows": rows, "middle": (depth + 1) // 2}


def terrains(width: int, depth: int, grounds: Mapping[Place, Ground]) -> list[Terrain]:
    present = {grounds.get(place, Ground()).terrain for place in places(width, depth)}
    return [terrain for terrain in Terrain if terrain in present]


def empty_map(width: int, depth: int, grounds: Mapping[Place, Ground]) -> Context:
    bare = [Cell(place, grounds.get(place, Ground())) for place in places(width, depth)]
    for cell in bare:
        cell.label = join([str(cell.place), cell.ground.text], ", ")
    return grid(width, depth, bare) | {"key": terrains(width, depth, grounds)}
