"""Hears each change from the write path, and pushes it."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import get_language

from tracker.engine.play import Play
from tracker.engine.write import written
from tracker.live import push, screens
from tracker.models import Entry


@receiver(written)
def push_change(play: Play, entry: Entry, unseen: bool, **signal: object) -> Callable[[], str]:
    game, update, own = play.game, screens.Update(play, entry), (play.role, play.seat.lent, get_language() or "")
    sockets = [] if unseen else push.sockets(game)
    # The actor's screen has already answered the finger, so the others' are served first. One screen at least is
    # rendered before the commit: a state that cannot be shown is never stored.
    theirs = push.address([each for each in sockets if each[1:] != own], update.html)
    if not (theirs or unseen):
        update.html(*own)
    transaction.on_commit(partial(push.send, game, theirs, public=not entry.owner), robust=True)

    def reply() -> str:
        ours = push.address([each for each in sockets if each[1:] == own], update.html)
        transaction.on_commit(partial(push.send, game, ours, public=False), robust=True)
        return "" if unseen else update.html(*own)

    return reply
