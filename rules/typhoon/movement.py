"""Applies the terrain effects chart (7.3) to a unit that enters a hex."""

from dataclasses import dataclass
from fractions import Fraction

from rules.text import Refusal, Standing, T, Term, Text, Value, join
from rules.typhoon.allowed import LINGERING, underfoot
from rules.typhoon.terms import Settlement, Terrain, Weather
from rules.working import those_that_hold


class Mover(Term):
    FOOT = "foot", T("Non-motorized")
    MOTORIZED = "motorized", T("Motorized")
    ARTILLERY = "artillery", T("Artillery")


class Road(Term):
    NONE = "none", T("No road")
    MINOR = "minor", T("Minor road")
    MAIN = "main", T("Main road")
    MOTORWAY = "motorway", T("Motorway")


class Line(Term):
    CLEAR = "clear", T("Clear")
    HILLS = "hills", T("Hills")
    MARSH = "marsh", T("Marsh")
    SWAMP_FOOT = "swamp_foot", T("Swamp, on foot")
    SWAMP_WHEELS = "swamp_wheels", T("Swamp, motorized or artillery")
    WOODS_FOOT = "woods_foot", T("Woods, on foot")
    WOODS_WHEELS = "woods_wheels", T("Woods, motorized or artillery")
    MAIN_ROAD = "main_road", T("Main road")
    MINOR_ROAD_CLEAR = "minor_road_clear", T("Minor road in clear terrain")
    MINOR_ROAD_OTHER = "minor_road_other", T("Minor road elsewhere")
    MOTORWAY = "motorway", T("Motorway")
    CITY = "city", T("City or major city")
    LAKE = "lake", T("Sea or lake hex")
    FORTIFIED_LINE = "fortified_line", T("Enemy fortified line")
    LAKE_HEXSIDE = "lake_hexside", T("Sea or lake hexside")
    RIVER = "river", T("River")
    MAJOR_RIVER = "major_river", T("Major river")
    STRONGPOINT = "strongpoint", T("Enemy strongpoint")
    ZOC = "zoc", T("Entering an enemy zone of control")


class Special(Term):
    NO = "prohibited", T("prohibited")
    OTHER = "other", T("other terrain")
    RULE = "rule", T("see 7.3.9")


NO, OTHER, RULE = Special
HALF = Fraction(1, 2)
Cell = int | Fraction | Special

# fmt: off
CHART: dict[Line, tuple[Cell, ...]] = {
    #                       Dry   Mud    Frost Snow  Arctic
    Line.CLEAR:            (1,    2,     1,    2,    2),
    Line.HILLS:            (2,    3,     3,    3,    3),
    Line.MARSH:            (2,    2,     1,    2,    2),
    Line.SWAMP_FOOT:       (3,    3,     2,    2,    2),
    Line.SWAMP_WHEELS:     (NO,   NO,    3,    3,    3),
    Line.WOODS_FOOT:       (1,    1,     1,    1,    1),
    Line.WOODS_WHEELS:     (2,    2,     2,    2,    2),
    Line.MAIN_ROAD:        (HALF, 1,     HALF, 1,    1),
    Line.MINOR_ROAD_CLEAR: (HALF, OTHER, 1,    1,    1),
    Line.MINOR_ROAD_OTHER: (1,    OTHER, 1,    1,    1),
    Line.MOTORWAY:         (HALF, HALF,  HALF, HALF, HALF),
    Line.CITY:             (1,    1,     1,    1,    1),
    Line.LAKE:             (NO,   NO,    NO,   NO,   2),
    Line.FORTIFIED_LINE:   (1,    1,     1,    1,    1),
    Line.LAKE_HEXSIDE:     (NO,   NO,    NO,   0,    0),
    Line.RIVER:            (1,    2,     1,    0,    0),
    Line.MAJOR_RIVER:      (RULE, RULE,  RULE, 1,    1),
    Line.STRONGPOINT:      (1,    1,     1,    1,    1),
    Line.ZOC:              (1,    1,     1,    1,    1),
}
# fmt: on
# These come on top of the cost of the hex.
ADDED = (Line.WOODS_FOOT, Line.WOODS_WHEELS, *list(Line)[list(Line).index(Line.FORTIFIED_LINE) :])

ONLY_AT_A_BRIDGE = T("One note on the card lets artillery cross only at a bridge; which rivers it means is lost.")
BRIDGE = ONLY_AT_A_BRIDGE.marked(Standing.UNKNOWN)


