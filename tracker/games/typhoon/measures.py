"""What the console and the after-action report say of a campaign."""

from rules.text import T, Text, Value, join
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import Side
from tracker.games.typhoon.actions import victory
from tracker.games.typhoon.ledger import ledger
from tracker.games.typhoon.models import AirUnit
from tracker.kit import Viewpoint


def score(view: Viewpoint) -> Value:
    totals = [join([plan, points]) for plan, points in ledger(view).totals.items()]
    return victory.verdict(view) or T("VP: {totals}", totals=totals)


def measures(view: Viewpoint) -> dict[Text, dict[Text, int]]:
    def in_service(side: Side) -> int:
        return sum(unit.box in (AirBox.READY, AirBox.FLOWN) for unit in view.where(AirUnit, side=side))

    return {
        T("Victory points"): {plan.label: points for plan, points in ledger(view).totals.items()},
        T("Step losses"): {side.label: view.count(f"{side}_losses") for side in Side},
        T("Air units neither damaged nor destroyed"): {side.label: in_service(side) for side in Side},
    }
