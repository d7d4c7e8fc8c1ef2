"""Guides the players through a turn: its phases, the next step and what is due. It never blocks them."""

from dataclasses import dataclass

from rules.text import TN, T, Text
from rules.typhoon import turns
from rules.typhoon.sequence import OPENING, PHASES, SEQUENCE, Phase
from rules.typhoon.terms import Side, Weather
from rules.typhoon.turns import Event
from tracker.games.typhoon import absence, flight, models, state
from tracker.games.typhoon.actions import opening, secret_plan, victory
from tracker.games.typhoon.models import Attack, Briefing, Campaign, Chore, Day, Mission, Result, VictoryPlan
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Clock, Context, Counter, SettingValue, Viewpoint, result_words

# This gives the screen where each phase is played, by the last word of the phase's name.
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
PHASE_WATCHES = (Clock, Briefing, SettingValue, VictoryPlan)
DUE_WATCHES = (Clock, Campaign, Day, models.ToDo, Attack, Result, Mission, models.Score, VictoryPlan, SettingValue)
DUE_COUNTERS = (Counter.only("mandated_attacks"), Counter.only("soviet_infantry"), victory.SCORED_LOSSES)


@dataclass(frozen=True)
class Due:
    words: Text
    tool: str = ""  # This is the route of the tab that deals with it, if any.


def route(view: Viewpoint, phase: Phase) -> str:
    """A phase leads to its screen only for the seat that plays it."""
    return ROUTES.get(phase.rpartition("_")[2], "") if view.can(phase.mover or "") else ""


def is_last_turn(board: Board) -> bool:
    return board.clock.turn >= state.scenario_turns(board).stop - 1


def end_turn_label(board: Board) -> Text:
    words = T("End the scenario") if is_last_turn(board) else T("End the turn")
    return T("{end} and reveal the plan", end=words) if shows_plan(board) else words


def shows_plan(board: Board) -> bool:
    return (
        board.clock.turn >= secret_plan.reveal_turn(board) or is_last_turn(board)
    ) and not secret_plan.revealed_plan(board)


def is_phase_done(board: Board, phase: Phase) -> bool:
    return phase in CHORES_OF and CHORES_OF[phase].isdisjoint(opening.chores_left(board))


def worth_a_stop(board: Board, phase: Phase) -> bool:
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


@PARTS.panel("typhoon/next.html", *PHASE_WATCHES, Attack, models.StandingOrder, models.AirUnit.only(Side.AXIS))
def next_step(view: Viewpoint) -> Context:
    ahead = next_stop(view)
    return {
        "clock": view.clock,
        "following": ahead,
        "opens": ahead and route(view, ahead),
        "unstarted": Phase(view.clock.phase) in OPENING and opening.chores_left(view),
        "ending": end_turn_label(view),
    }


@PARTS.panel("typhoon/phases.html", *PHASE_WATCHES)
def phases(view: Viewpoint) -> Context:
    now = PHASES.index(Phase(view.clock.phase))
    rows = [(each, index < now or is_phase_done(view, each), route(view, each)) for index, each in enumerate(PHASES)]
    unstarted = now == 0 and Chore.WEATHER in opening.chores_left(view)
    return {"clock": view.clock, "phases": tuple(rows), "ending": end_turn_label(view), "unstarted": unstarted}


def due_by_date(view: Viewpoint) -> list[Due]:
    today, settings, scenario = state.today(view), state.settings(view), state.scenario(view)
    events = turns.events_in(scenario, today)
    # The parade and the plan have lines of their own, and that the scenario opens goes without saying.
    untold = (Event.PARADE, Event.PLAN_DUE, turns.SCENARIOS[scenario][0])
    items = [Due(event.words(settings)) for event in events if event not in untold]
    for first, last, name in OFFENSIVES:
        if turns.turn_of(first, settings) <= today.number <= (end := turns.turn_of(last, settings)):
            items.append(Due(T("{offensive}: open until turn {turn}", offensive=name, turn=end), "victory"))
    if secret_plan.plan_stands_in(view):
        items.append(Due(secret_plan.STANDS_IN, "victory"))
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
    flying = sum(mission.stage is not models.Stage.DONE for mission in board.all(Mission))
    fought, bombed = sum(not row.raid and not row.idle for row in rolled), sum(bool(row.raid) for row in rolled)
    not_rolled = TN("{n} declared attack is not rolled", "{n} declared attacks are not rolled", declared)
    work = (
        (declared, not_rolled, "combat/attack"),
        (fought, TN("{n} result is not applied", "{n} results are not applied", fought), "combat"),
        (flying, TN("{n} air mission is under way", "{n} air missions are under way", flying), "air/missions"),
        (bombed, TN("{n} raid is not applied", "{n} raids are not applied", bombed), "air/missions"),
    )
    return [Due(words, tab) for count, words, tab in work if count]


@PARTS.panel("typhoon/due.html", *DUE_WATCHES, *DUE_COUNTERS)
def due(view: Viewpoint) -> Context:
    items, winner = [] if view.clock.finished else due_by_date(view), view.clock.winner
    if owed := view.count("mandated_attacks"):
        items.append(Due(TN("{n} mandated attack is owed", "{n} mandated attacks are owed", owed), "combat/attack"))
    items += unfinished(view)
    if victory.score_question(view):
        items.append(Due(T("The score needs a value from your rulebook"), "victory"))
    return {
        "items": items,
        "infantry": view.clock.phase == Phase.REINFORCEMENTS
        and view.can(Side.SOVIET)
        and view.count("soviet_infantry"),
        "verdict": result_words(view, winner) if winner else view.clock.finished and secret_plan.verdict(view),
        "parade": view.clock.turn >= turns.PLAN_TURN and not view.one(Campaign).parade_settled and Event.PARADE.text,
    }
