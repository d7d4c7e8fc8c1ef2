"""Undo writes each row's "before" back. It never inverts an action, and a redo never rolls again."""

from collections.abc import Sequence

from rules.text import Refusal, T, Text, Value
from tracker.engine import COMMON, Board, Context, IfLate, Play, Topic, Viewpoint, log, open_values
from tracker.engine.board import speaks_for
from tracker.engine.play import ConsentNeeded, has_own_seat
from tracker.forms.fields import Words
from tracker.models import GM, TABLE, Change, Entry, EntryKind, Reminder


def must_agree(board: Board, entry: Entry, role: str) -> list[str]:
    """Returns whose consent a role needs to undo an entry."""
    if role == GM or entry.owner:
        return []
    if entry.role == GM:
        return [GM]
    if entry.undo_needs_consent:
        return [side for side in board.kind.sides if side != role]
    # The shared tablet does not speak for what a side did on a device of its own.
    if role == TABLE and entry.role == entry.side and has_own_seat(board.game, entry.side, ()):
        return [entry.side]
    return [] if speaks_for(role, entry.side) else [entry.side]


def get_consent(play: Play, needed: ConsentNeeded, question: Text, answer: Text) -> list[Text]:
    """Players who share one tablet answer there and then. Any others get a request. Returns words for the log."""
    is_elsewhere = any(role == GM or play.plays_elsewhere(role) for role in needed.roles)
    if play.role != TABLE or is_elsewhere or not play.tap.asks:
        raise needed
    play.ask(question, {"agree": answer})
    return [T("Agreed by {who}.", who=play.name_of(TABLE))]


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


def set_undone(entries: Sequence[Entry], undone: bool) -> None:
    for entry in entries:
        entry.undone = undone
    for start in range(0, len(entries), log.BATCH):
        Entry.objects.filter(pk__in=[entry.pk for entry in entries[start : start + log.BATCH]]).update(undone=undone)


def take_back(play: Play, entries: Sequence[Entry]) -> None:
    """Undoes these entries, which must be given newest first."""
    for entry in entries:
        for change in entry.changes:
            # A roll-back leaves a deleted reminder deleted, so undoing its earlier tick must not recreate the row.
            if change["after"] is None or play.first(play.kind.tracks[change["track"]], key=change["key"]):
                write_back(play, change)
    set_undone(entries, undone=True)
    play.taken_back += entries
    play.entry_kind = EntryKind.UNDO


def with_dependents(entry: Entry) -> list[Entry]:
    """Returns the secret moves that built on an entry, then the entry. Refusing to undo it would give them away."""
    chain, keys = [entry], {change["key"] for change in entry.changes}
    for later in log.changes_in_force(entry.game).filter(id__gt=entry.pk).reverse():
        rows = [row for change in later.changes for row in log.rows_in(change)]
        named = {value for row in rows for value in row.values() if isinstance(value, str)}
        touched = {change["key"] for change in later.changes}
        if keys & (named | touched):
            chain.insert(0, later)
            keys |= touched
    return chain


@COMMON.action(entry=Words(T("Log entry"), 20), if_late=IfLate.GO_ON)
def undo(play: Play, entry: str) -> None:
    target = log.undo_target(play.game, "" if play.agreed else play.role)
    if target is None or target.ref != entry:
        raise Refusal(T("That is no longer the latest change, so it was not undone."))
    what = log.read(target, target.owner)
    agreement = []
    if not play.agreed and (roles := must_agree(play, target, play.role)):
        question = T("Do all the players agree to undo this? {what}", what=what.headline)
        agreement = get_consent(play, ConsentNeeded(roles, what.headline, entry=target), question, T("Undo it"))
    take_back(play, with_dependents(target))
    open_values.forget_undone(play, target.changes)
    play.say(T("Undid: {what}", what=what.headline), secret=target.owner)
    if discarded := what.dice:
        play.say(T("Discarded roll: {dice}", dice=discarded), secret=target.owner)
    play.say(*agreement)


