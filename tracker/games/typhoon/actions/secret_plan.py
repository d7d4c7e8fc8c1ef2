"""Draws, guards and reveals the Axis plan."""

from rules.text import Refusal, T, Text, join
from rules.typhoon import turns, victory
from rules.typhoon.terms import Side
from rules.typhoon.turns import Event
from rules.typhoon.victory import Award, Plan
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.actions.victory import award
from tracker.games.typhoon.ledger import ledger
from tracker.games.typhoon.models import Campaign, VictoryPlan
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Pick, Play, Whole

STANDS_IN = T("If the Axis already had a plan on cardboard, enter it during this turn, at no cost.")


def reveal_turn(board: Board) -> int:
    return turns.turn_of(Event.PLAN_REVEALED, state.settings(board))


def revealed_plan(board: Board) -> VictoryPlan | None:
    return board.first(VictoryPlan, owner="")


def plan_stands_in(board: Board) -> bool:
    return board.one(Campaign).plan_stands_in and not board.game.strict


def guard_plan(play: Play) -> None:
    """Nobody else may hurry a secret plan into the open, or swap it, when the Axis has a device of its own."""
    if not play.one(Campaign).plan_draws or revealed_plan(play):
        return
    if play.game.strict and play.role != Side.AXIS:
        raise Refusal(T("Only {side} can do that.", side=Side.AXIS))
    if play.answers_for_itself(Side.AXIS):
        raise Refusal(T("That bears on the secret plan, so the Axis has to do it."))


def draw(play: Play, marker: Plan | None = None) -> None:
    """The log's public line is the same whatever is drawn."""
    if play.typed and not kit.speaks_for(play.role, Side.AXIS):
        raise Refusal(T("Dice: only the Axis may roll a real die for its plan."))
    if marker or play.typed:
        # Whoever names the marker, or rolls the die, knows the plan.
        play.uncover([Side.AXIS], T("Draw the Axis plan from another seat, which then knows it"), play.one(Campaign))
    campaign, plans = play.one(Campaign), list(Plan)
    if not play.first(VictoryPlan) or (marker and campaign.plan_stands_in):
        # The plan was never drawn, was left out of this game's export, or only stood in for this marker.
        campaign.plan_draws = 0
    campaign.plan_stands_in = False
    plan = marker or plans[play.roll(len(plans), T("the Axis plan"), side=Side.AXIS, secret=Side.AXIS) - 1]
    (play.first(VictoryPlan) or play.add(VictoryPlan(owner=Side.AXIS))).plan = plan
    play.undo_needs_consent = True
    play.say(T("The Axis draws its plan again") if campaign.plan_draws else T("The Axis draws its victory plan"))
    if marker:
        play.say(T("It was a real marker."))
    if revealed_plan(play):
        play.say(T("The Axis plan is revealed: {plan}", plan=plan))
    else:
        play.say(T("Your plan: {plan}", plan=plan), secret=Side.AXIS)
    if campaign.plan_draws:
        award(play, Award.REDRAW)
    campaign.plan_draws += 1


def reveal(play: Play) -> None:
    if not play.first(VictoryPlan):
        draw(play)
    if not revealed_plan(play):
        row = play.one(VictoryPlan)
        play.reveal(row)
        play.say(T("The Axis plan is revealed: {plan}", plan=row.plan))


@PARTS.action(draws=Whole(T("Draws so far"), 0, 999, None), marker=Pick(T("Marker"), Plan, None))
def draw_plan(play: Play, draws: int | None, marker: Plan | None) -> None:
    play.require(Side.AXIS)
    if marker:
        play.refuse_if_strict()
    so_far, free = play.one(Campaign).plan_draws, marker and play.one(Campaign).plan_stands_in
    if draws not in (None, so_far):
        raise Refusal(T("The plan has just been drawn."))
    if not free and (revealed_plan(play) or (so_far and play.clock.turn > reveal_turn(play))):
        raise Refusal(T("It is too late to draw the plan again."))
    guard_plan(play)
    draw(play, marker)


@PARTS.action(gm_only=True, plan=Pick(T("Marker"), Plan))
def correct_plan(play: Play, plan: Plan) -> None:
    if not (row := revealed_plan(play)):
        raise Refusal(T("Only a plan that is revealed can be corrected."))
    if row.plan is not plan:
        row.plan = plan
        play.say(T("By hand · {change}", change=T("The Axis plan is revealed: {plan}", plan=plan)))


@PARTS.action()
def reveal_plan(play: Play) -> None:
    play.require(Side.AXIS)
    if not play.one(Campaign).plan_draws:
        raise Refusal(T("Draw the plan first."))
    guard_plan(play)
    if not revealed_plan(play):
        play.uncover([Side.AXIS], T("Reveal the plan"), play.one(Campaign))
    reveal(play)


def verdict(board: Board) -> Text | None:
    """Returns the score under the real plan, or None while the plan is secret."""
    row = revealed_plan(board)
    if row is None:
        return None
    total = ledger(board).totals[row.plan]
    words = T("{points} VP under the {plan} plan", points=total, plan=row.plan)
    level = victory.level(total, state.settings(board))
    return join([words, level], ": ") if level else words
