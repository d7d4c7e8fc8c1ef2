"""Tells a console, or its wall, which of its games have changed, and whether the rest of the event has."""

import hashlib
import re
from typing import Any

from django.db import close_old_connections
from django.db.models import Count, Q, QuerySet
from django.utils.crypto import constant_time_compare

from tracker.events import consoles
from tracker.live import push
from tracker.models import Clock, Console, Game


def games_with_presence(console: Console) -> QuerySet[Game]:
    here = Count("presences", filter=Q(presences__renewed__gt=push.lapsed_before()))
    return consoles.present_games(console).select_related("pairing").annotate(here=here).order_by("archived", "pk")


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


def console_of_wall(token: str) -> Console | None:
    number = re.match(r"sw_([0-9]{1,15})-", token)
    console = Console.objects.filter(pk=number[1]).first() if number else None
    return console if console and constant_time_compare(token, console.wall_token) else None


def heartbeat(console: Console, wall: bool) -> dict[str, Any]:
    games = {game.pk: stamp(game) for game in games_with_presence(console) if not (wall and game.archived)}
    return {"stamps": games, "event": event_stamp(console)}


def heartbeat_for(token: str, wall: bool) -> tuple[int, dict[str, Any]] | None:
    """Returns the console's number too, or None if the link no longer opens one."""
    close_old_connections()
    console = console_of_wall(token) if wall else Console.objects.filter(token=token).first()
    return None if console is None else (console.pk, heartbeat(console, wall))