def first_taken_back(undo: Entry) -> Entry:
    return Entry.objects.defer("changes").get(pk=min(undo.taken_back or ()))


def redo_words(undo: Entry) -> Value:
    """Says what a redo would bring back: the change that was undone, or all that the roll-back took."""
    if undo.is_roll_back:
        return T("everything since the start of turn {turn}", turn=undo.turn)
    return log.read(first_taken_back(undo), undo.owner).headline


@COMMON.action(entry=Words(T("Log entry"), 20), if_late=IfLate.GO_ON)
def redo(play: Play, entry: str) -> None:
    """Takes back an undo or a roll-back. The same entries stand again, with their dice."""
    target = log.redo_target(play.game, "" if play.agreed else play.role)
    if target is None or target.ref != entry:
        raise Refusal(T("Play has gone on since, so that cannot be redone."))
    agreement = []
    if not play.agreed:
        # A redo takes the same consent as the undo did, but what the game master took back needs the game master's.
        deciding = target if target.role == GM else first_taken_back(target)
        if roles := must_agree(play, deciding, play.role):
            needed = ConsentNeeded(roles, T("Redo: {what}", what=redo_words(target)))
            question = T("Do all the players agree to redo this? {what}", what=redo_words(target))
            agreement = get_consent(play, needed, question, T("Redo it"))
    restored = sorted(Entry.objects.in_bulk(target.taken_back).values(), key=lambda each: each.pk, reverse=True)
    overtaken = secret_moves_since(play, target, restored)
    take_back(play, overtaken)
    for change in target.changes:
        write_back(play, change)
    set_undone([target], undone=True)
    set_undone(restored, undone=False)
    play.taken_back.append(target)
    play.restored = restored
    play.say(T("Redid: {what}", what=redo_words(target)), secret=target.owner)
    play.say(*agreement)
    for lost in overtaken:
        play.say(T("Undid: {what}", what=log.read(lost, lost.owner).headline), secret=lost.owner)


def secret_moves_since(play: Play, undo: Entry, restored: Sequence[Entry]) -> list[Entry]:
    """Returns the secret moves that a redo must undo, newest first: all of them if it restores a roll or a reveal."""
    if undo.owner:
        return []
    if not any(entry.undo_needs_consent for entry in restored):
        return with_dependents(undo)[:-1]
    later = log.changes_in_force(play.game).filter(id__gt=undo.pk)
    return [entry for entry in later if is_play(play, entry)]


def is_play(board: Board, entry: Entry) -> bool:
    """Returns False for a correction to a name, a rulebook value or the schedule. Ticking off a reminder is play."""

    def ticks(change: Change) -> bool:
        return change["track"] == Reminder.track_name() and bool(change["before"] and change["after"])

    spared = [board.kind.tracks[change["track"]].outside_play and not ticks(change) for change in entry.changes]
    return not (spared and all(spared))


def redo_offer(view: Viewpoint) -> Context | None:
    undone = log.redo_target(view.game, view.role)
    return {"ref": undone.ref, "words": redo_words(undone)} if undone else None


def sends_request(view: Viewpoint, roles: Sequence[str]) -> bool:
    """The shared tablet answers there and then, unless one of the roles that must agree has another device."""
    return any(view.role != TABLE or role == GM or has_own_seat(view.game, role, besides=()) for role in roles)


@COMMON.panel("panels/last.html", Topic.ANY_ENTRY)
def last(view: Viewpoint) -> Context:
    newest = view.newest or log.entries(view.game, view.sight)[0]
    undoable = newest.kind == EntryKind.CHANGE and not newest.undone and newest.owner in ("", view.role)
    target = newest if undoable else None
    if not undoable and view.acts:
        target = log.undo_target(view.game, view.role)
    latest = log.read(newest, view.sight)
    return {
        "latest": latest,
        "target": target and (latest if target is newest else log.read(target, view.role)),
        "asks": target and sends_request(view, must_agree(view, target, view.role)),
        "redo": view.acts and not undoable and redo_offer(view),
    }
