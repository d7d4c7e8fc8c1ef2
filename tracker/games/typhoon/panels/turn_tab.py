"""Draws the Turn tab: the track, the briefing, and what today's weather means."""

from collections import defaultdict
from typing import NamedTuple

from django.template.loader import render_to_string

from rules.rolls import Roll
from rules.text import T, Text
from rules.typhoon import allowance, replacements, today, turns, weather
from rules.typhoon.allowance import UnitType
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import FACES, Side, Sky
from rules.working import chances, percent
from tracker.games.typhoon import state
from tracker.games.typhoon.actions import opening
from tracker.games.typhoon.charts.replacements import replacement_faces
from tracker.games.typhoon.charts.turn import weather_faces
from tracker.games.typhoon.models import AirUnit, Briefing, Chore, Day
from tracker.games.typhoon.state import PARTS
from tracker.kit import Context, Counter, Reminder, SettingValue, Topic, Viewpoint, render_cached

# The tab shows the allowances of these unit types. The others are in the chart.
MOVERS = (
    UnitType.AXIS_MOTORIZED,
    UnitType.AXIS_CAVALRY,
    UnitType.AXIS_FOOT,
    UnitType.SOVIET_MOTORIZED,
    UnitType.SOVIET_CAVALRY,
    UnitType.SOVIET_FOOT,
)
Events = tuple[tuple[turns.Event, Text], ...]


class Scheduled(NamedTuple):
    side: Side | None
    text: str
    done: bool
    secret: bool


def scheduled(row: Reminder) -> Scheduled:
    side = next((side for side in Side if side == (row.side or row.owner)), None)
    return Scheduled(side, row.text, row.done, bool(row.owner))


def turn_cell(day: turns.Turn, sky: Sky | None, events: Events, lines: tuple[Scheduled, ...], now: bool) -> Context:
    marks = [side for side in (*Side, None) if any(line.side is side for line in lines)]
    return {"day": day, "sky": sky, "events": events, "lines": lines, "marks": marks, "now": now}


@PARTS.panel("parts/track.html", Topic.NEW_TURN, Day, SettingValue, Reminder)
def track(view: Viewpoint) -> Context:
    settings, scenario, skies = state.settings(view), state.scenario(view), {day.turn: day.sky for day in view.all(Day)}
    schedule = defaultdict(list)
    for row in view.all(Reminder):
        schedule[row.turn].append(scheduled(row))
    cells = []
    for number in state.scenario_turns(view):
        day, lines, now = turns.turn(number, settings), tuple(schedule[number]), number == view.clock.turn
        events = tuple((event, event.words(settings)) for event in turns.events_in(scenario, day))
        cells.append(render_cached("typhoon/turn-cell.html", turn_cell, day, skies.get(number), events, lines, now))
    return {"boxes": cells}


def forecast(view: Viewpoint) -> Text | None:
    """Names the likeliest weather of the next turn, or returns None on the last turn."""
    if view.clock.turn + 1 not in state.scenario_turns(view):
        return None
    settings = state.settings(view)
    tomorrow = turns.turn(view.clock.turn + 1, settings)
    odds = chances(weather.resolve(tomorrow, die, state.sky(view), settings).sky.weather for die in FACES)
    likeliest = max(odds, key=odds.__getitem__)
    return T("Next turn: {weather} {chance}", weather=likeliest, chance=percent(odds[likeliest]))


@PARTS.panel("typhoon/briefing.html", Topic.NEW_TURN, Briefing, SettingValue)
def briefing(view: Viewpoint) -> Context:
    rolls = {row.chore: Roll.from_stored(row.roll) for row in view.where(Briefing, turn=view.clock.turn)}
    labels = {Chore.WEATHER: T("Weather"), Chore.SUPPLY: T("Axis supply"), Chore.REPLACEMENTS: T("Replacements")}
    forecasts = {Chore.WEATHER: forecast(view)} if Chore.WEATHER in rolls else {}
    tiles = [
        {"chore": chore, "label": label, "roll": rolls.get(chore), "forecast": forecasts.get(chore)}
        for chore, label in labels.items()
    ]
    return {"tiles": tiles if rolls else []}


@PARTS.panel("typhoon/aircraft-ready.html", AirUnit)
def aircraft(view: Viewpoint) -> Context:
    totals = {side: len(view.where(AirUnit, side=side)) for side in Side}
    counts = [(side, len(view.where(AirUnit, side=side, box=AirBox.READY)), totals[side]) for side in Side]
    return {"counts": counts, "axis": totals[Side.AXIS], "soviet": totals[Side.SOVIET]}


def is_new_game(view: Viewpoint) -> bool:
    """A game is new until something of its first turn has been rolled."""
    if not view.acts or view.all(Briefing) or view.clock.finished:
        return False
    return view.clock.turn == view.game.entries.order_by("id").values_list("turn", flat=True)[0]


@PARTS.panel("typhoon/set-up.html", Topic.NEW_TURN, Briefing, AirUnit, Reminder, SettingValue)
def set_up_list(view: Viewpoint) -> Context:
    if not is_new_game(view):
        return {}
    counts = {
        "air_units": len(view.all(AirUnit)),
        "lines": len(view.all(Reminder)),
        "values": len(view.all(SettingValue)),
    }
    return {"is_new": True} | counts


@PARTS.panel("typhoon/chores.html", Topic.NEW_TURN, Briefing, Day, SettingValue, Counter.only("mandated_attacks"))
def chores(view: Viewpoint) -> Context:
    waiting = [] if view.clock.finished else opening.chores_left(view)
    rolled = [chore for chore in waiting if opening.needs_dice(view, chore)]
    settings, before = state.settings(view), state.sky_on(view, view.clock.turn - 1)
    front = replacements.Front(state.sky(view).weather, view.count("mandated_attacks"))
    return {
        "turn": view.clock.turn,
        "waiting": waiting,
        "weather": Chore.WEATHER in rolled and weather_faces(state.today(view), before, settings),
        "replacements": Chore.REPLACEMENTS in rolled
        and replacement_faces(replacements.table(state.scenario(view), settings).look_up(facts=front)),
        "assumed": front.weather,
        "rest": [(chore, chore in rolled) for chore in waiting],
    }


def costs(sky: Sky, *warnings: Text) -> Context:
    return {"costs": today.costs(sky), "footnotes": today.footnotes(sky), "warnings": warnings}


@PARTS.panel("typhoon/ready-made.html", Topic.NEW_TURN, Day, SettingValue)
def moving(view: Viewpoint) -> Context:
    if not state.has_weather(view):
        return {"html": render_to_string("typhoon/no-weather.html", {"words": state.NO_WEATHER})}
    return {"html": render_cached("typhoon/moving.html", costs, state.sky(view), *state.weather_warning(view))}


@PARTS.panel("typhoon/ready-made.html", Topic.NEW_TURN, Day, SettingValue)
def allowed(view: Viewpoint) -> Context:
    return {"html": render_cached("typhoon/allowed.html", limits, state.sky(view)) if state.has_weather(view) else ""}


def limits(sky: Sky) -> Context:
    bans = today.bans(sky)
    return {
        "sky": sky,
        "bans": bans,
        "unsupplied": [action for action in today.bans(sky, supplied=False) if action not in bans],
        "effects": today.effects(sky),
        "shares": [(unit, [today.share(unit, phase, sky) for phase in allowance.PHASES]) for unit in MOVERS],
    }
