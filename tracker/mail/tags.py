"""The template tags of play by mail."""

from django import template
from django.urls import reverse

from tracker.mail import letters
from tracker.models import Game

register = template.Library()


@register.simple_tag
def mailto(letter: list[str], origin: str, game: Game) -> str:
    return letters.mailto_link(letter, origin + reverse("game", args=[game.pk]))
