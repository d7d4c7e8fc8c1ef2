"""Holds the turn track and the Axis supply chart."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

from rules.text import Standing, T, Term, Text
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import Weather

FIRST_DAY = date(1941, 9, 30)
LAST_TURN = 43
PLAN_TURN = 20


class Event(Term):
    EARLY_START = "A", T("Scenarios 4 and 5 open")
    AUTOMATIC_DRY = "B", T("Dry and calm, with no weather roll")
    GARRISONS = "C", T("Garrisons of strongpoints and fortified lines are free to move (18.4.8)")
    PANIC_STARTS = "D", T("Panic breaks out in Moscow (19.4)")
    ARMY_16_STARTS = "E", T("The 16th Army offensive opens (19.5.2)")
    SCENARIO_4_ENDS = "F", T("Last turn of scenario 4")
    ARMY_16_ENDS = "G", T("Last turn of the 16th Army offensive")
    PANIC_ENDS = "H", T("Last turn of the Moscow Panic")
    PLAN_DUE = "I", T("The Axis needs a victory plan by now")
    PARADE = "J", T("The parade on Red Square is due (19.5.1)")
    VORONEZH_STARTS = "K", T("The Voronezh offensive opens (19.5.3)")
    LATE_START = "L", T("Scenarios 1 and 3 open")
    SCENARIO_2_STARTS = "M", T("Scenario 2 opens")
    VORONEZH_ENDS = "N", T("Last turn of the Voronezh offensive")
    PLAN_REVEALED = "O", T("Last chance to redraw the Axis plan, which is shown this turn")
    LATE_END = "P", T("Last turn of scenarios 1, 2 and 3")
    CAMPAIGN_ENDS = "Q", T("Last turn of scenario 5")

    @property
    def text(self) -> Text:
        return self.words(DEFAULTS)

    def words(self, settings: Settings) -> Text:
        """The label is marked until the players have checked the event's turn."""
        return self.label if self in PRINTED_TURNS else self.label.marked(settings.standing(f"turn_{self.lower()}"))


PRINTED_TURNS = {Event.EARLY_START: 1, Event.PLAN_DUE: PLAN_TURN, Event.PARADE: 20}

SCENARIOS = {
    1: (Event.LATE_START, Event.LATE_END),
    2: (Event.SCENARIO_2_STARTS, Event.LATE_END),
    3: (Event.LATE_START, Event.LATE_END),
    4: (Event.EARLY_START, Event.SCENARIO_4_ENDS),
    5: (Event.EARLY_START, Event.CAMPAIGN_ENDS),
}

# fmt: off
CLIMATES = (
    # up to turn, climate, weather die modifier
    (3,  Weather.DRY,    0),
    (5,  Weather.DRY,    1),
    (18, Weather.MUD,    0),
    (28, Weather.FROST,  0),
    (31, Weather.FROST,  1),
    (41, Weather.SNOW,   0),
    (42, Weather.SNOW,   1),
    (43, Weather.ARCTIC, 0),
)

SUPPLY: tuple[tuple[int, int, dict[int, int]], ...] = (
    # turns,  points by scenario
    (1,  1,  {4: 6, 5: 8}),
    (2,  6,  {4: 5, 5: 12}),
    (7,  12, {4: 2, 5: 5}),
    (13, 17, {      5: 8}),
    (18, 22, {      5: 7}),
    (23, 31, {      5: 6}),
    (32, 43, {      5: 5}),
)
# fmt: on


@dataclass(frozen=True)
class Turn:
    number: int
    climate: Weather
    weather_drm: int
    events: tuple[Event, ...]

    @property
    def first_day(self) -> date:
        return FIRST_DAY + timedelta(days=2 * (self.number - 1))

    @property
    def dates(self) -> Text:
        first, last = self.first_day, self.first_day + timedelta(days=1)
        return T("{first}–{last}", first=first.day if first.month == last.month else first, last=last)

    @property
    def climate_text(self) -> Text:
        words = T("{climate} +1", climate=self.climate) if self.weather_drm else self.climate.label
        lost_in_the_scan = self.number >= 32 and self.number % 2 == 0
        return words.marked(Standing.INFERRED) if lost_in_the_scan else words


def turn_of(event: Event, settings: Settings = DEFAULTS) -> int:
    number: int = PRINTED_TURNS.get(event) or getattr(settings, f"turn_{event.lower()}")
    return number


@lru_cache(maxsize=1024)
def turn(number: int, settings: Settings = DEFAULTS) -> Turn:
    climate, drm = next((climate, drm) for last, climate, drm in CLIMATES if number <= last)
    events = tuple(e for e in Event if turn_of(e, settings) == number or (e is Event.AUTOMATIC_DRY and number == 1))
    return Turn(number, climate, drm, events)


def span(scenario: int, settings: Settings = DEFAULTS) -> range:
    first, last = (turn_of(event, settings) for event in SCENARIOS[scenario])
    return range(first, last + 1)


def events_in(scenario: int, today: Turn) -> list[Event]:
    """Returns today's events, without the starts and ends of the other scenarios."""
    others = {event for ends in SCENARIOS.values() for event in ends} - set(SCENARIOS[scenario])
    return [event for event in today.events if event not in others]


def axis_supply(number: int, scenario: int) -> int | None:
    return next(points.get(scenario) for first, last, points in SUPPLY if first <= number <= last)
