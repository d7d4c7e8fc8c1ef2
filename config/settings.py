"""Holds Django's settings. Everything that an owner may change comes from the environment: see docs/hosting.md."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from config import catalogs, compression, environment

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = os.environ.get("STAFFWORK_DEBUG") == "1"
# This is false in the app, which runs in a browser and leaves out other devices, alerts and events: see config/app/.
HAS_SERVER = True
APP_URL = ""  # In the app, this is the address of its own page.

HOST = os.environ.get("STAFFWORK_HOST") or "0.0.0.0"
# A home server is reached by whatever name or address the tablets know it by.
ALLOWED_HOSTS = ["*"]
PUBLIC_URL = environment.public_url()
URL_PREFIX = urlsplit(PUBLIC_URL).path + "/"  # Every address starts with this: "/", or a path such as "/games/".
WEBHOOK_ORIGINS = environment.origins("STAFFWORK_WEBHOOK_ORIGINS")
ALERT_IDLE_SECONDS = environment.whole_number("STAFFWORK_ALERT_IDLE_SECONDS", 300)
PASSPHRASE = os.environ.get("STAFFWORK_PASSPHRASE", "").strip()
DEFAULT_LIMITS = {
    "UPLOAD_KB": 100_000,
    "FORM_KB": 1000,
    "FILE_MB": 25,
    "MEGAPIXELS": 52,
    "GAME_FILES_MB": 250,
    "SERVER_FILES_MB": 1000,
    "NESTING": 64,
    "TEXT": 1000,
    "UNITS": 1000,
    "GAMES_A_MINUTE": 600,
    "TAPS_A_MINUTE": 6000,
    "GUESSES_A_MINUTE": 30,
    "HEAVY_REQUESTS": 16,
    "SOCKETS": 100,
    "SOCKET_BYTES": 1024,
}
LIMITS = {name: environment.whole_number(f"STAFFWORK_MAX_{name}", default) for name, default in DEFAULT_LIMITS.items()}
DATA_UPLOAD_MAX_MEMORY_SIZE = LIMITS["FORM_KB"] * 1000
DATA_UPLOAD_MAX_NUMBER_FILES = 1
MAX_LISTED_GAMES: int | None = 30
RUN_CONFINED = "tracker.forms.confined.run"  # This runs the program that reads a workbook.
# The cache holds only the counts behind the limits.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}}

# The app has only compiled files.
GAMES = sorted({f"tracker.games.{file.parent.name}" for file in BASE_DIR.glob("tracker/games/*/game.py*")})
INSTALLED_APPS = ["tracker", "tracker.rulesets", *GAMES, "channels", "django_htmx", "django.contrib.staticfiles"]

MIDDLEWARE = [
    # This comes first, since any later one may lead to an error page, which reads `request.htmx`.
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.compression.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "tracker.web.errors.SizeMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tracker.web.devices.DeviceMiddleware",
    "tracker.web.errors.ErrorMiddleware",
]
ROOT_URLCONF = "config.urls"
SOCKET_URLCONF = "config.sockets"
ASGI_APPLICATION = "config.asgi.application"

TAG_LIBRARIES = [
    "django.templatetags.i18n",
    "django.templatetags.static",
    "tracker.web.tags",
    "tracker.web.routing",
    "tracker.mail.tags",
]
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"], "builtins": TAG_LIBRARIES},
    }
]

# An acknowledged tap survives a power cut too. On macOS only a "full" fsync empties the drive's own cache.
SQLITE_DURABILITY = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON"
# What is deleted, such as a game's photographs, is also wiped from the file, and so from later backups.
SQLITE_PRAGMAS = f"{SQLITE_DURABILITY}; PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "staffwork.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {"init_command": SQLITE_PRAGMAS, "transaction_mode": "IMMEDIATE", "timeout": 20},
    }
}
if DATABASE_URL := environment.service_url("DATABASE_URL", ("postgres", "postgresql"), "psycopg"):
    import dj_database_url

    DATABASES["default"] = dj_database_url.parse(DATABASE_URL, conn_max_age=None, conn_health_checks=True)
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "tracker.live.layer.LocalLayer"}}
if REDIS_URL := environment.service_url("REDIS_URL", ("redis", "rediss", "unix"), "channels_redis"):
    CHANNEL_LAYERS["default"] = {"BACKEND": "tracker.live.redis_layer.RedisLayer", "CONFIG": {"address": REDIS_URL}}

LANGUAGE_CODE = "en"
# Another language takes one more pair here, and its catalog in locale/: see docs/architecture.md.
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [BASE_DIR / "locale"]
catalogs.compile_stale(BASE_DIR / "locale")
LANGUAGE_COOKIE_NAME = "staffwork_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = f"{URL_PREFIX}static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Files are served in place and checked on each load, so there is no build step and no stale script after an upgrade.
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
WHITENOISE_ADD_HEADERS_FUNCTION = compression.add_weak_etag

CSRF_COOKIE_NAME = "staffwork_csrf"
CSRF_FAILURE_VIEW = "tracker.web.errors.csrf_failure"
# Seat addresses are credentials. "no-referrer" would make browsers post with "Origin: null", which Django refuses.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers reject this header over plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

if PUBLIC_URL.startswith("https:"):
    # uvicorn takes the scheme and the client's address from the proxies in FORWARDED_ALLOW_IPS.
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [f"https://{urlsplit(PUBLIC_URL).netloc}"]
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [rf"^{re.escape(URL_PREFIX[1:])}health/?$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    # Whether HSTS also binds the club's other sites, and for good, is not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "config.logs.TokenlessFormatter", "format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused tap is ordinary play.
        "django.request": {"level": "ERROR"},
    },
}
