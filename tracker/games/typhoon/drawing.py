"""Parts of the screen that depend on a few values alone are drawn once, or a turn's start would be slow."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django.template.loader import render_to_string

from tracker.kit import Context


@lru_cache(maxsize=4096)
def drawn(template: str, language: str, context: Callable[..., Context], *values: Hashable) -> str:
    return render_to_string(template, context(*values))
