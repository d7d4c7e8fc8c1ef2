"""The map, for the console's card."""

from django import template

from tracker.games.marmitages.panels.battlefield import battlefield
from tracker.kit import Context, Viewpoint

register = template.Library()


@register.simple_tag
def public_map(view: Viewpoint) -> Context:
    return battlefield(Viewpoint(view, ""))
