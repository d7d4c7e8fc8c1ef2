"""Copies the SQLite database on request."""

import os
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from tracker.hosting import backups


class Command(BaseCommand):
    help = "Copy the SQLite database to a file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("place", nargs="?", help="a folder or a new file (default: the backups folder)")

    def handle(self, *args: Any, place: str | None, **options: Any) -> None:
        if not backups.uses_sqlite():
            raise SystemExit("These games are in PostgreSQL: back them up with pg_dump.")
        if not backups.database().exists():
            raise SystemExit(f"There is no database in {settings.DATA_DIR} yet.")
        file = Path(place) if place else None
        if place and place.endswith(("/", os.sep)) and not Path(place).is_dir():
            raise SystemExit(f"There is no folder {place}.")
        try:
            target = backups.new_backup_path("manual")
            if file:
                target = file / target.name if file.is_dir() else file
            if target.exists():
                raise SystemExit(f"{target} already exists; choose another name.")
            backups.copy(backups.database(), target)
        except (OSError, sqlite3.Error) as error:
            raise SystemExit(f"The database could not be copied to {file or backups.folder()} ({error}).") from None
        self.stdout.write(str(target))
