"""Lists a server's games, so that its owner can recover a lost link."""

import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from tracker.engine import Board, definition_of
from tracker.hosting import network
from tracker.management.database import using_database
from tracker.models import HOST, Game
from tracker.seats import seating


class Command(BaseCommand):
    help = "List the games. With a game's number, print the address of its seats page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="?", type=int)
        parser.add_argument("--port", default=os.environ.get("PORT") or "8000", help="the port being served")

    @using_database()
    def handle(self, *args: Any, number: int | None, port: str, **options: Any) -> None:
        migrated = Game._meta.db_table in connection.introspection.table_names()
        games = {game.pk: game for game in Game.objects.filter(seats__role=HOST).order_by("pk")} if migrated else {}
        if number is None:
            for game in games.values():
                board = Board(game)
                name = "".join(letter if letter.isprintable() else " " for letter in game.name)
                turn = definition_of(game).course.describe(board).turn
                last = game.entries.latest("id").at
                self.stdout.write(f"{game.pk:>4}  {last:%Y-%m-%d %H:%M}  {board.kind.title}, {turn}  {name}")
            if not games:
                self.stdout.write(f"There are no games in {settings.DATA_DIR}.")
        elif number in games:
            origin = network.origin_of(settings.PUBLIC_URL) or f"http://{network.lan_address() or 'localhost'}:{port}"
            self.stdout.write(origin + seating.seat_of(games[number], HOST).get_absolute_url())
        else:
            raise CommandError(f"There is no game number {number}. Leave the number out to list them.")
