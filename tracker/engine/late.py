"""A tap may arrive hours after it was made. It is refused if others have since changed what it was about."""

from collections.abc import Iterable
from enum import Enum, auto

from rules.text import Refusal, T
from tracker.engine import log
from tracker.engine.play import Play
from tracker.models import Change, Clock, Counter, Entry, EntryKind

MOVED_ON = T("The game has moved on.")
CHANGED = T("Somebody changed that after you tapped. Look again, and tap again if you still mean it.")


class IfLate(Enum):
    """What an action does about the changes that its player had not seen."""

    # It is refused if the turn, or a row that it is about, has changed.
    REFUSE = auto()
    # Both sides fill in one row at once, so a change to that public row refuses it only if it rolls.
    MERGE = auto()
    # It means the same at any moment, as a chat message does.
    GO_ON = auto()


def missed_changes(play: Play) -> list[Change]:
    """What others have done since the tap was made, as far as its seat may see, so that a refusal tells no secret."""
    version = play.game.version_for(play.role, play.seat.is_look)
    if play.tap.seen is None or play.tap.seen >= version:
        return []
    # Each entry that a seat sees adds one to its version, so the screen lacked exactly the last few.
    unseen = log.entries(play.game, play.seat.sight).values("pk")[: version - play.tap.seen]
    entries = Entry.objects.filter(pk__in=unseen, kind__in=(EntryKind.CHANGE, EntryKind.UNDO)).exclude(
        device=play.tap.device, role=play.role
    )
    every = entries.values_list("changes", flat=True).iterator(log.BATCH)
    return [change for changes in every for change in log.visible_changes(changes, play.seat.sight)]


def clock_changes(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if change["track"] == Clock.track_name()]


def changes_turn(change: Change) -> bool:
    before, after = change["before"] or {}, change["after"] or {}
    return any(before.get(column) != after.get(column) for column in ("turn", "finished"))


def is_secret(change: Change) -> bool:
    return any(row["owner"] for row in (change["before"], change["after"]) if row)


def check_turn(missed: list[Change]) -> None:
    if any(map(changes_turn, clock_changes(missed))):
        raise Refusal(MOVED_ON)


def check_rows(play: Play, missed: list[Change], if_late: IfLate) -> None:
    """For a tap whose action has run, so that what it names, changes and rolls is known."""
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
    in_the_way = missed if play.rolls or if_late is IfLate.REFUSE else filter(is_secret, missed)
    if any(change["key"] in about for change in in_the_way):
        raise Refusal(CHANGED)
