"""Keeps up with what each device has missed, for the "Since you left" card."""

from dataclasses import dataclass

from django.db.models.functions import Greatest

from tracker.engine import Viewpoint, log, writing
from tracker.engine.course import Status, Wait, status_of
from tracker.live import push
from tracker.mail.summaries import Summary, summarize
from tracker.models import EntryKind, Seat, Visit


@dataclass(frozen=True)
class Missed:
    summary: Summary
    until: int  # This is the number of the last entry that the summary covers.
    status: Status
    waits: list[Wait]

    @property
    def unfolds(self) -> bool:
        return bool(self.summary.warnings) or any(entry.kind == EntryKind.HAND_OVER for entry in self.summary.talk)


def missed_between(seat: Seat, after: int, until: int) -> Missed | None:
    """Sums up the entries between two primary keys, or returns None if none is news."""
    own_devices = set(seat.visits_of_player(seat.device).values_list("device", flat=True))
    # An entry that names no device may be a team-mate's.
    if Visit.objects.filter(seat=seat.pk).count() == len(own_devices):
        own_devices.add("")

    def is_own(entry: log.EntryView) -> bool:
        return bool(seat.device) and entry.role == seat.role and entry.device in own_devices

    summary = summarize(seat.game, seat.sight, after, until, is_own)
    if summary.lead is None:
        return None
    status = status_of(Viewpoint.for_seat(seat))
    number = seat.game.entries.values_list("number", flat=True).get(pk=until)
    return Missed(summary, number, status, [wait for wait in status.waits if wait.role == seat.role])


def left_at(seat: Seat, visit: Visit) -> int | None:
    """Returns the last seen entry's id. None means the device is still here, or is new to a game with no hand-over."""
    if push.present_in(seat.game).filter(seat=seat, device=seat.device).exists():
        return None
    if visit.seen:
        return visit.seen
    return log.last_id_at(seat.game, seat.seen or 1) if seat.seen or log.hand_overs(seat.game).exists() else None


def missed_on_return(seat: Seat, number: int | None = None) -> Missed | None:
    """Sums up what this device has not dismissed, and all since public entry `number`, or else since it left."""
    visit = Visit.objects.filter(seat=seat.pk, device=seat.device, seat__lender=None).first()
    after = log.last_id_at(seat.game, max(number, 1)) if number is not None else visit and left_at(seat, visit)
    now = log.last_id_at(seat.game, seat.game.version) if after else 0
    fresh = missed_between(seat, after, now) if after and after < now else None
    if visit is None:
        return fresh
    if fresh and after:
        visit.missed_after, visit.missed_until = min(after, visit.missed_after or after), now
        with writing():
            visit.save(update_fields=["missed_after", "missed_until"])
        if visit.missed_after == after:
            return fresh
    return missed_between(seat, visit.missed_after, visit.missed_until) if visit.missed_after else None


def dismiss(seat: Seat, number: int) -> None:
    """Dismisses the card on each of the player's devices, unless it has grown past public entry `number`."""
    with writing():
        shown = seat.visits.filter(device=seat.device, missed_until__lte=log.last_id_at(seat.game, number)).first()
        if shown:
            own = seat.visits_of_player(seat.device).filter(missed_until__lte=shown.missed_until)
            own.update(missed_after=None, seen=Greatest("seen", shown.missed_until))
