"""Holds what the subjects' routes have in common, and the tags for addresses that Django's `url` tag cannot give."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.urls import register_converter, reverse
from django.urls.converters import IntConverter


class RowNumber(IntConverter):
    """Reads a row's number. One that is too long for a database becomes 0, which matches no row."""

    def to_python(self, value: str) -> int:
        return int(value) if len(value) < 19 else 0


register_converter(RowNumber, "number")

SEAT_PATH = "s/<slug:token>/"
GAME_NUMBER = "<number:game>"
register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def seat_url(route: str, /, *arguments: str) -> str:
    """Returns an address relative to a seat's page. A panel is shared by a role's links, so it holds no token."""
    return reverse(route, args=["token", *arguments]).removeprefix(reverse("table", args=["token"]))


@register.simple_tag
def socket_url(route: str, token: str) -> str:
    return reverse(route, settings.SOCKET_URLCONF, [token])
