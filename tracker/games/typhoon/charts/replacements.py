"""The Soviet replacement tables."""

from typing import Any

from rules.text import T, join, signed
from rules.typhoon import replacements
from rules.typhoon.replacements import Letter
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Weather
from rules.working import net
from tracker.engine.charts import Answer, Chart, Grid, Spot, bars
from tracker.forms.fields import Pick, Stepper, form_of
from tracker.games.typhoon.charts import shared


def answer_replacements(
    settings: Settings, scenario: int, die: int | None, weather: Weather, mandated_attacks: int
) -> Answer:
    def roll(face: int) -> replacements.Replacements:
        return replacements.resolve(scenario, face, weather, mandated_attacks, settings)

    def data(got: replacements.Replacements) -> dict[str, Any]:
        return {"strongpoints": got.strongpoints, "infantry": got.infantry, "events": sorted(got.letters)}

    applied = replacements.modifiers(scenario, weather, mandated_attacks, settings)
    rows = {roll(face).row: roll(face) for face in FACES}
    odds = bars((roll(face).row for face in FACES), lambda row: rows[row].text, lambda row: data(rows[row]))
    if die is None:
        return Answer(
            {"drm": net(applied)}, T("Die {total}", total=signed(net(applied))), [m.text for m in applied], odds
        )
    got = roll(die)
    working = [T("Die {total}", total=got.working), *(join([f"{letter.value}:", letter]) for letter in got.letters)]
    lit: list[Spot] = [(scenario - 4, got.row - min(replacements.TABLES[scenario]), None)]
    return Answer({"drm": net(applied), **data(got)}, got.text, working, odds, lit=lit)


def replacement_grids(settings: Settings) -> list[Grid]:
    head = [T("Die"), T("Strongpoints"), T("Infantry"), T("Letters")]
    wet = T("Add 1 in Mud and Snow.")
    notes = {4: [wet], 5: [wet, T("Subtract 1 for each mandated attack still owed.")]}
    tables = [
        Grid(
            T("Scenario {number}", number=scenario),
            head,
            [
                [die or T("{row} or less", row=die), forts, infantry, ", ".join(letters)]
                for die, (forts, infantry, letters) in table.items()
            ],
            notes[scenario],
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
