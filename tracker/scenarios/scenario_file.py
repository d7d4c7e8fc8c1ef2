"""Writes and reads a game's set-up as a file. The format is in docs/scenario-format.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from django.conf import settings
from msgspec import Meta, Struct

from rules.settings import open_values
from rules.text import TN, Refusal, T, Text, join
from tracker.engine import Board, GameKind, State, Viewpoint, definition_of, log
from tracker.engine.registry import unsaved_game
from tracker.engine.setups import Example, changes_not_saved
from tracker.models import REFEREE, Basis, Brief, Counter, Game, Reminder, Row, Seat, SettingValue, Track
from tracker.models.tracks import MAX_BRIEFING_LENGTH
from tracker.record import checks
from tracker.record.checks import checking, require, require_column

FORMAT, VERSION = "staffwork-scenario", 1
# These are saved as they stand today, however long the game has gone on.
SAVED_AS_OF_TODAY = tuple(track.track_name() for track in (SettingValue, Reminder, Brief))


class ScenarioShape(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=80, pattern=r"\S")]
    rows: dict[str, list[Row]]
    briefing: Annotated[str, Meta(max_length=MAX_BRIEFING_LENGTH)] = ""
    holds: Literal["scenario", "rulebook"] = "scenario"


@dataclass(frozen=True)
class ScenarioFile:
    """A scenario that has passed its checks. Its rows have the keys that they take in a new game."""

    kind: GameKind
    name: str
    briefing: str
    rulebook: bool  # If this is set, the file holds a rulebook's values and nothing else.
    state: State

    @property
    def hidden(self) -> bool:
        return any(row["owner"] for rows in self.state.values() for row in rows.values())

    def document(self) -> dict[str, Any]:
        ids = {key: f"{name}-{n}" for name, rows in self.state.items() for n, key in enumerate(rows, 1)}

        def written(name: str, key: str, row: Row) -> Row:
            references = {column: ids.get(row[column], "") for column in self.kind.tracks[name].refers}
            return {"id": ids[key]} | row | references

        return {
            "format": FORMAT,
            "version": VERSION,
            **checks.file_header(self.kind),
            "holds": "rulebook" if self.rulebook else "scenario",
            "name": self.name,
            "briefing": self.briefing,
            "rows": {name: [written(name, *row) for row in rows.items()] for name, rows in self.state.items()},
        }


def with_new_keys(rows: Sequence[Track], mark: str) -> State:
    """Numbers each owner's rows apart, so that no key hints at another side's. `mark` tells two files' keys apart."""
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


def rulebook_rows(board: Board) -> list[Track]:
    """Returns what the rulebook says. Optional rules are left out, since they are a scenario's choice."""
    open_names = open_values(board.kind.defaults)
    # A table that was added to one game is in no other.
    tables = board.kind.extended_by({}).editable_tables(board.kind.defaults)

    def is_from_rulebook(row: SettingValue) -> bool:
        is_given = row.name in open_names and is_answer(row) and row.basis != Basis.MADE_UP
        return is_given or bool(row.mend and row.mend.table in tables)

    return [row for row in board.all(SettingValue) if is_from_rulebook(row)]


def scenario_rows(board: Board, rulebook: bool, deployment: bool) -> list[Track]:
    if rulebook:
        return rulebook_rows(board)
    for line in board.all(Reminder):
        line.done = False
    own = board.kind.set_up.rows_to_save(board, deployment)
    # A value that was blanked again must not hide the rulebook's.
    given = [row for row in board.all(SettingValue) if row.mend or is_answer(row)]
    return [*own, *given, *board.all(Reminder)]


def make_scenario(kind: GameKind, name: str, briefing: str, rulebook: bool, rows: Sequence[Track]) -> ScenarioFile:
    return ScenarioFile(kind, name, briefing, rulebook, with_new_keys(rows, "r" if rulebook else "s"))


