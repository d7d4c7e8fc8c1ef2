"""Parts of the screen that depend on a few values alone are drawn once, or a turn's start would be slow."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.translation import get_language

from tracker.kit import Context


def drawn(template: str, context: Callable[..., Context], *values: Hashable) -> str:
    return drawn_in(get_language(), template, context, *values)


@lru_cache(maxsize=4096)
def drawn_in(language: str, template: str, context: Callable[..., Context], *values: Hashable) -> str:
    return render_to_string(template, context(*values))
