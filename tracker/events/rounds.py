"""A console's round clock. It is no part of any game, and shows on every screen of them."""

from datetime import timedelta

from django.utils import timezone

from tracker.live import presence
from tracker.models import Console


def set_clock(console: Console, left: timedelta | None, running: bool) -> None:
    """With no time left, there is no clock."""
    console.round_ends = timezone.now() + left if running and left is not None else None
    console.round_left = None if running else left
    console.save(update_fields=["round_ends", "round_left"])
    for game in console.games.filter(archived=False):
        presence.show_presence(game)


def hold(console: Console, held: bool) -> None:
    if (left := console.time_left) is not None:
        set_clock(console, left, running=not held)
