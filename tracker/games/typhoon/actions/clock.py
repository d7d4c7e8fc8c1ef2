"""Starts a game, and moves it through its phases and turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.rolls import Roll
from rules.sequence import Moment
from rules.text import Refusal, T, Text, join
from rules.typhoon import turns
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import Side, Weather
from rules.typhoon.turns import LAST_TURN, PLAN_TURN
from tracker import kit
from tracker.games.typhoon import absence, flight, state, supply
from tracker.games.typhoon.actions import (
    attacks,
    combat_results,
    guide,
    missions,
    opening,
    secret_plan,
    standing_orders,
    victory,
)
from tracker.games.typhoon.models import Attack, Briefing, Campaign, Chore, Day, Mission, Result, Stage, StandingOrder
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, OneLine, Pick, Play, RealDice, Wait, Whole, form_of

TURN = Whole(T("Turn"), 1, LAST_TURN)
SCENARIOS = {
    n: T("{scenario}: turns {first}–{last}", scenario=n, first=turns.span(n)[0], last=turns.span(n)[-1])
    for n in turns.SCENARIOS
}

StartForm = form_of(
    name=OneLine(T("Name"), 80, ""),
    scenario=Pick(T("Scenario"), SCENARIOS, 5),
    turn=Whole(T("Starting turn"), 1, LAST_TURN, None, help=T("For a game already under way on cardboard.")),
    previous=Pick(T("Weather of the turn before"), Weather, None, rare=True),
)


def check_turn(play: Play, turn: int) -> None:
    span = state.scenario_turns(play)
    if turn not in span:
        values = {"turn": turn, "scenario": state.scenario(play), "first": span.start, "last": span.stop - 1}
        words = T("Turn {turn} is outside scenario {scenario}, which runs from turn {first} to turn {last}.", **values)
        raise Refusal(words)


def check_settings(play: Play) -> None:
    check_turn(play, play.clock.turn)
    if plan_deadline(play) < plan_deadline(Board(play.game)):
        secret_plan.guard_plan(play)


def plan_deadline(board: Board) -> int:
    return min(secret_plan.reveal_turn(board), state.scenario_turns(board).stop - 1)


def catch_up_plan(play: Play) -> None:
    """Whatever the players forgot, the plan is drawn and revealed on time."""
    if play.clock.finished or play.clock.turn > secret_plan.reveal_turn(play):
        secret_plan.reveal(play)
    elif play.clock.turn > PLAN_TURN and not play.one(Campaign).plan_draws:
        secret_plan.draw(play)


def begin_on_this_turn(play: Play) -> None:
    """A new game may start on any turn of its scenario."""
    turn = play.clock.turn
    check_turn(play, turn)
    play.say(T("Scenario {scenario} begins on turn {turn}", scenario=state.scenario(play), turn=turn))
    if turn > state.scenario_turns(play).start:
        catch_up_plan(play)
        play.one(Campaign).plan_stands_in = turn > PLAN_TURN


def sides_in_the_air(play: Play) -> list[Side]:
    return [side for side in Side if any(side in missions.sides_face_up(play, row) for row in play.all(Mission))]


def mark_started(play: Play) -> None:
    """A turn that is reached a second time must not pay its supply and replacements again."""
    turn = play.clock.turn
    if not play.first(Briefing, turn=turn):
        for chore in Chore:
            words = T("{chore}: that is already done for turn {turn}.", chore=chore, turn=turn)
            opening.store_briefing(play, chore, Roll(chore, working=[words]))


def land_all_missions(play: Play) -> None:
    """Nothing stays in the air overnight, or it would miss its readiness roll."""
    for row in list(play.all(Mission)):
        if row.stage is Stage.DONE:
            play.remove(row)
        elif row.stage is not Stage.COMMIT:
            missions.call_off(play, row)


class TyphoonCourse(kit.Course):
    reads = (Day, Attack, Mission, StandingOrder)
    over = T("The scenario is over")

    def start(self, play: Play, scenario: int = 5, turn: int | None = None, previous: Weather | None = None) -> None:
        turn = turn or turns.span(scenario, state.settings(play)).start
        play.add(Campaign(scenario=scenario, parade_settled=turn > PLAN_TURN))
        play.add(kit.Clock(turn=turn, phase=Phase.WEATHER))
        if previous and turn > 1:
            play.add(Day(turn=turn - 1, weather=previous))
        begin_on_this_turn(play)

    def turns(self, board: Board) -> range:
        return state.scenario_turns(board)

    def next_phase(self, board: Board) -> str | None:
        return guide.next_stop(board)

    def turn_words(self, board: Board) -> Text:
        return T("Turn {turn}, {dates}", turn=board.clock.turn, dates=state.today(board).dates)

    def end_words(self, board: Board) -> Text:
        return T("The scenario ends with turn {turn}", turn=board.clock.turn)

    @contextmanager
    def ending_turn(self, play: Play, to: Moment | None) -> Iterator[None]:
        words, still_open = guide.end_turn_label(play), [due.words for due in guide.unfinished(play)]
        if to:
            supply.ask_about_carrying(play)
        else:
            victory.confirm_score(play)
        if still_open:
            play.ask(T("Still open: {things}.", things=join(still_open, "; ")), {"end": words})
        if play.game.strict and play.role not in play.kind.sides and guide.shows_plan(play):
            secret_plan.guard_plan(play)
        showing = [Side.AXIS] if guide.shows_plan(play) else []
        secret = showing if play.one(Campaign).plan_draws else []
        play.consent(sorted({*sides_in_the_air(play), *showing}), words, play.clock, uncovers=secret)
        play.one(Campaign).plan_stands_in = False
        yield
        if to:
            supply.pay_for_waiting_results(play)
            # Setting the turn by hand keeps the briefings, so that a turn is not started again after a mistyped one.
            for row in [row for row in play.all(Briefing) if row.turn < to.turn]:
                play.remove(row)
            for result in [result for result in play.all(Result) if result.idle]:
                play.remove(result)
            land_all_missions(play)
            standing_orders.begin_turn(play)
            if state.sky_on(play, to.turn):
                mark_started(play)
            else:
                supply.lapse(play)
        if still_open:
            play.say(T("Left open: {things}.", things=join(still_open, "; ")))
        catch_up_plan(play)
        if play.clock.finished and (verdict := secret_plan.verdict(play)):
            play.say(verdict)

    @contextmanager
    def setting_turn(self, play: Play, to: Moment) -> Iterator[None]:
        """Setting the turn by hand reveals nothing, so that a slip of the finger cannot give the plan away."""
        was = play.clock.turn
        check_turn(play, to.turn)
        if to.turn > was and to.turn >= plan_deadline(play):
            secret_plan.guard_plan(play)
        words = T("Turn set by hand: {before} → {after}", before=was, after=to.turn)
        play.consent(sides_in_the_air(play), words, play.clock)
        yield
        land_all_missions(play)
        if to.turn != was:
            supply.pay_for_waiting_results(play)
        if to.turn < was and state.sky_on(play, to.turn):
            mark_started(play)

    def describe(self, board: Board) -> kit.Status:
        sky = state.sky_on(board, board.clock.turn)
        # In the weather's own phase, it goes without saying.
        badge = None if board.clock.phase == Phase.WEATHER else ("die", T("Weather not rolled"))
        if sky:
            words = T("{weather}, lingering mud", weather=sky.text) if sky.lingering_mud else sky.text
            badge = ("storm" if sky.storm else sky.weather, words)
        return replace(super().describe(board), when=state.today(board).dates, badge=badge)

    def waits(self, board: Board) -> list[Wait]:
        """An attack that the defender has answered can be rolled, so its attacker is not held up by the others."""
        waits = [
            Wait(side, flight.awaited_step(row), "air/missions")
            for row in board.all(Mission)
            for side in absence.awaited_sides(board, row)
        ]
        without_air = [row for row in board.all(Attack) if not attacks.missions_supporting(board, row)]
        unanswered = [row for row in without_air if not row.defender_ready]
        waits += [Wait(row.defender, combat_results.title(row), "combat/attack") for row in unanswered]
        phase = Phase(board.clock.phase)
        reacting = phase.mover if phase.endswith("reaction") else None
        if reacting and absence.waives_reaction(board, reacting):
            waits = waits or [Wait(reacting.enemy)]
        elif reacting and absence.answers_automatically(board, reacting):
            # An automatic answer does not say that the side has had its reaction.
            return [*waits, Wait(reacting)]
        waits += [Wait(row.defender.enemy) for row in without_air if row.defender_ready]
        return waits or super().waits(board)


@PARTS.action(form_of(turn=TURN, **{chore.value: RealDice(chore.label) for chore in Chore}))
def start_turn(play: Play, turn: int, **real_dice: tuple[int, ...]) -> None:
    kit.check_clock_unmoved(play, turn)
    if not opening.chores_left(play):
        raise Refusal(T("Turn {turn} has already been started.", turn=turn))
    play.say(T("Turn {turn} starts", turn=turn))
    opening.finish_opening(play, real_dice)
