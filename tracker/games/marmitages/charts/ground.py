"""The terrain generator's table, the effects of the ground, and the price list."""

from collections.abc import Sequence
from typing import Any

from rules.marmitages import budget, movement, terrain
from rules.marmitages.budget import PRICES, Line
from rules.marmitages.settings import Settings, plays_as
from rules.marmitages.terms import DIE, FACES, UNITS, WORKS, Item
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.text import Standing, T, Value, join
from tracker import kit
from tracker.games.marmitages.fields import CHURNED, TERRAIN
from tracker.games.marmitages.links import COUNTS
from tracker.kit import Answer, Bar, Chart, Die, Face, Grid, Pick, Spot, form_of, picks_of

SCORES = (1, 2, 3, 0)  # These are the generator's scores, in the order of the supplement's columns.


def generator_bars(theater: Theater, settings: Settings) -> Sequence[Bar]:
    return kit.answer_from(settings.table(terrain.TABLE).look_up(theater), None, lambda each: {"terrain": each}).bars


def cell_words(theater: Theater, score: int, settings: Settings) -> Value:
    kind, standing = terrain.cell(theater, score, settings)
    return kind if standing is Standing.PRINTED else kind.label.marked(standing)


def answer_terrain(settings: Settings, theater: Theater, light: int, dark: int) -> Answer:
    rolled, score = terrain.generate(theater, light, dark, settings), terrain.TABLE.total([light, dark])
    row, effects = list(Theater).index(theater), terrain.describe(Ground(rolled), settings)
    lit: list[Spot] = [(0, row, None), (0, row, SCORES.index(score))]
    bars = generator_bars(theater, settings)
    return Answer({"terrain": rolled}, cell_words(theater, score, settings), effects, bars, lit=lit)


def terrain_grids(settings: Settings) -> list[Grid]:
    head = [T("Theater"), T("Light die 6"), T("Dark die 6"), T("Double 6"), T("No 6")]
    rows: list[list[Value]] = [[theater, *(cell_words(theater, n, settings) for n in SCORES)] for theater in Theater]
    return [Grid(terrain.TABLE.title, head, rows, [terrain.WHO_ROLLS], picks_of("theater", Theater))]


def leaving_face(die: int, test: terrain.Test) -> Face:
    words = test.outcome(die)
    return Face(die, words, [words], "good" if test.passes(die) else "bad")


def answer_ground(settings: Settings, unit: Item, mountain: bool, die: int | None, **where: Any) -> Answer:
    ground = Ground(where["terrain"], where["churned"])
    effects, test = terrain.effects(ground, settings), terrain.test_for(unit, mountain, ground, settings)
    enters = not (unit is Item.ARMOR and effects.bars_vehicles)
    data = {"enters": enters, "stops": effects.stops, "test": test and test.needs, "cover": effects.cover}
    data["allowance"] = movement.allowance(unit, settings)
    if die:
        data["leaves"] = not test or test.passes(die)
    headline, faces = T("No test") if enters else T("Closed to vehicles"), []
    if test and enters:
        headline = T("To leave, a unit {needs}", needs=test.text)
        faces = [leaving_face(face, test) for face in FACES]
        if die:
            headline = join([headline, test.outcome(die)], ": ")
    lit: list[Spot] = [(0, list(Terrain).index(ground.terrain), int(ground.churned)), (1, UNITS.index(unit), None)]
    return Answer(data, headline, terrain.describe(ground, settings), lit=lit, faces=faces)


def ground_grids(settings: Settings) -> list[Grid]:
    def effects(ground: Ground) -> Value:
        return join(terrain.describe(ground, settings) or ["–"], " · ")

    def moves(item: Item) -> list[Value]:
        doubts = movement.assumed_limits(item, settings)
        steps = join([movement.allowance(item, settings)])
        diagonal = T("yes") if plays_as(item, settings) in movement.MOUNTED else T("no")
        cells = ((movement.Limit.DISTANCE, steps), (movement.Limit.DIAGONAL, diagonal))
        return [item, *(words.marked(Standing.ASSUMED) if limit in doubts else words for limit, words in cells)]

    rows = [[each, effects(Ground(each)), effects(Ground(each, churned=True))] for each in Terrain]
    notes = [
        T("A sector holds {limit} units, or one more of infantry in close order (rule 18).", limit=settings.stacking),
        T("Only assault troops, from 1916, pass between two enemy sectors (rule 19)."),
        T(
            "A strategic move is twice as long, never next to the enemy, and avoids all bad ground but the built-up (rule 20)."
        ),
    ]
    ground_head, movement_head = [T("Terrain"), T("Intact"), T("Churned")], [T("Unit"), T("Sectors"), T("Diagonally")]
    return [
        Grid(T("Effects of the ground"), ground_head, rows, (), picks_of("terrain", Terrain), ["", "churned=true"]),
        Grid(T("Movement"), movement_head, [moves(item) for item in UNITS], notes, picks_of("unit", UNITS)),
    ]


def answer_budget(settings: Settings, **counts: int) -> Answer:
    lines = [Line(item, counts[item]) for item in PRICES if counts[item]]
    total, works = budget.cost(lines), budget.cost(line for line in lines if line.item in WORKS)
    costs = {line: budget.cost([line]) for line in lines}
    working = [T("{count} × {unit}: {points}", count=line.count, unit=line.item, points=costs[line]) for line in lines]
    lit: list[Spot] = [(0, list(PRICES).index(line.item), 0) for line in lines]
    headline = T("Total {total}, of which works {works}", total=total, works=works)
    return Answer({"total": kit.json_number(total), "works": kit.json_number(works)}, headline, working, lit=lit)


def budget_grids(settings: Settings) -> list[Grid]:
    notes = [
        T("The larger side usually has 60 to 120 points."),
        T("An attacker has twice the defender's budget, and each puts 20–40% of its own into artillery."),
        T("The defender's works come on top of its budget, up to 40% of it."),
    ]
    rows: list[list[Value]] = [[item, budget.price_text(item)] for item in PRICES]
    return [Grid(T("Prices"), [T("Item"), T("Price of each")], rows, notes)]


UNIT = Pick(T("Unit"), UNITS, Item.INFANTRY)
GroundForm = form_of(unit=UNIT, mountain=kit.Flag(T("Mountain troops")), terrain=TERRAIN, churned=CHURNED, die=Die(DIE))
LIGHT_DIE, DARK_DIE = Die(DIE, T("Light die"), Die.REQUIRED), Die(DIE, T("Dark die"), Die.REQUIRED)
TerrainForm = form_of(theater=Pick(T("Theater"), Theater), light=LIGHT_DIE, dark=DARK_DIE)
TERRAIN_EXAMPLE = {"theater": "western_europe", "light": "6", "dark": "2"}
CHARTS = (
    Chart("ground", T("Ground and movement"), GroundForm, answer_ground, ground_grids, {"terrain": "dense"}),
    Chart("terrain", T("Terrain dice"), TerrainForm, answer_terrain, terrain_grids, TERRAIN_EXAMPLE),
    Chart("budget", T("Prices"), form_of(**COUNTS), answer_budget, budget_grids, {"infantry": "20", "artillery": "10"}),
)
