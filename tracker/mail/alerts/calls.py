"""Tells a side that it is its move, once for each move: a call waits here while the other side is still playing."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta

from django.db import DatabaseError
from django.db.models import Min
from django.utils import timezone

from rules.text import T
from tracker.engine import Board, Play, Viewpoint, log, queries, writing
from tracker.engine.course import Wait, status_of
from tracker.live import push
from tracker.mail import letters
from tracker.mail.alerts import movers, outbox
from tracker.mail.letters import one_line
from tracker.mail.summaries import summarize
from tracker.models import Call, Entry, EntryKind, Game

logger = logging.getLogger(__name__)
RETRY_AFTER = timedelta(hours=1)


def last_move_id(game: Game, role: str) -> int:
    return log.moves_by(game, role).values_list("id", flat=True).first() or 0


def may_be_called(play: Play, entry: Entry) -> set[str]:
    """Where several sides are waited for at once, one side's move calls the others too."""
    is_move = entry.kind in log.MOVES and entry.role in play.kind.sides
    return (play.called | (play.game.awaited.keys() if is_move else set())) - {play.role}


def is_called(play: Play, entry: Entry, role: str) -> bool:
    """A side that was already waited for is called again only by the first tap since its own last move."""
    before = log.moves_by(play.game, role, entry.role).filter(id__lt=entry.pk).values_list("role", flat=True)
    return role in play.called or before.first() != entry.role


def make(play: Play, entry: Entry, role: str) -> None:
    """It takes the place of a call that is still waiting, and keeps the hand-over that such a call carried."""
    waiting = Call.objects.filter(game=play.game, role=role).first()
    hand_over = waiting.hand_over if waiting and not is_answered(waiting) else None
    if entry.kind == EntryKind.HAND_OVER and role in play.called:
        hand_over = hand_over or entry.pk
    values = {"by": play.role, "entry": entry.pk, "hand_over": hand_over, "made": entry.at}
    Call.objects.update_or_create(game=play.game, role=role, defaults=values | {"due": entry.at + movers.gone_after()})
    outbox.wake_sender()


def is_answered(call: Call) -> bool:
    return last_move_id(call.game, call.role) > call.entry


def is_wanted(call: Call) -> bool:
    """A hand-over stands until its side plays on, even while a request makes the game wait for somebody else."""
    game = call.game
    if game.archived or is_answered(call):
        return False
    stands = call.hand_over and last_move_id(game, call.by) <= call.entry
    return bool(stands or call.role in game.awaited or Board(game).clock.finished)


def must_wait(call: Call) -> bool:
    """If the mover is still playing, this sets when the call is next due."""
    now, until = timezone.now(), movers.playing_until(call)
    if until is None or until <= now:
        return False
    # A mover who leaves is gone sooner than one who is idle.
    call.due = min(until, now + movers.gone_after())
    call.save(update_fields=["due"])
    return True


def settle(game: Game) -> None:
    """Sends each call, drops it, or lets it wait. The game must be locked."""
    ready: dict[int | None, list[str]] = defaultdict(list)
    for call in game.calls.order_by("pk"):
        if is_wanted(call):
            if must_wait(call):
                continue
            # An open screen says whose move it is. A hand-over goes all the same, since its giver has asked for that.
            if call.hand_over or not push.present_in(game).filter(role=call.role, is_look=False).exists():
                ready[call.hand_over].append(call.role)
        call.delete()
    for hand_over, roles in ready.items():
        send(game, roles, Entry.objects.filter(pk=hand_over).first() if hand_over else None)


def send(game: Game, roles: list[str], hand_over: Entry | None) -> None:
    """Roles that are called together get one text, so that a channel which they share gets one post."""
    after, view = letters.start_of_move(game, hand_over.pk if hand_over else None), Viewpoint(Board(game), "")
    if not hand_over:
        after = max(after, min(last_move_id(game, role) for role in roles))
    summary, status = summarize(game, "", after, log.last_id_at(game, game.version)), status_of(view)
    # A hand-over's subject already says who is to move.
    waits = [wait for wait in status.waits if wait.role in roles and (wait.what or not hand_over)]

    def lines() -> list[str]:
        subject = letters.subject_of(game, hand_over) if hand_over else one_line(game.name, status.turn, status.phase)
        to_move = dict.fromkeys(wait_line(view, wait) for wait in waits)
        return [subject, *to_move, *letters.lines_of(summary, hand_over)]

    outbox.add_for_each(game, outbox.subscriptions_of(game).filter(seat__role__in=roles), lines)


def wait_line(board: Board, wait: Wait) -> str:
    to_move = T("{side} to move", side=board.name_of(wait.role))
    return one_line(to_move, wait.what) if wait.what else one_line(to_move)


def settle_those_due() -> datetime | None:
    """Returns when the next call is due. The lock lets only one of several workers send each."""
    for game_id in set(Call.objects.filter(due__lte=timezone.now()).values_list("game", flat=True)):
        try:
            with writing():
                if game := queries.lock_game(game_id):
                    settle(game)
        except DatabaseError:
            raise
        except Exception:
            # One game that cannot be read must not stop every other's alerts.
            logger.exception("The alert of game %d could not be written, and will be tried again.", game_id)
            with writing():
                Call.objects.filter(game=game_id).update(due=timezone.now() + RETRY_AFTER)
    next_due: datetime | None = Call.objects.aggregate(due=Min("due"))["due"]
    return next_due
