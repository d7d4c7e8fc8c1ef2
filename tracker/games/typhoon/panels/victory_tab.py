"""Has the panels of the Victory tab."""

from collections.abc import Sequence

from django.http import QueryDict

from rules.text import T
from rules.typhoon import turns
from rules.typhoon.terms import Side
from rules.typhoon.victory import Award, Plan
from tracker import kit
from tracker.games.typhoon.actions.secret_plan import STANDS_IN, plan_stands_in, reveal_turn, revealed_plan, verdict
from tracker.games.typhoon.actions.victory import COUNTED, HELD_OR_NOT, SCORED_LOSSES, score_question
from tracker.games.typhoon.ledger import count_held, dated_lines, first_turn_shown, ledger, loss_scores
from tracker.games.typhoon.models import Campaign, Score, VictoryPlan
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Context, SettingValue, Viewpoint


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
