"""Numbers a console's tables, takes games off it, sets its round clock and replaces its link."""

import re
from datetime import timedelta

from asgiref.sync import async_to_sync
from django.db.models import QuerySet
from django.utils import timezone

from tracker.engine import writing
from tracker.live import presence, push
from tracker.models import GM, HOST, Console, Game, new_token
from tracker.seats import admission, seating


def next_number(console: Console) -> int:
    names = list(console.games.values_list("name", flat=True))
    numbers = [int(match[1]) for name in names if (match := re.search(r" ([0-9]{1,3})$", name))]
    return max(numbers, default=0) + 1


def games_without_console(device: str) -> QuerySet[Game]:
    return Game.objects.filter(console=None, seats__role__in=(GM, HOST), seats__visits__device=device).distinct()


def take_off(game: Game, device: str) -> None:
    """The browser gets the game's seats page, or a table that was made on the console would be out of its reach."""
    with writing():
        admission.add_visit(seating.seat_of(game, HOST), device)
        Game.objects.filter(pk=game.pk).update(console=None)
    # `game` still names its console, whose screens drop the card.
    push.send(game, [])


def set_clock(console: Console, left: timedelta | None, running: bool) -> None:
    """The round clock is no part of any game, but shows on all their screens. If `left` is None, there is no clock."""
    console.round_ends = timezone.now() + left if running and left is not None else None
    console.round_left = None if running else left
    console.save(update_fields=["round_ends", "round_left"])
    for game in console.games.filter(archived=False):
        presence.show_presence(game)


def hold_clock(console: Console, held: bool) -> None:
    if (left := console.time_left) is not None:
        set_clock(console, left, running=not held)


def replace_link(console: Console) -> None:
    console.token = new_token()
    console.save(update_fields=["token"])
    async_to_sync(push.deliver)([], (push.console_group(console.pk), {"type": "dismiss"}))
