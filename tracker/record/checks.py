"""Checks the header and the rows of any file that Staffwork imports."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from django.core.exceptions import ValidationError

from rules import mending
from rules.settings import describe_settings
from rules.text import Refusal, T, Value, join
from tracker import __version__
from tracker.engine import GameKind
from tracker.engine.registry import KINDS, SOURCES
from tracker.models import DRAW, Basis, Clock, Counter, Entrant, Reminder, Row, SettingValue, Track
from tracker.record.shapes import row_shape


class UnknownName(Exception):
    """The file names a track or a column that this release does not have."""


class Damaged(Refusal):
    """The file fails a check."""


def numbers_of(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]


@contextmanager
def explaining_later_releases(document: Mapping[str, Any]) -> Iterator[None]:
    """What looks like damage may only be what a later release has added."""
    written = document.get("release")
    release = written if isinstance(written, str) and re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4}){1,3}", written) else ""
    later = bool(release) and numbers_of(release) > numbers_of(__version__)
    update = T(
        "Staffwork {theirs} wrote this file, and this is {ours}. Update Staffwork, and import it again.",
        theirs=release,
        ours=__version__,
    )
    try:
        yield
    except UnknownName as unknown:
        name = str(unknown)[:64]
        words = T("This file holds “{name}”, which Staffwork {ours} does not know.", name=name, ours=__version__)
        advice = update if later else T("If a later release wrote it, update Staffwork and import it again.")
        raise Refusal(join([words, advice])) from None
    except Damaged:
        if later:
            raise Refusal(update) from None
        raise


def track_called(kind: GameKind, name: str) -> type[Track]:
    if name not in kind.tracks:
        raise UnknownName(name)
    return kind.tracks[name]


@contextmanager
def checking(where: Value) -> Iterator[None]:
    """Only a failed check is the file's fault. Any other error is ours, and is not dressed up as damage."""
    try:
        yield
    except (msgspec.ValidationError, ValidationError) as error:
        cause = ", ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        words = T("The file is damaged at {where} ({cause}). Nothing was imported.", where=where, cause=cause[:120])
        raise Damaged(words) from None


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValidationError(what)


def bad_value_error(column: str, value: object) -> ValidationError:
    written = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return ValidationError(str(T("{column} cannot be “{value}”", column=column[:64], value=written[:30])))


def require_column(row: Track, column: str, holds: object) -> None:
    if not holds:
        raise bad_value_error(column, getattr(row, column))


def kind_of(document: Mapping[str, Any], known: int) -> GameKind:
    """`known` is the version of the file's format that this release reads."""
    with checking(T("its start")):
        require(type(document.get("version")) is int, "version")
    if document["version"] != known:
        words = T(
            "This export has format {found}, and this Staffwork reads format {known}. Update it.",
            found=str(document["version"])[:20],
            known=known,
        )
        raise Refusal(words)
    with checking(T("its start")):
        for source in SOURCES:
            if kind := source.from_header(document):
                return kind
    if not isinstance(slug := document.get("kind"), str) or slug not in KINDS:
        raise Refusal(T("This copy of Staffwork does not have the game “{name}”.", name=str(slug)[:40]))
    return KINDS[slug]


def file_header(kind: GameKind) -> dict[str, str]:
    """Returns what a file says of the release that wrote it, and of its game."""
    return {"release": __version__} | kind.header()


def check_setting(kind: GameKind, row: SettingValue) -> None:
    if mend := row.mend:
        table = kind.editable_tables(kind.defaults).get(mend.table)
        if table is None:
            raise bad_value_error("name", row.name)
        try:
            mending.check(table, mend)
        except Refusal:
            raise bad_value_error(row.name, row.cell) from None
        return
    about = describe_settings(kind.defaults).get(row.name)
    require_column(row, "name", about)
    may_be_blank = getattr(kind.defaults, row.name, 0) is None or row.basis == Basis.BY_HAND
    if not (about and (may_be_blank if row.value is None else about.low <= row.value <= about.high)):
        raise bad_value_error(row.name, row.value)


def check_common_track(kind: GameKind, row: Track) -> None:
    if isinstance(row, Clock):
        require_column(row, "turn", row.turn in kind.sequence.turns)
        require_column(row, "phase", row.phase in kind.sequence.phases)
        require_column(row, "winner", not row.winner or (row.finished and row.winner in (DRAW, *kind.sides)))
    elif isinstance(row, Counter):
        spec = kind.counter_specs.get(row.name)
        require_column(row, "name", spec)
        require_column(row, "value", spec and spec.low <= row.value <= spec.high)
        require_column(row, "owner", spec and row.owner == spec.owner)
    elif isinstance(row, SettingValue):
        check_setting(kind, row)
    elif isinstance(row, Reminder | Entrant):
        require_column(row, "side", row.side in ("", *kind.sides))


def convert_row(track: type[Track], values: Row) -> Row | None:
    """Returns the values as the model holds them, or None if one of them is of the wrong type."""
    try:
        msgspec.convert(values, row_shape(track))
        return track.values_in(values)
    except (msgspec.ValidationError, ValidationError):
        return None


def checked_row(kind: GameKind, track: type[Track], key: str, values: Row, checked: Row | None = None) -> Track:
    """`checked` is the same row as it last passed. A column that has kept its value need not pass again."""
    for added_column, upgrade in track.upgrades.items():
        values = values if added_column in values else upgrade(values)
    if unknown := [column for column in values if column not in track.columns()]:
        raise UnknownName(f"{track.track_name()}.{unknown[0]}")
    if (converted := convert_row(track, values)) is None:
        column = next(name for name, value in values.items() if convert_row(track, {name: value}) is None)
        raise bad_value_error(column, values[column])
    # Python takes 1, 1.0 and true for equal, so the value that passed is the one that is kept.
    unchanged = {name: value for name, value in (checked or {}).items() if name in values and values[name] == value}
    row = track(key=key, **converted | unchanged)
    try:
        row.clean_fields(exclude=["game", *unchanged])
    except ValidationError as error:
        column = next(iter(error.error_dict))
        raise bad_value_error(column, getattr(row, column)) from None
    row.clean()
    require_column(row, "owner", row.owner in ("", *kind.sides) and not (track.permanent and row.owner))
    check_common_track(kind, row)
    require(kind.accepts_row(row), track.track_name())
    return row


def check_permanent(kind: GameKind, track: type[Track], rows: Mapping[str, Row]) -> None:
    """A permanent track has one row, or one for each side."""
    if track.permanent:
        sides = sorted(row.get("side", "") for row in rows.values())
        require(sides == (sorted(kind.sides) if "side" in track.columns() else [""]), track.track_name())
