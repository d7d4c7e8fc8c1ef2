"""The guided turn: its phases, the next step and what is due. It never blocks."""

from dataclasses import dataclass

from rules.text import TN, T, Text
from rules.typhoon import turns
from rules.typhoon.sequence import OPENING, PHASES, SEQUENCE, Phase
from rules.typhoon.terms import Side, Weather
from rules.typhoon.turns import Event
from tracker.games.typhoon import absence, flight, state
from tracker.games.typhoon.actions import opening, victory
from tracker.games.typhoon.models import (
    AirUnit,
    Attack,
    Briefing,
    Campaign,
    Chore,
    Day,
    Mission,
    Result,
    Score,
    Stage,
    StandingOrder,
    ToDo,
    VictoryPlan,
)
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Clock, Context, Counter, SettingValue, Viewpoint

# Where each phase is played, by the last word of its name.
ROUTES = {
    "replacements": "losses",
    "readiness": "air",
    "interdiction": "air/missions",
    "declaration": "combat/attack",
    "combat": "combat/attack",
    "surrender": "combat/surrender",
    "movement": "turn",
    "motorized": "turn",
    "reaction": "turn",
    "engineering": "losses",
}
CHORES_OF = {
    Phase.WEATHER: {Chore.WEATHER},
    Phase.SUPPLY: {Chore.SUPPLY},
    Phase.REPLACEMENTS: {Chore.REPLACEMENTS},
    Phase.READINESS: {Chore.AXIS_AIR, Chore.SOVIET_AIR},
}
OFFENSIVES = (
    (Event.ARMY_16_STARTS, Event.ARMY_16_ENDS, T("16th Army offensive")),
    (Event.VORONEZH_STARTS, Event.VORONEZH_ENDS, T("Voronezh offensive")),
)


@dataclass(frozen=True)
class Due:
    words: Text
    # The tab that deals with it.
    tool: str = ""


def route(view: Viewpoint, phase: Phase) -> str:
    """A phase leads to its screen only for the seat that plays it."""
    return ROUTES.get(phase.rpartition("_")[2], "") * view.can(phase.mover or "")


def is_last_turn(view: Board) -> bool:
    return view.clock.turn >= state.scenario_turns(view).stop - 1


def end_turn_label(view: Board) -> Text:
    """The words on the button that ends the turn."""
    words = T("End the scenario") if is_last_turn(view) else T("End the turn")
    return T("{end} and reveal the plan", end=words) if shows_plan(view) else words


def shows_plan(view: Board) -> bool:
    return (view.clock.turn >= victory.reveal_turn(view) or is_last_turn(view)) and not victory.revealed_plan(view)


def is_phase_done(view: Board, phase: Phase) -> bool:
    return phase in CHORES_OF and CHORES_OF[phase].isdisjoint(opening.chores_left(view))


def worth_a_stop(board: Board, phase: Phase) -> bool:
    """Whether the app has anything to do in a phase, or to show for it."""
    match phase.rpartition("_")[2]:
        case "interdiction":
            return any(unit.support for unit in flight.available_units(board, Side.AXIS))
        case "reaction":
            return bool(board.where(Attack, defender=phase.mover)) and not absence.waives_reaction(board, phase.mover)
        case "combat":
            return any(row.defender is not phase.mover for row in board.all(Attack))
        case kind:
            return kind in ("movement", "motorized", "declaration", "surrender")


def next_stop(board: Board) -> Phase | None:
    return next((later for later in map(Phase, SEQUENCE.after(board.clock.phase)) if worth_a_stop(board, later)), None)


@PARTS.panel(
    "typhoon/next.html", Clock, Briefing, SettingValue, VictoryPlan, Attack, StandingOrder, AirUnit.only(Side.AXIS)
)
def next_step(view: Viewpoint) -> Context:
    ahead = next_stop(view)
    return {
        "clock": view.clock,
        "following": ahead,
        "opens": ahead and route(view, ahead),
        "unstarted": Phase(view.clock.phase) in OPENING and opening.chores_left(view),
        "ending": end_turn_label(view),
    }


