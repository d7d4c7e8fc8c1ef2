"""Makes a new game from an export. Everything is checked first, so that a damaged file stores nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.utils import timezone

from rules import text
from rules.dice import MOST_SIDES
from rules.text import Refusal, T, Value
from tracker.common.settings import described
from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.kinds import KINDS, GameKind
from tracker.engine.play import Change
from tracker.engine.write import store, writing
from tracker.live import screens
from tracker.models import GM, Clock, Counter, Entry, EntryKind, Game, Row, SettingValue, Track
from tracker.record import history, reading
from tracker.record.exporting import FORMAT, PLAIN_FIELDS, VERSION, WHOLE
from tracker.seats import seating

# What reading data of the wrong shape raises.
DAMAGE = (
    ValidationError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    FieldDoesNotExist,
    StopIteration,
)


@contextmanager
def checking(where: Value) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = ", ".join(getattr(error, "error_dict", None) or getattr(error, "messages", [str(error)]))
        raise Refusal(
            T("The file is damaged at {where} ({cause}). Nothing was imported.", where=where, cause=cause[:80])
        ) from None


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def moment(written: str) -> datetime:
    found = datetime.fromisoformat(written)
    require(found.tzinfo and 1970 < found.year < 9000, "time")
    return found.astimezone(UTC)


class Reader:
    """Follows the log from its first entry, and ends with the state that it leads to."""

    def __init__(self, kind: GameKind) -> None:
        self.kind, self.owners = kind, ("", *kind.sides)
        self.state: State = {}
        self.version = 0
        self.asides: dict[str, int] = {}

    def check_shared(self, row: Track) -> None:
        if isinstance(row, Clock):
            require(row.turn in self.kind.turns and row.phase in self.kind.phases, "clock")
        elif isinstance(row, Counter):
            require(0 <= row.value <= self.kind.counter_specs[row.name].high, row.name)
        elif isinstance(row, SettingValue):
            about, default = described(self.kind)[row.name], getattr(self.kind.defaults, row.name)
            require(default is None if row.value is None else about.low <= row.value <= about.high, row.name)

    def row(self, track: type[Track], key: str, values: Any) -> Row | None:
        if values is None:
            return None
        require(isinstance(key, str) and set(values) <= set(track.columns()), track.track_name())
        row = track(key=key)
        row.restore(values)
        row.clean_fields(exclude=["game"])
        row.clean()
        for name, value in row.snapshot().items():
            field: Any = track._meta.get_field(name)
            # SQLite takes larger numbers than PostgreSQL, and a blank passes for any type.
            largest = 32767 if field.get_internal_type() == "PositiveSmallIntegerField" else 2**31 - 1
            require(field.null if value is None else not isinstance(value, int) or abs(value) <= largest, name)
            require(field.get_internal_type() != "JSONField" or isinstance(value, type(field.get_default())), name)
        require(row.owner in self.owners and not (track.permanent and row.owner), "owner")
        self.check_shared(row)
        return row.snapshot()

    def change(self, given: Any) -> Change:
        track, key = self.kind.tracks[given["track"]], given["key"]
        before, after = (self.row(track, key, given[end]) for end in ("before", "after"))
        require(before == self.state.get(given["track"], {}).get(key) and (before or after), f"{given['track']} {key}")
        if track.permanent and self.version:
            require(before and after and before.get("side") == after.get("side"), f"{given['track']} {key}")
        change = {"track": given["track"], "key": key, "before": before, "after": after}
        history.apply(self.state, [change])
        require(len(self.state[given["track"]]) <= len(self.owners) * settings.LIMITS["UNITS"], given["track"])
        return change

    def line(self, given: Any) -> dict[str, Any]:
        text.check(text.decode(given["text"]))
        require(given["owner"] in self.owners, "lines")
        return {"text": given["text"], "owner": given["owner"]}

    def die(self, given: Any) -> dict[str, Any]:
        die = {name: given[name] for name in ("sides", "face", "real", "side", "owner")}
        whole = type(die["sides"]) is type(die["face"]) is int and isinstance(die["real"], bool)
        require(whole and 1 <= die["face"] <= die["sides"] <= MOST_SIDES, "dice")
        require(die["side"] in self.owners and die["owner"] in self.owners, "dice")
        return die

    def entry(self, given: Any) -> Entry:
        entry = Entry(**{name: given[name] for name in PLAIN_FIELDS}, at=moment(given["at"]))
        entry.lines, entry.dice = (
            [self.line(each) for each in given["lines"]],
            [self.die(each) for each in given["dice"]],
        )
        entry.changes = [self.change(each) for each in given["changes"]]
        entry.clean_fields(exclude=["game"])
        text.check(text.decode(entry.who))
        require(entry.owner in self.owners and entry.side in self.owners, "owner")
        require(entry.role in seating.roles(self.kind) and entry.turn in self.kind.turns, "role, turn")
        require(self.version or (entry.kind == EntryKind.SYSTEM and not entry.owner), "kind")
        if entry.owner:
            rows = (row for change in entry.changes for row in (change["before"], change["after"]) if row)
            require(all(row["owner"] == entry.owner for row in rows), "owner")
            self.asides[entry.owner] = self.asides.get(entry.owner, 0) + 1
        else:
            self.version += 1
        require((entry.number, entry.aside) == (self.version, self.asides.get(entry.owner, 0)), "number")
        return entry

    def check_state(self, given: Any) -> None:
        require(set(given) <= set(self.kind.tracks), "tracks")
        for name, track in self.kind.tracks.items():
            rows = {key: self.row(track, key, values) for key, values in given.get(name, {}).items()}
            require(rows == self.state.get(name, {}), name)


def kind_of(document: Any) -> GameKind:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(T("This file is not a Staffwork export."))
    with checking(T("its start")):
        require(type(document.get("version")) is int, "version")
    if document["version"] != VERSION:
        words = T(
            "This export has format {found}, and this Staffwork reads format {known}. Update it.",
            found=str(document["version"])[:20],
            known=VERSION,
        )
        raise Refusal(words)
    if not isinstance(slug := document.get("kind"), str) or slug not in KINDS:
        raise Refusal(T("This server does not have the game “{name}”.", name=str(slug)[:40]))
    return KINDS[slug]


def load(data: bytes) -> tuple[Game, bool]:
    """The new game, and whether the file held the whole of it."""
    document = reading.parse(data)
    kind = kind_of(document)
    reader, entries = Reader(kind), []
    with checking(T("its start")):
        name, created, scope = document["name"], moment(document["created"]), document["scope"]
        require(isinstance(name, str) and 0 < len(name) <= 80, "name")
        require(scope in (WHOLE, *seating.roles(kind)), "scope")
        require(isinstance(document["log"], list) and document["log"], "log")
    for number, given in enumerate(document["log"], 1):
        with checking(T("log entry {number}", number=number)):
            entries.append(reader.entry(given))

    with writing(), checking(T("its state")):
        reader.check_state(document["state"])
        game = seating.lay_table(kind, name)
        game.created, game.version, game.secret_versions = created, reader.version, reader.asides
        game.imported = timezone.now()
        game.save()
        for entry in entries:
            entry.game = game
        Entry.objects.bulk_create(entries, batch_size=500)
        rows = [(track, key, row) for track, rows in reader.state.items() for key, row in rows.items()]
        store(Board(game), [{"track": track, "key": key, "after": row} for track, key, row in rows])
        # Rows that are each sound may still not make a game. One that cannot be shown is not kept.
        for role in (*kind.sides, GM):
            screens.everything(Viewpoint(Board(game), role))
        if scope != WHOLE:
            seating.announce(
                seating.seat_of(game, GM),
                EntryKind.ALERT,
                lambda play: T(
                    "Imported from what one seat saw ({seat}), without the other secrets.", seat=play.name_of(scope)
                ),
            )
    return game, scope == WHOLE
