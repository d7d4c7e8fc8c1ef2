"""Changes a console under its lock, knows which of its games are in play, and sets its clock and its link."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import F, Q, QuerySet, Subquery
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from rules.text import Refusal, T
from tracker.engine import Board, taps, writing
from tracker.engine.course import winner_of
from tracker.live import presence, push
from tracker.models import GM, HOST, Console, Game, Pairing, new_token
from tracker.seats import admission, seating


def note_change(console: Console) -> None:
    Console.objects.filter(pk=console.pk).update(revision=F("revision") + 1)
    transaction.on_commit(partial(push.tell_console, console.pk), robust=True)


def refuse_if_closed(console: Console) -> None:
    if console.closed:
        raise Refusal(T("This event is closed. Reopen it on its console to change anything."))


@contextmanager
def locked(console: Console) -> Iterator[None]:
    """Makes a change to an event, all or nothing. Take this lock before a game's, or two requests can deadlock."""
    with writing():
        console.refresh_from_db(from_queryset=Console.objects.select_for_update(no_key=True))
        yield
        note_change(console)


@contextmanager
def changing(console: Console) -> Iterator[None]:
    """Works like `locked`, for a change that a closed event refuses."""
    with locked(console):
        refuse_if_closed(console)
        yield


def as_game_master(game: Game, action: str, /, **fields: object) -> None:
    taps.run_action(seating.seat_of(game, GM), action, fields)


def present_games(console: Console) -> QuerySet[Game]:
    """Returns the games of the latest round, and those that belong to no round."""
    latest = Subquery(console.rounds.order_by("-number").values("pk")[:1])
    return console.games.filter(Q(pairing__round=None) | Q(pairing__round=latest))


def games_in_play(console: Console) -> QuerySet[Game]:
    return present_games(console).filter(archived=False)


def next_number(console: Console) -> int:
    names = list(present_games(console).values_list("name", flat=True))
    numbers = [int(match[1]) for name in names if (match := re.search(r" ([0-9]{1,3})$", name))]
    return max(numbers, default=0) + 1


def games_without_console(device: str) -> QuerySet[Game]:
    return Game.objects.filter(console=None, seats__role__in=(GM, HOST), seats__visits__device=device).distinct()


def forget_unseated(console: Console) -> None:
    console.players.filter(is_entered=False, chairs=None).delete()


def leave_console(game: Game) -> None:
    """A round, or a closed event, keeps the game's result. Any other table leaves the standings."""
    with writing():
        if pairing := Pairing.objects.filter(game=game).select_related("console").first():
            if not pairing.console.closed:
                pairing.winner = pairing.result_with(winner_of(Board(game)))
            pairing.game = None
            pairing.save()
            if not (pairing.round_id or pairing.console.closed):
                pairing.delete()
            forget_unseated(pairing.console)
            note_change(pairing.console)
        Game.objects.filter(pk=game.pk).update(console=None, paused_with_all=False)


@receiver(pre_delete, sender=Game)
def keep_result(instance: Game, **signal: object) -> None:
    if instance.console_id:
        leave_console(instance)


def take_off(game: Game, device: str) -> None:
    """The browser gets the game's seats page, or a table that was made on the console would be out of its reach."""
    with writing():
        admission.add_visit(seating.seat_of(game, HOST), device)
        leave_console(game)
    # `game` still names its console, whose screens drop the card.
    transaction.on_commit(partial(push.send, game, []), robust=True)


def set_clock(console: Console, left: timedelta | None, running: bool) -> None:
    """The round clock is no part of any game, but shows on all their screens. If `left` is None, there is no clock."""
    console.round_ends = timezone.now() + left if running and left is not None else None
    console.round_left = None if running else left
    console.save(update_fields=["round_ends", "round_left", "round_length"])
    note_change(console)
    for game in games_in_play(console):
        presence.show_presence(game)


def hold_clock(console: Console, held: bool) -> None:
    if (left := console.time_left) is not None:
        set_clock(console, left, running=not held)


def replace_link(console: Console) -> None:
    console.token = new_token()
    console.save(update_fields=["token"])
    async_to_sync(push.deliver)([], (push.console_group(console.pk), {"type": "dismiss"}))
