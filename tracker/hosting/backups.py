"""Copies of the SQLite database: daily, before each migration, and on request."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import connection
from filelock import FileLock

logger = logging.getLogger(__name__)

# This many backups of each kind are kept. Those made on request stay until the owner removes them.
MAX_KEPT = {"daily": 14, "migration": 5}
ROOM_BYTES = 128_000
DAY, HOUR = 24 * 3600, 3600


def uses_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def server_lock() -> FileLock:
    """A server holds this lock while it uses the SQLite file."""
    return FileLock(Path(settings.DATA_DIR, "server.lock"), timeout=0)


def list_backups(kind: str = "*") -> list[Path]:
    """Returns the backups oldest first."""
    return sorted(folder().glob(f"*-{kind}.sqlite3"))


def copy(source: Path, target: Path) -> None:
    """Makes a consistent copy even while games go on. It appears whole and sound, or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    with copying_lock():
        give_to_owner(Path(copying_lock().lock_file))
        remove_partial_copies(target.parent)
        try:
            with closing(read_only(source)) as old, closing(sqlite3.connect(partial)) as new:
                partial.chmod(0o600)
                new.executescript(settings.SQLITE_DURABILITY)
                old.backup(new)
                new.execute("PRAGMA journal_mode=DELETE")
                check_integrity(new)
            give_to_owner(partial).replace(target)
        finally:
            partial.unlink(missing_ok=True)


def copying_lock() -> FileLock:
    """This lock is held during a copy, so a half-written file that is found while it is free was left by a crash."""
    return FileLock(Path(settings.DATA_DIR, "copying.lock"))


def remove_partial_copies(place: Path) -> None:
    for pattern in ("*.sqlite3.partial*", "staffwork.restoring.partial*"):
        for cut_short in place.glob(pattern):
            cut_short.unlink(missing_ok=True)


def clear_crashed() -> None:
    """Removes what a backup or a restore that was killed has left behind."""
    with copying_lock():
        remove_partial_copies(folder())
        remove_partial_copies(database().parent)
        database().with_suffix(".restoring").unlink(missing_ok=True)


def has_room() -> bool:
    """Tests whether the database's files could grow by a few taps. The probe seeks to their size, using no room."""
    try:
        sizes = [file.stat().st_size for file in database().parent.glob(f"{database().name}*")]
        with TemporaryFile(dir=database().parent, buffering=0) as probe:
            probe.seek(max(sizes, default=0))
            return probe.write(bytes(ROOM_BYTES)) == ROOM_BYTES
    except OSError:
        return False


def check_integrity(opened: sqlite3.Connection) -> None:
    if (verdict := opened.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError("database disk image is malformed: " + " ".join(verdict.split())[:80])


def give_to_owner(path: Path) -> Path:
    """What root makes in the data folder goes to the folder's owner, or the server could not open it."""
    if os.name == "posix" and os.geteuid() == 0 and path.resolve().is_relative_to(settings.DATA_DIR):
        owner = Path(settings.DATA_DIR).stat()
        os.chown(path, owner.st_uid, owner.st_gid)
    return path


def checkpoint() -> None:
    """Moves the latest changes from the write-ahead log into the database, so that its file alone holds every game."""
    if uses_sqlite() and database().exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(database())) as opened:
            opened.executescript(settings.SQLITE_DURABILITY)
            opened.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def looks_emptied() -> bool:
    """A database that has no games, though a daily backup has some, may have been lost."""

    def holds_games(file: Path) -> bool:
        with suppress(sqlite3.Error), closing(read_only(file)) as opened:
            return bool(opened.execute("SELECT 1 FROM tracker_game").fetchone())
        # An unreadable database does not count as empty.
        return file == database()

    return not holds_games(database()) and any(map(holds_games, list_backups("daily")))


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{uri(file.resolve())}?mode=ro", uri=True)


def uri(file: PurePath) -> str:
    """SQLite refuses the `file://nas/…` that `as_uri` gives for a Windows share: the server belongs in the path."""
    return "file:///" + quote(os.fsencode(file.as_posix().removeprefix("/")), safe="/:")


def new_backup_path(kind: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return give_to_owner(folder()) / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}-{kind}.sqlite3"


def take_backup(kind: str) -> Path:
    copy(database(), target := new_backup_path(kind))
    if kind in MAX_KEPT:
        for old in list_backups(kind)[: -MAX_KEPT[kind]]:
            old.unlink()
    return target


def before_migrating(plan: Any = None, **signal: Any) -> None:
    if plan and uses_sqlite() and "django_migrations" in connection.introspection.table_names():
        try:
            take_backup("migration")
        except (OSError, sqlite3.Error) as error:
            raise SystemExit(f"Staffwork cannot back up its database, so it will not upgrade it ({error}).") from None


def keep_daily() -> None:
    """Runs for as long as the server does. A laptop that serves only at weekends gets a copy as it starts."""
    while True:
        try:
            ages = (time.time() - file.stat().st_mtime for file in list_backups("daily"))
            # Copies of an emptied database would push the good ones out.
            if not looks_emptied() and all(age >= DAY for age in ages):
                take_backup("daily")
        except (OSError, sqlite3.Error) as error:
            logger.error("The daily backup failed, and the older ones are kept: %s", error)
        time.sleep(HOUR)


def games_in(file: Path) -> int:
    """Raises `sqlite3.Error` for anything but a sound Staffwork database."""
    with closing(read_only(file)) as backup:
        check_integrity(backup)
        return int(backup.execute("SELECT count(*) FROM tracker_game").fetchone()[0])


def restore(file: Path) -> Path | None:
    """Returns where the database that it replaces has gone. That is moved rather than copied: it may be damaged."""
    connection.close()
    copy(file, ready := database().with_suffix(".restoring"))
    checkpoint()
    aside = new_backup_path("before-restore") if database().exists() else None
    for ending in ("", "-wal", "-shm"):
        part = Path(f"{database()}{ending}")
        if aside and part.exists():
            part.replace(f"{aside}{ending}")
        elif part.exists():
            part.unlink()
    ready.replace(database())
    return aside
