"""Tells a console which of its games have changed."""

from django.db import close_old_connections
from django.db.models import Count, Q, QuerySet

from tracker.live import push
from tracker.models import Console, Game


def stamped(console: Console) -> QuerySet[Game]:
    here = Count("presences", filter=Q(presences__renewed__gt=push.lapsed_before()))
    return console.games.annotate(here=here).order_by("archived", "pk")


def stamp(game: Game) -> str:
    """Changes whenever the game's card may have."""
    return f"{game.version}.{vars(game)['here']}"


def stamps(token: str) -> tuple[int, dict[int, str]] | None:
    close_old_connections()
    console = Console.objects.filter(token=token).first()
    return None if console is None else (console.pk, {game.pk: stamp(game) for game in stamped(console)})
