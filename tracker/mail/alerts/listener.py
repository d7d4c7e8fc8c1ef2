"""Hears each change from the write path, and puts its alerts in the outbox. They hold only what a spectator sees."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import translation

from rules.text import T, Text, Value, join, plain
from tracker.engine import Play, Viewpoint, log
from tracker.engine.course import status_of
from tracker.engine.write import written
from tracker.hosting import network
from tracker.live import push
from tracker.mail import summaries
from tracker.mail.alerts import outbox, sender
from tracker.models import Alert, Entry, EntryKind, Game, Seat, Subscription
from tracker.seats.links import link_replaced

TOKEN = re.compile(r"sw(_|%5f)[\w-]{8,}", re.IGNORECASE)


def one_line(*parts: Value) -> str:
    return " ".join(plain(join(parts, " · ")).split())


def queue_for(game: Game, subscriptions: Iterable[Subscription], words: Callable[[], str], linked: bool = True) -> None:
    """Queues the words once for each address, in its subscriber's language."""
    for subscription in {each.address: each for each in subscriptions}.values():
        with translation.override(subscription.language):
            text = TOKEN.sub("sw_…", words())
        link = (network.origin_of(settings.PUBLIC_URL) or subscription.origin) + reverse("game", args=[game.pk])
        outbox.add(subscription, text, link if linked else "")
        transaction.on_commit(sender.SENDER.wake)


def log_alert_text(game: Game, entry: Entry) -> str:
    public = log.read(entry, "")
    return one_line(game.name, public.who, summaries.roll_line(entry) if entry.roll else join(public.lines))


def your_move_text(play: Play, roles: set[str]) -> str:
    view = Viewpoint(play, "")
    status = status_of(view)
    waits = []
    for wait in status.waits:
        if wait.role in roles:
            to_move = T("{side} to move", side=view.name_of(wait.role))
            waits.append(one_line(to_move, wait.what) if wait.what else one_line(to_move))
    return "\n".join([one_line(play.game.name, status.turn, status.phase), *dict.fromkeys(waits)])


@receiver(written)
def queue_alerts(play: Play, entry: Entry, **signal: object) -> None:
    game, called = play.game, play.called - {play.role}
    recorded = entry.roll or entry.kind == EntryKind.ALERT
    if entry.owner or not (called or recorded):
        return
    live = Subscription.objects.filter(seat__game=game).exclude(address="")
    subscriptions = list(live.select_related("seat").order_by("pk"))
    if recorded:
        wanting_rolls = [each for each in subscriptions if each.rolls]
        queue_for(game, wanting_rolls, partial(log_alert_text, game, entry), linked=False)
    wanted = [each for each in subscriptions if each.seat and each.seat.role in called]
    if entry.kind == EntryKind.HAND_OVER:
        queue_for(game, wanted, partial(summaries.hand_over_letter, game, entry))
    elif wanted:
        away = called - set(push.present_in(game).filter(is_look=False).values_list("role", flat=True))
        absent = [each for each in wanted if each.seat and each.seat.role in away]
        queue_for(game, absent, partial(your_move_text, play, away))


@receiver(link_replaced)
def send_last_alert(seat: Seat, words: Text, **signal: object) -> None:
    """The subscriptions leave the seat, so that this is the last that they hear of the game."""
    live = seat.subscriptions.exclude(address="")
    Alert.objects.filter(subscription__in=live, finished=False).delete()
    queue_for(seat.game, live.order_by("pk"), partial(one_line, words), linked=False)
    live.filter(alerts__isnull=False).update(seat=None)
