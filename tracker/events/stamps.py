"""Tells a console, or its wall, which of its games have changed, and whether the rest of the event has."""

import hashlib
from typing import Any

from django.db import close_old_connections
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from rules.text import T
from tracker.events import consoles
from tracker.events.access import console_of_wall
from tracker.forms.fields import Wholes, form_of
from tracker.live import push
from tracker.models import Clock, Console, Game, Request

GamesForm = form_of(games=Wholes(T("Tables"), 1, 10**12, ()))


def games_with_presence(console: Console, wall: bool) -> QuerySet[Game]:
    """The console also shows an earlier round's game for as long as a request in it waits for an answer."""
    games = consoles.present_games(console)
    if not wall:
        games |= console.games.filter(Exists(Request.objects.filter(game=OuterRef("pk"))))
    here = Count("presences", filter=Q(presences__renewed__gt=push.lapsed_before()))
    return games.select_related("pairing").annotate(here=here).order_by("archived", "pk")


def stamp(game: Game) -> str:
    """Returns a string that changes whenever the game's card may have changed."""
    pairing = getattr(game, "pairing", None)
    return f"{game.version}.{vars(game)['here']}.{pairing.winner if pairing else ''}"


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def event_stamp(console: Console) -> str:
    """Returns a string that changes whenever the round, the clock, a result or the standings may have changed."""
    over = Clock.objects.filter(game__console=console, finished=True).order_by("game")
    return digest(console.revision, list(over.values_list("game", "game__version")))


def heartbeat(console: Console, wall: bool) -> dict[str, Any]:
    games = {game.pk: stamp(game) for game in games_with_presence(console, wall) if not (wall and game.archived)}
    return {"stamps": games, "event": event_stamp(console)}


def heartbeat_for(token: str, wall: bool) -> tuple[int, dict[str, Any]] | None:
    """Returns the console's number too, or None if the link no longer opens one."""
    close_old_connections()
    console = console_of_wall(token) if wall else Console.objects.filter(token=token).first()
    return None if console is None else (console.pk, heartbeat(console, wall))


def asked_games(request: HttpRequest, console: Console, wall: bool = False) -> list[Game]:
    """Returns the games that a screen asks for, having found that they changed, or else all that it shows."""
    asked, games = GamesForm(request.GET).values()["games"], games_with_presence(console, wall)
    return list(games.filter(pk__in=asked) if asked else games.filter(archived=False))
