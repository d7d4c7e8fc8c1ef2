"""A battle of our own making, on the supplement's example budgets: deployed, and ready to begin."""

from rules.marmitages.budget import DEFAULT_BUDGETS, Role
from rules.marmitages.sequence import Phase
from rules.marmitages.terms import Item, Side
from rules.marmitages.terrain import Terrain, Theater
from rules.text import T
from tracker.games.marmitages.models import ArmyLine, Battle, Force, Piece, Preparation, Sector
from tracker.kit import Basis, Clock, Example, SettingValue, Track

GROUND = {
    Terrain.DIFFICULT: "C3 C2 F6",
    Terrain.DENSE: "A6 B6 H4 H5",
    Terrain.SOFT: "A2 A3 A4",
    Terrain.BUILT_UP: "E1",
    Terrain.RUINS: "G2",
}
# Each item has the sector of each of its pieces.
ARMIES = {
    Side.BLUE: {
        Item.INFANTRY: "B3 B3 C3 C3 C3 E3 E3 F3 F3 G3 G3 D2 D2 D2 G2 G2 E1 E1",
        Item.ELITE: "F1 F1",
        Item.CAVALRY: "B1 B1",
        Item.MACHINE_GUNS: "C3 E3 G2 E1",
        Item.HEAVY_WEAPONS: "D2",
        Item.ARMOR: "F1",
        Item.WIRE: "B3 C3 D3 E3 F3 G3",
        Item.TRENCHES: "C3 E3 G3 D2",
        Item.BUNKERS: "C3 G2",
    },
    Side.RED: {
        Item.INFANTRY: "B4 B4 B4 B4 C4 C4 C4 E4 E4 E4 E4 F4 F4 F4 "
        "B5 B5 B5 B5 C5 C5 C5 C5 D5 D5 D5 E5 E5 E5 E5 F5 F5 F5 F5 G5 G5 G5",
        Item.ASSAULT: "D4 D4 D4 G4 G4 G4",
        Item.HEAVY_WEAPONS: "C4 D4 F4 G4",
        Item.ARMOR: "D5",
    },
}
# Only the core rules give these values, so we made them up. A player's own answers replace them.
MADE_UP = {"assault_dice": 1, "green_value": 1, "elite_value": 2, "assault_value": 2}
MADE_UP |= {"wire_value": 1, "trenches_value": 1, "bunkers_value": 2}
ARTILLERY = {Side.BLUE: 14, Side.RED: 36}


def army(side: Side) -> list[Track]:
    tracks: list[Track] = []
    for number, (item, where) in enumerate(ARMIES[side].items()):
        line = ArmyLine(key=f"{side}-{number:02d}", side=side, item=item, count=len(where.split()))
        tracks += [line, *(Piece(side=side, item=item, line=line.key, place=place) for place in where.split())]
    return [*tracks, ArmyLine(key=f"{side}-artillery", side=side, item=Item.ARTILLERY, count=ARTILLERY[side])]


def rows() -> list[Track]:
    battle = Battle(year=1918, theater=Theater.WESTERN_EUROPE, width=8, depth=6, first=Side.RED)
    battle.objectives, battle.last_turn = "C3,E1,G2", 6
    return [
        Clock(turn=0, phase=Phase.DEPLOYMENT),
        battle,
        Force(side=Side.BLUE, name=str(T("British")), budget=DEFAULT_BUDGETS[Role.DEFENDER]),
        Force(side=Side.RED, name=str(T("Germans")), budget=DEFAULT_BUDGETS[Role.ATTACKER]),
        *(Preparation(side=side, rolled=True) for side in Side),
        *(Sector(place=place, terrain=terrain) for terrain, where in GROUND.items() for place in where.split()),
        *(SettingValue(name=name, value=value, basis=Basis.MADE_UP) for name, value in MADE_UP.items()),
        *army(Side.BLUE),
        *army(Side.RED),
    ]


BLURB = T(
    "March 1918. The Germans, with 100 points, attack a British line of 50 between a marsh and a wood. "
    "They have six turns to take the ridge (C3), the ruined mill (G2) and the village (E1). "
    "We suggest that whoever then holds more of them wins. "
    "Staffwork made this battle up: it is not from the supplement, which gave only its budgets. "
    "The values of its works and its picked troops are made up too, unless you have given your own."
)
EXAMPLE = Example("mill-ridge", T("Mill Ridge, 1918"), BLURB, rows)
