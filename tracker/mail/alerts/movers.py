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
        if entry.kind in log.MOVES or NOT_DONE in topics:
            return False
    return False


def player_stops_at(call: Call, entries: list[Entry], visits: list[Visit], is_here: bool) -> datetime | None:
    """Takes one player's recent entries and their devices' visits. Returns None if they are not playing."""
    if has_finished(entries):
        return None
    came_or_went = [visit.came_or_went for visit in visits if visit.came_or_went]
    if is_here:
        # A screen that keeps reconnecting is not a player who keeps arriving.
        signs_of_life = [entry.at for entry in entries] + [min(came, call.made) for came in came_or_went]
        return max(signs_of_life) + idle_after() if signs_of_life else None
    taps = [entry.at for entry in entries if entry.kind in log.MOVES or entry.pk >= call.entry]
    return min(max(taps) + idle_after(), max(taps + came_or_went) + gone_after()) if taps else None


def playing_until(call: Call) -> datetime | None:
    """Returns when the last player of the side that moved will count as gone or idle, unless they tap again.

    Only public entries count. A secret one that held an alert back would give itself away.
    """
    recent = log.entries(call.game, "").filter(at__gt=timezone.now() - idle_after()).exclude(device="")
    # An agreed request is logged in the asker's role, and with the device that agreed.
    entries = list(recent.filter(Q(role=call.by) | Q(pk=call.entry)).only("kind", "at", "device", "topics"))
    here = set(push.present_in(call.game).filter(role=call.by).values_list("device", flat=True))
    players: dict[int, list[Visit]] = defaultdict(list)
    for visit in Visit.objects.filter(seat__game=call.game, seat__role=call.by):
        players[visit.first_id].append(visit)

    stops = []
    for visits in players.values():
        devices = {visit.device for visit in visits}
        own_entries = [entry for entry in entries if entry.device in devices]
        stops.append(player_stops_at(call, own_entries, visits, is_here=bool(devices & here)))
    return max(filter(None, stops), default=None)
