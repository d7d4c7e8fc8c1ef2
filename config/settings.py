"""Django's settings. Everything that an owner may change comes from the environment: see docs/hosting.md."""

import os
from pathlib import Path
from typing import Any

from config import environment

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = os.environ.get("STAFFWORK_DEBUG") == "1"

HOST = os.environ.get("STAFFWORK_HOST") or "0.0.0.0"
# A home server is reached by whatever name or address the tablets know it by.
ALLOWED_HOSTS = ["*"]
PUBLIC_URL = os.environ.get("STAFFWORK_PUBLIC_URL", "").rstrip("/")

GAMES = sorted(f"tracker.games.{file.parent.name}" for file in BASE_DIR.glob("tracker/games/*/game.py"))
INSTALLED_APPS = ["tracker", *GAMES, "channels", "django_htmx", "django.contrib.staticfiles"]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tracker.middleware.DeviceMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "tracker.templatetags.staffwork"],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "staffwork.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL: an acknowledged tap survives a power cut too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "tracker.live.layer.LocalLayer"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [BASE_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "staffwork_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Served from where they lie, and checked on each load, so there is no build step and no stale script after an upgrade.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

CSRF_COOKIE_NAME = "staffwork_csrf"
CSRF_FAILURE_VIEW = "tracker.views.errors.csrf_failure"
# Seat addresses are credentials. "no-referrer" would make browsers post with "Origin: null", which Django refuses.
SECURE_REFERRER_POLICY = "same-origin"
# Browsers reject this header over plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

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
