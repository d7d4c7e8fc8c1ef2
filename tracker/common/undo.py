"""Undo writes each row's "before" back. It never inverts an action."""

from collections.abc import Sequence

from rules.text import Refusal, T
from tracker.engine import log
from tracker.engine.board import Board, Viewpoint, speaks_for
from tracker.engine.kinds import COMMON, Context
from tracker.engine.outline import News
from tracker.engine.play import ConsentNeeded, Play
from tracker.forms.fields import Words
from tracker.models import GM, Change, Entry, EntryKind


def must_agree(board: Board, entry: Entry, role: str) -> list[str]:
    """Whose consent it takes for a role to undo an entry."""
    if role == GM or entry.owner:
        return []
    if entry.role == GM:
        return [GM]
    if entry.sealed:
        return [side for side in board.kind.sides if side != role]
    return [] if speaks_for(role, entry.side) else [entry.side]


def write_back(play: Play, change: Change) -> None:
    track = play.kind.tracks[change["track"]]
    row = play.first(track, key=change["key"])
    if change["before"] is None:
        if row:
            play.remove(row)
        return
    if row is None:
        row = track(key=change["key"])
        play.all(track).append(row)
        play.all(track).sort(key=lambda other: other.key)
    row.restore(change["before"])


def take_back(play: Play, entries: Sequence[Entry]) -> None:
    """Undo these entries, given newest first."""
    for entry in entries:
        for change in entry.changes:
            write_back(play, change)
        entry.undone = True
    for start in range(0, len(entries), log.BATCH):
        Entry.objects.filter(pk__in=[entry.pk for entry in entries[start : start + log.BATCH]]).update(undone=True)
    play.struck += entries
    play.entry_kind = EntryKind.UNDO


def with_dependents(entry: Entry) -> list[Entry]:
    """The entry, and the later secret moves that built on it. Refusing because of those would reveal them."""
    chain, keys = [entry], {change["key"] for change in entry.changes}
    for later in log.standing_changes(entry.game).filter(id__gt=entry.pk).reverse():
        rows = [row for change in later.changes for row in (change["before"], change["after"]) if row]
        named = {value for row in rows for value in row.values() if isinstance(value, str)}
        touched = {change["key"] for change in later.changes}
        if keys & (named | touched):
            chain.insert(0, later)
            keys |= touched
    return chain


@COMMON.action(entry=Words(T("Log entry"), 20))
def undo(play: Play, entry: str) -> None:
    target = log.undo_target(play.game, "" if play.agreed else play.role)
    if target is None or target.ref != entry:
        raise Refusal(T("That is no longer the latest change, so it was not undone."))
    what = log.read(target, target.owner)
    if not play.agreed and (roles := must_agree(play, target, play.role)):
        raise ConsentNeeded(roles, what.headline, entry=target)
    take_back(play, with_dependents(target))
    play.say(T("Undid: {what}", what=what.headline), secret=target.owner)
    if discarded := what.server_dice + what.real_dice:
        play.say(T("Discarded roll: {dice}", dice=discarded), secret=target.owner)


@COMMON.panel("panels/last.html", News.ANY_ENTRY)
def last(view: Viewpoint) -> Context:
    newest = view.newest or log.entries(view.game, view.sight)[0]
    undoable = newest.kind == EntryKind.CHANGE and not newest.undone and newest.owner in ("", view.role)
    target = newest if undoable else log.undo_target(view.game, view.role) if view.acts else None
    latest = log.read(newest, view.sight)
    return {
        "latest": latest,
        "target": target and (latest if target is newest else log.read(target, view.role)),
        "asks": target and must_agree(view, target, view.role),
    }
