"""Fields that several actions, charts and pages have."""

import re
from typing import Any

from rules.marmitages.fire import MAX_POINTS, Guns
from rules.marmitages.terms import MAX_TABLE_SIZE, Place, Side
from rules.marmitages.terrain import Terrain, Theater
from rules.text import Refusal, T, Text
from tracker.games.marmitages.models import MAX_LAST_TURN, MAX_OBJECTIVES
from tracker.kit import Field, Flag, Keys, Pick, Stepper, Whole, Words

AND_WORDS = ("AND", "ET")  # Players may type these between two sectors, whatever the page's language.


class SectorField(Words):
    value_type = Place

    def __init__(self, default: Any = Field.REQUIRED) -> None:
        super().__init__(T("Sector"), 20, default)

    def parse(self, raw: str) -> Any:
        return Place.named(raw)


class Objectives(Words):
    value_type = tuple

    def __init__(self) -> None:
        super().__init__(T("Objectives"), 200, (), help=T("Sectors, such as C4, E5."))

    def parse(self, raw: str) -> Any:
        words = re.findall(r"[A-Z] ?[0-9]+|[^\s,;./+&]+", super().parse(raw).upper())
        named = sorted({Place.named(word) for word in words if word not in AND_WORDS})
        if len(named) > MAX_OBJECTIVES:
            raise Refusal(T("at most {limit} sectors fit here.", limit=MAX_OBJECTIVES))
        return tuple(named)


class Plan(Words):
    """Reads a number of dice for each sector, such as "C4:2 C5:1"."""

    value_type = dict

    def __init__(self) -> None:
        super().__init__(T("Targets"), 3000, {})

    def parse(self, raw: str) -> Any:
        dice_field = Whole(Text(""), 1, MAX_POINTS)
        pairs = (pair.partition(":") for pair in super().parse(raw).split())
        return {Place.named(name): dice_field.clean(dice) for name, _, dice in pairs}


SIDE = Pick(T("Side"), Side)
PIECES = Keys(T("Units"))
TERRAIN = Pick(T("Terrain"), Terrain, Terrain.CLEAR)
CHURNED = Flag(T("Churned"))
GUNS = Pick(T("Guns"), Guns, Guns.HEAVY)
OVERRULE = Flag(T("Overrule"))
VICTORY_FIELDS: dict[str, Any] = {
    "objectives": Objectives(),
    "last_turn": Whole(T("Last turn"), 1, MAX_LAST_TURN, None),
}
BATTLEFIELD_FIELDS: dict[str, Any] = {
    "theater": Pick(T("Theater"), Theater, Theater.WESTERN_EUROPE),
    "width": Stepper(T("Sectors across"), 2, MAX_TABLE_SIZE, 8),
    "depth": Stepper(T("Sectors deep"), 2, MAX_TABLE_SIZE, 6),
}
