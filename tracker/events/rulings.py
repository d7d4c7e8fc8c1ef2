"""Gives a table the game master's result, and fixes every result as an event closes."""

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine import Board, writing
from tracker.engine.course import winner_of
from tracker.events import consoles
from tracker.events.consoles import as_game_master
from tracker.events.event import matches_of
from tracker.models import NOBODY, Console, Game, Pairing

NO_RESULT = "no-result"  # The game master gives this in place of a winner, to take a result back.


@contextmanager
def unarchived(game: Game) -> Iterator[None]:
    was_archived = game.archived
    with writing():
        if was_archived:
            as_game_master(game, "archive", archived=False)
        yield
        if was_archived:
            as_game_master(game, "archive", archived=True)


def set_winner(game: Game, winner: str) -> None:
    """A blank takes the game's result back. The result that it already has changes nothing."""
    if winner != winner_of(Board(game)):
        with unarchived(game):
            as_game_master(game, "finish" if winner else "take-back-result", winner=winner)


def give_result(pairing: Pairing, winner: str) -> None:
    """The game holds the result, so that its screens and its log agree with the standings.

    Where nobody came, it is paused instead, so that only the game master can let it be played after all.
    """
    winner, is_empty = "" if winner == NO_RESULT else winner, winner == NOBODY
    if game := pairing.game:
        set_winner(game, "" if is_empty else winner)
        if (is_empty or pairing.winner == NOBODY) and game.paused != is_empty:
            as_game_master(game, "pause", paused=is_empty)
    pairing.winner = winner if is_empty or game is None else ""
    pairing.save(update_fields=["winner"])


def close_event(console: Console) -> None:
    """The games can go on, so their results are copied, and the final standings stay as they are."""
    with consoles.changing(console):
        for match in matches_of(console):
            console.pairings.filter(pk=match.pairing.pk).update(winner=match.winner)
        console.closed = True
        console.save(update_fields=["closed"])
    consoles.set_clock(console, None, running=False)


def reopen_event(console: Console) -> None:
    with consoles.locked(console):
        console.closed = False
        console.save(update_fields=["closed"])
