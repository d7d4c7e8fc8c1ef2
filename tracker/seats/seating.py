"""Starts games, and decides who sits where."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from rules.text import Refusal, T, Text
from tracker.engine import log, open_values, queries
from tracker.engine.board import Board
from tracker.engine.kinds import GameKind, of
from tracker.engine.outline import News
from tracker.engine.play import Play, guards_secrets, has_own_seat
from tracker.engine.write import perform, writing
from tracker.live import presence, push
from tracker.models import (
    GM,
    HOST,
    SPECTATOR,
    TABLE,
    Console,
    EntryKind,
    Game,
    ReplacedLink,
    Request,
    RuleSet,
    Seat,
    Visit,
    new_token,
)

# A look ends this long after its last tap, should the screen fail to hand the tablet back.
LOOK = timedelta(minutes=5)
# Sent with the `seat` and the `words` for its players, just before the game master cuts their devices off.
link_replaced = Signal()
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


def roles_held(game: Game, device: str) -> set[str]:
    visits = Visit.objects.filter(device=device, seat__game=game, seat__lender=None)
    return set(visits.values_list("seat__role", flat=True))


def refuse_both_roles(seat: Seat, device: str) -> None:
    """One device cannot play both sides of a strict game, nor both referee a game and play in it."""
    sides, held = set(of(seat.game).sides), roles_held(seat.game, device) - {seat.role}
    if seat.game.strict and seat.role in sides and held & sides:
        raise Refusal(T("This is a strict game, and this device already plays another side."))
    if seat.game.refereed and seat.role in sides and GM in held:
        raise Refusal(T("A referee plays neither side, and this device referees this game."))
    if seat.game.refereed and seat.role == GM and (played := sorted(held & sides)):
        name = Board(seat.game).name_of(played[0])
        raise Refusal(T("A referee plays neither side, and this device has sat as {side}.", side=name))


def must_be_let_in(token: str, device: str, consoles: Sequence[str]) -> Seat | None:
    """The seat of a side that is taken, if this device comes to it from another seat or from the game's console.

    Whoever started the game has every link, so their having this one does not show that the side gave it to them.
    A side whose link has been replaced is still taken, except for the devices that it had.
    """
    seat = Seat.objects.select_related("game__console").filter(token=token, lender=None, private=False).first()
    if seat is None or seat.role not in of(seat.game).sides or not has_own_seat(seat.game, seat.role, [device]):
        return None
    if not seat.visits.exists() and seat.replaced_links.filter(device=device).exists():
        return None
    runs_console = seat.game.console is not None and seat.game.console.token in consoles
    return seat if runs_console or roles_held(seat.game, device) - {SPECTATOR} else None


def unseat(seat: Seat, devices: Sequence[str]) -> None:
    push.cut_off(seat, devices)
    seat.visits.filter(device__in=devices).delete()
    seat.subscriptions.filter(device__in=devices).delete()


def keep_sides_apart(taken: Seat, device: str) -> None:
    """A device that has tried several sides' links gives some up, once somebody else plays one of them.

    It keeps the side that it has just come to, or else those that it has played, or else those that nobody else has.
    """
    game = taken.game
    visits = Visit.objects.filter(seat__game=game, seat__lender=None, seat__role__in=of(game).sides)
    held: dict[str, set[str]] = defaultdict(set)
    for role, holder in visits.values_list("seat__role", "device"):
        held[holder].add(role)
    held_alone = {role for roles in held.values() if len(roles) == 1 for role in roles}
    for holder, roles in held.items():
        if len(roles) == 1 or not roles & held_alone:
            continue
        played = {role for role in roles if game.entries.filter(device=holder, role=role).exists()}
        if holder == device:
            lost = (roles & held_alone) - {taken.role}
        else:
            lost = roles - played if played and played != roles else roles & held_alone
        for role in sorted(lost):
            unseat(seat_of(game, role), [holder])
            announce(taken, EntryKind.SYSTEM, partial(given_up, role))


def given_up(side: str, play: Play) -> Text:
    return T("A device that had opened several sides' links no longer has {side}.", side=play.name_of(side))


def close_secrets(taken: Seat, device: str) -> None:
    """What was allowed before this device took the side was allowed without it."""
    game = taken.game
    game.permits.filter(side__in=(taken.role, "")).delete()
    for look in game.seats.filter(role=taken.role, expires__gt=timezone.now()).exclude(visits__device=device):
        Seat.objects.filter(pk=look.pk).update(expires=timezone.now())
        push.cut_off(look)
    request = Request.objects.filter(game=game).first()
    if request and taken.role in request.uncovers and taken.role not in request.needs:
        request.needs.append(taken.role)
        request.save(update_fields=["needs"])


def visit(seat: Seat, device: str) -> bool:
    """Whether the device is new to the seat. Its player's name comes with it."""
    refuse_both_roles(seat, device)
    names = Visit.objects.filter(device=device).exclude(player="").values_list("player", flat=True)
    seat.player = names.first() or ""
    seat.replaced_links.filter(device=device).delete()
    return Visit.objects.get_or_create(seat=seat, device=device, defaults={"player": seat.player})[1]


