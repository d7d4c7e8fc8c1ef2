"""Works out the score and the figures that the console and the after-action report show."""

from rules.text import T, Value, join
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import Side
from rules.typhoon.victory import level, winner
from tracker.games.typhoon import state
from tracker.games.typhoon.actions import secret_plan
from tracker.games.typhoon.ledger import ledger
from tracker.games.typhoon.models import AirUnit
from tracker.kit import Measures, Outcome, Viewpoint


def score(view: Viewpoint) -> Value:
    totals = [join([plan, points]) for plan, points in ledger(view).totals.items()]
    return secret_plan.verdict(view) or T("VP: {totals}", totals=totals)


def outcome(view: Viewpoint) -> Outcome:
    """While the plan is secret, the score is the range under the four plans, and sorts by their mean."""
    totals, plan = ledger(view).totals, secret_plan.revealed_plan(view)
    losses: dict[str, int] = {side: view.count(f"{side}_losses") for side in Side}
    scores = [totals[plan.plan]] if plan else sorted(totals.values())
    low, high, points = scores[0], scores[-1], sum(scores) // len(scores)
    words = T("{points} VP", points=low) if low == high else T("{low} to {high} VP", low=low, high=high)
    if not (plan and view.clock.finished and level(points, state.settings(view))):
        return Outcome(words, points, losses)
    side = winner(points, state.settings(view))
    return Outcome(words, points, losses, winner=side or "", is_draw=side is None)


def measures(view: Viewpoint) -> Measures:
    in_service = [unit.side for unit in view.all(AirUnit) if unit.box in (AirBox.READY, AirBox.FLOWN)]
    return {
        T("Victory points"): {plan.label: points for plan, points in ledger(view).totals.items()},
        T("Step losses"): {side.label: f"{side}_losses" for side in Side},
        T("Air units neither damaged nor destroyed"): {side.label: in_service.count(side) for side in Side},
    }
