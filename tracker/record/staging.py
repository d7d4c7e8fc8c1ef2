"""Stores a long game a little at a time, so that the other tables' taps get the write lock in between.

Nothing can reach a game until it has seats, and it gets those last. So an import is still all or nothing.
"""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.kinds import GameKind
from tracker.engine.write import store, writing
from tracker.live import screens
from tracker.models import GM, Entry, Game
from tracker.seats import seating

AT_ONCE, PAUSE_SECONDS = 50, 0.002
# By then, its import has crashed.
ABANDONED = timedelta(hours=1)


def unfinished() -> QuerySet[Game]:
    return Game.objects.filter(seats=None)


def discard(games: QuerySet[Game]) -> None:
    for pk in games.values_list("pk", flat=True):
        with writing():
            Game.objects.filter(pk=pk).delete()


def bring_in(
    kind: GameKind, game: Game, state: State, entries: Sequence[Entry], finish: Callable[[Game], None]
) -> None:
    """`finish` runs as the game gets its seats."""
    discard(unfinished().filter(imported__lt=timezone.now() - ABANDONED))
    try:
        with writing():
            seating.store_game(kind, game)
            rows = [(track, key, row) for track, rows in state.items() for key, row in rows.items()]
            store(Board(game), [{"track": track, "key": key, "before": None, "after": row} for track, key, row in rows])
        for entry in entries:
            entry.game = game
        for start in range(0, len(entries), AT_ONCE):
            # A lock that is taken again at once would never reach a tap that waits for it.
            time.sleep(PAUSE_SECONDS)
            with writing():
                Entry.objects.bulk_create(entries[start : start + AT_ONCE])
        # A game that cannot be shown is not kept.
        for role in (*kind.sides, GM):
            screens.everything(Viewpoint(Board(game), role))
        with writing():
            seating.add_seats(game)
            finish(game)
    except Exception:
        discard(unfinished().filter(pk=game.pk))
        raise
