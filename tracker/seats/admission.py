"""Decides whether a device may take a seat, and logs that it has, so that nobody sees a secret unnoticed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from django.utils import timezone

from rules.text import Refusal, T, Text
from tracker.engine import Board, Play, definition_of, log, open_values, queries, writing
from tracker.engine.play import has_own_seat
from tracker.engine.write import perform
from tracker.live import push
from tracker.models import GM, HOST, SPECTATOR, TABLE, EntryKind, Request, Routine, Seat, Visit, new_token
from tracker.seats import names
from tracker.seats.seating import announce, roles_held, seat_of, unseat


def seat_offered_to_stranger(token: str, device: str) -> Seat | None:
    """Returns the seat that a link opens, if this device has never been in that game."""
    seat = Seat.objects.select_related("game").filter(token=token, lender=None).first()
    return None if seat is None or Visit.objects.filter(seat__game=seat.game, device=device).exists() else seat


def refuse_both_roles(seat: Seat, device: str) -> None:
    """One device cannot play both sides of a strict game, nor both referee a game and play in it."""
    sides, held = set(definition_of(seat.game).sides), roles_held(seat.game, device) - {seat.role}
    if seat.game.strict and seat.role in sides and held & sides:
        raise Refusal(T("This is a strict game, and this device already plays another side."))
    if seat.game.refereed and seat.role in sides and GM in held:
        raise Refusal(T("A referee plays neither side, and this device referees this game."))
    if seat.game.refereed and seat.role == GM and (played := sorted(held & sides)):
        name = Board(seat.game).name_of(played[0])
        raise Refusal(T("A referee plays neither side, and this device has sat as {side}.", side=name))


def must_be_let_in(token: str, device: str, consoles: Sequence[str]) -> Seat | None:
    """Returns the seat of a side that is taken, if this device comes from another seat or from the game's console.

    Whoever started the game has every link, so their having this one does not show that the side gave it to them.
    A side whose link has been replaced is still taken, except for the devices that it had.
    """
    seat = Seat.objects.select_related("game__console").filter(token=token, lender=None, private=False).first()
    if seat is None or seat.role not in definition_of(seat.game).sides:
        return None
    if not has_own_seat(seat.game, seat.role, besides=[device]):
        return None
    if not seat.visits.exists() and seat.replaced_links.filter(device=device).exists():
        return None
    runs_console = seat.game.console is not None and seat.game.console.token in consoles
    return seat if runs_console or roles_held(seat.game, device) - {SPECTATOR} else None


def keep_sides_apart(taken: Seat, device: str) -> None:
    """A device that has tried several sides' links gives some up, once somebody else plays one of them.

    It keeps the side that it has just come to, or else those that it has played, or else those that nobody else has.
    """
    game = taken.game
    visits = game.seated_visits().filter(seat__role__in=definition_of(game).sides)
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
            announce(taken, EntryKind.SYSTEM, partial(side_given_up_words, role))


def side_given_up_words(side: str, play: Play) -> Text:
    return T("A device that had opened several sides' links no longer has {side}.", side=play.name_of(side))


def close_secrets(taken: Seat, device: str) -> None:
    """Withdraws what was allowed of a side's secrets before this device took the side, since it had no say in that."""
    game = taken.game
    game.permits.filter(side__in=(taken.role, "")).delete()
    for look in game.seats.filter(role=taken.role, expires__gt=timezone.now()).exclude(visits__device=device):
        Seat.objects.filter(pk=look.pk).update(expires=timezone.now())
        push.cut_off(look)
    request = Request.objects.filter(game=game).first()
    if request and taken.role in request.uncovers and taken.role not in request.needs:
        request.needs.append(taken.role)
        request.save(update_fields=["needs"])


def add_visit(seat: Seat, device: str) -> bool:
    """Seats a device under its player's name if that is free, and returns whether it is new to the seat."""
    refuse_both_roles(seat, device)
    name = names.usual_name(device)
    seat.player = "" if names.is_taken(seat, device, name) else name
    seat.replaced_links.filter(device=device).delete()
    return Visit.objects.get_or_create(seat=seat, device=device, defaults={"player": seat.player})[1]


def bring_answers(seat: Seat, device: str) -> None:
    """Brings a player's answers from other games. Once play has begun, those that change the score are left out."""
    game, board = seat.game, Board(seat.game)
    answers = open_values.remembered_answers(board, device)
    if answers and board.kind.course.changes_need_consent(board):
        unanswered = board.settings(board.kind.defaults).unanswered(*answers)
        answers = {name: answers[name] for name in unanswered if not open_values.questions_of(board)[name].scores}
    # The entry would take a Redo away, or overtake a request, so the questions are then left to be asked.
    undisturbed = not (game.paused or game.archived or board.clock.finished)
    if answers and undisturbed and not (log.redo_target(game, "") or Request.objects.filter(game=game).exists()):
        perform(seat, lambda play: play.say(*open_values.take_remembered(play, answers)))


def welcome(seat: Seat, device: str) -> None:
    """Logs a device's first time in a seat. A second device in a seat that has secrets raises an alert."""
    count, is_side = seat.visits.count(), seat.role in definition_of(seat.game).sides
    is_alert = count > 1 and seat.role not in (TABLE, SPECTATOR)

    def words(play: Play) -> Text:
        line = T("A new device took the {seat} seat (device {count}).", seat=play.name_of(seat.role), count=count)
        return line if is_alert else play.mark_routine(line, Routine(kind="devices"))

    if is_side:
        close_secrets(seat, device)
    announce(seat, EntryKind.ALERT if is_alert else EntryKind.SYSTEM, words)
    if is_side:
        keep_sides_apart(seat, device)
    if seat.role != SPECTATOR:
        bring_answers(seat, device)


def admit(token: str, device: str) -> Seat | None:
    """Returns the seat that a link opens. Nobody gets in unnoticed, since a device's first time is logged."""
    with writing():
        seats = Seat.objects.select_related("game").select_for_update(of=["self"], no_key=True)
        seat = seats.filter(token=token, lender=None).first()
        if seat and add_visit(seat, device) and seat.role != HOST:
            if seat.game.strict and seat.role in definition_of(seat.game).sides and not seat.private:
                seat.first_token, seat.token, seat.private = token, new_token(), True
                seat.save(update_fields=["first_token", "token", "private"])
            welcome(seat, device)
    return queries.visited_seat(token, device)


def came_back_words(play: Play) -> Text:
    return T("A device came back to the {seat} seat from another seat.", seat=play.name_of(play.role))


def note_return(seat: Seat, device: str) -> None:
    """A device that holds several seats could come back to a side's, just to look. So the log notes that too."""
    visits = seat.game.seated_visits().filter(device=device).exclude(seat__role=HOST)
    latest = visits.order_by("-opened").values_list("seat", flat=True).first()
    if seat.lender_id or seat.role == HOST or latest == seat.pk:
        return
    with writing():
        visits.filter(seat=seat).update(opened=timezone.now())
        if seat.role not in (TABLE, GM, SPECTATOR):
            announce(seat, EntryKind.ALERT, came_back_words)
