"""Reads the log as one role may see it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TypeVar

from django.conf import settings
from django.db.models import QuerySet

from rules.text import T, Text, Value, decode
from tracker.models import (
    REFEREE,
    TEAM,
    Change,
    Clock,
    Die,
    Entry,
    EntryKind,
    Game,
    Line,
    Routine,
    Row,
    SentFile,
    visible,
)

PAGE = 40
BATCH = 100  # Whatever streams the log holds this many entries at a time.
MOVES = (EntryKind.CHANGE, EntryKind.UNDO, EntryKind.ROLL, EntryKind.HAND_OVER)  # These kinds are play, and not talk.
CARRY_FILES = (EntryKind.CHAT, EntryKind.NOTE, EntryKind.HAND_OVER)
Part = TypeVar("Part", Line, Die)


@dataclass(frozen=True)
class EntryView:
    ref: str
    number: int
    kind: str
    at: datetime
    turn: int
    role: str
    who: Value
    encoded: list[object] = field(hash=False)
    server_dice: list[int] = field(hash=False)
    real_dice: list[int] = field(hash=False)
    secret: bool
    undone: bool
    team: bool
    roll: int
    device: str
    # An entry that says more than one line, or has dice, is never routine.
    routine: Routine | None = field(hash=False)
    file: SentFile | None = field(hash=False)

    @property
    def server_dice_words(self) -> Text:
        if settings.HAS_SERVER:
            return T("Server dice: {dice}", dice=self.server_dice)
        return T("Staffwork's dice: {dice}", dice=self.server_dice)

    @cached_property
    def lines(self) -> list[Value]:
        return [decode(line) for line in self.encoded]

    @cached_property
    def headline(self) -> Value:
        return decode(self.encoded[0]) if self.encoded else ""

    @property
    def is_message(self) -> bool:
        """A message counts as unread until it is seen. `count_unread` says the same in a query."""
        says_more = len(self.encoded) > 1 or self.file is not None
        return self.kind == EntryKind.CHAT or (self.kind == EntryKind.HAND_OVER and says_more)

    @property
    def dice(self) -> list[int]:
        return self.server_dice + self.real_dice


def rows_in(change: Change) -> list[Row]:
    """Returns the row before and after the change, or just one of those if the row was added or removed."""
    return [row for row in (change["before"], change["after"]) if row]


def clock_changes(changes: Iterable[Change]) -> list[Change]:
    return [change for change in changes if change["track"] == Clock.track_name()]


def visible_parts(parts: list[Part], sight: str) -> list[Part]:
    return [part for part in parts if visible(part["owner"], sight)]


def visible_changes(changes: list[Change], sight: str) -> list[Change]:
    """To the other side, a row that is revealed appears, and one that is hidden again disappears."""
    seen: list[Change] = []
    for change in changes:
        rows = (change["before"], change["after"])
        before, after = (row if row and visible(row["owner"], sight) else None for row in rows)
        if before or after:
            seen.append({**change, "before": before, "after": after})
    return seen


def read(entry: Entry, sight: str) -> EntryView:
    lines, dice = visible_parts(entry.lines, sight), visible_parts(entry.dice, sight)
    team = entry.owner.endswith(TEAM)
    return EntryView(
        # Each owner numbers its own secret entries, and some readers have those of several.
        ref=entry.full_ref if team or sight == REFEREE else entry.ref,
        number=entry.number,
        kind=entry.kind,
        at=entry.at,
        turn=entry.turn,
        role=entry.role,
        who=decode(entry.who),
        encoded=[line["text"] for line in lines],
        server_dice=[die["face"] for die in dice if not die["real"]],
        real_dice=[die["face"] for die in dice if die["real"]],
        secret=bool(entry.owner),
        undone=entry.undone,
        team=team,
        roll=entry.roll,
        device=entry.device,
        routine=entry.routine if len(lines) == 1 and not dice else None,
        file=entry.file,
    )


def entries(game: Game, sight: str) -> QuerySet[Entry]:
    """Returns the entries that a role may see, newest first."""
    query = Entry.objects.filter(game=game).order_by("-id")
    return query if sight == REFEREE else query.filter(owner__in={"", sight, sight.removesuffix(TEAM)})


def recent(query: QuerySet[Entry], sight: str, limit: int = PAGE) -> list[EntryView]:
    return [read(entry, sight) for entry in query.defer("changes")[:limit]]


def read_each(query: QuerySet[Entry], sight: str) -> Iterator[EntryView]:
    return (read(entry, sight) for entry in query.defer("changes").iterator(BATCH))


def find(game: Game, sight: str, ref: str) -> Entry | None:
    """Finds an entry by its `EntryView.ref`, which is "<number>-<secret number>" and sometimes "-<owner>"."""
    match = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})(?:-([\w-]+))?", ref)
    if not match:
        return None
    query = entries(game, sight).order_by().filter(number=int(match[1]), secret_number=int(match[2]))
    return (query.filter(owner=match[3]) if match[3] else query.exclude(owner__endswith=TEAM)).first()


def last_id_at(game: Game, number: int) -> int:
    """Returns the primary key of that public entry, or of the last secret one after it, or 0 before the first."""
    query = Entry.objects.filter(game=game, number__lte=number).order_by("-number", "-id")
    return query.values_list("id", flat=True).first() or 0


def changes_in_force(game: Game) -> QuerySet[Entry]:
    """Returns the changes that undo can still reach, newest first, whoever's secret they are."""
    # `undone=False` would compile to NOT undone, which SQLite cannot look up in the index.
    return Entry.objects.filter(game=game, kind=EntryKind.CHANGE, undone__in=[False]).order_by("-id")


def with_files(game: Game, sight: str) -> QuerySet[Entry]:
    return entries(game, sight).filter(kind__in=CARRY_FILES, file__isnull=False)


def moves_by(game: Game, *roles: str) -> QuerySet[Entry]:
    """Returns what these roles have played in public, newest first."""
    return entries(game, "").filter(role__in=roles, kind__in=MOVES)


def hand_overs(game: Game) -> QuerySet[Entry]:
    """Returns the hand-overs newest first."""
    return Entry.objects.filter(game=game, kind=EntryKind.HAND_OVER, undone__in=[False]).order_by("-id")


def undo_target(game: Game, role: str) -> Entry | None:
    return changes_in_force(game).filter(owner__in=("", role)).first()


def redo_target(game: Game, role: str) -> Entry | None:
    """Returns the latest undo or roll-back, unless a change that this role may see has been made since."""
    undos = Entry.objects.filter(game=game, kind=EntryKind.UNDO, undone__in=[False], owner__in=("", role))
    undo = undos.filter(taken_back__isnull=False).order_by("-id").first()
    if undo is None:
        return None
    changes = changes_in_force(game).filter(owner__in=("", role))
    if not undo.owner:
        return None if changes.filter(id__gt=undo.pk).exists() else undo
    # A secret move comes back only to the public state that it left. A redo is an undo with no `taken_back`.
    since = Entry.objects.filter(game=game, kind=EntryKind.UNDO, owner="", id__gt=undo.pk)
    redone = since.filter(taken_back__isnull=True).count() > since.filter(taken_back__isnull=False).count()
    return None if redone or changes.filter(id__gt=min(undo.taken_back or ())).exists() else undo
