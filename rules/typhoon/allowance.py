"""Applies the movement allowance chart (7.5.1), with the supply and weather notes of the actions chart."""

from dataclasses import dataclass
from fractions import Fraction

from rules.text import Standing, T, Term, Text
from rules.typhoon.allowed import Action, permission
from rules.typhoon.terms import Weather
from rules.working import addition, modifiers_that_hold, net, those_that_hold


class UnitType(Term):
    AXIS_MOTORIZED = "axis_motorized", T("Axis motorized")
    AXIS_FOOT = "axis_foot", T("Axis non-motorized")
    AXIS_CAVALRY = "axis_cavalry", T("Axis cavalry")
    AXIS_MSU = "axis_msu", T("Axis MSU")
    SOVIET_HQ = "soviet_hq", T("Soviet HQ")
    SOVIET_MOTORIZED = "soviet_motorized", T("Soviet motorized")
    SOVIET_CAVALRY = "soviet_cavalry", T("Soviet cavalry")
    SOVIET_FOOT = "soviet_foot", T("Soviet non-motorized")
    SOVIET_ACTIVATED = "soviet_activated", T("Soviet activated non-motorized")
    SOVIET_MSU = "soviet_msu", T("Soviet MSU")
    SOVIET_TRAIN = "soviet_train", T("Soviet armored train")


PHASES = (Action.MOVEMENT, Action.REACTION, Action.MOTORIZED_MOVEMENT)
FULL, HALF, NONE = Fraction(1), Fraction(1, 2), Fraction(0)

# fmt: off
CHART = {
    #                           movement reaction motorized
    UnitType.AXIS_MOTORIZED:   (FULL,    HALF,    HALF),
    UnitType.AXIS_FOOT:        (FULL,    NONE,    NONE),
    UnitType.AXIS_CAVALRY:     (FULL,    NONE,    HALF),
    UnitType.AXIS_MSU:         (FULL,    NONE,    NONE),
    UnitType.SOVIET_HQ:        (FULL,    NONE,    NONE),
    UnitType.SOVIET_MOTORIZED: (HALF,    HALF,    FULL),
    UnitType.SOVIET_CAVALRY:   (FULL,    NONE,    HALF),
    UnitType.SOVIET_FOOT:      (FULL,    NONE,    NONE),
    UnitType.SOVIET_ACTIVATED: (NONE,    NONE,    FULL),
    UnitType.SOVIET_MSU:       (FULL,    NONE,    NONE),
    UnitType.SOVIET_TRAIN:     (FULL,    NONE,    FULL),
}
# fmt: on

ONE_PHASE = T("An armored train moves in only one of its two phases.")
SKI = T("Soviet ski units may move in this phase; the cards do not say how far.").marked(Standing.UNKNOWN)
UNNAMED = T(
    "For this phase in Snow and Arctic the cards name only motorized and ski units. Check that this one may move."
).marked(Standing.UNKNOWN)


@dataclass(frozen=True)
class Allowance:
    allowed: bool
    points: Fraction | None  # This is None when the unit may not move, or the cards give no rate.
    working: tuple[Text, ...]


def allowance(
    unit: UnitType,
    phase: Action,
    printed: int,
    weather: Weather = Weather.DRY,
    supplied: bool = True,
    artillery: bool = False,
    ski: bool = False,
) -> Allowance:
    share, motorized = CHART[unit][PHASES.index(phase)], unit is UnitType.AXIS_MOTORIZED
    snowbound = phase is Action.MOTORIZED_MOVEMENT and weather.frozen
    snow_ban = [weather.label] if snowbound and motorized else []
    if bans := [*permission(phase, weather, supplied=supplied).bans, *snow_ban]:
        return Allowance(False, None, (T("Not allowed: {reasons}", reasons=bans),))
    if not share:
        skis = snowbound and ski and unit is UnitType.SOVIET_FOOT
        return Allowance(skis, None, (SKI if skis else T("This type of unit does not move in this phase."),))

    if phase is Action.MOVEMENT:
        cold = weather in (Weather.FROST, Weather.ARCTIC) and (motorized or (artillery and unit is UnitType.AXIS_FOOT))
    else:
        cold = weather is Weather.FROST and motorized
    modifiers = modifiers_that_hold((not supplied, -2, T("out of supply")), (cold, -1, weather.label))
    points = max(0, printed + net(modifiers)) * share
    notes = those_that_hold(
        (share == HALF, T("Halved in this phase, keeping the fraction")),
        (snowbound and not ski and unit is not UnitType.SOVIET_MOTORIZED, UNNAMED),
        (unit is UnitType.SOVIET_TRAIN, ONE_PHASE),
    )
    return Allowance(True, points, (T("Printed allowance {total}", total=addition(printed, modifiers)), *notes))
