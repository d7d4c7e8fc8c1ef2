"""Keeps the count of each player's unread chat, so that a reload does not lose it."""

from django.db.models import Q

from tracker.engine import log, writing
from tracker.models import EntryKind, Seat


def count_unread(seat: Seat) -> int:
    """Counts the messages from others that this player has not had in sight. A look has none of its own."""
    if seat.is_look:
        return 0
    read = seat.visits.filter(device=seat.device).values("read")
    talk = log.entries(seat.game, seat.sight).filter(kind__in=(EntryKind.CHAT, EntryKind.HAND_OVER), undone__in=[False])
    messages = talk.filter(Q(kind=EntryKind.CHAT) | Q(lines__1__isnull=False) | Q(file__isnull=False), id__gt=read)
    return messages.exclude(device__in=seat.visits_of_player(seat.device).values("device")).count()


def mark_read(seat: Seat, version: int) -> None:
    """Each entry that a seat sees adds one to its version, so a screen at this one lacks exactly the last few."""
    lacking = max(0, seat.game.version_for(seat.role, seat.is_look) - version)
    if last := log.entries(seat.game, seat.sight).values_list("id", flat=True)[lacking:].first():
        with writing():
            seat.visits_of_player(seat.device).filter(read__lt=last).update(read=last)
