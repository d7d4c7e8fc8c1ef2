"""Has the actions that only the game master can take, and their panels."""

from collections.abc import Sequence

from rules.text import TN, Refusal, T, Text, join
from tracker.common.talk import MAX_MESSAGE_LENGTH
from tracker.common.undo import is_play, take_back
from tracker.engine import COMMON, Context, IfLate, Play, Topic, Viewpoint, log
from tracker.engine.setups import changes_rolled_back
from tracker.forms.fields import Flag, Whole, Words
from tracker.models import GM, Entry, EntryKind

MAX_ANNOUNCED = 5


def set_game_flag(play: Play, name: str, value: bool) -> bool:
    """Sets one of the game's flags, and returns whether that changed anything."""
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(Topic.GAME)
    changed = getattr(play.game, name) != value
    setattr(play.game, name, value)
    play.game.save(update_fields=[name])
    return bool(changed)


@COMMON.action(gm_only=True, while_paused=True, if_late=IfLate.GO_ON, paused=Flag(T("Paused")))
def pause(play: Play, paused: bool) -> None:
    if set_game_flag(play, "paused", paused):
        set_game_flag(play, "paused_with_all", False)
        play.say(T("The game is paused") if paused else T("The game goes on"))


@COMMON.action(gm_only=True, while_paused=True, if_late=IfLate.GO_ON, archived=Flag(T("Archived")))
def archive(play: Play, archived: bool) -> None:
    if set_game_flag(play, "archived", archived):
        play.say(T("The game is archived") if archived else T("The game is reopened"))


@COMMON.action(gm_only=True, while_paused=True, if_late=IfLate.GO_ON, text=Words(T("Announcement"), MAX_MESSAGE_LENGTH))
def announce(play: Play, text: str) -> None:
    play.entry_kind = EntryKind.ANNOUNCEMENT
    play.topics.add(Topic.ANNOUNCEMENT)
    play.say(join([text]))


def opens_turn(entry: Entry, turn: int) -> bool:
    clocks = ((change["before"] or {}, change["after"] or {}) for change in log.clock_changes(entry.changes))
    return any(after.get("turn") == turn != before.get("turn") for before, after in clocks)


@COMMON.action(gm_only=True, turn=Whole(T("Turn"), 0, 999))
def roll_back(play: Play, turn: int) -> None:
    """Undoes all play since that turn began, secret moves included. A redo brings it all back."""
    if not play.game.entries.filter(turn=turn).exists():
        raise Refusal(T("Turn: this game has not played turn {turn}.", turn=turn))
    later = []
    for entry in log.changes_in_force(play.game).iterator(log.BATCH):
        if opens_turn(entry, turn):
            break
        later.append(entry)
    else:
        if not opens_turn(play.game.entries.order_by("id")[0], turn):
            raise Refusal(T("Turn: this game has not played turn {turn}.", turn=turn))
        later = changes_rolled_back(play.kind.set_up, later[::-1])[::-1]
    later = [entry for entry in later if is_play(play, entry)]
    what = describe_roll_back(play, turn, later)
    question = T(
        "Roll back to the start of turn {turn}? {what} Redo brings it back, until somebody plays on.",
        turn=turn,
        what=what,
    )
    play.ask(question, {"back": T("Roll back")})
    take_back(play, later)
    play.is_roll_back = True
    play.say(T("Rolled back to the start of turn {turn}", turn=turn), what)


def describe_roll_back(play: Play, turn: int, entries: Sequence[Entry]) -> Text:
    """Says what a roll-back takes. Secret moves go too, but are not counted, since their number is a secret."""
    public, last = [entry for entry in entries if not entry.owner], play.clock.turn
    changes = TN("{n} change", "{n} changes", len(public))
    counts = {"changes": changes, "rolls": TN("{n} roll", "{n} rolls", len([entry for entry in public if entry.roll]))}
    if turn >= last:
        return T("That takes back this turn: {changes}, with {rolls}.", **counts)
    return T("That takes back turns {first} to {last}: {changes}, with {rolls}.", first=turn, last=last, **counts)


@COMMON.panel("panels/announcement.html", Topic.ANNOUNCEMENT)
def announcement(view: Viewpoint) -> Context:
    """Each announcement stays up on a device until it is dismissed there."""
    entries = log.entries(view.game, "" if view.role == GM else view.role)
    announcements = entries.filter(kind=EntryKind.ANNOUNCEMENT, undone__in=[False])
    return {"entries": log.recent(announcements, view.role, MAX_ANNOUNCED)}


@COMMON.panel("panels/master.html", Topic.GAME, Topic.NEW_TURN)
def master(view: Viewpoint) -> Context:
    roles = [(role, view.name_of(role)) for role in view.kind.roles] if view.role == GM else []
    return {"roles": roles, "sides": view.named_sides, "game": view.game, "turn": view.clock.turn}
