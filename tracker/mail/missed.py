""" "Since you left": what happened in a stretch of the log, summed up for one commander."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models.functions import Greatest

from rules.text import T, Text, Value, join
from tracker.engine import Viewpoint, definition_of, log, writing
from tracker.engine.course import Status, Wait, status_of
from tracker.live import push
from tracker.mail import summaries
from tracker.models import Entry, EntryKind, Game, Routine, Seat, Visit
from tracker.record import history

MAX_LISTED = 100
WORDS = (EntryKind.CHAT, EntryKind.NOTE, EntryKind.HAND_OVER, EntryKind.ANNOUNCEMENT)
NOTICES = (EntryKind.ALERT, EntryKind.SYSTEM, EntryKind.UNDO)


class TrackMove(NamedTuple):
    label: Value
    before: int
    after: int


@dataclass(frozen=True)
class Summary:
    # The number of the last entry that it covers.
    until: int
    status: Status
    waits: list[Wait]
    moves: list[TrackMove]
    rolls: list[tuple[Entry, Text]]
    # Each oldest first.
    talk: list[log.EntryView]
    notices: list[log.EntryView]
    # The changes that neither the rolls nor the tracks tell of.
    others: list[log.EntryView]
    latest: log.EntryView
    # There is more than is listed.
    cut: bool

    @property
    def handed(self) -> bool:
        return any(entry.kind == EntryKind.HAND_OVER for entry in self.talk)


def track_moves(game: Game, after: int, until: int) -> list[TrackMove]:
    """The turn, the counters, then whatever else the game measures."""
    then, now = history.view_after(game, after), history.view_after(game, until)
    found = [TrackMove(T("Turn"), then.clock.turn, now.clock.turn)]
    found += [
        TrackMove(now.counter(name).label, then.count(name), now.count(name))
        for name, spec in now.kind.counter_specs.items()
        if not spec.secret
    ]
    counted, earlier = {move[1:] for move in found}, definition_of(game).measures(then)
    for title, lines in definition_of(game).measures(now).items():
        more = [
            TrackMove(join([title, name], ", "), earlier.get(title, {}).get(name, value), value)
            for name, value in lines.items()
        ]
        # A chart of counters would say the same again.
        found += more if any(move[1:] not in counted for move in more) else []
    return [move for move in found if move.before != move.after]


def summarize(seat: Seat, after: int, until: int) -> Summary | None:
    """Of the entries between two primary keys. None if there is no news, which devices coming and going are not."""
    entries = log.entries(seat.game, seat.sight).filter(id__gt=after, id__lte=until)
    found = log.recent(entries, seat.sight, MAX_LISTED + 1)
    alone = Visit.objects.filter(seat=seat.pk).count() == 1

    def is_own(entry: log.EntryView) -> bool:
        """What a seat did is news to a team-mate. What it asked for is news once another device agrees to it."""
        return alone and entry.role == seat.role and entry.device in ("", seat.device)

    news = [
        entry
        for entry in reversed(found[:MAX_LISTED])
        if entry.kind == EntryKind.ALERT or (entry.routine != Routine(kind="devices") and not is_own(entry))
    ]
    if not news:
        return None
    view = Viewpoint.of(seat)
    return Summary(
        until=seat.game.entries.values_list("number", flat=True).get(pk=until),
        status=status_of(view),
        waits=[wait for wait in status_of(view).waits if wait.role == seat.role],
        moves=track_moves(seat.game, after, until),
        rolls=[(entry, summaries.roll_line(entry)) for entry in summaries.rolls_in(entries)],
        talk=[entry for entry in news if entry.kind in WORDS],
        notices=[entry for entry in news if entry.kind in NOTICES],
        others=[entry for entry in news if entry.kind == EntryKind.CHANGE and not (entry.roll or entry.routine)],
        latest=news[-1],
        cut=len(found) > MAX_LISTED,
    )


def left_at(seat: Seat, visit: Visit) -> int | None:
    """None for a device that is here on another screen, or that is new to a game which nobody has handed over."""
    if push.present_in(seat.game).filter(seat=seat, device=seat.device).exists():
        return None
    if visit.seen:
        return visit.seen
    return log.last_id_at(seat.game, seat.seen or 1) if seat.seen or summaries.hand_overs(seat.game).exists() else None


def summary_on_return(seat: Seat, number: int | None = None) -> Summary | None:
    """What this device has not dismissed, and all since that public entry, or else since it left."""
    visit = Visit.objects.filter(seat=seat.pk, device=seat.device, seat__lender=None).first()
    after = log.last_id_at(seat.game, max(number, 1)) if number is not None else visit and left_at(seat, visit)
    now = log.last_id_at(seat.game, seat.game.version)
    fresh = summarize(seat, after, now) if after and after < now else None
    if visit is None:
        return fresh
    if fresh and after:
        visit.missed_after, visit.missed_until = min(after, visit.missed_after or after), now
        with writing():
            visit.save(update_fields=["missed_after", "missed_until"])
        if visit.missed_after == after:
            return fresh
    return summarize(seat, visit.missed_after, visit.missed_until) if visit.missed_after else None


def dismiss(seat: Seat, number: int) -> None:
    """An older screen's tap does not dismiss what it never showed."""
    with writing():
        own = Visit.objects.filter(seat=seat, device=seat.device, missed_until__lte=log.last_id_at(seat.game, number))
        own.update(missed_after=None, seen=Greatest("seen", "missed_until"))