def bring_answers(seat: Seat, device: str) -> None:
    """A player who sits down is not asked again what they answered in another game. Only the score waits for consent."""
    board = Board(seat.game)
    answers = open_values.remembered(board, device)
    if answers and of(seat.game).course.begun(board):
        unanswered = board.settings(board.kind.defaults).unanswered(*answers)
        answers = {name: answers[name] for name in unanswered if not open_values.questions_of(board)[name].scores}
    # The entry would take a Redo away, or overtake a request, so the questions are then left to be asked.
    game = seat.game
    undisturbed = not (game.paused or game.archived or board.clock.finished)
    if answers and undisturbed and not (log.redo_target(game, "") or Request.objects.filter(game=game).exists()):
        perform(seat, lambda play: play.say(open_values.take_remembered(play, answers)))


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
            if role in of(seat.game).sides:
                close_secrets(seat, device)
            suspect = count > 1 and role not in (TABLE, SPECTATOR)
            announce(
                seat,
                EntryKind.ALERT if suspect else EntryKind.SYSTEM,
                lambda play: T(
                    "A new device took the {seat} seat (device {count}).", seat=play.name_of(role), count=count
                ),
            )
            if role in of(seat.game).sides:
                keep_sides_apart(seat, device)
            if role != SPECTATOR:
                bring_answers(seat, device)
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


def may_see(seat: Seat, device: str, side: str = "") -> bool:
    """Whether a seat may see a side's secrets now, or with no side those of all. It uses up a permit if it needs one."""
    refuse_if_strict(seat.game)
    sides = [side] if side else of(seat.game).sides
    guarded = [each for each in sides if guards_secrets(seat.game, each, seat.role, device)]
    permits = seat.game.permits.filter(role=seat.role, device=device, side=side, expires__gt=timezone.now())
    with writing():
        return bool(permits.delete()[0]) or not guarded


def lend(seat: Seat, side: str, device: str) -> Seat:
    """Let the table or the game master be one side for a moment."""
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


def replaced_words(replaced: ReplacedLink) -> Text:
    return T(
        "The game master replaced the {side} link of {game} on {day}. Whoever has the new one sees that side's secrets. Ask the game master for it.",
        side=Board(replaced.seat.game).name_of(replaced.seat.role),
        game=replaced.seat.game.name,
        day=replaced.at.date(),
    )


def note_replaced(seat: Seat, by_device: str) -> None:
    """Those who sat there are told by their alerts, and by their home page and the old link until they are back."""
    devices = seat.visits.exclude(device=by_device).values_list("device", flat=True)
    rows = ReplacedLink.objects.bulk_create(
        ReplacedLink(seat=seat, device=device, token=seat.token) for device in devices
    )
    if rows:
        link_replaced.send(Seat, seat=seat, words=replaced_words(rows[0]))


def replace_link(actor: Seat, role: str, device: str) -> Seat:
    """Give a seat a new link, and cut off every other device that had the old one."""
    if actor.lender_id or actor.role not in (GM, role) or actor.role in (TABLE, SPECTATOR):
        raise Refusal(T("Only that side or the game master can replace this link."))
    if actor.game.strict and role != actor.role and role in of(actor.game).sides:
        raise Refusal(T("This is a strict game: only a side can replace its link."))
    for_another = actor.role == GM and role in of(actor.game).sides
    with writing():
        if for_another:
            note_replaced(seat_of(actor.game, role), device)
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
