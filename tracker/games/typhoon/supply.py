"""Charges attacks to the Axis supply points."""

from rules.text import T, Text, join
from rules.typhoon import combat_effects
from rules.typhoon.terms import Side
from tracker.games.typhoon import state
from tracker.games.typhoon.models import Result
from tracker.kit import Board, Play

COUNTER = "axis_supply"
NONE_LEFT = T("This attack counts on attack supply, but the Axis has no supply points.")


def is_spent_by(situation: combat_effects.Situation) -> bool:
    return situation.defender is Side.SOVIET and situation.attack_supply


def points_left(board: Board) -> int:
    """Returns the supply points, less what the results that wait to be applied will take."""
    return max(0, board.count(COUNTER) - sum(row.supply or 0 for row in board.all(Result)))


def points_owed(board: Board, situation: combat_effects.Situation) -> int | None:
    """Returns an attack's cost, up to the points left. None means that Staffwork does not charge for this attack."""
    cost = state.settings(board).attack_supply_cost
    return min(cost, points_left(board)) if is_spent_by(situation) and cost is not None else None


def falls_short(cost: int, left: int) -> Text:
    return T("Axis supply falls short: this attack costs {cost}, with only {left} left to spend.", cost=cost, left=left)


def warning(board: Board, situation: combat_effects.Situation) -> list[Text]:
    cost, points = state.settings(board).attack_supply_cost, points_left(board)
    if not is_spent_by(situation) or points >= (1 if cost is None else cost):
        return []
    return [falls_short(cost, points) if cost and points else NONE_LEFT]


def pay_for_waiting_results(play: Play) -> None:
    """Call it as a turn is left, so that the next turn does not pay for this one's attacks."""
    due = play.count(COUNTER) - points_left(play)
    for row in play.all(Result):
        if row.supply:
            row.supply, row.attack_supply = None, False
    if due:
        play.say(join([T("The results that are not yet applied spend their supply."), play.bump(COUNTER, -due)]))


def ask_about_carrying(play: Play) -> None:
    """Asks whether unspent supply carries over, unless attacks are free and the points decide nothing."""
    if points_left(play) and state.settings(play).attack_supply_cost != 0:
        play.need("supply_carries_over")


def lapse(play: Play) -> None:
    settings, unspent = state.settings(play), play.count(COUNTER)
    if unspent and "supply_carries_over" in settings.by_hand:
        play.say(T("If unspent supply is lost, take it off the counter by hand."))
    elif unspent and not settings.supply_carries_over:
        words = T("Unspent supply lapses.").marked(settings.standing("supply_carries_over"))
        play.say(join([words, play.bump(COUNTER, -unspent)]))
