"""The terrain generator's table, the effects of the ground, and the price list."""

from collections.abc import Sequence
from typing import Any

from rules.marmitages import budget, movement, terrain
from rules.marmitages.budget import PRICES, Line
from rules.marmitages.settings import Settings, plays_as
from rules.marmitages.terms import DIE, UNITS, WORKS, Item
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.text import Standing, T, Value, join
from tracker.games.marmitages.fields import CHURNED, TERRAIN
from tracker.games.marmitages.links import COUNTS
from tracker.kit import (
    Answer,
    Bar,
    Chart,
    Die,
    Face,
    Field,
    Flag,
    Grid,
    Pick,
    Spot,
    answer_from,
    form_of,
    json_number,
    picks_of,
)

# The generator's rows, in the order of the supplement's columns.
SCORES = (1, 2, 3, 0)


def generator_bars(theater: Theater, settings: Settings) -> Sequence[Bar]:
    return answer_from(settings.table(terrain.TABLE).look_up(theater), None, lambda each: {"terrain": each}).bars


def cell_words(theater: Theater, score: int, settings: Settings) -> Value:
    found, standing = terrain.cell(theater, score, settings)
    return found if standing is Standing.PRINTED else found.label.marked(standing)


def answer_terrain(settings: Settings, theater: Theater, light: int, dark: int) -> Answer:
    found, score = terrain.generate(theater, light, dark, settings), terrain.TABLE.total([light, dark])
    row, effects = list(Theater).index(theater), terrain.describe(Ground(found), settings)
    lit: list[Spot] = [(0, row, None), (0, row, SCORES.index(score))]
    return Answer(
        {"terrain": found}, cell_words(theater, score, settings), effects, generator_bars(theater, settings), lit=lit
    )


def terrain_grids(settings: Settings) -> list[Grid]:
    head = [T("Theater"), T("Light die 6"), T("Dark die 6"), T("Double 6"), T("No 6")]
    rows: list[list[Value]] = [[theater, *(cell_words(theater, n, settings) for n in SCORES)] for theater in Theater]
    return [Grid(terrain.TABLE.title, head, rows, [terrain.WHO_ROLLS], picks_of("theater", Theater))]


def leaving_faces(needs: int | None) -> list[Face]:
    def face(die: int, passes: bool) -> Face:
        words = T("passes") if passes else T("fails")
        return Face(die, words, [words], "good" if passes else "bad")

    return [face(die, die >= needs) for die in range(1, DIE + 1)] if needs else []


def answer_ground(
    settings: Settings, unit: Item, mountain: bool, churned: bool, die: int | None, **where: Any
) -> Answer:
    ground = Ground(where["terrain"], churned)
    found, test = terrain.effects(ground, settings), terrain.test_for(unit, mountain, ground, settings)
    enters = not (unit is Item.ARMOR and found.bars_vehicles)
    data = {"enters": enters, "stops": found.stops, "test": test and test.needs, "cover": found.cover}
    data |= {"allowance": movement.allowance(unit, settings)} | (
        {"leaves": not test or die >= test.needs} if die else {}
    )
    headline = (
        T("Closed to vehicles")
        if not enters
        else T("To leave, a unit {needs}", needs=test.text)
        if test
        else T("No test")
    )
    if die and test and enters:
        headline = join([headline, T("passes") if die >= test.needs else T("fails")], ": ")
    lit: list[Spot] = [(0, list(Terrain).index(ground.terrain), int(churned)), (1, UNITS.index(unit), None)]
    faces = leaving_faces(test.needs if test and enters else None)
    return Answer(data, headline, terrain.describe(ground, settings), lit=lit, faces=faces)


def ground_grids(settings: Settings) -> list[Grid]:
    def effects(ground: Ground) -> Value:
        return join(terrain.describe(ground, settings) or ["–"], " · ")

    def moves(item: Item) -> list[Value]:
        doubts = movement.assumed_limits(item, settings)
        steps = join([movement.allowance(item, settings)])
        diagonal = T("yes") if plays_as(item, settings) in movement.MOUNTED else T("no")
        return [
            item,
            steps.marked(Standing.ASSUMED) if movement.Limit.DISTANCE in doubts else steps,
            diagonal.marked(Standing.ASSUMED) if movement.Limit.DIAGONAL in doubts else diagonal,
        ]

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
    working = [
        T("{count} × {unit}: {points}", count=line.count, unit=line.item, points=budget.cost([line])) for line in lines
    ]
    lit: list[Spot] = [(0, list(PRICES).index(line.item), 0) for line in lines]
    headline = T("Total {total}, of which works {works}", total=total, works=works)
    return Answer({"total": json_number(total), "works": json_number(works)}, headline, working, lit=lit)


def budget_grids(settings: Settings) -> list[Grid]:
    notes = [
        T("The larger side usually has 60 to 120 points."),
        T("An attacker has twice the defender's budget, and each puts 20–40% of its own into artillery."),
        T("The defender's works come on top of its budget, up to 40% of it."),
    ]
    return [
        Grid(T("Prices"), [T("Item"), T("Price of each")], [[item, budget.price_text(item)] for item in PRICES], notes)
    ]


CHARTS = (
    Chart(
        "ground",
        T("Ground and movement"),
        form_of(
            unit=Pick(T("Unit"), UNITS, Item.INFANTRY),
            mountain=Flag(T("Mountain troops")),
            terrain=TERRAIN,
            churned=CHURNED,
            die=Die(DIE),
        ),
        answer_ground,
        ground_grids,
        {"terrain": "dense"},
    ),
    Chart(
        "terrain",
        T("Terrain dice"),
        form_of(
            theater=Pick(T("Theater"), Theater),
            light=Die(DIE, T("Light die"), Field.REQUIRED),
            dark=Die(DIE, T("Dark die"), Field.REQUIRED),
        ),
        answer_terrain,
        terrain_grids,
        {"theater": "western_europe", "light": "6", "dark": "2"},
    ),
    Chart("budget", T("Prices"), form_of(**COUNTS), answer_budget, budget_grids, {"infantry": "20", "artillery": "10"}),
)
