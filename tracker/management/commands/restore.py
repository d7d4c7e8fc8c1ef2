"""Lists the backups, or goes back to one."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from filelock import Timeout

from rules.text import T
from tracker.engine import writing
from tracker.hosting import backups
from tracker.management.database import migrate, using_database
from tracker.models import GM, EntryKind, Seat
from tracker.seats import seating


def log_the_restore() -> None:
    """Every game's log tells of the restore, or a host could roll, restore and roll again."""
    words = T("The server was restored from a backup. Anything played after the entry before this one is gone.")
    with writing():
        for seat in Seat.objects.select_related("game").filter(role=GM, lender=None):
            seating.announce(seat, EntryKind.ALERT, lambda play: words, skip_screens=True)


class Command(BaseCommand):
    help = "List the backups. With a file, go back to it; the present database is kept among the backups."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path)

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not backups.uses_sqlite():
            raise SystemExit("These games are in PostgreSQL: restore them with pg_restore.")
        if file is None:
            listed = "\n".join(map(str, backups.list_backups()))
            self.stdout.write(listed or f"There are no backups in {backups.folder()}.")
            return
        if not file.exists() and not (backups.folder() / file).exists():
            raise SystemExit(f"There is no backup {file}. Leave the name out to list them.")
        file = file if file.exists() else backups.folder() / file
        try:
            games = backups.games_in(file)
        except sqlite3.Error as error:
            raise SystemExit(f"{file} is not a sound Staffwork backup ({error}), so nothing was changed.") from None
        try:
            with backups.server_lock(), using_database():
                aside = backups.restore(file)
                migrate()
                log_the_restore()
        except Timeout:
            raise SystemExit("Stop the server before restoring a backup.") from None
        except (OSError, sqlite3.Error) as error:
            raise SystemExit(f"The backup could not be restored ({error}).") from None
        self.stdout.write(f"Restored {file}. Games in it: {games}.")
        if aside:
            self.stdout.write(f"The database that it replaces is now {aside}.")
