"""Tells a console, or its wall, which of its games have changed."""

import re

from django.db import close_old_connections
from django.db.models import Count, Q, QuerySet
from django.utils.crypto import constant_time_compare

from tracker.live import push
from tracker.models import Console, Game


def games_with_presence(console: Console) -> QuerySet[Game]:
    here = Count("presences", filter=Q(presences__renewed__gt=push.lapsed_before()))
    return console.games.annotate(here=here).order_by("archived", "pk")


def stamp(game: Game) -> str:
    """Returns a string that changes whenever the game's card or the round clock may have changed."""
    clock = game.console and (game.console.round_ends or game.console.round_left)
    return f"{game.version}.{vars(game)['here']}.{clock or ''}"


def console_of_wall(token: str) -> Console | None:
    number = re.match(r"sw_([0-9]{1,15})-", token)
    console = Console.objects.filter(pk=number[1]).first() if number else None
    return console if console and constant_time_compare(token, console.wall_token) else None


def stamps_of(console: Console, wall: bool) -> dict[int, str]:
    return {game.pk: stamp(game) for game in games_with_presence(console) if not (wall and game.archived)}


def console_stamps(token: str, wall: bool) -> tuple[int, dict[int, str]] | None:
    close_old_connections()
    console = console_of_wall(token) if wall else Console.objects.filter(token=token).first()
    return None if console is None else (console.pk, stamps_of(console, wall))
