"""Template tags for the addresses that Django's own `url` tag cannot give."""

from functools import lru_cache

from django import template
from django.conf import settings
from django.urls import reverse

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def seat_url(route: str, /, *arguments: str) -> str:
    """Returns an address relative to a seat's page. A panel is shared by a role's links, so it holds no token."""
    return reverse(route, args=["token", *arguments]).removeprefix(reverse("table", args=["token"]))


@register.simple_tag
def socket_url(route: str, token: str) -> str:
    return reverse(route, settings.SOCKET_URLCONF, [token])
