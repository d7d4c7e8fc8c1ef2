"""Copies games and lengthens logs in the database, where playing them would take too long."""

import random

from django.db import connection
from django.db.models import Model

from tracker.engine.registry import definition_of
from tracker.models import GM, Change, Entry, EntryKind, Game
from tracker.record import history
from tracker.seats import games


def copying(model: type[Model], where: str, **changed: str) -> str:
    """The SQL that copies some rows, with an expression for each column that is to differ."""
    columns = [str(field.column) for field in model._meta.fields if not field.primary_key]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    return f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {where} ORDER BY id"


def copy(game: Game) -> Game:
    twin = Game.objects.get(pk=game.pk)
    twin.pk, twin._state.adding = None, True
    twin.save()
    games.add_seats(twin)
    models: list[type[Model]] = [Entry, *definition_of(game).tracks.values()]
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(copying(model, f"game_id = {game.pk}", game_id=str(twin.pk)))
    return twin


def pad(game: Game, length: int) -> Game:
    """Repeats its entries in a seeded order, so that the last ones are the same at any length. It cannot be replayed."""
    game.refresh_from_db()
    played = list(game.entries.filter(owner="").values_list("pk", flat=True))
    picks = random.Random(1).choices(played, k=length - game.entries.count())[::-1]
    with connection.cursor() as cursor:
        cursor.executemany(copying(Entry, "id = %s", number="%s"), list(enumerate(picks, game.version + 1)))
    Game.objects.filter(pk=game.pk).update(version=game.version + len(picks))
    return game


def way_back(game: Game, first: Entry, last: Entry) -> list[Change]:
    then, now = history.state_after(game, first.pk), history.state_after(game, last.pk)
    changes: list[Change] = []
    for track in definition_of(game).tracks:
        before, after = now.get(track, {}), then.get(track, {})
        differing = [key for key in before | after if before.get(key) != after.get(key)]
        changes += [{"track": track, "key": k, "before": before.get(k), "after": after.get(k)} for k in differing]
    return changes


def repeat(game: Game, times: int) -> Game:
    """The game goes back to its start and is played again, so the log still leads to the same state."""
    first, last = game.entries.earliest("id"), game.entries.latest("id")
    assert not game.secret_versions, "Secret entries would need numbers of their own."
    back, version, rolls = way_back(game, first, last), game.version, game.rolls
    for lap in range(1, times):
        restart = {"kind": EntryKind.UNDO, "role": GM, "who": first.who, "turn": first.turn, "lines": first.lines}
        game.entries.create(number=lap * version + 1, changes=back, **restart)
        shifts = {"number": f"number + {lap * version}", "roll": f"roll + (roll > 0) * {lap * rolls}"}
        played = f"game_id = {game.pk} AND id > {first.pk} AND id <= {last.pk}"
        with connection.cursor() as cursor:
            cursor.execute(copying(Entry, played, **shifts))
    game.version, game.rolls = times * version, times * rolls
    game.save()
    return game
