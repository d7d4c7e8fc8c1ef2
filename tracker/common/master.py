"""What only the game master can do."""

from rules.text import Refusal, T, join
from tracker.common.talk import LONGEST
from tracker.common.undo import take_back
from tracker.engine import log
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context, of
from tracker.engine.outline import News
from tracker.engine.play import Play
from tracker.forms.fields import Flag, Whole, Words
from tracker.models import GM, Entry, EntryKind

MOST_ANNOUNCED = 5


def switch(play: Play, name: str, value: bool) -> bool:
    """Whether that changed anything."""
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add(News.GAME)
    changed = getattr(play.game, name) != value
    setattr(play.game, name, value)
    play.game.save(update_fields=[name])
    return bool(changed)


@COMMON.action(gm_only=True, while_paused=True, paused=Flag(T("Paused")))
def pause(play: Play, paused: bool) -> None:
    if switch(play, "paused", paused):
        play.say(T("The game is paused") if paused else T("The game goes on"))


@COMMON.action(gm_only=True, while_paused=True, archived=Flag(T("Archived")))
def archive(play: Play, archived: bool) -> None:
    if switch(play, "archived", archived):
        play.say(T("The game is archived") if archived else T("The game is reopened"))


@COMMON.action(gm_only=True, while_paused=True, text=Words(T("Announcement"), LONGEST))
def announce(play: Play, text: str) -> None:
    play.entry_kind = EntryKind.ANNOUNCEMENT
    play.topics.add(News.ANNOUNCEMENT)
    play.say(join([text]))


def opens(entry: Entry, turn: int) -> bool:
    clocks = ((change["before"] or {}, change["after"] or {}) for change in entry.changes if change["track"] == "clock")
    return any(after.get("turn") == turn != before.get("turn") for before, after in clocks)


@COMMON.action(gm_only=True, turn=Whole(T("Turn"), 0, 999))
def roll_back(play: Play, turn: int) -> None:
    """Undo everything since that turn began, secrets included, but not the set-up. The log keeps it all, struck out."""
    if not play.game.entries.filter(turn=turn).exists():
        raise Refusal(T("Turn: this game has not played turn {turn}.", turn=turn))
    later = []
    for entry in log.standing_changes(play.game).iterator(log.BATCH):
        if opens(entry, turn):
            break
        later.append(entry)
    else:
        if not opens(play.game.entries.order_by("id")[0], turn):
            raise Refusal(T("Turn: this game has not played turn {turn}.", turn=turn))
        later = of(play.game).course.played(later[::-1])[::-1]
    take_back(play, later)
    play.say(T("Rolled back to the start of turn {turn}", turn=turn))


@COMMON.panel("panels/announcement.html", News.ANNOUNCEMENT)
def announcement(view: Viewpoint) -> Context:
    """Each stays up on a device until it is dismissed there."""
    made = log.entries(view.game, "" if view.role == GM else view.role).filter(
        kind=EntryKind.ANNOUNCEMENT, undone__in=[False]
    )
    return {"entries": log.recent(made, view.role, MOST_ANNOUNCED)}


@COMMON.panel("panels/master.html", News.GAME, News.NEW_TURN)
def master(view: Viewpoint) -> Context:
    roles = view.kind.roles if view.role == GM else []
    return {
        "roles": [(role, view.name_of(role)) for role in roles],
        "sides": [(side, view.name_of(side)) for side in view.kind.sides],
        "game": view.game,
        "turn": view.clock.turn,
    }
