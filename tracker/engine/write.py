"""This is the one write path. It locks, logs and announces every change, so that no action has to remember to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from threading import RLock
from typing import cast

from django.db import connection, transaction
from django.dispatch import Signal

from rules.dice import SystemDice
from rules.text import Refusal, T, Text, decode, encode
from tracker.engine import log, queries, waiting
from tracker.engine.board import Board
from tracker.engine.play import Play, Tap
from tracker.engine.topics import Topic
from tracker.models import GM, TABLE, Change, Entry, EntryKind, Game, Request, Seat

# This is sent before the commit, with the play, its entry and `skip_screens`. A listener that raises undoes it all.
# A listener may return a function, which is called once the lock is released and whose words make the reply.
written = Signal()
SQLITE_WRITER = RLock()  # SQLite has one writer, and makes the others sleep and try again. A lock hands over at once.


@contextmanager
def writing() -> Iterator[None]:
    with SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def perform(
    seat: Seat,
    handler: Callable[[Play], None],
    tap: Tap | None = None,
    *,
    while_paused: bool = True,
    skip_screens: bool = False,
) -> str | None:
    """Runs a handler as a seat, all or nothing. Returns the listeners' reply, or None for a tap that was made before.

    `skip_screens` is for a game that is still being made, and has no screen to render for.
    """
    with writing():
        game = queries.lock_game(seat.game_id)
        if game is None:
            raise Refusal(T("This game has been deleted."))
        seat.game = game
        if tap and tap.key and queries.tapped_before(game, tap.key):
            return None
        if not while_paused:
            refuse_if_stopped(game, seat.role)

        play = Play(seat, SystemDice(), tap)
        handler(play)
        if play.typed:
            play.typed.finish()
        entry = make_entry(play)
        lapsed = lapse_request(play, entry)
        waiting.update_awaited(play, entry)
        entry.topics = sorted(play.topics)
        entry.save(force_insert=True)
        responses = written.send(Play, play=play, entry=entry, skip_screens=skip_screens)
    reply = "".join(cast(Callable[[], str], finish)() for _, finish in responses if finish)
    if lapsed:
        reply += perform(seat, partial(say_lapsed, lapsed), skip_screens=skip_screens) or ""
    return reply


def refuse_if_stopped(game: Game, role: str) -> None:
    if game.archived:
        raise Refusal(T("This game is archived. The game master can reopen it."))
    if game.paused and role != GM:
        raise Refusal(T("The game master has paused the game."))


def make_entry(play: Play) -> Entry:
    """Stores the rows, and returns their entry, which is not yet saved."""
    game, changes = play.game, play.changes()
    owners = {line["owner"] for line in play.lines}
    owner = owners.pop() if len(owners) == 1 else ""
    if owner and any(row["owner"] != owner for change in changes for row in log.rows_in(change)):
        raise AssertionError("a secret entry changed a public row")
    if not play.lines:
        raise Refusal(T("That changes nothing."))

    store_changes(play, changes)
    if any(play.kind.tracks[change["track"]].extends_definition for change in changes):
        game.definition = None
    rolled = not owner and (play.summary is not None or any(not die["owner"] for die in play.rolls))
    if rolled:
        game.rolls += 1
    if owner:
        game.secret_versions = game.secret_versions | {owner: game.secret_versions.get(owner, 0) + 1}
    else:
        game.version += 1
    queries.save_versions(game)
    applies, summary = (None, play.summary) if rolled else play.applied or (None, None)
    routines = (routine for words, routine in play.routines if {"text": encode(words), "owner": owner} == play.lines[0])

    return Entry(
        game=game,
        number=game.version,
        secret_number=game.secret_versions[owner] if owner else 0,
        owner=owner,
        kind=play.entry_kind,
        turn=play.clock.turn,
        role=play.granted.role if play.granted else play.role,
        who=play.granted.who if play.granted else encode(actor_name(play)),
        side=play.side,
        lines=play.lines,
        dice=play.rolls,
        changes=changes,
        undo_needs_consent=play.undo_needs_consent,
        tap=play.tap.key,
        device=play.tap.device,
        taken_back=[entry.pk for entry in play.taken_back] if play.taken_back and not play.restored else None,
        roll=game.rolls if rolled else 0,
        summary=encode(summary) if summary else None,
        applies=applies,
        file=play.tap.file.description if play.tap.file else None,
        routine=next(routines, None),
        is_roll_back=play.is_roll_back,
    )


def lapse_request(play: Play, entry: Entry) -> Request | None:
    """Deletes and returns the request that this entry overtakes, if any."""
    if entry.owner or entry.kind not in (EntryKind.CHANGE, EntryKind.UNDO):
        return None
    about = queries.request_is_about(play.game)
    if about != "" and not any(change["key"] == about for change in entry.changes):
        return None
    request = Request.objects.get(game=play.game)
    request.delete()
    play.topics.add(Topic.REQUEST)
    return request


def say_lapsed(request: Request, play: Play) -> None:
    play.entry_kind = EntryKind.SYSTEM
    values = {"who": decode(request.who), "what": decode(request.what)}
    if request.entry_id:
        play.say(T("Play went on, so the request to undo has lapsed: {what} ({who})", **values))
    else:
        play.say(T("Play went on, so this request has lapsed: {what} ({who})", **values))


def actor_name(play: Play) -> Text:
    name = play.name_of(play.role)
    if play.seat.lender:
        return T("{side} (via {lender})", side=name, lender=play.name_of(play.seat.lender.role))
    # The shared tablet belongs to no one player.
    is_named = play.seat.player and play.role != TABLE
    return T("{player} ({side})", player=play.seat.player, side=name) if is_named else name


def store_changes(board: Board, changes: Sequence[Change]) -> None:
    """Writes the changed rows, with at most two statements for each track."""
    by_track: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_track[change["track"]].append(change)
    for name, changed in by_track.items():
        track = board.kind.tracks[name]
        if gone := [change["key"] for change in changed if change["after"] is None]:
            track._default_manager.filter(game=board.game, key__in=gone).delete()
        queries.save_rows(board.game, track, ((c["key"], c["after"]) for c in changed if c["after"] is not None))