@PARTS.panel("typhoon/phases.html", Clock, Briefing, SettingValue, VictoryPlan)
def phases(view: Viewpoint) -> Context:
    now = PHASES.index(Phase(view.clock.phase))
    return {
        "clock": view.clock,
        "phases": tuple(
            (each, place < now or is_phase_done(view, each), route(view, each)) for place, each in enumerate(PHASES)
        ),
        "ending": end_turn_label(view),
        "unstarted": now == 0 and Chore.WEATHER in opening.chores_left(view),
    }


def due_by_date(view: Viewpoint) -> list[Due]:
    today, settings, scenario = state.today(view), state.settings(view), state.scenario(view)
    items = [
        Due(event.words(settings))
        for event in turns.events_in(scenario, today)
        if event not in (Event.PARADE, Event.PLAN_DUE)
    ]
    for first, last, name in OFFENSIVES:
        if turns.turn_of(first, settings) <= today.number <= (end := turns.turn_of(last, settings)):
            items.append(Due(T("{offensive}: open until turn {turn}", offensive=name, turn=end), "victory"))
    if victory.plan_stands_in(view):
        items.append(Due(victory.STANDS_IN, "victory"))
    if not view.one(Campaign).plan_draws:
        if today.number >= turns.PLAN_TURN:
            items.append(Due(Event.PLAN_DUE.text, "victory"))
        elif state.scenario_turns(view).stop <= turns.PLAN_TURN:
            items.append(Due(T("The Axis has no plan yet, and this scenario is scored under one"), "victory"))
    elif shows_plan(view):
        items.append(Due(T("The Axis plan is revealed when this turn ends"), "victory"))
    if is_last_turn(view) and view.count("mandated_attacks"):
        items.append(Due(T("Before the end, add each mandated attack that is missed to the ledger"), "victory"))
    if any(day.weather is Weather.ARCTIC and day.turn <= today.number for day in view.all(Day)):
        items.append(Due(T("Since the first Arctic turn, building a strongpoint takes an engineer in its hex")))
    return items


def unfinished(board: Board) -> list[Due]:
    declared, rolled = len(board.all(Attack)), board.all(Result)
    flying = sum(mission.stage is not Stage.DONE for mission in board.all(Mission))
    fought, bombed = sum(not row.raid and not row.idle for row in rolled), sum(bool(row.raid) for row in rolled)
    work = (
        (
            declared,
            TN("{n} declared attack is not rolled", "{n} declared attacks are not rolled", declared),
            "combat/attack",
        ),
        (fought, TN("{n} result is not applied", "{n} results are not applied", fought), "combat"),
        (flying, TN("{n} air mission is under way", "{n} air missions are under way", flying), "air/missions"),
        (bombed, TN("{n} raid is not applied", "{n} raids are not applied", bombed), "air/missions"),
    )
    return [Due(words, tab) for count, words, tab in work if count]


@PARTS.panel(
    "typhoon/due.html",
    Clock,
    Campaign,
    Day,
    ToDo,
    Attack,
    Result,
    Mission,
    Score,
    VictoryPlan,
    SettingValue,
    Counter.only("mandated_attacks"),
    victory.SCORED_LOSSES,
)
def due(view: Viewpoint) -> Context:
    owed = view.count("mandated_attacks")
    mandate = Due(TN("{n} mandated attack is owed", "{n} mandated attacks are owed", owed), "combat/attack")
    unscored = [Due(T("The score needs a value from your rulebook"), "victory")] if victory.score_question(view) else []
    return {
        "items": [
            *([] if view.clock.finished else due_by_date(view)),
            *([mandate] if owed else []),
            *unfinished(view),
            *unscored,
        ],
        "verdict": view.clock.finished and victory.verdict(view),
        "parade": view.clock.turn >= turns.PLAN_TURN and not view.one(Campaign).parade_settled and Event.PARADE.text,
    }
