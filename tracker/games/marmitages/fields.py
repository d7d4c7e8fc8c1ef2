"""Fields that several actions, charts and pages have."""

from typing import Any

from rules.marmitages.fire import MOST_POINTS, Guns
from rules.marmitages.terms import LARGEST_TABLE, Place, Side
from rules.marmitages.terrain import Terrain, Theater
from rules.text import T, Text
from tracker.kit import Field, Flag, Keys, Pick, Stepper, Whole, Words


class Where(Words):
    def __init__(self, default: Any = Field.REQUIRED) -> None:
        super().__init__(T("Sector"), 20, default)

    def parse(self, raw: str) -> Any:
        return Place.named(raw)


class Plan(Words):
    """Dice by sector, as "C4:2 C5:1"."""

    def __init__(self) -> None:
        super().__init__(T("Targets"), 3000, {})

    def parse(self, raw: str) -> Any:
        count, pairs = Whole(Text(""), 1, MOST_POINTS), (pair.partition(":") for pair in super().parse(raw).split())
        return {Place.named(name): count.clean(points) for name, _, points in pairs}


SIDE = Pick(T("Side"), Side)
PIECES = Keys(T("Units"))
TERRAIN = Pick(T("Terrain"), Terrain, Terrain.CLEAR)
CHURNED = Flag(T("Churned"))
GUNS = Pick(T("Guns"), Guns, Guns.HEAVY)
OVERRULE = Flag(T("Overrule"))
TABLE: dict[str, Any] = {
    "theater": Pick(T("Theater"), Theater, Theater.WESTERN_EUROPE),
    "width": Stepper(T("Sectors across"), 2, LARGEST_TABLE, 8),
    "depth": Stepper(T("Sectors deep"), 2, LARGEST_TABLE, 6),
}
