"""Generates the terrain, and says what each kind of ground does (rules 21 to 23)."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.dice import Handful
from rules.marmitages.settings import DEFAULTS, Settings
from rules.marmitages.terms import DIE, Item
from rules.table import Table
from rules.text import Standing, T, Term, Text
from rules.working import those_that_hold


class Terrain(Term):
    CLEAR = "clear", T("Open ground")
    DIFFICULT = "difficult", T("Difficult ground")
    DENSE = "dense", T("Dense vegetation")
    STEEP = "steep", T("Steep ground")
    SOFT = "soft", T("Soft ground")
    BUILT_UP = "built_up", T("Built-up")
    RUINS = "ruins", T("Ruins")


class Theater(Term):
    WESTERN_EUROPE = "western_europe", T("Western Europe")
    WESTERN_FRONT = "western_front", T("Western Front, 1915–18")
    EASTERN_EUROPE = "eastern_europe", T("Eastern Europe")
    BALKANS = "balkans", T("Balkans")
    STEPPE = "steppe", T("Steppe or savanna")
    ALPINE = "alpine", T("Alps")
    DESERT = "desert", T("Desert")


CLEAR, DIFFICULT, DENSE, STEEP, SOFT, BUILT_UP, RUINS = Terrain

# fmt: off
GENERATOR = {
    #                        light 6    dark 6     double 6
    Theater.WESTERN_EUROPE: (DIFFICULT, DENSE,     BUILT_UP),
    Theater.WESTERN_FRONT:  (DIFFICULT, DIFFICULT, RUINS),
    Theater.EASTERN_EUROPE: (DENSE,     SOFT,      BUILT_UP),
    Theater.BALKANS:        (DIFFICULT, STEEP,     BUILT_UP),
    Theater.STEPPE:         (CLEAR,     DIFFICULT, DENSE),
    Theater.ALPINE:         (STEEP,     STEEP,     DENSE),
    Theater.DESERT:         (CLEAR,     DIFFICULT, SOFT),
}
# fmt: on


WHO_ROLLS = T("Each player rolls two dice for every sector of their half.")
NOT_ADDED = T(
    "The dice are not added. Row 0 is no 6, row 1 a 6 on the light die, row 2 a 6 on the dark die, and row 3 a double 6."
)
NOTES = [WHO_ROLLS, NOT_ADDED]
ROWS = dict(enumerate([[CLEAR] * len(GENERATOR), *zip(*GENERATOR.values(), strict=True)]))
LIGHT_DIE, DARK_DIE = [0, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 2]
TABLE: Table[Terrain] = Table(
    "terrain", T("Terrain generator"), Handful(2, DIE), ROWS, list(GENERATOR), worth=[LIGHT_DIE, DARK_DIE], notes=NOTES
)


def cell(theater: Theater, score: int, settings: Settings) -> tuple[Terrain, Standing]:
    lookup = settings.table(TABLE).look_up(theater)
    return lookup.result(score), lookup.standing(score)


def generate(theater: Theater, light: int, dark: int, settings: Settings = DEFAULTS) -> Terrain:
    return cell(theater, TABLE.total([light, dark]), settings)[0]


@dataclass(frozen=True)
class Ground:
    terrain: Terrain = CLEAR
    churned: bool = False

    @property
    def text(self) -> Text:
        return T("{terrain}, churned", terrain=self.terrain) if self.churned else self.terrain.label


@dataclass(frozen=True)
class Effects:
    stops: bool  # The ground ends a move.
    paved: bool  # A strategic move goes through it all the same.
    bars_vehicles: bool
    bogs_vehicles: bool
    tests: bool  # Units other than vehicles roll to leave it or to attack out of it.
    cover: int
    shelters: bool  # It takes the first point of interdiction that gets past the works.
    cramps_armor: bool


NO, YES = False, True
# fmt: off
EFFECTS = {
    #                  stops paved bars bogs tests cover shelters cramps
    CLEAR:     Effects(NO,   NO,   NO,  NO,  NO,   0,    NO,      NO),
    DIFFICULT: Effects(YES,  NO,   NO,  YES, NO,   1,    NO,      NO),
    BUILT_UP:  Effects(YES,  YES,  NO,  NO,  NO,   1,    YES,     YES),
    RUINS:     Effects(YES,  NO,   NO,  YES, NO,   1,    YES,     YES),
    DENSE:     Effects(YES,  NO,   YES, YES, YES,  1,    YES,     NO),
    SOFT:      Effects(YES,  NO,   YES, YES, YES,  0,    NO,      NO),
    STEEP:     Effects(YES,  NO,   YES, YES, YES,  1,    NO,      NO),
}
# fmt: on
TEST = 4


def effects(ground: Ground, settings: Settings) -> Effects:
    terrain = ground.terrain
    result = EFFECTS[terrain]
    rule_in_play = {BUILT_UP: settings.built_up, RUINS: settings.built_up, STEEP: settings.steep}
    rule_in_play |= {DENSE: settings.dense, SOFT: settings.dense}
    if not rule_in_play.get(terrain, True):
        result = replace(EFFECTS[DIFFICULT], cover=result.cover)
    elif terrain is STEEP:
        result = replace(result, shelters=bool(settings.steep_shelters))
    if ground.churned and terrain is not STEEP:
        cover = settings.churned_value if terrain is CLEAR else result.cover
        result = replace(result, stops=True, paved=False, bogs_vehicles=True, tests=False, cover=cover)
    return result if settings.ground_stops else replace(result, stops=False)


@dataclass(frozen=True)
class Test:
    needs: int
    standing: Standing = Standing.PRINTED

    @property
    def chance(self) -> Fraction:
        return Fraction(DIE + 1 - self.needs, DIE)

    @property
    def text(self) -> Text:
        return T("needs {number} or more", number=self.needs).marked(self.standing)

    def passes(self, die: int) -> bool:
        return die >= self.needs

    def outcome(self, die: int) -> Text:
        return T("passes") if self.passes(die) else T("fails")


def test_for(item: Item, mountain: bool, ground: Ground, settings: Settings, attacking: bool = False) -> Test | None:
    """Returns the roll that a unit needs to leave this ground or to attack out of it, or None if it needs none."""
    effect = effects(ground, settings)
    if item is Item.ARMOR:
        bogged = effect.bogs_vehicles and not attacking and settings.vehicle_test > 1
        return Test(settings.vehicle_test, settings.standing("vehicle_test")) if bogged else None
    return Test(TEST) if effect.tests and not (mountain and ground.terrain is STEEP) else None


def describe(ground: Ground, settings: Settings) -> list[Text]:
    effect, vehicle = effects(ground, settings), test_for(Item.ARMOR, False, ground, settings)
    cover = T("+{number} for the defender", number=effect.cover)
    return those_that_hold(
        (effect.stops, T("Ends a move").marked(settings.standing("ground_stops"))),
        (effect.paved and settings.strategic_moves, T("Open to strategic moves")),
        (effect.bars_vehicles, T("Closed to vehicles")),
        (vehicle and not effect.bars_vehicles, T("To leave, a vehicle {needs}", needs=vehicle.text if vehicle else "")),
        (effect.tests, T("To leave or attack, a unit {needs}", needs=Test(TEST).text)),
        (effect.tests and ground.terrain is STEEP, T("Mountain troops skip the test")),
        (effect.cover, cover.marked(settings.standing("churned_value")) if ground.terrain is CLEAR else cover),
        (effect.cramps_armor, T("Armor defends at 1")),
        (effect.shelters and settings.interdiction, T("Absorbs 1 point of interdiction")),
    )
