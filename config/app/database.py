"""Gets the stored games ready as the app starts. The worker stores nothing of this unless all of it succeeds."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.urls import reverse

from config.app import handler, sittings
from tracker.live import screens
from tracker.models import Game, Seat
from tracker.seats import looks

# The build makes this database, which has every table and no game. Migrating from nothing would take seconds.
EMPTY = Path(__file__).with_name("empty.sqlite3")
GAMES_CHECKED = 10


def migrations_in(file: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(file)) as opened:
        return set(opened.execute("SELECT app, name FROM django_migrations"))


def check_screens() -> str | None:
    """Raises unless this release can draw the home page and the latest games. Returns the last opened seat's address."""
    home = handler.response_to(handler.environ_of(settings.PUBLIC_URL + reverse("home")))
    if home.status_code != 200:
        raise RuntimeError(f"The home page answers {home.status_code}.")
    for game in Game.objects.filter(archived=False).order_by("-pk")[:GAMES_CHECKED]:
        screens.check_drawable(game)
    seat = sittings.last_opened(Seat.objects.all())
    return seat.get_absolute_url() if seat else None


def prepare() -> bool:
    """Returns False, and changes nothing, if a later release has stored the games."""
    file = Path(connection.settings_dict["NAME"])
    if not file.stat().st_size:
        file.write_bytes(EMPTY.read_bytes())
    applied, known = migrations_in(file), migrations_in(EMPTY)
    if applied - known:
        return False
    if known - applied:
        from tracker.management.database import migrate

        migrate()
    # The tablet may have changed hands while the app was closed.
    looks.end_looks_of(handler.DEVICE)
    return True


def close() -> None:
    connection.close()
