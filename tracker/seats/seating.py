"""Starts games, and decides who sits where."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from rules.text import Refusal, T, Text
from tracker.engine import queries
from tracker.engine.kinds import GameKind, of
from tracker.engine.outline import News
from tracker.engine.play import Play
from tracker.engine.write import perform, writing
from tracker.live import presence, push
from tracker.models import GM, HOST, SPECTATOR, TABLE, Console, EntryKind, Game, RuleSet, Seat, Visit, new_token

# A look ends this long after its last tap, should the screen fail to hand the tablet back.
LOOK = timedelta(minutes=5)
STRICT = T("A strict game: only the server rolls, and no seat sees both sides.")


def refuse_if_strict(game: Game) -> None:
    if game.strict:
        raise Refusal(T("This is a strict game: no seat may see both sides."))


def seat_of(game: Game, role: str) -> Seat:
    return game.seats.get(role=role, lender=None)


def store_game(kind: GameKind, game: Game) -> None:
    """With its own copy of a rule set."""
    if kind.source:
        RuleSet.objects.get_or_create(key=kind.key, defaults={"source": kind.source})
    game.kind = kind.key
    game.save()


def add_seats(game: Game) -> None:
    Seat.objects.bulk_create(Seat(game=game, role=role) for role in (*of(game).roles, HOST))


def open_game(kind: GameKind, name: str, set_up: Callable[[Play], None], console: Console | None = None) -> Game:
    """`set_up` makes the log's first entry."""

    def begin(play: Play) -> None:
        play.entry_kind = EntryKind.SYSTEM
        set_up(play)

    with writing():
        store_game(kind, game := Game(name=name or str(kind.title)[:80], console=console))
        add_seats(game)
        seat = seat_of(game, GM)
        perform(seat, begin, unseen=True)
    return seat.game


def create_game(kind: GameKind, name: str, options: Mapping[str, Any]) -> Game:
    return open_game(kind, name, partial(kind.course.start, **options))


def announce(seat: Seat, kind: EntryKind, words: Callable[[Play], Text], *, unseen: bool = False) -> None:
    """Log something about the seats."""

    def deed(play: Play) -> None:
        play.entry_kind = kind
        # Who can answer a request depends on who is seated.
        play.topics.add(News.REQUEST)
        play.say(words(play))

    perform(seat, deed, unseen=unseen)


def stranger_at(token: str, device: str) -> Seat | None:
    """The seat that a link opens, if this device has never been in that game."""
    seat = Seat.objects.select_related("game").filter(token=token, lender=None).first()
    return None if seat is None or Visit.objects.filter(seat__game=seat.game, device=device).exists() else seat


def visit(seat: Seat, device: str) -> bool:
    """Whether the device is new to the seat. Its player's name comes with it."""
    others = Visit.objects.filter(device=device)
    if seat.game.strict and seat.role in of(seat.game).sides:
        enemies = [side for side in of(seat.game).sides if side != seat.role]
        if others.filter(seat__game=seat.game, seat__role__in=enemies).exists():
            raise Refusal(T("This is a strict game, and this device already plays another side."))
    seat.player = others.exclude(player="").values_list("player", flat=True).first() or ""
    return Visit.objects.get_or_create(seat=seat, device=device, defaults={"player": seat.player})[1]


def admit(token: str, device: str) -> Seat | None:
    """The seat that a link opens. Nobody gets in unnoticed: a device's first time is logged."""
    with writing():
        seats = Seat.objects.select_related("game").select_for_update(of=["self"], no_key=True)
        seat = seats.filter(token=token, lender=None).first()
        if seat and visit(seat, device) and seat.role != HOST:
            if seat.game.strict and seat.role in of(seat.game).sides and not seat.private:
                seat.first_token, seat.token, seat.private = token, new_token(), True
                seat.save(update_fields=["first_token", "token", "private"])
            count, role = seat.visits.count(), seat.role
            suspect = count > 1 and role not in (TABLE, SPECTATOR)
            announce(
                seat,
                EntryKind.ALERT if suspect else EntryKind.SYSTEM,
                lambda play: T(
                    "A new device took the {seat} seat (device {count}).", seat=play.name_of(role), count=count
                ),
            )
    return queries.visited_seat(token, device)


def note_return(seat: Seat, device: str) -> None:
    """A device that holds several seats could come back to a side's, just to look. So the log notes that too."""
    visits = Visit.objects.filter(device=device, seat__game=seat.game, seat__lender=None).exclude(seat__role=HOST)
    latest = visits.order_by("-opened").values_list("seat", flat=True).first()
    if seat.lender_id or seat.role == HOST or latest == seat.pk:
        return
    with writing():
        visits.filter(seat=seat).update(opened=timezone.now())
        if seat.role not in (TABLE, GM, SPECTATOR):
            announce(
                seat,
                EntryKind.ALERT,
                lambda play: T(
                    "A device came back to the {seat} seat from another seat.", seat=play.name_of(seat.role)
                ),
            )


def lend(seat: Seat, side: str, device: str) -> Seat:
    """Let the table or the game master be one side for a moment."""
    refuse_if_strict(seat.game)
    with writing():
        announce(seat, EntryKind.ALERT, lambda play: T("Looked at the secrets of {side}.", side=play.name_of(side)))
        seat.looks.filter(expires__lt=timezone.now() - timedelta(days=1)).delete()
        look = Seat.objects.create(game=seat.game, role=side, lender=seat, expires=timezone.now() + LOOK)
        Visit.objects.create(seat=look, device=device)
    return look


def prolong(look: Seat) -> None:
    Seat.objects.filter(pk=look.pk).update(expires=timezone.now() + LOOK)


def hand_back(look: Seat) -> None:
    with writing():
        Seat.objects.filter(pk=look.pk).update(expires=timezone.now())
        # What was done during the look is no news to the tablet.
        if look.lender:
            presence.note_seen(look.lender, look.device, look.game.version)
        push.cut_off(look)


def replace_link(actor: Seat, role: str, device: str) -> Seat:
    """Give a seat a new link, and cut off every other device that had the old one."""
    if actor.lender_id or actor.role not in (GM, role) or actor.role in (TABLE, SPECTATOR):
        raise Refusal(T("Only that side or the game master can replace this link."))
    if actor.game.strict and role != actor.role and role in of(actor.game).sides:
        raise Refusal(T("This is a strict game: only a side can replace its link."))
    with writing():
        # The game master's link opens the seats page, so whoever had the one has the other.
        for each in (HOST, GM) if role == GM else (role,):
            seat = seat_of(actor.game, each)
            push.cut_off(seat)
            seat.looks.all().delete()
            seat.visits.exclude(device=device).delete()
            seat.invitations.all().delete()
            seat.subscriptions.all().delete()
            seat.token, seat.first_token, seat.private = new_token(), "", actor.role != GM
            seat.save(update_fields=["token", "first_token", "private"])
        announce(actor, EntryKind.ALERT, lambda play: T("Replaced the {seat} link.", seat=play.name_of(role)))
    return seat


def delete_game(game: Game) -> None:
    """Two steps, so that one slip cannot lose a campaign."""
    with writing():
        if not Game.objects.select_for_update().filter(pk=game.pk, archived=True).first():
            raise Refusal(T("A game can be deleted once it is archived."))
        for seat in game.seats.filter(lender=None):
            push.cut_off(seat)
        transaction.on_commit(partial(push.send, game, []), robust=True)
        Game.objects.filter(pk=game.pk).delete()
