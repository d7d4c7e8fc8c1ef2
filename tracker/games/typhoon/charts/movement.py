"""Defines the charts for the cost of a hex or a path, a unit's allowance, and what is allowed today."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.text import Refusal, T, Value, cited, join, not_one_of
from rules.typhoon import allowance, allowed, movement
from rules.typhoon.allowance import UnitType
from rules.typhoon.allowed import Action
from rules.typhoon.movement import Line, Mover, Road, Special, Step
from rules.typhoon.settings import Settings
from rules.typhoon.terms import Settlement, Terrain, Weather
from tracker import kit
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Flag, Grid, Number, Pick, Stepper, Words, form_of, picks_of

MAX_PATH_LENGTH = 60
HEX_FLAGS = {
    "woods": shared.WOODS,
    "railroad": Flag(T("Railroad")),
    "river": shared.RIVER,
    "enemy_zoc": Flag(T("Enemy zone of control")),
    "enemy_strongpoint": Flag(T("Enemy strongpoint")),
    "enemy_fortified_line": Flag(T("Enemy fortified line")),
    "major_river": Flag(T("Major river"), rare=True),
    "lake": Flag(T("Sea or lake hex"), rare=True),
    "lake_hexside": Flag(T("Sea or lake hexside"), rare=True),
}
PLAIN_HEX: dict[str, Any] = {"terrain": Terrain.CLEAR, "settlement": Settlement.NONE, "road": Road.NONE}
PLAIN_HEX |= dict.fromkeys(HEX_FLAGS, False)
# This maps each word that can describe a hex of a path to the parameter that it sets, and its value.
FEATURES: dict[str, tuple[str, Any]] = {name: (name, True) for name in HEX_FLAGS} | {
    term.value: (name, term)
    for name, terms in (("terrain", Terrain), ("settlement", Settlement), ("road", Road))
    for term in terms
    if term != "none"
}
# A tap on a row of the terrain chart enters this query in its form.
LINE_PICKS = {
    Line.CLEAR: "terrain=clear",
    Line.HILLS: "terrain=hills",
    Line.MARSH: "terrain=marsh",
    Line.SWAMP_FOOT: "terrain=swamp&unit=foot",
    Line.SWAMP_WHEELS: "terrain=swamp&unit=motorized",
    Line.WOODS_FOOT: "woods=true&unit=foot",
    Line.WOODS_WHEELS: "woods=true&unit=motorized",
    Line.MAIN_ROAD: "road=main",
    Line.MINOR_ROAD_CLEAR: "road=minor",
    Line.MINOR_ROAD_OTHER: "road=minor",
    Line.MOTORWAY: "road=motorway",
    Line.CITY: "settlement=city",
    Line.LAKE: "lake=true",
    Line.FORTIFIED_LINE: "enemy_fortified_line=true",
    Line.LAKE_HEXSIDE: "lake_hexside=true",
    Line.RIVER: "river=true",
    Line.MAJOR_RIVER: "major_river=true",
    Line.STRONGPOINT: "enemy_strongpoint=true",
    Line.ZOC: "enemy_zoc=true",
}
RULES = {
    Action.MOTORIZED_MOVEMENT: "7.5.1",
    Action.REACTION: "7.5.2",
    Action.INFILTRATION: "7.2.3",
    Action.ONE_HEX: "7.3.3",
    Action.RAIL: "7.6",
    Action.STRATEGIC: "7.7",
    Action.ZOC: "3.3",
    Action.OVERRUN: "7.8",
    Action.COMBINED_ARMS: "9.1",
    Action.PANZER_INTEGRITY: "9.2",
}


class Path(Words):
    """Reads a path such as "hills.woods,clear.minor": commas separate the hexes, and dots their features."""

    widget = kit.Control("hidden")
    value_type = tuple

    def parse(self, raw: str) -> Any:
        hexes = [each.strip().lower().split(".") for each in super().parse(raw).split(",")]
        if len(hexes) > MAX_PATH_LENGTH:
            raise kit.invalid(T("at most {limit} hexes fit here.", limit=MAX_PATH_LENGTH))
        if unknown := [word for words in hexes for word in words if word not in FEATURES]:
            raise kit.invalid(not_one_of(unknown[0], FEATURES))
        return tuple(PLAIN_HEX | dict(FEATURES[word] for word in words) for words in hexes)


def path_words(step: Step) -> str:
    return ".".join(word for word, (name, value) in FEATURES.items() if getattr(step, name) is value)


def answer_cost(settings: Settings, path: tuple[dict[str, Any], ...], **values: Any) -> Answer:
    here = Step(**values)
    steps = [*(replace(here, **features) for features in path), here]
    try:
        *before, last = costs = [movement.cost(step) for step in steps]
    except Refusal as refusal:
        raise kit.InvalidQuery({"major_river_cost": [str(refusal)]}) from None
    total = None if any(c.points is None for c in costs) else sum((c.points or Fraction(0) for c in costs), Fraction(0))
    headline = T("Prohibited") if last.points is None else T("{points} MP", points=last.points)
    if path and total is not None:
        points = last.points or 0
        figures: dict[str, Value] = {"before": total - points, "points": points, "total": total}
        headline = T("Path so far: {before} MP. With this hex at {points}: {total}", **figures)
    elif path and last.points is not None:
        headline = T("{points} MP for this hex, but an earlier hex is prohibited", points=last.points)
    words = [path_words(step) for step in steps]
    extra = {"hexes": before, "longer": ",".join(words), "shorter": ",".join(words[:-2]), "open": total is not None}
    lit = [(0, list(Line).index(line), here.column) for line in last.lines]
    data = {"cost": kit.json_number(last.points), "total": kit.json_number(total)}
    return Answer(data, headline, [last.working], (), last.notes, lit, "typhoon/path.html", extra)


def cost_grids(settings: Settings) -> list[Grid]:
    def shown(line: Line, cell: movement.Cell) -> Value:
        if isinstance(cell, Special):
            return cell
        if line in movement.ADDED:
            return f"+{cell}" if cell else "–"
        return "½" if cell == movement.HALF else cell

    rows = [[line, *(shown(line, cell) for cell in cells)] for line, cells in movement.CHART.items()]
    notes = [
        T("In Mud, clear and marsh hexes cost motorized and artillery units 1 more, unless they are Soviet armor."),
        T("A road's rate replaces that of the terrain. In Mud a minor road only cancels the woods."),
        T("Only motorized and artillery units get the motorway rate."),
        T("A railroad takes 1 off the cost of woods. A town changes nothing."),
        T("In lingering mud, woods hexes use the Mud column (5.1.4)."),
        movement.BRIDGE,
    ]
    picks = [LINE_PICKS[line] for line in movement.CHART]
    return [Grid(T("Terrain effects (7.3)"), [T("Terrain"), *Weather], rows, notes, picks, shared.WEATHER_PICKS)]


def answer_allowance(settings: Settings, **values: Any) -> Answer:
    result = allowance.allowance(**values)
    headline = T("Allowed") if result.allowed else T("Not allowed")
    lit = [(0, list(UnitType).index(values["unit"]), allowance.PHASES.index(values["phase"]))]
    data = {"allowed": result.allowed, "allowance": kit.json_number(result.points)}
    if result.points is not None:
        headline = T("{points} MP", points=result.points)
    return Answer(data, headline, result.working, lit=lit)


def allowance_grids(settings: Settings) -> list[Grid]:
    words = {allowance.FULL: T("full"), allowance.HALF: T("half"), allowance.NONE: T("no")}
    rows: list[list[Value]] = [[unit, *(words[share] for share in shares)] for unit, shares in allowance.CHART.items()]
    halving = T("Halving keeps the fraction. The two sides take their phases in a different order.")
    notes = [halving, allowance.ONE_PHASE]
    picks = picks_of("unit", allowance.CHART), picks_of("phase", allowance.PHASES)
    return [Grid(T("Movement allowances (7.5.1)"), [T("Unit"), *allowance.PHASES], rows, notes, *picks)]


def answer_action(
    settings: Settings, action: Action, weather: Weather, storm: bool, supplied: bool, woods: bool, lingering_mud: bool
) -> Answer:
    here = allowed.underfoot(weather, woods, lingering_mud)
    today = {each: allowed.permission(each, here, storm, supplied) for each in Action}
    asked, banned = today[action], [each for each, permission in today.items() if permission.bans]
    headline = T("Not allowed: {reasons}", reasons=asked.bans) if asked.bans else T("Allowed")
    rest = T("Nothing is banned in these conditions.")
    if banned:
        rest = T("Banned in these conditions: {actions}.", actions=banned)
    lit = [(0, row, column) for column in asked.columns for row in (list(Action).index(action), None)]
    working = [*asked.notes] if here is weather else [allowed.LINGERING, *asked.notes]
    return Answer({"allowed": not asked.bans}, headline, working, remarks=[rest], lit=lit)


def action_grids(settings: Settings) -> list[Grid]:
    words = {"Y": T("yes"), "N": T("no"), "=": T("by weather")}
    rows: list[list[Value]] = []
    for action, cells in allowed.CHART.items():
        # A cell is a letter, followed by the digits of its footnotes.
        shown = [join([words[cell[0]], *(f"({digit})" for digit in cell[1:])]) for cell in cells]
        rows.append([cited(action, RULES.get(action)), *shown])
    notes = [T("Any “no” that applies wins."), *(join([f"({digit})", note]) for digit, note in allowed.NOTES.items())]
    head = [T("Action"), T("Out of supply"), *Weather, T("Storm")]
    picks = picks_of("action", allowed.CHART), ["supplied=false", *shared.WEATHER_PICKS, "storm=true"]
    return [Grid(T("Supply and weather effects"), head, rows, notes, *picks)]


CostForm = form_of(
    unit=Pick(T("Unit"), Mover),
    soviet_armor=Flag(T("Soviet armor")),
    terrain=shared.TERRAIN,
    settlement=shared.SETTLEMENT,
    road=Pick(T("Road"), Road, Road.NONE),
    **HEX_FLAGS,
    major_river_cost=Number(T("Cost of the major river"), 0, 99, None, rare=True),
    weather=shared.WEATHER,
    lingering_mud=shared.LINGERING_MUD,
    path=Path(T("Path"), 4000, ()),
)
AllowanceForm = form_of(
    unit=Pick(T("Unit"), UnitType),
    phase=Pick(T("Phase"), allowance.PHASES, Action.MOVEMENT),
    printed=Stepper(T("Printed allowance"), 0, 99, Stepper.REQUIRED),
    supplied=shared.SUPPLIED,
    artillery=Flag(T("Artillery")),
    ski=Flag(T("Ski unit")),
    weather=shared.WEATHER,
)
ActionForm = form_of(
    action=Pick(T("Action"), Action),
    weather=shared.WEATHER,
    storm=shared.STORM,
    supplied=shared.SUPPLIED,
    woods=shared.WOODS,
    lingering_mud=shared.LINGERING_MUD,
)
ALLOWANCE_EXAMPLE = {"unit": "axis_motorized", "printed": "7"}
CHARTS = (
    Chart("move-cost", T("Movement cost"), CostForm, answer_cost, cost_grids, {"unit": "motorized"}),
    Chart("allowance", T("Movement allowance"), AllowanceForm, answer_allowance, allowance_grids, ALLOWANCE_EXAMPLE),
    Chart("action", T("What is allowed"), ActionForm, answer_action, action_grids, {"action": "overrun"}),
)
