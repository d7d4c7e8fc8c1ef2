"""An attack on a village in 1916, with the first wave about to go in."""

from rules.marmitages.sequence import Phase
from rules.marmitages.terms import Side
from rules.text import T
from tracker.games.marmitages import state
from tracker.games.marmitages.example import MADE_UP
from tracker.games.marmitages.models import ArmyLine
from tracker.kit import TABLE, Director

BLUE, RED = Side
GROUND = {"difficult": "A3 G2 H2 C6", "dense": "A5 B5 G4 H4", "built_up": "D5 E5"}
# Each item has the sector of each of its pieces, or else a number of points.
ARMIES: dict[Side, dict[str, str | int]] = {
    BLUE: {
        "infantry": "C2 C2 C2 C2 D2 D2 D2 E3 E3 E3 E3 F3 F3 F3",
        "assault": "D2 D3 D3",
        "heavy_weapons": "F3 D3",
        "cavalry": "B1 B1 G1 G1",
        "armor": "E2 E2",
        "artillery": 36,
        "aviation": 2,
    },
    RED: {
        "infantry": "C4 C4 D4 D4 E4 E4 F4 F4 D5 E5 E5 F6 F6",
        "machine_guns": "D4 F4 D5",
        "wire": "C4 D4 E4 F4",
        "trenches": "C4 D4 E4 F4",
        "bunkers": "D5",
        "artillery": 18,
        "gas": 1,
    },
}


def play(game: Director) -> None:
    game.start(MADE_UP, blue=str(T("French")), red=str(T("Germans")), blue_budget=90, red_budget=45)
    for terrain, sectors in GROUND.items():
        for place in sectors.split():
            game.do(TABLE, "set-sector", at=place, terrain=terrain)
    game.do(TABLE, "open-deployment")
    for side, army in ARMIES.items():
        for item, where in army.items():
            places = where.split() if isinstance(where, str) else []
            game.do(side, "enlist", side=side, item=item, delta=len(places) or where)
            line = game.board.where(ArmyLine, side=side, item=item)[0]
            for place in places:
                game.do(side, "place", line=line.key, to=place)
        game.do(side, "ready", side=side)
    game.do(BLUE, "fire", side=BLUE, plan="D4:2 D5:2 E4:2 E5:2", mode="rolling")
    game.do(TABLE, "end-turn", turn=0, phase=Phase.BOMBARDMENT)
    game.do(BLUE, "move", at="C2", to="C3", pieces=",".join(unit.key for unit in state.units_at(game.board, "C2")))
    game.do(BLUE, "fire", side=BLUE, plan="F6:2", mode="interdiction")
    game.suggest(T("Try it: tap the infantry in E3, then the enemy in E4, and assault."))
