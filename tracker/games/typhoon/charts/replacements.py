"""The Soviet replacement tables."""

from dataclasses import replace

from rules.text import T, join
from rules.typhoon import replacements
from rules.typhoon.replacements import Letter
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Weather
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Grid, Pick, Stepper, answer_from, form_of


def answer_replacements(
    settings: Settings, scenario: int, die: int | None, weather: Weather, mandated_attacks: int
) -> Answer:
    lookup = replacements.table(scenario, settings).look_up(facts=replacements.Front(weather, mandated_attacks))
    found = answer_from(
        lookup, die, lambda cell: {"strongpoints": cell[0], "infantry": cell[1], "events": sorted(cell[2])}
    )
    cells = map(lookup.result, FACES)
    marks = ([f"{forts} · {infantry}", " ".join(letters)] for forts, infantry, letters in cells)
    found = replace(found, faces=[replace(face, marks=each) for face, each in zip(found.faces, marks, strict=True)])
    if die is None:
        return found
    letters = [join([f"{letter}:", Letter(letter)]) for letter in lookup.result(die)[2]]
    return replace(found, working=[*found.working, *letters], lit=[(scenario - 4, lookup.line(die), None)])


def replacement_grids(settings: Settings) -> list[Grid]:
    head = [T("Die"), T("Strongpoints"), T("Infantry"), T("Letters")]
    tables = [
        Grid(
            T("Scenario {number}", number=scenario),
            head,
            [
                [die or T("{row} or less", row=die), forts, infantry, ", ".join(letters)]
                for die, (forts, infantry, letters) in table.items()
            ],
            [join([each.label, each.effect], ": ") for each in replacements.table(scenario, settings).factors],
        )
        for scenario, table in replacements.TABLES.items()
    ]
    more = [
        T(
            "M is a Panic result from turn {first} to turn {last}, and a mandated attack after that.",
            first=settings.turn_d,
            last=settings.turn_h,
        ),
        T(
            "Leaving the Cadre box costs 1 infantry point, or 2 for the types pictured on your card. Armor and artillery use type A."
        ),
        T("A rebuilt unit waits in the Active box until it returns to the map."),
        T("Once the weather has been Arctic, building a strongpoint takes an engineer in the hex."),
    ]
    return [
        *tables,
        Grid(T("Letters"), [T("Letter"), T("Grants")], [[letter.value, letter] for letter in Letter], more),
    ]


CHART = Chart(
    "replacements",
    T("Soviet replacements"),
    form_of(
        scenario=Pick(T("Scenario"), {number: join([number]) for number in replacements.TABLES}),
        weather=shared.WEATHER,
        mandated_attacks=Stepper(T("Mandated attacks owed")),
        die=shared.D10,
    ),
    answer_replacements,
    replacement_grids,
    {"scenario": "5"},
)
