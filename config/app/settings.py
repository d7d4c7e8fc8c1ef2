"""Holds what the app changes in the server's settings."""

import os
from urllib.parse import unquote, urlsplit

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, INSTALLED_APPS, LIMITS, MIDDLEWARE, TEMPLATES

HAS_SERVER = False

# The worker gives the addresses of the shell page, and of this release's static files.
APP_URL = os.environ["APP_URL"]
PUBLIC_URL = urlsplit(APP_URL)._replace(path="").geturl()
FORCE_SCRIPT_NAME = unquote(urlsplit(APP_URL).path) + "play"
STATIC_URL = urlsplit(os.environ["APP_STATIC_URL"]).path
ROOT_URLCONF = "config.app.urls"
X_FRAME_OPTIONS = "SAMEORIGIN"  # The shell shows the pages in a frame.

INSTALLED_APPS.remove("channels")
# The service worker serves the static files, and no reply crosses a network.
MIDDLEWARE.remove("whitenoise.middleware.WhiteNoiseMiddleware")
MIDDLEWARE.remove("config.compression.CompressionMiddleware")
TEMPLATES[0]["OPTIONS"]["libraries"] = {"sittings": "config.app.sittings"}
TEMPLATES[0]["OPTIONS"]["context_processors"].append("config.app.context.addresses")

RUN_CONFINED = "config.app.programs.run"
# The home page is the only way to a game.
MAX_LISTED_GAMES = None
# The whole database is held in memory.
LIMITS |= {"SERVER_FILES_MB": 250}

# This file is in memory. static/app/storage.js stores what has changed in it, all or nothing, before each reply.
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "staffwork.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"},
    }
}
