"""Gives the pages outside a game what they show of Typhoon!: its scenarios, and a game's public score."""

from django import template

from rules.typhoon import turns
from tracker.games.typhoon.actions.secret_plan import revealed_plan
from tracker.games.typhoon.ledger import ledger
from tracker.kit import Context, Viewpoint

register = template.Library()


@register.simple_tag
def public_score(view: Viewpoint) -> Context:
    revealed = revealed_plan(view)
    losses = {name: view.count(name) for name in ("axis_losses", "soviet_losses")}
    return {"totals": ledger(view).totals, "plan": revealed and revealed.plan, **losses}


@register.simple_tag
def printed_scenarios() -> list[tuple[int, range]]:
    return [(number, turns.span(number)) for number in turns.SCENARIOS]
