"""The map, for the console's card."""

from django import template

from tracker.games.marmitages.actions.ground import battlefield

register = template.Library()
register.simple_tag(battlefield)
