"""Finds the console behind its own link or its wall's."""

import re
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.crypto import constant_time_compare

from tracker.engine.play import Tap
from tracker.engine.registry import KINDS
from tracker.engine.tap_form import TapForm
from tracker.models import Console
from tracker.web import limits
from tracker.web.devices import is_htmx


def at_console(page: limits.View) -> limits.View:
    """The view gets the console in place of its token, and a game or a player of it in place of their number."""

    @wraps(page)
    @limits.counts_as_tap
    def open_console(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
        console = get_object_or_404(Console, token=token)
        if "game" in arguments:
            arguments["game"] = get_object_or_404(console.games, pk=arguments["game"])
        if "player" in arguments:
            arguments["player"] = get_object_or_404(console.players, pk=arguments["player"])
        return page(request, console, **arguments)

    return open_console


def console_of_wall(token: str) -> Console | None:
    number = re.match(r"sw_([0-9]{1,15})-", token)
    console = Console.objects.filter(pk=number[1]).first() if number else None
    return console if console and constant_time_compare(token, console.wall_token) else None


def tap_of(request: HttpRequest) -> Tap:
    """A console's forms are asked questions, and answer them, as a game's are."""
    given = TapForm(request.POST).values()
    return Tap(asks=given["asks"], answers=given["answers"])


def done(request: HttpRequest, console: Console) -> HttpResponse:
    """A form that the page's script sent leaves the page where it is."""
    return HttpResponse() if is_htmx(request) else redirect(console)


def kinds_on(console: Console) -> list[str]:
    """Returns the games whose styles the console's pages need."""
    return sorted({*KINDS, *console.games.values_list("kind", flat=True).distinct()})
