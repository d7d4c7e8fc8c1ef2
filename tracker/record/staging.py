"""Stores a long game a little at a time, so that the other tables' taps get the write lock in between.

Nothing can reach a game until it has seats, and it gets those last. So an import is still all or nothing.
"""

from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone

from rules.text import T
from tracker.engine import Board, Denied, GameKind, State, queries, writing
from tracker.engine.write import store_changes
from tracker.files import store
from tracker.hosting.pool import STOPPING
from tracker.live import screens
from tracker.models import Change, Entry, Game
from tracker.seats import games

BATCH_SIZE = 100
# A game that still has no seats after this long was left by an import that crashed.
ABANDONED_AFTER = timedelta(hours=1)


def unfinished() -> QuerySet[Game]:
    return Game.objects.filter(seats=None)


def discard(doomed: QuerySet[Game]) -> None:
    for pk in list(doomed.values_list("pk", flat=True)):
        # Django loads what it deletes, so a long log goes a little at a time.
        while batch := list(Entry.objects.filter(game=pk).values_list("pk", flat=True)[: 5 * BATCH_SIZE]):
            with writing():
                Entry.objects.filter(pk__in=batch).only("pk").delete()
        with writing():
            Game.objects.filter(pk=pk).delete()
        store.clear_unused(only_server=False)


def clear_crashed(only_server: bool) -> None:
    """At the start of the only server, no import can be running."""
    discard(unfinished() if only_server else unfinished().filter(imported__lt=timezone.now() - ABANDONED_AFTER))


def store_in_batches(
    kind: GameKind, game: Game, entries: Iterator[Entry], state: State, finish: Callable[[Game], None]
) -> None:
    """`state` and the game's counts are whole once `entries` has run out. `finish` runs as the game gets its seats."""
    clear_crashed(only_server=False)
    game.kind = kind.key
    try:
        with writing():
            game.save()
        while batch := list(islice(entries, BATCH_SIZE)):
            if STOPPING.is_set():
                raise Denied(T("The server is stopping, so nothing was imported. Try again once it is back."), 503)
            for entry in batch:
                entry.game = game
            with writing():
                queries.insert_entries(batch)
        game.definition = kind.extended_by(state)
        with writing():
            game.save()
            rows = [(track, key, row) for track, rows in state.items() for key, row in rows.items()]
            changes = [Change(track=track, key=key, before=None, after=row) for track, key, row in rows]
            store_changes(Board(game), changes)
        # A game that cannot be shown is not kept.
        screens.check_drawable(game)
        with writing():
            kind.store()
            games.add_seats(game)
            finish(game)
    except Exception:
        discard(unfinished().filter(pk=game.pk))
        raise