@dataclass(frozen=True)
class Step:
    unit: Mover
    soviet_armor: bool = False
    weather: Weather = Weather.DRY
    lingering_mud: bool = False
    terrain: Terrain = Terrain.CLEAR
    settlement: Settlement = Settlement.NONE
    woods: bool = False
    lake: bool = False
    road: Road = Road.NONE
    railroad: bool = False
    river: bool = False
    major_river: bool = False
    major_river_cost: Fraction | None = None
    lake_hexside: bool = False
    enemy_zoc: bool = False
    enemy_strongpoint: bool = False
    enemy_fortified_line: bool = False

    @property
    def wheels(self) -> bool:
        return self.unit is not Mover.FOOT

    @property
    def column(self) -> int:
        return list(Weather).index(underfoot(self.weather, self.woods, self.lingering_mud))


@dataclass(frozen=True)
class Cost:
    points: Fraction | None  # This is None when the move is prohibited.
    working: Text
    lines: tuple[Line, ...]
    notes: tuple[Text, ...] = ()


def road_line(step: Step) -> Line | None:
    if step.road is Road.MINOR:
        clear = step.terrain is Terrain.CLEAR and not step.woods and not step.settlement.urban
        line = Line.MINOR_ROAD_CLEAR if clear else Line.MINOR_ROAD_OTHER
        return None if CHART[line][step.column] is OTHER else line
    if step.road is Road.NONE:
        return None
    return Line.MOTORWAY if step.road is Road.MOTORWAY and step.wheels else Line.MAIN_ROAD


def hex_lines(step: Step) -> list[Line]:
    if road := road_line(step):
        return [road]
    if step.lake or step.settlement.urban:
        return [Line.LAKE if step.lake else Line.CITY]
    swamp = Line.SWAMP_WHEELS if step.wheels else Line.SWAMP_FOOT
    ground = swamp if step.terrain is Terrain.SWAMP else Line(step.terrain.value)
    # A minor road in Mud gives no rate of its own, but it does get a unit through the woods.
    if step.woods and step.road is Road.NONE:
        return [ground, Line.WOODS_WHEELS if step.wheels else Line.WOODS_FOOT]
    return [ground]


def notes(step: Step) -> tuple[Text, ...]:
    water, mud = step.river or step.major_river, step.column == list(Weather).index(Weather.MUD)
    walks_motorway = step.road is Road.MOTORWAY and not step.wheels
    remarks = those_that_hold(
        (mud and step.weather is Weather.DRY, LINGERING),
        (walks_motorway, T("Units on foot use a motorway as a main road.").marked(Standing.SERIES)),
        (step.road is Road.MINOR and mud, T("In Mud a minor road only cancels the woods.")),
        (water and step.unit is Mover.ARTILLERY, BRIDGE),
        (water and step.road is not Road.NONE, T("If a bridge spares this crossing, leave the river out.")),
    )
    return tuple(remarks)


def cost(step: Step) -> Cost:
    crossings = {
        Line.FORTIFIED_LINE: step.enemy_fortified_line,
        Line.LAKE_HEXSIDE: step.lake_hexside,
        Line.RIVER: step.river,
        Line.MAJOR_RIVER: step.major_river,
        Line.STRONGPOINT: step.enemy_strongpoint,
        Line.ZOC: step.enemy_zoc,
    }
    lines = (*hex_lines(step), *(line for line, holds in crossings.items() if holds))
    if banned := [line for line in lines if CHART[line][step.column] is NO]:
        return Cost(None, T("Prohibited: {reasons}", reasons=banned), lines)

    parts: list[tuple[Fraction, Value]] = []
    for line in lines:
        cell = CHART[line][step.column]
        points = step.major_river_cost if isinstance(cell, Special) else Fraction(cell)
        if points is None:
            raise Refusal(T("Cost of the major river: see 7.3.9 in your rulebook, and type it in."))
        parts.append((points, line.label.marked(Standing.UNKNOWN) if cell is RULE else line))
        bogs = line in (Line.CLEAR, Line.MARSH) and step.column == list(Weather).index(Weather.MUD)
        if bogs and step.wheels and not (step.soviet_armor and step.unit is Mover.MOTORIZED):
            parts.append((Fraction(1), T("wheels in the mud")))
        if line in (Line.WOODS_FOOT, Line.WOODS_WHEELS) and step.railroad:
            parts.append((Fraction(-1), T("railroad through the woods")))

    words: list[Value] = []
    for points, reason in parts:
        words += ["−" if points < 0 else "+", abs(points), reason]
    return Cost(sum((points for points, _ in parts), Fraction(0)), join(words[1:]), lines, notes(step))
