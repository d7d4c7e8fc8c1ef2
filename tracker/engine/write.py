"""The one way in. Every change is locked, logged and pushed here, so that no action has to remember to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from threading import RLock

from django.db import connection, transaction
from django.utils.translation import get_language

from rules.text import Refusal, T, Text, encode
from tracker.engine import queries
from tracker.engine.board import Board, Viewpoint
from tracker.engine.play import Change, Play, Tap
from tracker.live import push, screens
from tracker.models import GM, Entry, EntryKind, Game, Request, Seat

# SQLite has one writer, and makes the others sleep and try again. A lock hands over at once.
SQLITE_WRITER = RLock()


@contextmanager
def writing() -> Iterator[None]:
    with SQLITE_WRITER if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


def perform(
    seat: Seat,
    deed: Callable[[Play], None],
    tap: Tap | None = None,
    *,
    while_paused: bool = True,
    unseen: bool = False,
) -> str:
    """Do something as a seat, all or nothing. Returns the HTML that brings the actor's screen up to date.

    `unseen` is for a game that is still being made, and has no screen to render for.
    """
    with writing():
        game = queries.lock_game(seat.game_id)
        if game is None:
            raise Refusal(T("This game has been deleted."))
        seat.game = game
        if tap and tap.key and queries.tapped_before(game, tap.key):
            return screens.everything(Viewpoint(Board(game), seat.role))
        if not while_paused:
            refuse_if_stopped(game, seat.role)

        play = Play(seat, tap)
        deed(play)
        if play.typed:
            play.typed.finish()
        entry = record(play)
        if unseen:
            transaction.on_commit(partial(push.send, game, []), robust=True)
            return ""

        update, own = screens.Update(play, entry), (seat.role, get_language() or "")
        sockets = push.sockets(game)
        # The actor's screen has already answered the finger, so the others' are served first. One screen at least is
        # rendered before the commit: a state that cannot be shown is never stored.
        theirs = push.address([each for each in sockets if each[1:] != own], update.html)
        if not theirs:
            update.html(*own)
        transaction.on_commit(partial(push.send, game, theirs, public=not entry.owner), robust=True)
    ours = push.address([each for each in sockets if each[1:] == own], update.html)
    transaction.on_commit(partial(push.send, game, ours, public=False), robust=True)
    return update.html(*own)


def refuse_if_stopped(game: Game, role: str) -> None:
    if game.archived:
        raise Refusal(T("This game is archived. The game master can reopen it."))
    if game.paused and role != GM:
        raise Refusal(T("The game master has paused the game."))


def record(play: Play) -> Entry:
    game, changes = play.game, play.changes()
    owners = {line["owner"] for line in play.lines}
    owner = owners.pop() if len(owners) == 1 else ""
    if owner and any(row["owner"] != owner for c in changes for row in (c["before"], c["after"]) if row):
        raise AssertionError("a secret entry changed a public row")
    if not play.lines:
        raise Refusal(T("That changes nothing."))

    store(play, changes)
    if owner:
        game.secret_versions = game.secret_versions | {owner: game.secret_versions.get(owner, 0) + 1}
    else:
        game.version += 1
        if play.entry_kind in (EntryKind.CHANGE, EntryKind.UNDO):
            lapse_request(play, changes)
    queries.save_versions(game)

    return Entry.objects.create(
        game=game,
        number=game.version,
        aside=game.secret_versions[owner] if owner else 0,
        owner=owner,
        kind=play.entry_kind,
        turn=play.clock.turn,
        role=play.role,
        who=encode(actor(play)),
        side=play.side,
        lines=play.lines,
        dice=play.rolls,
        changes=changes,
        sealed=play.sealed,
        tap=play.tap.key,
    )


def lapse_request(play: Play, changes: Sequence[Change]) -> None:
    about = queries.request_is_about(play.game)
    if about == "" or any(change["key"] == about for change in changes):
        Request.objects.filter(game=play.game).delete()
        play.topics.add("request")


def actor(play: Play) -> Text:
    name = play.name_of(play.role)
    return (
        T("{side} (via {lender})", side=name, lender=play.name_of(play.seat.lender.role)) if play.seat.lender else name
    )


def store(board: Board, changes: Sequence[Change]) -> None:
    """Write changed rows with at most two statements a track."""
    by_track: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_track[change["track"]].append(change)
    for name, changed in by_track.items():
        track = board.kind.tracks[name]
        if gone := [change["key"] for change in changed if change["after"] is None]:
            track._default_manager.filter(game=board.game, key__in=gone).delete()
        queries.save_rows(board.game, track, ((c["key"], c["after"]) for c in changed if c["after"] is not None))
