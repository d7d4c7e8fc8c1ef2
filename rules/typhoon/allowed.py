"""Applies the actions chart, which says what supply and weather allow."""

from dataclasses import dataclass

from rules.text import Standing, T, Term, Text
from rules.typhoon.terms import Weather


class Action(Term):
    MOVEMENT = "movement", T("Movement phase")
    MOTORIZED_MOVEMENT = "motorized_movement", T("Motorized movement")
    REACTION = "reaction", T("Reaction movement")
    INFILTRATION = "infiltration", T("Infiltration")
    ONE_HEX = "one_hex", T("One-hex movement")
    RAIL = "rail", T("Rail movement")
    STRATEGIC = "strategic", T("Strategic movement")
    ZOC = "zoc", T("Zone of control")
    OVERRUN = "overrun", T("Overrun")
    COMBINED_ARMS = "combined_arms", T("Combined arms bonus")
    PANZER_INTEGRITY = "panzer_integrity", T("Panzer integrity")


# Y allows, N bans, and "=" leaves it to the weather. Digits are notes.
# fmt: off
CHART = {
    #                           unsupplied Dry  Mud   Frost Snow   Arctic storm
    Action.MOVEMENT:           ("Y1",      "Y", "Y",  "Y2", "Y",   "Y2",  "="),
    Action.MOTORIZED_MOVEMENT: ("Y1",      "Y", "Y",  "Y3", "Y45", "Y45", "="),
    Action.REACTION:           ("N",       "Y", "Y",  "Y3", "Y",   "Y",   "="),
    Action.INFILTRATION:       ("Y",       "Y", "N",  "Y",  "Y",   "Y",   "="),
    Action.ONE_HEX:            ("Y9",      "Y", "Y",  "Y",  "Y",   "Y",   "="),
    Action.RAIL:               ("N",       "Y", "Y",  "Y",  "Y6",  "Y6",  "="),
    Action.STRATEGIC:          ("N",       "Y", "Y",  "Y",  "Y",   "Y",   "="),
    Action.ZOC:                ("Y",       "Y", "Y7", "Y8", "Y78", "Y78", "="),
    Action.OVERRUN:            ("N",       "Y", "N",  "Y",  "N",   "N",   "N"),
    Action.COMBINED_ARMS:      ("Y",       "Y", "N",  "Y",  "N",   "N",   "="),
    Action.PANZER_INTEGRITY:   ("N",       "Y", "Y",  "Y",  "Y",   "Y",   "="),
}
# fmt: on
UNSUPPLIED, STORM = 0, 6

NOTES = {
    "1": T("The printed allowance drops by 2."),
    "2": T("Axis motorized and artillery units have 1 less than their printed allowance."),
    "3": T("Axis motorized units have 1 less than their printed allowance."),
    "4": T("Open to motorized units and to every Soviet ski unit."),
    "5": T("Closed to Axis motorized units."),
    "6": T("Axis railroads carry only 3 stacking points a turn."),
    "7": T("A motorized unit's zone reaches only into adjacent towns, cities and connected road hexes."),
    "8": T("Zones now reach into terrain that the weather has opened."),
    "9": T("Only if the unit has the points to enter that hex."),
}
LINGERING = T("Lingering mud: this woods hex counts as Mud.").marked(Standing.SERIES)


@dataclass(frozen=True)
class Permission:
    bans: tuple[Text, ...]  # The action is allowed when nothing bans it.
    notes: tuple[Text, ...]
    columns: tuple[int, ...]


def permission(action: Action, weather: Weather, storm: bool = False, supplied: bool = True) -> Permission:
    columns = {1 + list(Weather).index(weather): weather.label}
    if storm:
        columns[STORM] = T("storm")
    if not supplied:
        columns[UNSUPPLIED] = T("out of supply")
    cells = CHART[action]
    bans = tuple(cause for column, cause in columns.items() if cells[column] == "N")
    notes = tuple(NOTES[digit] for column in columns for digit in cells[column][1:])
    return Permission(bans, () if bans else notes, tuple(columns))


def underfoot(weather: Weather, woods: bool, lingering_mud: bool) -> Weather:
    """Returns the weather that counts in one hex, for movement and for this chart."""
    return Weather.MUD if woods and lingering_mud and weather is Weather.DRY else weather
