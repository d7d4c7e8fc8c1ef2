"""The statements of every tap and heartbeat, in SQL: the ORM takes longer to build them than the database to run them."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.db import connection, connections

from tracker.models import Game, Row, Seat, Track

R = TypeVar("R", bound=Track)
# A socket's channel and role, whether that is lent, and its language.
Reader = tuple[str, str, bool, str]


def fetch(sql: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def visited_seat(token: str, device: str) -> Seat | None:
    """With its game, and what it knows of this device."""
    sql = """
        SELECT s.*, v.device, v.player, (SELECT count(*) FROM tracker_visit w WHERE w.seat_id = s.id AND w.id <= v.id) AS place
        FROM tracker_seat s JOIN tracker_visit v ON v.seat_id = s.id WHERE %s IN (s.token, s.first_token) AND v.device = %s
    """
    for seat in Seat.objects.raw(sql, [token, device]):
        for game in Game.objects.raw("SELECT * FROM tracker_game WHERE id = %s", [seat.game_id]):
            seat.game = game
            return seat
    return None


def lock_game(game_id: int) -> Game | None:
    """SQLite's transaction already holds the only write lock."""
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    return next(iter(Game.objects.raw(f"SELECT * FROM tracker_game WHERE id = %s {lock}", [game_id])), None)


def save_versions(game: Game) -> None:
    with connection.cursor() as cursor:
        sql = "UPDATE tracker_game SET version = %s, secret_versions = %s, rolls = %s WHERE id = %s"
        cursor.execute(sql, [game.version, json.dumps(game.secret_versions), game.rolls, game.pk])


def tapped_before(game: Game, tap: str) -> bool:
    return bool(fetch("SELECT 1 FROM tracker_entry WHERE game_id = %s AND tap = %s", game.pk, tap))


def rows_of(game: Game, track: type[R]) -> list[R]:
    return list(track._default_manager.raw(f"SELECT * FROM {track._meta.db_table} WHERE game_id = %s", [game.pk]))


def save_rows(game: Game, track: type[Track], rows: Iterable[tuple[str, Row]]) -> None:
    """Insert or replace rows by their keys. A column that a row lacks takes its default."""
    database, fields = connections["default"], [field for field in track._meta.fields if field.name in track.columns()]
    names = [f'"{field.column}"' for field in fields]
    values: list[list[Any]] = [
        [
            game.pk,
            key,
            *(f.get_db_prep_save(row[f.name] if f.name in row else f.get_default(), database) for f in fields),
        ]
        for key, row in rows
    ]
    if values:
        with database.cursor() as cursor:
            cursor.executemany(
                f'INSERT INTO {track._meta.db_table} (game_id, "key", {", ".join(names)}) VALUES (%s, %s{", %s" * len(names)})'
                f' ON CONFLICT (game_id, "key") DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in names)}',
                values,
            )


def request_is_about(game: Game) -> str | None:
    """None when no request is waiting."""
    return next((about for (about,) in fetch("SELECT about FROM tracker_request WHERE game_id = %s", game.pk)), None)


def sockets_of(game: Game, renewed_after: datetime) -> list[Reader]:
    sql = "SELECT channel, role, lent, language FROM tracker_presence WHERE game_id = %s AND renewed > %s AND language <> ''"
    return fetch(sql, game.pk, connection.ops.adapt_datetimefield_value(renewed_after))


def game_of_socket(channel: str) -> Game | None:
    sql = "SELECT g.* FROM tracker_game g JOIN tracker_presence p ON p.game_id = g.id WHERE p.channel = %s"
    return next(iter(Game.objects.raw(sql, [channel])), None)
