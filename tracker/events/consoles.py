"""A game master's view over several games."""

import re

from asgiref.sync import async_to_sync
from django.db.models import QuerySet

from tracker.engine import writing
from tracker.live import push
from tracker.models import GM, HOST, Console, Game, new_token
from tracker.seats import admission, seating


def next_number(console: Console) -> int:
    """Past every numbered table that is still there."""
    names = list(console.games.values_list("name", flat=True))
    numbers = [int(found[1]) for name in names if (found := re.search(r" ([0-9]{1,3})$", name))]
    return max(numbers, default=0) + 1


def games_without_console(device: str) -> QuerySet[Game]:
    """The games that this browser runs and that are on no console."""
    return Game.objects.filter(console=None, seats__role__in=(GM, HOST), seats__visits__device=device).distinct()


def take_off(game: Game, device: str) -> None:
    """The browser gets the game's seats page, or a table that was made on the console would be out of its reach."""
    with writing():
        admission.add_visit(seating.seat_of(game, HOST), device)
        Game.objects.filter(pk=game.pk).update(console=None)
    # `game` still names its console, whose screens drop the card.
    push.send(game, [])


def replace_link(console: Console) -> None:
    console.token = new_token()
    console.save(update_fields=["token"])
    async_to_sync(push.deliver)([], (push.console_group(console.pk), {"type": "dismiss"}))
