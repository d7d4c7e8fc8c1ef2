"""The air charts."""

from collections.abc import Sequence
from typing import Any

from rules.text import Standing, T, Text, Value, signed
from rules.typhoon import air, readiness
from rules.typhoon.air import Bombing, Hit
from rules.typhoon.readiness import AirBox
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Side, Sky, Weather
from rules.working import addition, net
from tracker.engine.charts import Answer, Bar, Chart, Grid, Spot, bars
from tracker.forms.fields import Flag, Pick, Stepper, form_of
from tracker.games.typhoon.charts import shared

FLAK = {
    "aa_units": Stepper(T("AA units firing")),
    "hqs": Stepper(T("Soviet HQs firing")),
    "unsupplied": Flag(T("A firer is out of supply")),
    "out_of_command": Flag(T("A Soviet firer is out of command")),
}
WHERE = T("An aborting unit goes to the Flown box, and a damaged or destroyed one to the box of that name.")


def results(
    caption: Text, rolls: Sequence[Value], outcomes: Sequence[Value], notes: Sequence[Value] = ()
) -> list[Grid]:
    return [Grid(caption, [T("Die"), T("Result")], list(zip(rolls, outcomes, strict=True)), notes)]


def hit_bars(hits: Sequence[Hit]) -> list[Bar]:
    return bars(hits, lambda hit: hit, lambda hit: {"result": hit}, lambda hit: "" if hit is Hit.NONE else "good")


def initiative_data(result: air.Initiative) -> dict[str, Any]:
    return {"initiative": result.side, "advantage": result.advantage}


INITIATIVE_BARS = bars(map(air.initiative, FACES), lambda result: result.text, initiative_data)
BOMBING_BARS = bars(map(air.bombing, FACES), lambda result: result, lambda result: {"result": result})


def answer_initiative(settings: Settings, die: int | None) -> Answer:
    if die is None:
        return Answer({}, T("Chances"), bars=INITIATIVE_BARS)
    result = air.initiative(die)
    row = [bar.label for bar in INITIATIVE_BARS].index(result.text)
    return Answer(initiative_data(result), result.text, bars=INITIATIVE_BARS, lit=[(0, row, 0)])


def initiative_grids(settings: Settings) -> list[Grid]:
    note = T(
        "The side with the initiative pairs the units. With the advantage, its unhit fighters shoot again, unanswered."
    )
    home = T("Fighters that go home are placed in the Flown box.")
    outcomes = [bar.label for bar in INITIATIVE_BARS]
    return results(
        T("Air initiative (11.2.3)"), ["1", "2–5", "6–7", "8–9", "10"], outcomes, [home, note.marked(Standing.SERIES)]
    )


def answer_shot(settings: Settings, firer: int, target: int, die: int | None) -> Answer:
    difference = air.differential(firer, target)
    column, words = air.DIFFERENTIALS.index(difference), T("Differential {number}", number=signed(difference))
    odds = hit_bars([air.shot(firer, target, face) for face in FACES])
    if die is None:
        return Answer({"differential": difference}, words, bars=odds, lit=[(0, None, column)])
    hit = air.shot(firer, target, die)
    return Answer(
        {"differential": difference, "result": hit}, hit, [words], odds, lit=[(0, None, column), (0, die - 1, column)]
    )


def shot_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [
        [die, *("–" if hit is Hit.NONE else hit for hit in hits)] for die, hits in air.COMBAT.items()
    ]
    notes = [
        T("The column is the firer's rating less the target's. Fighters fire at the same time, and bombers never."),
        T(
            "A differential beyond ±3 uses the last column. Local tactical advantage is an exception to simultaneous fire (11.2.3f)."
        ),
        WHERE,
    ]
    return [Grid(T("Air combat (11.2)"), [T("Die"), *map(signed, air.DIFFERENTIALS)], rows, notes)]


def answer_flak(settings: Settings, die: int | None, **values: Any) -> Answer:
    applied = air.flak_modifiers(**values)
    drm = net(applied)
    odds = hit_bars([air.flak(face + drm) for face in FACES])
    if die is None:
        return Answer({"drm": drm}, T("Die {total}", total=signed(drm)), [m.text for m in applied], odds)
    hit, working = air.flak(die + drm), [T("Die {total}", total=addition(die, applied))]
    return Answer({"drm": drm, "result": hit}, hit, working, odds, lit=[(0, list(Hit).index(hit), 0)])


