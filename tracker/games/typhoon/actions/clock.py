"""The turn track: starting a game, and moving through its phases and turns."""

from functools import lru_cache
from itertools import dropwhile

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from rules.text import Refusal, T, join
from rules.typhoon import turns
from rules.typhoon.sequence import PHASES, Phase
from rules.typhoon.terms import Side, Sky, Weather
from rules.typhoon.turns import LAST_TURN, PLAN_TURN
from tracker.engine.board import Board, Viewpoint
from tracker.engine.kinds import Context
from tracker.engine.play import Play
from tracker.forms.fields import Pick, RealDice, Whole, Words, form_of
from tracker.games.typhoon import state
from tracker.games.typhoon.actions import guide, missions, opening, victory
from tracker.games.typhoon.models import Briefing, Campaign, Chore, Day, Mission, Stage
from tracker.games.typhoon.state import PARTS
from tracker.live.screens import NEW_TURN
from tracker.models import Clock, Entry, SettingValue

SET_UP = ("airunit", "counter", "lostunit", "reminder", "settingvalue")
TURN = Whole(T("Turn"), 1, LAST_TURN)
SCENARIOS = {
    n: T("{scenario}: turns {first}–{last}", scenario=n, first=turns.span(n)[0], last=turns.span(n)[-1])
    for n in turns.SCENARIOS
}

StartForm = form_of(
    name=Words(T("Name"), 80, ""),
    scenario=Pick(T("Scenario"), SCENARIOS, 5),
    turn=Whole(T("Starting turn"), 1, LAST_TURN, None, help=T("For a game already under way on cardboard.")),
    previous=Pick(T("Weather of the turn before"), Weather, None, rare=True),
)


def check_turn(play: Play, turn: int) -> None:
    span = state.span(play)
    if turn not in span:
        words = T(
            "Turn {turn} is outside scenario {scenario}, which runs from turn {first} to turn {last}.",
            turn=turn,
            scenario=state.scenario(play),
            first=span.start,
            last=span.stop - 1,
        )
        raise Refusal(words)


def check_settings(play: Play) -> None:
    check_turn(play, play.clock.turn)
    if plan_deadline(play) < plan_deadline(Board(play.game)):
        victory.guard_plan(play)


def plan_deadline(board: Board) -> int:
    return min(victory.reveal_turn(board), state.span(board).stop - 1)


def start(play: Play, scenario: int = 5, turn: int | None = None, previous: Weather | None = None) -> None:
    turn = turn or turns.span(scenario).start
    play.add(Campaign(scenario=scenario, parade_settled=turn > PLAN_TURN))
    play.add(Clock(turn=turn, phase=Phase.WEATHER))
    check_turn(play, turn)
    play.say(T("Scenario {scenario} begins on turn {turn}", scenario=scenario, turn=turn))
    if previous and turn > 1:
        play.add(Day(turn=turn - 1, weather=previous))
    if turn > state.span(play).start:
        settle_plan(play)
        play.one(Campaign).plan_stands_in = turn > PLAN_TURN


def played(entries: list[Entry]) -> list[Entry]:
    """Play begins with the first change that is not set-up. Rosters and settings stay, whenever they were entered."""

    def lasting(entry: Entry) -> bool:
        return all(c["track"] == "settingvalue" or (c["track"] == "airunit" and not c["before"]) for c in entry.changes)

    def sets_up(entry: Entry) -> bool:
        names = [(change["after"] or {}).get("name", "") for change in entry.changes if change["track"] == "counter"]
        return all(c["track"] in SET_UP for c in entry.changes) and not any(name.endswith("_losses") for name in names)

    return [entry for entry in dropwhile(sets_up, entries) if not lasting(entry)]


def settle_plan(play: Play) -> None:
    """Whatever the players forgot, the plan is drawn and revealed on time."""
    if play.clock.finished or play.clock.turn > victory.reveal_turn(play):
        victory.reveal(play)
    elif play.clock.turn > PLAN_TURN and not play.one(Campaign).plan_draws:
        victory.draw(play)


def check_still(play: Play, turn: int) -> None:
    if play.clock.finished:
        raise Refusal(T("The scenario is over."))
    if turn != play.clock.turn:
        raise Refusal(T("It is already turn {turn}.", turn=play.clock.turn))


def move_to(play: Play, turn: int) -> None:
    """Nothing stays in the air overnight, or it would miss its readiness roll."""
    play.clock.turn, play.clock.phase, play.clock.finished = turn, Phase.WEATHER, False
    for row in list(play.all(Mission)):
        if row.stage is Stage.DONE:
            play.remove(row)
        elif row.stage is not Stage.COMMIT:
            missions.call_off(play, row)


