"""What the console, an event's results and the after-action report say of a battle."""

from rules.marmitages.terms import Side
from rules.text import T, Text, Value, join
from tracker.games.marmitages.actions import objectives
from tracker.games.marmitages.models import Battle, Piece
from tracker.kit import Measures, Outcome, Viewpoint


def losses_text(view: Viewpoint) -> Text:
    return T("Losses: {counts}", counts=[join([view.name_of(side), view.count(f"{side}_losses")]) for side in Side])


def score(view: Viewpoint) -> Value:
    if view.one(Battle).objectives:
        return join([objectives.count_text(Viewpoint(view, "")), losses_text(view)], " · ")
    return losses_text(view)


def outcome(view: Viewpoint) -> Outcome:
    """The outcome's points are the first side's lead: in objectives, or where there are none, in losses inflicted."""
    public, battle, over = Viewpoint(view, ""), view.one(Battle), view.clock.finished
    losses = {side.value: view.count(f"{side}_losses") for side in Side}
    if battle.objectives:
        held = objectives.objectives_by_holder(public)
        words, lead = objectives.count_text(public), len(held[Side.BLUE]) - len(held[Side.RED])
    else:
        words, lead = losses_text(view), losses[Side.RED] - losses[Side.BLUE]
    winner = battle.winner.value if over and battle.winner else ""
    return Outcome(words, lead, losses, winner, is_draw=over and not winner)


def measures(view: Viewpoint) -> Measures:
    def counters(name: str) -> dict[Text, str]:
        return {view.name_of(side): f"{side}_{name}" for side in Side}

    units = {view.name_of(side): sum(p.is_unit for p in view.where(Piece, side=side, lost=False)) for side in Side}
    return {
        T("Losses"): counters("losses"),
        T("Units on the map"): units,
        T("Artillery points"): counters("artillery"),
        T("Aviation points"): counters("aviation"),
    }
