"""Opens and migrates the database for a command, so that an owner gets a sentence and not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader


@contextmanager
def using_database() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise SystemExit(f"Staffwork cannot use its database ({str(error).strip().splitlines()[0]}).") from None


def migrate() -> None:
    known = MigrationLoader(connection)
    if set(known.applied_migrations) - set(known.disk_migrations):
        raise SystemExit("These games were stored by a newer Staffwork: upgrade this one to open them.")
    call_command("migrate", verbosity=0, interactive=False)