def flak_grids(settings: Settings) -> list[Grid]:
    notes = [
        T("Both sides add 1 for each AA unit, and subtract 1 if any firer is out of supply."),
        T("The Soviets also add 1 for each HQ, subtract 1 against a Ju 87, and 1 if any firer is out of command."),
        air.NO_FLAK,
        T("Roll once for each unit still on the mission. Any result ends its mission.").marked(Standing.SERIES),
        WHERE,
    ]
    rolls: list[Value] = [T("{row} or less", row=7), "8–9", "10–11", T("{row} or more", row=12)]
    return results(T("Anti-aircraft fire (11.3)"), rolls, list(Hit), notes)


def answer_readiness(
    settings: Settings, side: Side, box: AirBox, die: int | None, weather: Weather, storm: bool, moscow: bool
) -> Answer:
    sky = Sky(weather, storm)
    applied, row = readiness.modifiers(side, box, sky, moscow), list(readiness.SHEETS).index((side, box))
    ends = (readiness.resolve(side, box, sky, face, moscow).box for face in FACES)
    odds = bars(ends, lambda end: end, lambda end: {"box": end}, lambda end: "" if end is box else "good")
    lit: list[Spot] = [(0, row, None), (0, row, 1 + list(Weather).index(weather))]
    lit += [(0, row, 1 + len(Weather))] * storm
    if die is None:
        return Answer(
            {"drm": net(applied)},
            T("Die {total}", total=signed(net(applied))),
            [m.text for m in applied],
            odds,
            lit=lit,
        )
    roll = readiness.resolve(side, box, sky, die, moscow)
    return Answer(
        {"drm": net(applied), "box": roll.box}, roll.box, [T("Die {total}", total=roll.working)], odds, lit=lit
    )


def readiness_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [
        [[side, box], T("{row} or less", row=climbs), *map(signed, by_weather), signed(storm)]
        for (side, box), (climbs, by_weather, storm) in readiness.SHEETS.items()
    ]
    notes = [
        T(
            "In a storm, Ready units first drop to Flown. Flown units roll before Damaged ones, so none climbs two boxes."
        ),
        T("A Soviet Moscow unit in the Flown box subtracts 1 in any weather but Dry."),
        T("Only an air replacement brings back a destroyed unit."),
    ]
    return [Grid(T("Air readiness"), [T("Box"), T("Climbs on"), *Weather, T("Storm")], rows, notes)]


def answer_bombing(settings: Settings, die: int | None) -> Answer:
    if die is None:
        return Answer({}, T("Chances"), bars=BOMBING_BARS)
    result = air.bombing(die)
    return Answer({"result": result}, result, bars=BOMBING_BARS, lit=[(0, list(Bombing).index(result), 0)])


def bombing_grids(settings: Settings) -> list[Grid]:
    rolls: list[Value] = ["1", "2–3", "4–5", T("{row} or more", row=6)]
    return results(T("Bombing Moscow (19.5.4)"), rolls, list(Bombing), [T("Moscow can be bombed only in scenario 5.")])


CHARTS = (
    Chart("air-initiative", T("Air initiative"), form_of(die=shared.D10), answer_initiative, initiative_grids),
    Chart(
        "air-combat",
        T("Air combat"),
        form_of(
            firer=Stepper(T("Firer's rating"), default=Stepper.REQUIRED),
            target=Stepper(T("Target's rating"), default=Stepper.REQUIRED),
            die=shared.D10,
        ),
        answer_shot,
        shot_grids,
        {"firer": "4", "target": "2"},
    ),
    Chart(
        "anti-aircraft",
        T("Anti-aircraft fire"),
        form_of(side=Pick(T("Side firing"), Side), **FLAK, ju87=Flag(T("Against a Ju 87")), die=shared.D10),
        answer_flak,
        flak_grids,
        {"side": "soviet"},
    ),
    Chart(
        "air-readiness",
        T("Air readiness"),
        form_of(
            side=Pick(T("Side"), Side),
            box=Pick(T("Box"), list(readiness.ABOVE)),
            weather=shared.WEATHER,
            storm=shared.STORM,
            moscow=Flag(T("Moscow unit")),
            die=shared.D10,
        ),
        answer_readiness,
        readiness_grids,
        {"side": "axis", "box": "flown"},
    ),
    Chart("moscow-bombing", T("Bombing Moscow"), form_of(die=shared.D10), answer_bombing, bombing_grids),
)
