"""Defines the charts of the turn track, the weather and the weather outlook."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from rules.text import Standing, T, Value, join
from rules.typhoon import turns, weather
from rules.typhoon.sequence import PHASES
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES, Sky, Weather
from rules.working import percent
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Face, Flag, Grid, Pick, Spot, Stepper, bars, form_of, grids_of, picks_of

TURN = Stepper(T("Turn"), 1, turns.LAST_TURN, Stepper.REQUIRED)
SCENARIO = Pick(T("Scenario"), {number: join([number]) for number in turns.SCENARIOS}, 5)
BEFORE = {
    "previous": Pick(T("Weather of the turn before"), Weather, None),
    "frost_pending": Flag(T("That Snow was a first Frost result")),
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
    events = [event.words(settings) for event in today.events]
    working = [T("Climate: {climate}", climate=today.climate_text), points, *events]
    return Answer(data, T("Turn {turn}, {dates}", turn=turn, dates=today.dates), working, lit=[(0, turn - 1, None)])


def turn_grids(settings: Settings) -> list[Grid]:
    def row(today: turns.Turn) -> list[Value]:
        supply = [turns.axis_supply(today.number, scenario) or "–" for scenario in (4, 5)]
        events = join([join([f"{event.value}:", event.words(settings)]) for event in today.events], "; ")
        return [today.number, today.dates, today.climate_text, *supply, events]

    head = [T("Turn"), T("Dates"), T("Climate"), T("Supply, scenario 4"), T("Supply, scenario 5"), T("Events")]
    order = T("Order of a turn: {phases}.", phases=PHASES).marked(Standing.SERIES)
    numbers = range(1, turns.LAST_TURN + 1)
    rows = [row(turns.turn(number, settings)) for number in numbers]
    return [Grid(T("Turn track and Axis supply (6.5.1)"), head, rows, [order], picks_of("turn", numbers))]


def sky_marks(sky: Sky) -> list[Value]:
    return [sky.weather, T("Storm")] if sky.storm else [sky.weather]


def sky_before(previous: Weather | None, frost_pending: bool) -> Sky | None:
    return Sky(previous, frost_pending=frost_pending) if previous else None


def sky_label(sky: Sky) -> Value:
    return T("{weather}, after a first Frost result", weather=sky.text) if sky.frost_pending else sky.text


def weather_faces(today: turns.Turn, before: Sky | None, settings: Settings) -> list[Face]:
    skies = {die: weather.resolve(today, die, before, settings).sky for die in FACES}
    return [Face(die, sky_label(sky), sky_marks(sky), f"sky-{sky.weather}") for die, sky in skies.items()]


def answer_weather(
    settings: Settings, turn: int, die: int | None, previous: Weather | None, frost_pending: bool
) -> Answer:
    today, before = turns.turn(turn, settings), sky_before(previous, frost_pending)
    odds = bars((weather.resolve(today, face, before, settings).sky for face in FACES), sky_label, asdict)
    faces = weather_faces(today, before, settings)
    column = list(Weather).index(today.climate)
    if die is None and not weather.is_automatic(today):
        headline = T("Climate: {climate}", climate=today.climate_text)
        return Answer({}, headline, bars=odds, lit=[(0, None, column)], faces=faces)
    roll = weather.resolve(today, die or 1, before, settings)
    lit: list[Spot] = [(0, None, column), (0, roll.row - 1, column)] if roll.row else []
    return Answer(asdict(roll.sky), roll.sky.text, [roll.working], odds, weather.notes(roll.sky), lit, faces=faces)


def outlook_column(turn: int, skies: Mapping[Sky, Fraction]) -> dict[str, Any]:
    """Returns one stacked bar: each weather's chance, and where its part of the bar starts."""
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
    extra = {"columns": columns, "key": list(Weather)}
    return Answer({"turns": data}, headline, template="typhoon/outlook.html", extra=extra)


def weather_grids(settings: Settings) -> list[Grid]:
    return grids_of(settings.table(weather.SKIES))[:1]


WeatherForm = form_of(turn=TURN, **BEFORE, die=shared.D10)
OutlookForm = form_of(turn=TURN, scenario=SCENARIO, **BEFORE)
CHARTS = (
    Chart("turn", T("Turn track"), form_of(turn=TURN, scenario=SCENARIO), answer_turn, turn_grids, {"turn": "1"}),
    Chart("weather", T("Weather"), WeatherForm, answer_weather, weather_grids, {"turn": "6"}),
    Chart("outlook", T("Weather outlook"), OutlookForm, answer_outlook, lambda settings: [], {"turn": "1"}),
)
