"""Makes a game with its seats, and deletes one."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from rules.text import Refusal, T
from tracker.engine import GameKind, Play, definition_of, writing
from tracker.engine.write import perform
from tracker.files import store
from tracker.live import push
from tracker.models import GM, HOST, Console, EntryKind, Game, Seat
from tracker.seats.seating import seat_of

STRICT = T("A strict game: only the server rolls, and no seat sees both sides.")


def add_seats(game: Game) -> None:
    Seat.objects.bulk_create(Seat(game=game, role=role) for role in (*definition_of(game).roles, HOST))


def open_game(kind: GameKind, name: str, set_up: Callable[[Play], None], console: Console | None = None) -> Game:
    """`set_up` makes the log's first entry."""

    def begin(play: Play) -> None:
        play.entry_kind = EntryKind.SYSTEM
        set_up(play)

    with writing():
        kind.store()
        game = Game.objects.create(kind=kind.key, name=name or str(kind.title)[:80], console=console)
        add_seats(game)
        seat = seat_of(game, GM)
        perform(seat, begin, skip_screens=True)
    return seat.game


def delete_game(game: Game) -> None:
    """Deletes a game only if it is archived, so that one slip cannot lose a campaign."""
    with writing():
        if not Game.objects.select_for_update().filter(pk=game.pk, archived=True).first():
            raise Refusal(T("A game can be deleted once it is archived."))
        for seat in game.seats.filter(lender=None):
            push.cut_off(seat)
        transaction.on_commit(partial(push.send, game, []), robust=True)
        Game.objects.filter(pk=game.pk).delete()
        transaction.on_commit(partial(store.clear_unused, only_server=False), robust=True)
