"""What the console and the after-action report say of a battle."""

from rules.marmitages.terms import Side
from rules.text import T, Text, Value, join
from tracker.games.marmitages.models import Piece
from tracker.kit import Viewpoint


def score(view: Viewpoint) -> Value:
    return T("Losses: {counts}", counts=[join([view.name_of(side), view.count(f"{side}_losses")]) for side in Side])


def measures(view: Viewpoint) -> dict[Text, dict[Text, int]]:
    def counters(name: str) -> dict[Text, int]:
        return {view.name_of(side): view.count(f"{side}_{name}") for side in Side}

    units = {view.name_of(side): sum(p.is_unit for p in view.where(Piece, side=side, lost=False)) for side in Side}
    return {
        T("Losses"): counters("losses"),
        T("Units on the map"): units,
        T("Artillery points"): counters("artillery"),
        T("Aviation points"): counters("aviation"),
    }
