"""What one address may do in a minute, and who may start games. The figures are in `settings.LIMITS`."""

import time
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from rules.text import T, Text, join
from tracker.engine import Denied
from tracker.files import intake, store

View = Callable[..., HttpResponseBase]
PASS_COOKIE = "staffwork_pass"
HEAVY_GAME_COST = 10  # A demo or an import takes about as much work as starting this many games.
TOO_MANY = {
    "TAPS_A_MINUTE": T("Too many taps have come from your network. Wait a minute, and try again."),
    "GAMES_A_MINUTE": T("Too many games have been started from your network. Wait a minute, and try again."),
    "GUESSES_A_MINUTE": T(
        "Too many passphrases or codes have been tried from your network. Wait a minute, and try again."
    ),
}


def count(request: HttpRequest, limit: str, amount: int = 1) -> None:
    """Each worker counts for itself, so that a tap waits for no other server."""
    key = f"{limit}:{request.META.get('REMOTE_ADDR')}:{int(time.time() // 60)}"
    used = cache.get(key, 0) + amount
    if used > settings.LIMITS[limit]:
        raise Denied(TOO_MANY[limit], 429)
    cache.set(key, used, 60)


def pass_for(passphrase: str) -> str:
    words = unicodedata.normalize("NFC", passphrase.strip())
    return salted_hmac("staffwork.pass", words, algorithm="sha256").hexdigest()


def locked_out(request: HttpRequest) -> bool:
    wanted = settings.PASSPHRASE
    return bool(wanted) and not constant_time_compare(request.COOKIES.get(PASS_COOKIE, ""), pass_for(wanted))


def allow_games(request: HttpRequest, amount: int = 1) -> None:
    if locked_out(request):
        words = T("This server starts games only for those who know its passphrase. Enter it on the home page.")
        raise Denied(words, 403)
    count(request, "GAMES_A_MINUTE", amount)


def advice_to_raise(limit: str) -> Text:
    setting = f"STAFFWORK_MAX_{limit}"
    return T("If Staffwork wrote the file, a server's owner can raise {setting}.", setting=setting)


def checked_by(check: Callable[[HttpRequest], None]) -> Callable[[View], View]:
    """Makes a decorator that runs a check, which may refuse the request, before the view."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked_view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            check(request)
            return view(request, *args, **kwargs)

        return checked_view

    return decorate


counts_as_tap = checked_by(lambda request: count(request, "TAPS_A_MINUTE"))
counts_as_guess = checked_by(lambda request: count(request, "GUESSES_A_MINUTE"))
counts_as_game = checked_by(lambda request: count(request, "GAMES_A_MINUTE"))
starts_game = checked_by(allow_games)
# However low the limit is, one demo or import gets through.
starts_heavy_game = checked_by(
    lambda request: allow_games(request, min(HEAVY_GAME_COST, settings.LIMITS["GAMES_A_MINUTE"]))
)


def heavy(view: View) -> View:
    """Marks a view that reads or writes a whole log, so that it runs on threads which taps never use."""
    vars(view)["is_heavy"] = True
    return view


def takes_import(view: View) -> View:
    """Marks a view whose request may be as large as an exported game, and not only as large as a form."""
    vars(view)["takes_import"] = True
    return view


def takes_file(view: View) -> View:
    """Marks a view whose request may carry a message's file. It is heavy only when it does."""
    vars(view)["takes_file"] = True
    return view


def carries_file(view: object, content_type: str) -> bool:
    return hasattr(view, "takes_file") and content_type.lower().startswith("multipart/")


def is_heavy(view: object, content_type: str = "") -> bool:
    return hasattr(view, "is_heavy") or carries_file(view, content_type)


def max_export_bytes() -> int:
    return int(settings.LIMITS["UPLOAD_KB"]) * 1000


def max_request_bytes(view: object = None, content_type: str = "") -> int:
    if hasattr(view, "takes_import"):
        # The sides' secret files together take no more room than the public ones.
        return max_export_bytes() + 2 * int(settings.LIMITS["GAME_FILES_MB"]) * store.MB
    return int(settings.LIMITS["FORM_KB"]) * 1000 + (intake.max_file_bytes() if carries_file(view, content_type) else 0)


def too_large_to_import() -> Text:
    words = T("That is more than Staffwork imports here, which is {limit} kB.", limit=settings.LIMITS["UPLOAD_KB"])
    return join([words, advice_to_raise("UPLOAD_KB")])


def too_large(view: object = None, content_type: str = "") -> Text:
    if hasattr(view, "takes_import"):
        return too_large_to_import()
    if carries_file(view, content_type):
        return intake.too_large()
    return T("That is more than Staffwork takes at once, which is {limit} kB.", limit=settings.LIMITS["FORM_KB"])
