"""Works out for how long the side that has moved still counts as playing."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from tracker.engine import log
from tracker.live import push
from tracker.mail.team import DONE, NOT_DONE
from tracker.models import Call, Entry, EntryKind, Visit

PLAYING = (EntryKind.CHANGE, EntryKind.UNDO, EntryKind.ROLL, EntryKind.HAND_OVER)


def idle_after() -> timedelta:
    return timedelta(seconds=settings.ALERT_IDLE_SECONDS)


def gone_after() -> timedelta:
    """A reload, or a phone's camera, closes a screen for a moment."""
    return idle_after() / 5


def has_finished(entries: list[Entry]) -> bool:
    """Takes one player's entries, newest first. Chat after a hand-over does not take it back."""
    for entry in entries:
        topics = entry.topics or ()
        if entry.kind == EntryKind.HAND_OVER or DONE in topics:
            return True
        if entry.kind in PLAYING or NOT_DONE in topics:
            return False
    return False


def playing_until(call: Call) -> datetime | None:
    """Returns when the last of the mover's commanders will have left or be idle, if none of them does any more.

    Only public entries count. A secret one that held an alert back would give itself away.
    """
    recent = log.entries(call.game, "").filter(at__gt=timezone.now() - idle_after()).exclude(device="")
    # An agreed request is logged in the asker's role, and with the device that agreed.
    by_mover = recent.filter(Q(role=call.by) | Q(pk=call.entry)).only("kind", "at", "device", "topics")
    visits = list(Visit.objects.filter(seat__game=call.game, seat__role=call.by))
    first_devices = {visit.pk: visit.device for visit in visits}
    player_at = {visit.device: first_devices[visit.first_id] for visit in visits}
    entries: dict[str, list[Entry]] = defaultdict(list)
    for entry in by_mover:
        entries[player_at.get(entry.device, entry.device)].append(entry)
    here = set(push.present_in(call.game).filter(role=call.by).values_list("device", flat=True))

    ends = []
    for player in {*entries, *player_at.values()}:
        own = [visit for visit in visits if player_at[visit.device] == player]
        came_or_went = [visit.came_or_went for visit in own if visit.came_or_went]
        taps = [entry.at for entry in entries[player] if entry.kind in PLAYING or entry.pk >= call.entry]
        if has_finished(entries[player]):
            continue
        if any(visit.device in here for visit in own):
            # A screen that keeps reconnecting is not a player who keeps arriving.
            ends += [moment + idle_after() for moment in (*taps, *(min(came, call.made) for came in came_or_went))]
        elif taps:
            ends.append(min(max(taps) + idle_after(), max(taps + came_or_went) + gone_after()))
    return max(ends, default=None)
