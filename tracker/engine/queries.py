"""Taps, heartbeats and imports run these statements. They are SQL, since the ORM takes longer to build them than to run."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db import connection, connections
from django.db.models import DateTimeField, JSONField, Model

from tracker.models import Entry, Game, Row, Seat, Track

R = TypeVar("R", bound=Track)
M = TypeVar("M", bound=Model)


class Reader(NamedTuple):
    """The screens that share these three get the same HTML, which is therefore rendered once."""

    role: str
    is_look: bool
    language: str


def fetch(sql: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


@cache
def select_plan(model: type[Model]) -> tuple[str, list[tuple[int, Any, Any]]]:
    """Returns the start of a query for a model's rows, and a converter for each column that needs one."""
    database, table = connections["default"], model._meta.db_table
    columns = [field.get_col(table) for field in model._meta.fields]
    converters = [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in (*database.ops.get_db_converters(column), *column.get_db_converters(database))
    ]
    names = ", ".join(f'"{field.column}"' for field in model._meta.fields)
    return f"SELECT {names} FROM {table} WHERE ", converters


def select(model: type[M], where: str, *values: Any) -> list[M]:
    start, converters = select_plan(model)
    database, instances = connections["default"], []
    for row in map(list, fetch(start + where, *values)):
        for place, column, convert in converters:
            row[place] = convert(row[place], column, database)
        instances.append(model.from_db("default", (), row))
    return instances


def visited_seat(token: str, device: str) -> Seat | None:
    """Returns the seat with its game and what it knows of this device, or None if the device has not been in it."""
    sql = """
        SELECT player, seen, (
            SELECT count(*) FROM tracker_visit w
            WHERE w.seat_id = v.seat_id AND w.continues_id IS NULL AND w.id <= coalesce(v.continues_id, v.id)
        )
        FROM tracker_visit v WHERE device = %s AND seat_id = %s
    """
    seat = next(iter(select(Seat, "token = %s OR first_token = %s", token, token)), None)
    visit = seat and fetch(sql, device, seat.pk)
    game = seat and visit and select(Game, "id = %s", seat.game_id)
    if not (seat and visit and game):
        return None
    seat.player, last_seen, seat.device_number = visit[0]
    seat.game, seat.device, seat.returning = game[0], device, bool(last_seen)
    return seat


def lock_game(game_id: int) -> Game | None:
    """Locks the game's row and reads it. SQLite has no row locks, but its transaction holds the only write lock."""
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    return next(iter(select(Game, f"id = %s {lock}", game_id)), None)


def save_versions(game: Game) -> None:
    with connection.cursor() as cursor:
        sql = "UPDATE tracker_game SET version = %s, secret_versions = %s, rolls = %s WHERE id = %s"
        cursor.execute(sql, [game.version, json.dumps(game.secret_versions), game.rolls, game.pk])


def tapped_before(game: Game, tap: str) -> bool:
    return bool(fetch("SELECT 1 FROM tracker_entry WHERE game_id = %s AND tap = %s", game.pk, tap))


def rows_of(game: Game, track: type[R]) -> list[R]:
    return select(track, "game_id = %s", game.pk)


def save_rows(game: Game, track: type[Track], rows: Iterable[tuple[str, Row]]) -> None:
    """Inserts or replaces rows by their keys. A column that a row lacks takes its default."""
    database, fields = connections["default"], [field for field in track._meta.fields if field.name in track.columns()]
    values: list[list[Any]] = []
    for key, row in rows:
        cells = [(field, row[field.name] if field.name in row else field.get_default()) for field in fields]
        values.append([game.pk, key, *(field.get_db_prep_save(value, database) for field, value in cells)])
    if values:
        names = [f'"{field.column}"' for field in fields]
        slots, updates = ", %s" * len(names), ", ".join(f"{name} = excluded.{name}" for name in names)
        insert = f'INSERT INTO {track._meta.db_table} (game_id, "key", {", ".join(names)}) VALUES (%s, %s{slots})'
        with database.cursor() as cursor:
            cursor.executemany(f'{insert} ON CONFLICT (game_id, "key") DO UPDATE SET {updates}', values)


def insert_entries(entries: Sequence[Entry]) -> None:
    """Does what `bulk_create` would in half the time, for an import. The entries do not get their primary keys."""
    database, fields = connections["default"], [field for field in Entry._meta.fields if not field.primary_key]

    def column(field: Any) -> Iterable[Any]:
        values = map(attrgetter(field.attname), entries)
        if isinstance(field, JSONField):
            return (None if value is None else msgspec.json.encode(value).decode() for value in values)
        return map(database.ops.adapt_datetimefield_value, values) if isinstance(field, DateTimeField) else values

    names, slots = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    with database.cursor() as cursor:
        rows = list(zip(*map(column, fields), strict=True))
        cursor.executemany(f"INSERT INTO tracker_entry ({names}) VALUES ({slots})", rows)


def last_mentions(game: Game, word: str, since: int, until: int) -> list[Entry]:
    """Returns each turn's last public entry whose changes hold this word as a value, for the turns before `until`.

    It starts at the last such entry before the turn `since`.
    """
    mentions = "FROM tracker_entry WHERE game_id = %s AND owner = '' AND turn < %s AND CAST(changes AS TEXT) LIKE %s"
    start = f"coalesce((SELECT id {mentions} ORDER BY id DESC LIMIT 1), 0)"
    where = f"id IN (SELECT max(id) {mentions} AND id >= {start} GROUP BY turn) ORDER BY turn"
    pattern = f'%"{word}"%'
    return select(Entry, where, game.pk, until, pattern, game.pk, min(since, until), pattern)


def request_is_about(game: Game) -> str | None:
    """Returns the `about` of the game's request, or None when no request is waiting."""
    return next((about for (about,) in fetch("SELECT about FROM tracker_request WHERE game_id = %s", game.pk)), None)


def sockets_of(game: Game, renewed_after: datetime) -> dict[str, Reader]:
    """Returns the reader behind each open socket, by the socket's channel."""
    sql = """
        SELECT channel, role, is_look, language FROM tracker_presence
        WHERE game_id = %s AND renewed > %s AND language <> ''
    """
    rows = fetch(sql, game.pk, connection.ops.adapt_datetimefield_value(renewed_after))
    return {channel: Reader(*reader) for channel, *reader in rows}


def game_of_socket(channel: str) -> Game | None:
    return next(iter(select(Game, "id = (SELECT game_id FROM tracker_presence WHERE channel = %s)", channel)), None)
