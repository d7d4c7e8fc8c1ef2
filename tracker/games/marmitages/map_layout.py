"""Lays a table out for the map's template, with row 1 at the bottom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.marmitages.terms import FILES, WORKS, Place, Side, places
from rules.marmitages.terrain import Ground, Terrain
from rules.text import T, Text, Value, join
from tracker.games.marmitages import state
from tracker.games.marmitages.models import Fire, Piece
from tracker.kit import Context


@dataclass
class Cell:
    place: Place
    ground: Ground
    units: list[Piece] = field(default_factory=list)
    works: list[Piece] = field(default_factory=list)
    # Interdiction dice, by the side that placed them.
    fires: dict[Side, int] = field(default_factory=dict)
    objective: bool = False
    holder: Side | None = None
    # All of that in words, for a screen reader.
    label: Value = ""

    def work_counts(self) -> list[tuple[str, int]]:
        """From the front: wire, trenches, bunkers."""
        return list(Counter(sorted((piece.item for piece in self.works), key=WORKS.index)).items())


def cells(
    wanted: Sequence[Place],
    grounds: Mapping[Place, Ground],
    pieces: Sequence[Piece] = (),
    fires: Sequence[Fire] = (),
    names: Mapping[Side, Text] | None = None,
    holders: Mapping[Place, Side | None] | None = None,
) -> list[Cell]:
    named = {str(place): Cell(place, grounds.get(place, Ground())) for place in wanted}
    for piece in sorted(pieces, key=lambda piece: piece.side):
        if cell := named.get(piece.place):
            (cell.units if piece.is_unit else cell.works).append(piece)
    for fire in fires:
        if cell := named.get(fire.place):
            cell.fires[fire.side] = cell.fires.get(fire.side, 0) + fire.points
    for name, cell in named.items():
        words: list[Value] = [name, cell.ground.text, *state.piece_list(cell.works)]
        for side in Side:
            if names and (units := [piece for piece in cell.units if piece.side is side]):
                words.append(T("{side}: {units}", side=names[side], units=state.piece_list(units)))
        words += [T("interdiction, dice: {count}", count=points) for points in cell.fires.values()]
        if names and holders and cell.place in holders:
            cell.objective, cell.holder = True, holders[cell.place]
            words.append(
                T("objective held by {side}", side=names[cell.holder]) if cell.holder else T("objective held by nobody")
            )
        cell.label = join(words, ", ")
    return list(named.values())


def grid(width: int, depth: int, every: Sequence[Cell]) -> Context:
    """From every cell of the table, row by row from A1."""
    rows = [(row, every[(row - 1) * width : row * width]) for row in range(depth, 0, -1)]
    return {"files": FILES[:width], "rows": rows, "middle": (depth + 1) // 2}


def terrains(width: int, depth: int, grounds: Mapping[Place, Ground]) -> list[Terrain]:
    found = {grounds.get(place, Ground()).terrain for place in places(width, depth)}
    return [terrain for terrain in Terrain if terrain in found]


def empty_map(width: int, depth: int, grounds: Mapping[Place, Ground]) -> Context:
    """A table with nothing on it."""
    return grid(width, depth, cells(places(width, depth), grounds)) | {"key": terrains(width, depth, grounds)}
