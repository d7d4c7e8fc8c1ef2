"""Works out what the movement and actions charts come to in one turn's weather."""

from dataclasses import dataclass, replace
from typing import Any

from rules.text import T, Text, Value, join
from rules.typhoon import allowance, movement, weather
from rules.typhoon.allowance import UnitType
from rules.typhoon.allowed import Action, permission
from rules.typhoon.movement import CHART, HALF, Line, Mover, Road, Special, Step
from rules.typhoon.terms import Settlement, Sky, Terrain, Weather
from rules.working import those_that_hold

BANNED = "✕"
# Each row gives a drawing in the legend, its label, and the facts of the hex whose cost it shows.
HEXES: tuple[tuple[str, Value, dict[str, Any]], ...] = (
    *((terrain.value, terrain, {"terrain": terrain}) for terrain in Terrain),
    ("city", T("City"), {"settlement": Settlement.CITY}),
    ("lake", T("Lake"), {"lake": True}),
    ("motorway", Line.MOTORWAY, {"road": Road.MOTORWAY}),
    ("main-road", Line.MAIN_ROAD, {"road": Road.MAIN}),
    ("minor-road", T("Minor road, clear"), {"road": Road.MINOR}),
    ("minor-road", T("Minor road, other"), {"road": Road.MINOR, "terrain": Terrain.HILLS}),
)
# These add to a hex's cost. Each row gives a drawing, its label, and the chart's lines for foot and for other units.
EXTRAS = (
    ("woods", T("Woods"), Line.WOODS_FOOT, Line.WOODS_WHEELS),
    ("river", Line.RIVER, Line.RIVER, Line.RIVER),
    ("major-river", Line.MAJOR_RIVER, Line.MAJOR_RIVER, Line.MAJOR_RIVER),
    ("lake", T("Lake hexside"), Line.LAKE_HEXSIDE, Line.LAKE_HEXSIDE),
    ("strongpoint", Line.STRONGPOINT, Line.STRONGPOINT, Line.STRONGPOINT),
    ("fortified", Line.FORTIFIED_LINE, Line.FORTIFIED_LINE, Line.FORTIFIED_LINE),
    ("infantry", T("Enemy ZOC"), Line.ZOC, Line.ZOC),
)


@dataclass(frozen=True)
class Cost:
    art: str
    label: Value
    cells: list[Value]  # The first cell is for units on foot, and the second for motorized and artillery units.


def hex_cost(step: Step) -> Value:
    if step.road is Road.MINOR and not movement.road_line(step):
        return T("as the hex")
    points = movement.cost(step).points
    if points is None:
        return BANNED
    dagger = "" if points == movement.cost(replace(step, soviet_armor=True)).points else "†"
    return "½" if points == HALF else f"{points}{dagger}"


def extra_cost(line: Line, sky: Sky) -> Value:
    cell = CHART[line][list(Weather).index(sky.weather)]
    if isinstance(cell, Special):
        return BANNED if cell is Special.NO else cell.label
    return f"+{cell}" if cell else "–"


def costs(sky: Sky) -> list[Cost]:
    steps = [Step(unit, weather=sky.weather) for unit in (Mover.FOOT, Mover.MOTORIZED)]
    hexes = [Cost(art, label, [hex_cost(replace(step, **facts)) for step in steps]) for art, label, facts in HEXES]
    return hexes + [Cost(art, label, [extra_cost(line, sky) for line in lines]) for art, label, *lines in EXTRAS]


def footnotes(sky: Sky) -> list[Text]:
    mud = [T("† Soviet armor pays 1 less."), T("In Mud a minor road only cancels the woods.")]
    railroad = T("A railroad takes 1 off the woods.")
    return [*mud, railroad] if sky.weather is Weather.MUD else [railroad]


def bans(sky: Sky, supplied: bool = True) -> list[Action]:
    return [action for action in Action if permission(action, sky.weather, sky.storm, supplied).bans]


def effects(sky: Sky) -> list[Text]:
    """Says what else the weather changes, in movement and in combat."""
    actions_by_note: dict[Text, list[Action]] = {}
    for action in Action:
        for note in permission(action, sky.weather, sky.storm).notes:
            actions_by_note.setdefault(note, []).append(action)
    notes = [join([actions, note], ": ") for note, actions in actions_by_note.items()]
    combat = those_that_hold(
        (sky.weather in (Weather.MUD, Weather.ARCTIC), T("Artillery is halved, but for siege guns.")),
        (sky.weather in (Weather.MUD, Weather.SNOW, Weather.ARCTIC), T("A town gives its defender +1.")),
        (sky.weather.frozen, T("Rivers, lakes and swamps are frozen. A major river still halves an attack.")),
    )
    return [*combat, *notes, *weather.notes(sky)]


def share(unit: UnitType, phase: Action, sky: Sky) -> Value:
    """Says how much of its allowance a unit in supply has in a phase."""
    if allowance.allowance(unit, phase, 1, sky.weather).points is None:
        return BANNED
    return "½" if allowance.CHART[unit][allowance.PHASES.index(phase)] == HALF else T("full")
