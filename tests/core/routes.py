"""Every address of the site, read from the URLconf, so that a new route joins the tests by itself."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from tracker.engine.registry import find_kind
from tracker.events import game_views

PARAMETER = re.compile(r"<\w+:(\w+)>")
FIRST_MESSAGE = "000003-00000"  # It follows the start of the game, and its writer's arrival.


def routes(urlpatterns=None, prefix="/"):
    """Each route, after its whole pattern."""
    for route in get_resolver().url_patterns if urlpatterns is None else urlpatterns:
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, prefix + str(route.pattern))
        else:
            yield prefix + str(route.pattern), route


def patterns():
    return [pattern for pattern, _ in routes()]


def door(pattern):
    """The kind of link that opens a route, such as "s" or "console". Blank for a public one."""
    return pattern.split("/")[1] if ":token>" in pattern else ""


def choices(pattern, parameter, kind):
    """The values of a parameter that lead somewhere. One chart stands for all, and actions have a walk of their own."""
    word = pattern.partition(f":{parameter}>")[0].split("/")[-2]
    known = {
        "do": ["write"],
        "g": [1],
        "file": [FIRST_MESSAGE],
        "thumbnail": [FIRST_MESSAGE],
        "tool": list(kind.tools),
        "preview": list(kind.loaders),
        "chart": [kind.charts[0].slug],
        "<slug:game>": [kind.charts[0].slug, *(page.slug for page in kind.pages)],
        "<str:game>": [kind.charts[0].slug],
        "<number:game>": [*game_views.ACTIONS, "delete", "finish", "name-players", "replace-link", "take-off"],
        "players": [1],
        "<number:player>": ["play", "sit-out", "drop", "rename", "replace-link", "remove"],
    }
    return known.get(word, [kind.slug])


def addresses(behind, kind="typhoon", **given):
    """Each address behind one kind of link, as a pair: what follows the link, and the whole path."""
    for pattern in patterns():
        if door(pattern) == behind:
            names = PARAMETER.findall(pattern)
            for values in product(*([given[n]] if n in given else choices(pattern, n, find_kind(kind)) for n in names)):
                path = PARAMETER.sub("{}", pattern).format(*values)
                yield path.split("/", 3)[3] if behind else path, path
