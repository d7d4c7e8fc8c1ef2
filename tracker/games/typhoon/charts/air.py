"""Defines the charts of air initiative, air combat, anti-aircraft fire, readiness and the bombing of Moscow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules.table import Lookup
from rules.text import T, Value, signed
from rules.typhoon import air, readiness
from rules.typhoon.air import Hit
from rules.typhoon.readiness import AirBox
from rules.typhoon.settings import Settings
from rules.typhoon.terms import Side, Sky, Weather
from tracker import kit
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Flag, Grid, Pick, Stepper, answer_from, chart_of, form_of

FlakForm = form_of(**{name: field for name, field in kit.fields_of(air.FLAK).items() if name != "ju87"})
RAID_MARKS = {
    air.Bombing.REPLACEMENT_LOST: T("A step lost"),
    air.Bombing.VICTORY_POINT: T("+1 VP"),
    air.Bombing.SUPPLY_LOST: T("Supply lost"),
}


def hit_data(hit: Hit) -> dict[str, Any]:
    return {"result": hit}


def hit_tone(hit: Hit) -> str:
    return "" if hit is Hit.NONE else "good"


def initiative_mark(result: air.Initiative) -> Value:
    if result.side is None:
        return T("No combat")
    return T("{side}, advantage", side=result.side) if result.advantage else result.side


INITIATIVE = chart_of(
    air.INITIATIVE,
    lambda result: {"initiative": result.side, "advantage": result.advantage},
    lambda result: f"side-{result.side}" if result.side else "",
    mark=initiative_mark,
)
BOMBING = chart_of(
    air.BOMBING, tone=lambda raid: "good" if raid in RAID_MARKS else "", mark=lambda raid: RAID_MARKS.get(raid, raid)
)


def faces(chart: Chart, settings: Settings) -> Sequence[kit.Face]:
    return chart.answer(settings, die=None).faces


def chances_of(lookup: Lookup[Hit], die: int | None = None) -> Answer:
    return answer_from(lookup, die, hit_data, hit_tone)


def answer_shot(settings: Settings, firer: int, target: int, die: int | None) -> Answer:
    answer = chances_of(settings.table(air.SHOTS).look_up(firer, target), die)
    return replace(answer, data={"differential": air.differential(firer, target), **answer.data})


def answer_readiness(
    settings: Settings, side: Side, box: AirBox, die: int | None, weather: Weather, storm: bool, moscow: bool
) -> Answer:
    lookup = readiness.look_up(side, box, Sky(weather, storm), moscow, settings)
    row = list(readiness.SHEETS).index((side, box))
    columns = [None, 1 + list(Weather).index(weather), *([1 + len(Weather)] if storm else [])]
    answer = answer_from(lookup, die, lambda end: {"box": end}, lambda end: "" if end is box else "good")
    return replace(answer, lit=[(0, row, column) for column in columns])


def readiness_grids(settings: Settings) -> list[Grid]:
    def climbs_on(side: Side, box: AirBox, printed: int) -> Value:
        table = settings.table(readiness.TABLES[side, box])
        return readiness.climbs(table.look_up(), box) if table.house else T("{row} or less", row=printed)

    rows: list[list[Value]] = [
        [[side, box], climbs_on(side, box, climbs), *map(signed, by_weather), signed(storm)]
        for (side, box), (climbs, by_weather, storm) in readiness.SHEETS.items()
    ]
    notes = [
        T(
            "In a storm, Ready units first drop to Flown. Flown units roll before Damaged ones, so none climbs two boxes."
        ),
        T("A Soviet Moscow unit in the Flown box subtracts 1 in any weather but Dry."),
        T("Only an air replacement brings back a destroyed unit."),
    ]
    picks = [f"side={side}&box={box}" for side, box in readiness.SHEETS], ["", *shared.WEATHER_PICKS, "storm=true"]
    return [Grid(T("Air readiness"), [T("Box"), T("Climbs on"), *Weather, T("Storm")], rows, notes, *picks)]


def shot_grids(settings: Settings) -> list[Grid]:
    return kit.grids_of(settings.table(air.SHOTS), lambda hit: "–" if hit is Hit.NONE else hit)


ShotForm = form_of(
    firer=Stepper(T("Firer's rating"), default=Stepper.REQUIRED),
    target=Stepper(T("Target's rating"), default=Stepper.REQUIRED),
    die=shared.D10,
)
ReadinessForm = form_of(
    side=Pick(T("Side"), Side),
    box=Pick(T("Box"), list(readiness.ABOVE)),
    weather=shared.WEATHER,
    storm=shared.STORM,
    moscow=Flag(T("Moscow unit")),
    die=shared.D10,
)
READINESS_EXAMPLE = {"side": "axis", "box": "flown"}
CHARTS = (
    INITIATIVE,
    Chart("air-combat", T("Air combat"), ShotForm, answer_shot, shot_grids, {"firer": "4", "target": "2"}),
    chart_of(air.FLAK, hit_data, hit_tone, {"side": "soviet"}, side=Pick(T("Side firing"), Side)),
    Chart("air-readiness", T("Air readiness"), ReadinessForm, answer_readiness, readiness_grids, READINESS_EXAMPLE),
    BOMBING,
)
