"""Hears each change from the write path, and makes its calls and its posts. They hold only what a spectator sees."""

from functools import partial

from django.dispatch import receiver

from rules.text import Text, join
from tracker.engine import Play, log
from tracker.engine.write import written
from tracker.mail import summaries
from tracker.mail.alerts import calls, outbox
from tracker.mail.letters import one_line
from tracker.mail.team import DONE
from tracker.models import Alert, Entry, EntryKind, Game, Seat
from tracker.seats.links import link_replaced


def record_lines(game: Game, entry: Entry) -> list[str]:
    public = log.read(entry, "")
    return [one_line(game.name, public.who, summaries.roll_line(entry) if entry.roll else join(public.lines))]


@receiver(written)
def queue_alerts(play: Play, entry: Entry, **signal: object) -> None:
    if entry.owner:
        return
    game = play.game
    if entry.roll or entry.kind == EntryKind.ALERT:
        wanting_rolls = outbox.subscriptions_of(game).filter(rolls=True)
        outbox.add_for_each(game, wanting_rolls, partial(record_lines, game, entry), linked=False, for_the_record=True)
    if roles := calls.may_be_called(play, entry):
        subscribed = outbox.subscriptions_of(game).filter(seat__role__in=roles).values_list("seat__role", flat=True)
        for role in sorted(set(subscribed)):
            if calls.is_called(play, entry, role):
                calls.make(play, entry, role)
    if entry.kind == EntryKind.HAND_OVER or DONE in play.topics:
        calls.settle(game)


@receiver(link_replaced)
def send_last_alert(seat: Seat, words: Text, **signal: object) -> None:
    """The subscriptions leave the seat, so that this is the last that they hear of the game."""
    live = outbox.subscriptions_of(seat.game).filter(seat=seat)
    Alert.objects.filter(subscription__in=live, finished=False).delete()
    outbox.add_for_each(seat.game, live, lambda: [one_line(words)], linked=False)
    live.filter(alerts__isnull=False).update(seat=None)
