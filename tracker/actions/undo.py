"""Undo writes each row's "before" back. It never inverts an action."""

from collections.abc import Sequence

from rules.text import Refusal, T, decode, encode
from tracker import log
from tracker.board import View, speaks_for
from tracker.fields import Flag, Words
from tracker.kinds import COMMON, Context
from tracker.live.screens import ANY_ENTRY
from tracker.models import GM, TABLE, Entry, EntryKind, UndoRequest
from tracker.play import Change, Play
from tracker.write import actor

ENTRY = Words(T("Log entry"), 20)


def needs_consent(entry: Entry, role: str) -> bool:
    return role != GM and not entry.owner and (entry.sealed or not speaks_for(role, entry.side))


def may_consent(view: View | Play, request: UndoRequest) -> bool:
    """The table is both players, so it can answer its own request, and either side can answer the table's."""
    return view.role in (GM, TABLE) or (view.role in view.kind.sides and view.role != request.role)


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
    Entry.objects.bulk_update(entries, ["undone"], batch_size=200)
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


def undo_entry(play: Play, entry: Entry) -> None:
    take_back(play, with_dependents(entry))
    what = log.read(entry, entry.owner)
    play.say(T("Undid: {what}", what=what.headline), secret=entry.owner)
    if discarded := what.server_dice + what.real_dice:
        play.say(T("Discarded roll: {dice}", dice=discarded), secret=entry.owner)


@COMMON.action(entry=ENTRY)
def undo(play: Play, entry: str) -> None:
    target = log.undo_target(play.game, play.role)
    if target is None or target.ref != entry:
        raise Refusal(T("That is no longer the latest change, so it was not undone."))
    if not needs_consent(target, play.role):
        undo_entry(play, target)
        return
    if UndoRequest.objects.filter(game=play.game, entry=target).exists():
        raise Refusal(T("That undo is already waiting for consent."))
    UndoRequest.objects.create(game=play.game, entry=target, role=play.role, who=encode(actor(play)))
    play.entry_kind = EntryKind.SYSTEM
    play.topics.add("request")
    play.say(T("Asked to undo: {what}", what=log.read(target, "").headline))


@COMMON.action(entry=ENTRY, agree=Flag(T("Agree")))
def answer_undo(play: Play, entry: str, agree: bool) -> None:
    request = UndoRequest.objects.select_related("entry").filter(game=play.game).first()
    if request is None or request.entry.ref != entry:
        raise Refusal(T("That request has lapsed, or has been answered."))
    if not agree:
        request.delete()
        play.entry_kind = EntryKind.SYSTEM
        play.topics.add("request")
        play.say(T("Kept: {what}", what=log.read(request.entry, "").headline))
    elif may_consent(play, request):
        undo_entry(play, request.entry)
        play.say(T("Asked by {who}, and agreed.", who=decode(request.who)))
    else:
        raise Refusal(T("Your opponent or the game master has to agree."))


@COMMON.panel("panels/last.html", ANY_ENTRY)
def last(view: View) -> Context:
    newest = view.newest or log.entries(view.game, view.role)[0]
    undoable = newest.kind == EntryKind.CHANGE and not newest.undone
    target = newest if undoable else log.undo_target(view.game, view.role) if view.acts else None
    latest = log.read(newest, view.role)
    return {
        "latest": latest,
        "target": target and (latest if target is newest else log.read(target, view.role)),
        "asks": target and needs_consent(target, view.role),
    }


@COMMON.panel("panels/request.html", "request")
def request(view: View) -> Context:
    waiting = UndoRequest.objects.select_related("entry").filter(game=view.game).first()
    if waiting is None:
        return {}
    return {"entry": log.read(waiting.entry, ""), "who": decode(waiting.who), "answers": may_consent(view, waiting)}
