"""A game's set-up as a file, written and read. The format is in docs/scenario-format.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from msgspec import Meta, Struct

from rules.settings import open_values
from rules.text import TN, Refusal, T, Text, join
from tracker.engine import log
from tracker.engine.board import Board, State, Viewpoint
from tracker.engine.kinds import GameKind, from_source, of
from tracker.engine.outline import unstored
from tracker.engine.setups import Example
from tracker.models import REFEREE, Basis, Brief, Counter, Game, Reminder, Row, Seat, SettingValue, Track
from tracker.models.tracks import LONGEST_BRIEFING
from tracker.record.checks import (
    allow,
    carried,
    check_permanent,
    checked_row,
    checking,
    grown,
    kind_of,
    require,
    track_called,
)

FORMAT, VERSION = "staffwork-scenario", 1
Document = dict[str, Any]
# These are saved as they stand today, however long the game has gone on.
PRESENT = tuple(track.track_name() for track in (SettingValue, Reminder, Brief))


class File(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=80, pattern=r"\S")]
    rows: dict[str, list[Row]]
    briefing: Annotated[str, Meta(max_length=LONGEST_BRIEFING)] = ""
    holds: Literal["scenario", "rulebook"] = "scenario"


@dataclass(frozen=True)
class Prepared:
    """A scenario that has passed its checks. Its rows have the keys that they take in a new game."""

    kind: GameKind
    name: str
    briefing: str
    # It holds a rulebook's values, and nothing else.
    rulebook: bool
    state: State

    @property
    def hidden(self) -> bool:
        return any(row["owner"] for rows in self.state.values() for row in rows.values())

    def document(self) -> Document:
        ids = {key: f"{name}-{n}" for name, rows in self.state.items() for n, key in enumerate(rows, 1)}

        def written(name: str, key: str, row: Row) -> Row:
            return (
                {"id": ids[key]} | row | {column: ids.get(row[column], "") for column in self.kind.tracks[name].refers}
            )

        return {
            "format": FORMAT,
            "version": VERSION,
            **carried(self.kind),
            "holds": "rulebook" if self.rulebook else "scenario",
            "name": self.name,
            "briefing": self.briefing,
            "rows": {name: [written(name, *row) for row in rows.items()] for name, rows in self.state.items()},
        }


def keyed(rows: Sequence[Track], mark: str) -> State:
    """Each owner's rows are numbered apart, so that no key tells of another side's. `mark` tells two files' keys apart."""
    ordered = sorted(rows, key=lambda row: (row.owner, row.track_name()))
    counts: dict[str, int] = {}
    keys = []
    for row in ordered:
        counts[row.owner] = counts.get(row.owner, 0) + 1
        keys.append(f"000000{row.owner}-{mark}{counts[row.owner]:05d}")
    renamed = {row.key: key for row, key in zip(ordered, keys, strict=True) if row.key}
    state: State = {name: {} for name in sorted({row.track_name() for row in rows})}
    for row, key in zip(ordered, keys, strict=True):
        references = {column: renamed.get(getattr(row, column), "") for column in row.refers}
        state[row.track_name()][key] = row.snapshot() | references
    return state


def is_answer(row: SettingValue) -> bool:
    return row.value is not None or row.basis == Basis.BY_HAND


def values_of(board: Board) -> list[Track]:
    """What the rulebook says. Optional rules are a scenario's choice."""
    asked = open_values(board.kind.defaults)
    # A table that was added to one game is in no other.
    tables = (from_source(board.kind.source) if board.kind.source else of(board.game)).mendable(board.kind.defaults)
    return [
        row
        for row in board.all(SettingValue)
        if (row.mend and row.mend.table in tables)
        or (row.name in asked and is_answer(row) and row.basis != Basis.MADE_UP)
    ]


def rows_of(board: Board, rulebook: bool, deployment: bool) -> list[Track]:
    if rulebook:
        return values_of(board)
    for line in board.all(Reminder):
        line.done = False
    own = of(board.game).set_up.kept(board, deployment)
    # A value that was blanked again must not hide the rulebook's.
    given = [row for row in board.all(SettingValue) if row.mend or is_answer(row)]
    return [*own, *given, *board.all(Reminder)]


def prepared(kind: GameKind, name: str, briefing: str, rulebook: bool, rows: Sequence[Track]) -> Prepared:
    return Prepared(kind, name, briefing, rulebook, keyed(rows, "r" if rulebook else "s"))


