"""Enters lines in the VP ledger, and draws, guards and reveals the Axis plan."""

from collections.abc import Sequence

from django.http import QueryDict

from rules.text import Refusal, T, Text, join
from rules.typhoon import turns, victory
from rules.typhoon.terms import Side
from rules.typhoon.turns import Event
from rules.typhoon.victory import LOCATIONS, OBJECTIVES, Award, Plan
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.ledger import change_words, count_held, dated_lines, first_turn_shown, ledger, loss_scores
from tracker.games.typhoon.models import Campaign, Score, VictoryPlan
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Context, Flag, Key, Pick, Play, SettingValue, Viewpoint, Whole, Words

COUNTED = (victory.MOSCOW, victory.RED_STAR)
HELD_OR_NOT = (*LOCATIONS, victory.ARMY_16, victory.VORONEZH)
MAX_COUNTED = 99
STANDS_IN = T("If the Axis already had a plan on cardboard, enter it during this turn, at no cost.")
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


@PARTS.action(item=Pick(T("Cause"), Award), points=Whole(T("Axis VP"), -999, 999, None), note=Words(T("Note"), 200, ""))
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


@PARTS.action(held=Flag(T("Held")))
def parade(play: Play, held: bool) -> None:
    campaign = play.one(Campaign)
    if not campaign.parade_settled:
        campaign.parade_settled = True
        if held:
            play.say(T("The parade on Red Square is held"))
        else:
            award(play, Award.PARADE)


def verdict(board: Board) -> Text | None:
    """Returns the score under the real plan, or None while the plan is secret."""
    row = revealed_plan(board)
    if row is None:
        return None
    total = ledger(board).totals[row.plan]
    words = T("{points} VP under the {plan} plan", points=total, plan=row.plan)
    level = victory.level(total, state.settings(board))
    return join([words, level], ": ") if level else words


def more_topics(board: Board, changes: Sequence[kit.Change]) -> set[str]:
    """A loss is the commonest tap, so it redraws the score only if it changes the VP or the need to ask for a rate."""
    for each in changes:
        before, after = each["before"] or {}, each["after"] or {}
        name = (before or after).get("name", "") if each["track"] == kit.Counter.track_name() else ""
        if name.endswith("_losses"):
            was, now, side = before.get("value", 0), after.get("value", 0), Side(name.removesuffix("_losses"))
            if not (was and now) or loss_scores(board, side, was) != loss_scores(board, side, now):
                return {SCORED_LOSSES}
    return set()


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


@PARTS.panel("typhoon/objectives.html", Score, VictoryPlan)
def objectives(view: Viewpoint) -> Context:
    """Splits the card's table into two halves that stand side by side. A printout lists only what is held."""
    rows = [(each, count_held(view, each.slug), each in COUNTED) for each in (*HELD_OR_NOT, *COUNTED)]
    half, plan = len(rows) // 2, view.first(VictoryPlan)
    halves = [rows[:half], rows[half:]] if view.live else [[row for row in rows if row[1]]]
    return {"halves": halves, "plans": list(Plan), "real": plan and list(Plan).index(plan.plan)}


@PARTS.panel("typhoon/totals.html", Score, VictoryPlan, Campaign, SettingValue, kit.Clock, SCORED_LOSSES)
def totals(view: Viewpoint) -> Context:
    plan, draws = view.first(VictoryPlan), view.one(Campaign).plan_draws
    return {
        "ledger": view.compute_once(ledger),
        "plan": plan,
        "refereed": plan and plan.owner not in ("", view.role),
        "plans": list(Plan),
        "axis": Side.AXIS,
        "draws": draws,
        "stands_in": plan_stands_in(view) and view.can(Side.AXIS) and STANDS_IN,
        "may_draw": view.can(Side.AXIS) and not revealed_plan(view),
        "in_time": not draws or view.clock.turn <= reveal_turn(view),
        "reveal_turn": reveal_turn(view),
        "plan_turn": turns.PLAN_TURN,
        "verdict": verdict(view),
        "left_out": list(view.compute_once(ledger).blanks.values()),
        "question": view.live and score_question(view),
    }


@PARTS.panel("typhoon/ledger.html", Score, SettingValue, kit.Topic.NEW_TURN, SCORED_LOSSES)
def ledger_lines(view: Viewpoint) -> Context:
    book = view.compute_once(ledger)
    since = first_turn_shown(view, book)
    lines = dated_lines(view, book, since)
    return {"lines": lines, "earlier": bool(since), "plans": list(Plan), "awards": list(Award)[::-1]}


@PARTS.tool("typhoon/ledger-table.html")
def earlier_lines(view: Viewpoint, query: QueryDict) -> Context:
    book = ledger(view)
    since = first_turn_shown(view, book)
    lines = [line for line in dated_lines(view, book) if line.turn < since]
    return {"lines": lines, "plans": list(Plan), "title": T("Earlier turns")}
