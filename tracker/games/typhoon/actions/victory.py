"""Enters lines in the VP ledger."""

from rules.text import Refusal, T, join
from rules.typhoon import victory
from rules.typhoon.victory import LOCATIONS, OBJECTIVES, Award
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.ledger import change_words, count_held, ledger
from tracker.games.typhoon.models import Campaign, Score
from tracker.games.typhoon.state import PARTS
from tracker.kit import Flag, Key, OneLine, Pick, Play, Viewpoint, Whole

COUNTED = (victory.MOSCOW, victory.RED_STAR)
HELD_OR_NOT = (*LOCATIONS, victory.ARMY_16, victory.VORONEZH)
MAX_COUNTED = 99
# This topic stands for the loss counters, but only when a change to them can change the ledger.
SCORED_LOSSES = "scored losses"
LEVELS = ("axis_victory", "soviet_victory")


def add_score(play: Play, slug: str, count: int) -> None:
    play.add(Score(turn=play.clock.turn, item=slug, count=count))
    play.say(change_words(slug, count))


@PARTS.action(place=Pick(T("Objective"), {o.slug: o.name for o in HELD_OR_NOT}), axis=Flag(T("Held by the Axis")))
def hold(play: Play, place: str, axis: bool) -> None:
    """The tap names the new holder, so that the place changes hands only once if both players tap it."""
    if count := int(axis) - count_held(play, place):
        add_score(play, place, count)


@PARTS.action(item=Pick(T("Objective"), {o.slug: o.name for o in COUNTED}), delta=Whole(T("Amount"), -99, 99))
def tally(play: Play, item: str, delta: int) -> None:
    if not 0 <= count_held(play, item) + delta <= MAX_COUNTED:
        raise Refusal(T("{objective} must stay from 0 to {limit}.", objective=OBJECTIVES[item].name, limit=MAX_COUNTED))
    if delta:
        add_score(play, item, delta)


@PARTS.action(
    item=Pick(T("Cause"), Award), points=Whole(T("Axis VP"), -999, 999, None), note=OneLine(T("Note"), 200, "")
)
def award(play: Play, item: Award, points: int | None = None, note: str = "") -> None:
    if item is Award.OTHER and points is None:
        raise Refusal(T("Axis VP: this is needed."))
    play.add(Score(turn=play.clock.turn, item=item, points=points, note=note))
    worth = victory.price(item, state.settings(play)) if points is None else points
    what = join([item, note], ": ") if note else item.label
    if worth is None:
        play.say(T("{what}: no price is set yet", what=what))
    else:
        play.say(T("{what}: {points} VP", what=what, points=worth))


@PARTS.action(line=Key())
def strike_line(play: Play, line: str) -> None:
    row = play.mine(Score, line)
    if row.item not in OBJECTIVES:
        play.remove(row)
        play.say(T("Struck from the ledger: {what}", what=Award(row.item)))


@PARTS.action(held=Flag(T("Held")))
def parade(play: Play, held: bool) -> None:
    campaign = play.one(Campaign)
    if not campaign.parade_settled:
        campaign.parade_settled = True
        if held:
            play.say(T("The parade on Red Square is held"))
        else:
            award(play, Award.PARADE)


def confirm_score(play: Play) -> None:
    """Asks for blank prices as the scenario ends, so that no winner is named on a total that leaves something out."""
    blanks = ledger(play).blanks
    play.need(*blanks, *LEVELS)
    if blanks:
        words = T("Left out, for you to add to the ledger: {items}.", items=list(blanks.values()))
        play.ask(words, {"in-the-ledger": T("We have added it")})
        play.say(T("Priced by hand in the ledger, or else left out: {items}.", items=list(blanks.values())))


def score_question(view: Viewpoint) -> kit.ValueQuestion | None:
    """Asks about the first blank setting that the totals depend on, or the winner once the scenario is over."""
    needs_winner = view.clock.finished and not view.clock.winner
    return kit.first_question(view, *view.compute_once(ledger).blanks, *(LEVELS if needs_winner else ()))
