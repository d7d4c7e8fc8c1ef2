"""A tap may arrive hours after it was made. It is refused if others have since changed what it was about."""

from enum import Enum, auto

from rules.text import Refusal, T
from tracker.engine import log
from tracker.engine.log import clock_changes, rows_in
from tracker.engine.play import Play
from tracker.models import Change, Counter, Entry, EntryKind

MOVED_ON = T("The game has moved on.")
CHANGED = T("Somebody changed that after you tapped. Look again, and tap again if you still mean it.")


class IfLate(Enum):
    """Says what an action does about the changes that its player had not seen."""

    REFUSE = auto()  # It is refused if the turn, or a row that it is about, has changed.
    MERGE = auto()  # Both sides fill in one row at once, so a change to that public row refuses it only if it rolls.
    GO_ON = auto()  # It means the same at any moment, as a chat message does.


def missed_changes(play: Play) -> list[Change]:
    """Returns what others have changed since the tap. It has only what the seat may see, so no refusal leaks."""
    version = play.game.version_for(play.role, play.seat.is_look)
    if play.tap.seen is None or play.tap.seen >= version:
        return []
    # Each entry that a seat sees adds one to its version, so the screen lacked exactly the last few.
    unseen = log.entries(play.game, play.seat.sight).values("pk")[: version - play.tap.seen]
    entries = Entry.objects.filter(pk__in=unseen, kind__in=(EntryKind.CHANGE, EntryKind.UNDO))
    by_others = entries.exclude(device=play.tap.device, role=play.role).values_list("changes", flat=True)
    by_entry = by_others.iterator(log.BATCH)
    return [change for changes in by_entry for change in log.visible_changes(changes, play.seat.sight)]


def changes_turn(change: Change) -> bool:
    before, after = change["before"] or {}, change["after"] or {}
    return any(before.get(column) != after.get(column) for column in ("turn", "finished"))


def check_turn(missed: list[Change]) -> None:
    if any(map(changes_turn, clock_changes(missed))):
        raise Refusal(MOVED_ON)


def check_rows(play: Play, missed: list[Change], if_late: IfLate) -> None:
    """Refuses a tap that clashes with what it missed. Its action must have run, to show what it touches and rolls."""
    if not missed:
        return
    own, counter = play.changes(), Counter.track_name()
    if clock_changes(missed) and (play.rolls or clock_changes(own)):
        raise Refusal(MOVED_ON)
    # Taps on a counter add up in any order.
    others = [change for change in missed if change["track"] != counter]
    # A tap that moves the game on would pass over whatever else has happened.
    if others and (play.clock.key in play.named_keys or any(map(changes_turn, clock_changes(own)))):
        raise Refusal(MOVED_ON)
    if play.rolls and any(play.kind.tracks[change["track"]].affects_rolls for change in missed):
        raise Refusal(CHANGED)
    about = play.named_keys | {change["key"] for change in own if change["track"] != counter and change["before"]}
    clashes = [change for change in missed if change["key"] in about]
    is_secret = any(row["owner"] for change in clashes for row in rows_in(change))
    if clashes and (play.rolls or if_late is IfLate.REFUSE or is_secret):
        raise Refusal(CHANGED)
