"""The turn track, the weather, replacements and victory points."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.text import Standing, T, Value, join, signed
from rules.typhoon import replacements, turns, victory, weather
from rules.typhoon.replacements import Letter
from rules.typhoon.sequence import PHASES
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Sky, Weather
from rules.typhoon.victory import LOCATIONS, OBJECTIVES, Award, Plan
from rules.working import net, percent
from tracker.charts import Answer, Chart, Grid, Spot, bars
from tracker.fields import Flag, Pick, Picks, Stepper, form_of
from tracker.games.typhoon.charts import shared

TURN = Stepper(T("Turn"), 1, turns.LAST_TURN, Stepper.REQUIRED)
SCENARIO = Pick(T("Scenario"), {number: join([number]) for number in turns.SCENARIOS}, 5)
BEFORE = {
    "previous": Pick(T("Weather of the turn before"), Weather, None),
    "frost_pending": Flag(T("That Snow was a first Frost result")),
}
AWARD_RULES = {
    Award.ARMOR_POOL: "14.3",
    Award.SPECIAL_POOL: "14.3",
    Award.AXIS_WITHDRAWAL: "14.2.3",
    Award.SOVIET_WITHDRAWAL: "14.2.3",
    Award.MANDATED_ATTACK: "16.0",
    Award.PARADE: "19.5.1",
    Award.BOMBING: "19.5.4",
}


def answer_turn(settings: Settings, turn: int, scenario: int) -> Answer:
    today, supply = turns.turn(turn, settings), turns.axis_supply(turn, scenario)
    data = {
        "first_day": today.first_day.isoformat(),
        "climate": today.climate,
        "weather_drm": today.weather_drm,
        "events": sorted(today.events),
        "axis_supply": supply,
    }
    points = T("The cards give no Axis supply here") if supply is None else T("Axis supply: {points}", points=supply)
    working = [T("Climate: {climate}", climate=today.climate_text), points, *(event.text for event in today.events)]
    return Answer(data, T("Turn {turn}, {dates}", turn=turn, dates=today.dates), working, lit=[(0, turn - 1, None)])


def turn_grids(settings: Settings) -> list[Grid]:
    def row(today: turns.Turn) -> list[Value]:
        supply = [turns.axis_supply(today.number, scenario) or "–" for scenario in (4, 5)]
        events = join([join([f"{event.value}:", event.text]) for event in today.events], "; ")
        return [today.number, today.dates, today.climate_text, *supply, events]

    head = [T("Turn"), T("Dates"), T("Climate"), T("Supply, scenario 4"), T("Supply, scenario 5"), T("Events")]
    order = T("Order of a turn: {phases}.", phases=PHASES).marked(Standing.SERIES)
    rows = [row(turns.turn(number, settings)) for number in range(1, turns.LAST_TURN + 1)]
    return [Grid(T("Turn track and Axis supply (6.5.1)"), head, rows, [order])]


def sky_data(sky: Sky) -> dict[str, Any]:
    return {
        "weather": sky.weather,
        "storm": sky.storm,
        "frost_pending": sky.frost_pending,
        "lingering_mud": sky.lingering_mud,
    }


def sky_before(previous: Weather | None, frost_pending: bool) -> Sky | None:
    return Sky(previous, frost_pending=frost_pending) if previous else None


def answer_weather(
    settings: Settings, turn: int, die: int | None, previous: Weather | None, frost_pending: bool
) -> Answer:
    today, before = turns.turn(turn, settings), sky_before(previous, frost_pending)

    def label(sky: Sky) -> Value:
        return T("{weather}, after a first Frost result", weather=sky.text) if sky.frost_pending else sky.text

    odds = bars((weather.resolve(today, face, before).sky for face in FACES), label, sky_data)
    column = list(Weather).index(today.climate)
    if die is None and not weather.is_automatic(today):
        return Answer({}, T("Climate: {climate}", climate=today.climate_text), bars=odds, lit=[(0, None, column)])
    roll = weather.resolve(today, die or 1, before)
    lit: list[Spot] = [(0, None, column), (0, roll.row - 1, column)] if roll.row else []
    return Answer(sky_data(roll.sky), roll.sky.text, [roll.working], odds, weather.notes(roll.sky), lit)


def weather_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [[die, *(sky.text for sky in skies)] for die, skies in weather.TABLE.items()]
    return [
        Grid(
            T("Weather by climate (5.1)"),
            [T("Die"), *Weather],
            rows,
            [weather.HELD, *weather.notes(Sky(lingering_mud=True))],
        )
    ]


def outlook_column(turn: int, skies: Mapping[Sky, Fraction]) -> dict[str, Any]:
    """One stacked bar: each weather's chance, and where its part starts, in percent."""
    shares = {kind: sum((c for sky, c in skies.items() if sky.weather is kind), Fraction(0)) for kind in Weather}
    parts, start = [], Fraction(0)
    for kind, share in shares.items():
        if share:
            parts.append({"weather": kind, "share": share, "start": start, "words": join([kind, percent(share)])})
            start += share
    storm = sum((chance for sky, chance in skies.items() if sky.storm), Fraction(0))
    return {"turn": turn, "parts": parts, "shares": shares, "storm": storm}


