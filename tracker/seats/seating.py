"""Finds who sits where, takes devices out of a seat, and logs what happens to the seats."""

from collections.abc import Callable, Sequence

from rules.text import Refusal, T, Text
from tracker.engine import Play, Topic
from tracker.engine.write import perform
from tracker.live import push
from tracker.models import EntryKind, Game, Seat


def refuse_if_strict(game: Game) -> None:
    if game.strict:
        raise Refusal(T("This is a strict game: no seat may see both sides."))


def seat_of(game: Game, role: str) -> Seat:
    return game.seats.get(role=role, lender=None)


def announce(seat: Seat, kind: EntryKind, words: Callable[[Play], Text], *, skip_screens: bool = False) -> None:

    def handler(play: Play) -> None:
        play.entry_kind = kind
        # Who can answer a request depends on who is seated.
        play.topics.add(Topic.REQUEST)
        play.say(words(play))

    perform(seat, handler, skip_screens=skip_screens)


def roles_held(game: Game, device: str) -> set[str]:
    visits = game.seated_visits().filter(device=device)
    return set(visits.values_list("seat__role", flat=True))


def unseat(seat: Seat, devices: Sequence[str]) -> None:
    push.cut_off(seat, devices)
    seat.visits.filter(device__in=devices).delete()
    seat.subscriptions.filter(device__in=devices).delete()
