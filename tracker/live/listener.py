"""Hears each change from the write path, and pushes it."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.dispatch import receiver
from django.utils.translation import get_language

from tracker.engine.play import Play
from tracker.engine.write import written
from tracker.live import push
from tracker.live.updates import Update
from tracker.models import Entry


@receiver(written)
def push_change(play: Play, entry: Entry, skip_screens: bool, **signal: object) -> Callable[[], str]:
    game, update, own = play.game, Update(play, entry), (play.role, play.seat.is_look, get_language() or "")
    sockets = [] if skip_screens else push.open_sockets(game)
    theirs = [each for each in sockets if each[1:] != own]
    # One screen is rendered before the commit, so that a state that cannot be shown is never stored. It is another
    # seat's if there is one, since the actor's has already answered the finger.
    if not skip_screens and not any(update.html(*each[1:]) for each in theirs):
        update.html(*own)

    def reply() -> str:
        transaction.on_commit(
            partial(push.send, game, push.messages_for(theirs, update.html), public=not entry.owner), robust=True
        )
        ours = push.messages_for([each for each in sockets if each[1:] == own], update.html)
        transaction.on_commit(partial(push.send, game, ours, public=False), robust=True)
        return "" if skip_screens else update.html(*own)

    return reply