def state_before_play(game: Game) -> State:
    set_up, state = definition_of(game).set_up, Board(game).state()
    lasting = [track.track_name() for track in set_up.lasting]
    entries = list(log.changes_in_force(game).reverse().only("owner", "undo_needs_consent", "dice", "changes"))
    for entry in reversed(changes_not_saved(set_up, entries)):
        for change in (change for change in entry.changes if change["track"] not in SAVED_AS_OF_TODAY):
            row = change["before"] or (change["after"] if change["track"] in lasting else None)
            if row:
                state[change["track"]][change["key"]] = row
            else:
                state[change["track"]].pop(change["key"], None)
    return state


def scenario_of_game(
    seat: Seat, name: str, briefing: str, *, rulebook: bool, deployment: bool, hidden: bool
) -> ScenarioFile:
    """Returns the set-up as it stood when play began. A referee's deployment has both armies, even secret ones."""
    game = seat.game
    both_armies = deployment and seat.sight == REFEREE and definition_of(game).set_up.deploys
    board = Board(game) if rulebook else Board(game, state_before_play(game))
    rows = scenario_rows(Viewpoint(board, seat.role if hidden or both_armies else "", live=False), rulebook, deployment)
    saved = [row for row in rows if hidden or not (row.owner and isinstance(row, Reminder))]
    return make_scenario(definition_of(game), name, briefing, rulebook, saved)


def contents(scenario: ScenarioFile) -> list[Text]:
    if scenario.rulebook:
        return []
    board = Board(unsaved_game(scenario.kind), scenario.state)
    counters = [join([board.counter(row.name).label, row.value], ": ") for row in board.all(Counter) if row.value]
    lines = len(board.all(Reminder))
    schedule = [TN("{n} line in the schedule", "{n} lines in the schedule", lines)] if lines else []
    return [*scenario.kind.set_up.contents(board), *counters, *schedule]


def from_example(kind: GameKind, example: Example) -> ScenarioFile:
    return make_scenario(kind, str(example.name), str(example.briefing), False, example.rows())


def read_track(kind: GameKind, name: str, given: Sequence[Row], keys: Mapping[object, str]) -> dict[str, Row]:
    track, rows = kind.tracks[name], {}
    for number, values in enumerate(given, 1):
        with checking(T("{track}, row {row}", track=name, row=number)):
            key = f"{name}-{number:05d}"
            row = checks.checked_row(kind, track, key, {column: values[column] for column in values if column != "id"})
            for column in filter(lambda column: getattr(row, column), track.refers):
                require_column(row, column, getattr(row, column) in keys)
                setattr(row, column, keys[getattr(row, column)])
            require_column(row, "owner", not (row.owner and track is SettingValue))
            rows[key] = row.snapshot()
    return rows


def read(document: Mapping[str, Any]) -> ScenarioFile:
    """Checks a scenario file. A refusal names the place that is wrong."""
    kind, limit = checks.kind_of(document, VERSION), settings.LIMITS["UNITS"]
    with checking(T("its start")):
        file = msgspec.convert(document, ScenarioShape)
    for name, given in file.rows.items():
        checks.track_called(kind, name)
        if len(given) > limit:
            words = T("{track} has {count} rows, and a game holds {limit}.", track=name, count=len(given), limit=limit)
            raise Refusal(words)
    ids = ((row.get("id"), f"{name}-{n:05d}") for name, rows in file.rows.items() for n, row in enumerate(rows, 1))
    keys: dict[object, str] = {id_: key for id_, key in ids if isinstance(id_, str)}
    extending = [name for name in file.rows if kind.tracks[name].extends_definition]
    kind = kind.extended_by({name: read_track(kind, name, file.rows[name], keys) for name in extending})
    state = {name: read_track(kind, name, given, keys) for name, given in file.rows.items()}

    rulebook = file.holds == "rulebook"
    for name, track in kind.tracks.items():
        with checking(name):
            if not rulebook:
                checks.check_permanent(kind, track, state.get(name, {}))
            if track in (SettingValue, Counter):
                names = [row["name"] for row in state.get(name, {}).values()]
                require(len(set(names)) == len(names), "name")
    rows = scenario_rows(Board(unsaved_game(kind), state), rulebook, deployment=True)
    for name, given in file.rows.items():
        if sum(row.track_name() == name for row in rows) != len(given):
            raise Refusal(T("{track} has rows that are no part of a set-up. Nothing was imported.", track=name))
    return make_scenario(kind, file.name, file.briefing, rulebook, rows)
