"""Makes a new game from an export. Each entry is checked as it is read, and a damaged file leaves nothing behind."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

import msgspec
from django.conf import settings
from django.utils import timezone

from rules.dice import MAX_SIDES
from rules.text import Refusal, T
from tracker.engine import Board, GameKind, State, log
from tracker.files import intake
from tracker.models import GM, TEAM, Change, Entry, EntryKind, Game, Row, Track
from tracker.models.tracks import validate_texts
from tracker.models.upgrades import routine_of_old_entry
from tracker.record import history, staging
from tracker.record.archives import Archive
from tracker.record.checks import check_permanent, checked_row, checking, kind_of, require, track_called
from tracker.record.exporting import FORMAT, VERSION, WHOLE
from tracker.record.reading import NOT_AN_EXPORT, Log
from tracker.record.shapes import Export, ExportedEntry
from tracker.seats import seating


def in_utc(moment: datetime) -> datetime:
    require(1970 < moment.year < 9000, "time")
    return moment.astimezone(UTC)


class LogChecker:
    """Follows the log from its first entry, and ends with the state that it leads to."""

    def __init__(self, kind: GameKind) -> None:
        self.kind, self.owners = kind, ("", *kind.sides)
        self.state: State = {}
        self.version = 0
        self.secret_counts: dict[str, int] = {}

    def row(self, track: type[Track], key: str, values: Row | None) -> Row | None:
        if values is None:
            return None
        return checked_row(self.kind, track, key, values, self.state.get(track.track_name(), {}).get(key)).snapshot()

    def follow(self, change: Change) -> None:
        name, key = change["track"], change["key"]
        track = track_called(self.kind, name)
        # The row that the log has led to is checked already. Only an earlier release writes it in another shape.
        known = self.state.get(name, {}).get(key)
        before = change["before"] = known if change["before"] == known else self.row(track, key, change["before"])
        after = change["after"] = self.row(track, key, change["after"])
        require(before == known and (before or after), f"{name} {key}")
        if track.permanent and self.version:
            require(before and after and before.get("side") == after.get("side"), f"{name} {key}")
        history.apply(self.state, [change])
        if track.extends_definition:
            self.kind = self.kind.extended_by(self.state)
        require(len(self.state[name]) <= len(self.owners) * settings.LIMITS["UNITS"], name)

    def rank(self, change: Change) -> int:
        """A row that extends the definition is added before the entry's rows that need it, and removed after them."""
        if not track_called(self.kind, change["track"]).extends_definition:
            return 0
        return -1 if change["after"] else 1

    def entry(self, given: object) -> Entry:
        written = msgspec.convert(given, ExportedEntry)
        entry = Entry(**msgspec.structs.asdict(written) | {"at": in_utc(written.at)})
        validate_texts([entry.who, *(line["text"] for line in entry.lines), *filter(None, [entry.summary])])
        if written.routine is msgspec.UNSET:
            entry.routine = routine_of_old_entry(entry.kind, entry.owner, entry.lines)
        if entry.routine:
            validate_texts([entry.routine.get("counter", "")])
        require(entry.summary or not entry.applies, "applies")
        if entry.file:
            require(entry.kind in log.CARRY_FILES and 0 < entry.file["size"] < 2**40, "file")
            entry.file["name"] = intake.safe_name(entry.file["name"])
        require(all(1 <= die["face"] <= die["sides"] <= MAX_SIDES for die in entry.dice), "dice")
        named = {entry.owner, entry.side, *(line["owner"] for line in entry.lines)}
        named |= {side for die in entry.dice for side in (die["side"], die["owner"])}
        require(named <= {*self.owners, GM, *(side + TEAM for side in self.kind.sides)}, "owner")
        require(entry.role in self.kind.roles and entry.turn in self.kind.sequence.turns, "role, turn")
        require(self.version or (entry.kind == EntryKind.SYSTEM and not entry.owner), "kind")
        for change in sorted(entry.changes, key=self.rank):
            self.follow(change)
        if entry.owner:
            rows = (row for change in entry.changes for row in (change["before"], change["after"]) if row)
            require(all(row["owner"] == entry.owner for row in rows), "owner")
            self.secret_counts[entry.owner] = self.secret_counts.get(entry.owner, 0) + 1
        else:
            self.version += 1
        require((entry.number, entry.secret_number) == (self.version, self.secret_counts.get(entry.owner, 0)), "number")
        return entry

    def check_state(self, given: State) -> None:
        for name in given:
            track_called(self.kind, name)
        for name, track in self.kind.tracks.items():
            rows = {key: self.row(track, key, values) for key, values in given.get(name, {}).items()}
            require(rows == self.state.get(name, {}), name)
            check_permanent(self.kind, track, self.state.get(name, {}))


def load(document: dict[str, Any], archive: Archive | None = None) -> tuple[Game, bool]:
    """Returns the new game, and whether the file held the whole of it."""
    if document.get("format") != FORMAT:
        raise Refusal(NOT_AN_EXPORT)
    kind = kind_of(document, VERSION)
    with checking(T("its start")):
        export = msgspec.convert(document, Export)
        require(export.scope in (WHOLE, *kind.roles), "scope")
        require(isinstance(document.get("log"), Log), "log")
        game = Game(name=export.name, created=in_utc(export.created), imported=timezone.now(), refereed=export.refereed)
    checker = LogChecker(kind)

    def entries() -> Iterator[Entry]:
        for number, given in enumerate(document["log"], 1):
            with checking(T("log entry {number}", number=number)):
                entry = checker.entry(given)
            if entry.file:
                entry.game = game
                if not (archive and archive.store_file(entry, kind)):
                    entry.file["missing"] = True
            game.version, game.secret_versions = checker.version, checker.secret_counts
            game.rolls = max(game.rolls, entry.roll)
            yield entry
        with checking(T("its start")):
            require(checker.version, "log")
        with checking(T("its state")):
            checker.check_state(export.state)

    staging.store_in_batches(kind, game, entries(), checker.state, partial(note_scope, export.scope))
    return game, export.scope == WHOLE


def note_scope(scope: str, game: Game) -> None:
    if scope != WHOLE:
        name = Board(game).name_of(scope)
        words = T("Imported from what one seat saw ({seat}), without the other secrets.", seat=name)
        seating.announce(seating.seat_of(game, GM), EntryKind.ALERT, lambda play: words, skip_screens=True)
