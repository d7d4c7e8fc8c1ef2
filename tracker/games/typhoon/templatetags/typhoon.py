"""The score, for the console's card."""

from django import template

from tracker.games.typhoon.actions.victory import revealed_plan
from tracker.games.typhoon.ledger import ledger
from tracker.kit import Context, Viewpoint

register = template.Library()


@register.simple_tag
def public_score(view: Viewpoint) -> Context:
    row = revealed_plan(view)
    return {
        "totals": ledger(view).totals,
        "plan": row and row.plan,
        "axis_losses": view.count("axis_losses"),
        "soviet_losses": view.count("soviet_losses"),
    }
