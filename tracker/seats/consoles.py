"""A game master's view over several games."""

import re

from asgiref.sync import async_to_sync
from django.db import close_old_connections
from django.db.models import Count, Q, QuerySet

from tracker.common import consent, frame
from tracker.engine.board import Board, Viewpoint
from tracker.engine.kinds import Context
from tracker.live import push
from tracker.models import GM, HOST, Console, Game, new_token
from tracker.seats import seating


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


def card(game: Game) -> Context:
    view = Viewpoint(Board(game), GM)
    return {
        "game": game,
        "stamp": stamp(game),
        "view": view,
        "score": view.kind.score(view),
        "seats": frame.presence(view)["seats"],
        "request": consent.request(view),
        "roles": [(role, view.name_of(role)) for role in seating.roles(view.kind)],
    }


def next_number(console: Console) -> int:
    """Past every table that is still there."""
    names = list(console.games.values_list("name", flat=True))
    numbers = [int(found[1]) for name in names if (found := re.search(r" ([0-9]{1,3})$", name))]
    return max([len(names), *numbers]) + 1


def opened(tokens: list[str]) -> list[Console]:
    """Those whose links still work, in the same order."""
    found = Console.objects.in_bulk(tokens, field_name="token")
    return [found[token] for token in tokens if token in found]


def strays(device: str) -> QuerySet[Game]:
    """The games that this browser runs and that are on no console."""
    return Game.objects.filter(console=None, seats__role__in=(GM, HOST), seats__visits__device=device).distinct()


def replace_link(console: Console) -> None:
    console.token = new_token()
    console.save(update_fields=["token"])
    async_to_sync(push.deliver)([], (push.console_group(console.pk), {"type": "dismiss"}))