def answer_outlook(
    settings: Settings, turn: int, scenario: int, previous: Weather | None, frost_pending: bool
) -> Answer:
    remaining = range(turn, max(turn + 1, turns.span(scenario, settings).stop))
    forecast = weather.outlook(remaining, sky_before(previous, frost_pending), settings)
    columns = [outlook_column(number, skies) for number, skies in forecast.items()]
    data = [
        {"turn": c["turn"], "storm": float(c["storm"])} | {w.value: float(s) for w, s in c["shares"].items()}
        for c in columns
    ]
    headline = T("Turns of Mud to expect: {turns}", turns=sum((c["shares"][Weather.MUD] for c in columns), Fraction(0)))
    return Answer(
        {"turns": data}, headline, template="typhoon/outlook.html", extra={"columns": columns, "key": list(Weather)}
    )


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


def answer_victory(settings: Settings, held: tuple[str, ...], **counts: int) -> Answer:
    scored = {slug: int(count) for slug, count in (dict.fromkeys(held, 1) | counts).items() if count}
    totals = victory.totals([victory.times(OBJECTIVES[slug].scores, count) for slug, count in scored.items()])
    lit: list[Spot] = [(0, list(OBJECTIVES).index(slug), None) for slug in scored]
    return Answer(
        {plan.value: vp for plan, vp in totals.items()}, [join([plan, vp]) for plan, vp in totals.items()], lit=lit
    )


def victory_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [[join([o.name, o.hex]), *(vp or "–" for vp in o.scores)] for o in OBJECTIVES.values()]
    rows.append([T("Step losses count"), *(T("yes") if counts else T("no") for counts in victory.COUNTS_LOSSES)])
    notes = [
        T("Every Moscow hex and every red star scores the points in its row."),
        T("Under every plan: {awards}.", awards=[shared.cited(award, rule) for award, rule in AWARD_RULES.items()]),
    ]
    return [Grid(T("Victory points (17.2)"), [T("Objective"), *Plan], rows, notes)]


CHARTS = (
    Chart("turn", T("Turn track"), form_of(turn=TURN, scenario=SCENARIO), answer_turn, turn_grids, {"turn": "1"}),
    Chart(
        "weather",
        T("Weather"),
        form_of(turn=TURN, **BEFORE, die=shared.D10),
        answer_weather,
        weather_grids,
        {"turn": "6"},
    ),
    Chart(
        "outlook",
        T("Weather outlook"),
        form_of(turn=TURN, scenario=SCENARIO, **BEFORE),
        answer_outlook,
        lambda settings: [],
        {"turn": "1"},
    ),
    Chart(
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
    ),
    Chart(
        "victory",
        T("Victory points"),
        form_of(
            held=Picks(T("Held by the Axis"), {place.slug: place.name for place in LOCATIONS}),
            moscow_hexes=Stepper(victory.MOSCOW.name),
            red_stars=Stepper(victory.RED_STAR.name),
            offensive_16th_army=Flag(victory.ARMY_16.name),
            offensive_voronezh=Flag(victory.VORONEZH.name),
        ),
        answer_victory,
        victory_grids,
    ),
)
