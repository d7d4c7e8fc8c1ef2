"""The map: whole, or only the sectors that a tap has touched."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules.marmitages.terms import Item, Place, places
from tracker.games.marmitages import map_layout, state
from tracker.games.marmitages.models import Battle, Fire, Piece, Sector
from tracker.games.marmitages.patches import is_move, rows_in
from tracker.games.marmitages.state import PARTS
from tracker.kit import Change, Clock, Context, Viewpoint


def map_key(view: Viewpoint) -> Context:
    battle, on_map = view.one(Battle), {piece.item for piece in view.where(Piece, lost=False)}
    terrains = map_layout.terrains(battle.width, battle.depth, state.grounds(view))
    items = [item for item in Item if item in on_map]
    return {"key": terrains, "items": items, "objectives": battle.objectives, "names": dict(view.named_sides)}


def touched(view: Viewpoint, changes: Sequence[Change]) -> list[Place]:
    """A sector's drawing depends on what is in it and on the clock, which dims the units that have moved."""
    names = {row["place"] for row in rows_in(changes, Sector, Piece, Fire)}
    for clock in rows_in(changes, Clock):
        names |= {piece.place for piece in view.where(Piece, moved=clock["turn"], side=clock["phase"])}
    return sorted(filter(view.one(Battle).has, map(Place.named, names)))


def patch(view: Viewpoint, changes: Sequence[Change]) -> SafeString | None:
    """Draws only the sectors that have changed. Returns None when the whole map must be drawn again."""
    if rows_in(changes, Battle):
        return None
    context: Context = {"cells": map_layout.cells(view, touched(view, changes)), "clock": view.clock}
    if rows_in([change for change in changes if not is_move(change)], Sector, Piece):
        context |= map_key(view)
    return render_to_string("marmitages/map-patch.html", context)


@PARTS.panel("marmitages/battlefield.html", Battle, Sector, Piece, Fire, Clock, patch=patch)
def battlefield(view: Viewpoint) -> Context:
    battle = view.one(Battle)
    grid = map_layout.grid(battle.width, battle.depth, map_layout.cells(view, places(battle.width, battle.depth)))
    return grid | map_key(view) | {"clock": view.clock}