def before_play(game: Game) -> State:
    set_up, state = of(game).set_up, Board(game).state()
    lasting = [track.track_name() for track in set_up.lasting]
    for entry in reversed(set_up.played(list(log.standing_changes(game).reverse().only("owner", "sealed", "changes")))):
        for change in (change for change in entry.changes if change["track"] not in PRESENT):
            row = change["before"] or (change["after"] if change["track"] in lasting else None)
            if row:
                state[change["track"]][change["key"]] = row
            else:
                state[change["track"]].pop(change["key"], None)
    return state


def saved(seat: Seat, name: str, briefing: str, *, rulebook: bool, deployment: bool, hidden: bool) -> Prepared:
    """The set-up as it stood when play began. A referee's deployment has both armies, even while they are secret."""
    game = seat.game
    both_armies = deployment and seat.sight == REFEREE and of(game).set_up.deploys
    board = Board(game) if rulebook else Board(game, before_play(game))
    rows = rows_of(Viewpoint(board, seat.role if hidden or both_armies else "", live=False), rulebook, deployment)
    kept = [row for row in rows if hidden or not (row.owner and isinstance(row, Reminder))]
    return prepared(of(game), name, briefing, rulebook, kept)


def contents(prepared: Prepared) -> list[Text]:
    """What a scenario holds besides its settings, for its page."""
    if prepared.rulebook:
        return []
    board = Board(unstored(prepared.kind), prepared.state)
    counters = [join([board.counter(row.name).label, row.value], ": ") for row in board.all(Counter) if row.value]
    lines = len(board.all(Reminder))
    schedule = [TN("{n} line in the schedule", "{n} lines in the schedule", lines)] if lines else []
    return [*prepared.kind.set_up.contents(board), *counters, *schedule]


def shipped(kind: GameKind, example: Example) -> Prepared:
    return prepared(kind, str(example.name), str(example.briefing), False, example.rows())


def read_track(kind: GameKind, name: str, given: Sequence[Row], keys: Mapping[object, str]) -> dict[str, Row]:
    track, rows = kind.tracks[name], {}
    for number, values in enumerate(given, 1):
        with checking(T("{track}, row {row}", track=name, row=number)):
            key = f"{name}-{number:05d}"
            row = checked_row(kind, track, key, {column: value for column, value in values.items() if column != "id"})
            for column in filter(lambda column: getattr(row, column), track.refers):
                allow(row, column, getattr(row, column) in keys)
                setattr(row, column, keys[getattr(row, column)])
            allow(row, "owner", not (row.owner and track is SettingValue))
            rows[key] = row.snapshot()
    return rows


def read(document: Mapping[str, Any]) -> Prepared:
    """A refusal names the place."""
    kind, most = kind_of(document, VERSION), settings.LIMITS["UNITS"]
    with checking(T("its start")):
        file = msgspec.convert(document, File)
    for name, given in file.rows.items():
        track_called(kind, name)
        if len(given) > most:
            raise Refusal(
                T("{track} has {count} rows, and a game holds {limit}.", track=name, count=len(given), limit=most)
            )
    ids = ((row.get("id"), f"{name}-{n:05d}") for name, rows in file.rows.items() for n, row in enumerate(rows, 1))
    keys: dict[object, str] = {id_: key for id_, key in ids if isinstance(id_, str)}
    if kind.additions and (added := kind.additions.track_name()) in file.rows:
        kind = grown(kind, {added: read_track(kind, added, file.rows[added], keys)})
    state = {name: read_track(kind, name, given, keys) for name, given in file.rows.items()}

    rulebook = file.holds == "rulebook"
    for name, track in kind.tracks.items():
        with checking(name):
            if not rulebook:
                check_permanent(kind, track, state.get(name, {}))
            if track in (SettingValue, Counter):
                names = [row["name"] for row in state.get(name, {}).values()]
                require(len(set(names)) == len(names), "name")
    rows = rows_of(Board(unstored(kind), state), rulebook, deployment=True)
    for name, given in file.rows.items():
        if sum(row.track_name() == name for row in rows) != len(given):
            raise Refusal(T("{track} has rows that are no part of a set-up. Nothing was imported.", track=name))
    return prepared(kind, file.name, file.briefing, rulebook, rows)