def in_the_air(play: Play) -> list[Side]:
    return [side for side in Side if any(side in missions.face_up(play, row) for row in play.all(Mission))]


def mark_started(play: Play) -> None:
    """A turn that is reached a second time must not pay its supply and replacements again."""
    turn = play.clock.turn
    for chore in () if play.first(Briefing, turn=turn) else Chore:
        opening.brief(play, chore, [T("{chore}: that is already done for turn {turn}.", chore=chore, turn=turn)])


@PARTS.action(turn=TURN)
def end_turn(play: Play, turn: int) -> None:
    check_still(play, turn)
    words, left = guide.ending(play), [due.words for due in guide.unfinished(play)]
    if left:
        play.ask(T("Still open: {things}.", things=join(left, "; ")), {"end": words})
    play.consent(
        [s for s in Side if s in in_the_air(play) or (s is Side.AXIS and guide.shows_plan(play))], words, play.clock
    )
    play.one(Campaign).plan_stands_in = False
    if turn >= state.span(play).stop - 1:
        play.clock.finished, play.clock.phase = True, Phase.END
        play.say(T("The scenario ends with turn {turn}", turn=turn))
    else:
        # Not when the turn is set by hand: coming back from a mistyped one must not start this one again.
        for row in [row for row in play.all(Briefing) if row.turn <= turn]:
            play.remove(row)
        play.say(T("Turn {turn}, {dates}", turn=turn + 1, dates=turns.turn(turn + 1).dates))
        move_to(play, turn + 1)
        if state.sky_on(play, turn + 1):
            mark_started(play)
        elif (unspent := play.count("axis_supply")) and not play.settings.supply_carries_over:
            play.say(join([T("Unspent supply lapses."), play.bump("axis_supply", -unspent)]))
    if left:
        play.say(T("Left open: {things}.", things=join(left, "; ")))
    settle_plan(play)
    if play.clock.finished and (verdict := victory.verdict(play)):
        play.say(verdict)


@PARTS.action(turn=TURN)
def set_turn(play: Play, turn: int) -> None:
    """A correction. It reveals nothing, so that a slip of the finger cannot give the plan away."""
    check_turn(play, turn)
    if turn > play.clock.turn and turn >= plan_deadline(play):
        victory.guard_plan(play)
    if turn != play.clock.turn:
        words, back = (
            T("Turn set by hand: {before} → {after}", before=play.clock.turn, after=turn),
            turn < play.clock.turn,
        )
        play.consent(in_the_air(play), words, play.clock)
        play.say(words)
        move_to(play, turn)
        if back and state.sky_on(play, turn):
            mark_started(play)
    elif play.clock.finished:
        play.clock.finished = False
        play.say(T("The last turn is reopened"))


@PARTS.action(turn=TURN, phase=Pick(T("Phase"), Phase))
def set_phase(play: Play, turn: int, phase: Phase) -> None:
    check_still(play, turn)
    if phase != play.clock.phase:
        play.clock.phase = phase
        play.say(T("Phase: {phase}", phase=phase))


@PARTS.action(form_of(turn=TURN, **{chore.value: RealDice(chore.label) for chore in Chore}))
def start_turn(play: Play, turn: int, **real_dice: tuple[int, ...]) -> None:
    check_still(play, turn)
    if not (chores := opening.waiting(play)):
        raise Refusal(T("Turn {turn} has already been started.", turn=turn))
    play.say(T("Turn {turn} starts", turn=turn))
    for chore in chores:
        with play.rolling(real_dice[chore]):
            opening.do(play, chore)
    if PHASES.index(Phase(play.clock.phase)) < PHASES.index(Phase.REINFORCEMENTS):
        play.clock.phase = Phase.REINFORCEMENTS


@lru_cache(maxsize=2048)
def box(language: str, day: turns.Turn, sky: Sky | None, events: tuple[turns.Event, ...], now: bool) -> str:
    """A new turn changes two boxes of 43."""
    return render_to_string("typhoon/turn-box.html", {"day": day, "sky": sky, "events": events, "now": now})


@PARTS.panel("typhoon/track.html", NEW_TURN, Day, SettingValue)
def track(view: Viewpoint) -> Context:
    settings, scenario, skies = view.settings, state.scenario(view), {day.turn: day.sky for day in view.all(Day)}
    language, now, days = get_language(), view.clock.turn, [turns.turn(n, settings) for n in state.span(view)]
    boxes = (box(language, d, skies.get(d.number), tuple(turns.events_in(scenario, d)), d.number == now) for d in days)
    return {"boxes": mark_safe("".join(boxes))}
