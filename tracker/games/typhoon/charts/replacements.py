"""Defines the chart of the Soviet replacement tables."""

from dataclasses import replace

from rules.table import Lookup
from rules.text import Standing, T, Value, join
from rules.typhoon import replacements
from rules.typhoon.replacements import Letter
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Weather
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Face, Grid, Pick, Stepper, answer_from, form_of


def replacement_faces(lookup: Lookup[tuple[int, int, str]]) -> list[Face]:
    cells = {die: lookup.result(die) for die in FACES}
    return [Face(die, replacements.in_words(cell), [join(cell[:2], " · "), cell[2]]) for die, cell in cells.items()]


def answer_replacements(
    settings: Settings, scenario: int, die: int | None, weather: Weather, mandated_attacks: int
) -> Answer:
    lookup = replacements.table(scenario, settings).look_up(facts=replacements.Front(weather, mandated_attacks))
    answer = answer_from(
        lookup, die, lambda cell: {"strongpoints": cell[0], "infantry": cell[1], "events": sorted(cell[2])}
    )
    answer = replace(answer, faces=replacement_faces(lookup))
    if die is None:
        return answer
    letters = [join([f"{letter}:", Letter(letter)]) for letter in lookup.result(die)[2]]
    return replace(answer, working=[*answer.working, *letters], lit=[(scenario - 4, lookup.line(die), None)])


def scenario_grid(scenario: int, settings: Settings) -> Grid:
    def parts(cell: tuple[int, int, str]) -> list[Value]:
        return [cell[0], cell[1], ", ".join(cell[2]) or "–"]

    table = replacements.table(scenario, settings)
    rows: list[list[Value]] = []
    for (die, printed), (cell,) in zip(replacements.TABLES[scenario].items(), table.cells, strict=True):
        pairs = zip(parts(cell), parts(printed), strict=True)
        shown = (now if now == was else join([now]).marked(Standing.HOUSE) for now, was in pairs)
        rows.append([die or T("{row} or less", row=die), *shown])
    head = [T("Die"), T("Strongpoints"), T("Infantry"), T("Letters")]
    notes = [join([each.label, each.effect], ": ") for each in table.factors]
    return Grid(T("Scenario {number}", number=scenario), head, rows, notes)


def replacement_grids(settings: Settings) -> list[Grid]:
    panic = {"first": settings.turn_d, "last": settings.turn_h}
    notes = [
        T("M is a Panic result from turn {first} to turn {last}, and a mandated attack after that.", **panic),
        T(
            "Leaving the Cadre box costs 1 infantry point, or 2 for the types pictured on your card. Armor and artillery use type A."
        ),
        T("A rebuilt unit waits in the Active box until it returns to the map."),
        T("Once the weather has been Arctic, building a strongpoint takes an engineer in the hex."),
    ]
    letters = Grid(T("Letters"), [T("Letter"), T("Grants")], [[letter.value, letter] for letter in Letter], notes)
    return [*(scenario_grid(scenario, settings) for scenario in replacements.TABLES), letters]


FrontForm = form_of(
    scenario=Pick(T("Scenario"), {number: join([number]) for number in replacements.TABLES}),
    weather=shared.WEATHER,
    mandated_attacks=Stepper(T("Mandated attacks owed")),
    die=shared.D10,
)
EXAMPLE = {"scenario": "5"}
CHART = Chart("replacements", T("Soviet replacements"), FrontForm, answer_replacements, replacement_grids, EXAMPLE)
