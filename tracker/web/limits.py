"""What one address may do in a minute, and who may start games. The figures are in `settings.LIMITS`."""

import re
import time
import unicodedata

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from rules.text import T, Text, join
from tracker.engine.taps import Denied
from tracker.record import reading

PASS_COOKIE = "staffwork_pass"
# A demo or an import takes about as much work as starting this many games.
HEAVY = 10
READS_A_LOG = re.compile(
    r"/import/|/s/[^/]+/(report/|replay/|log\.(txt|csv)|export(-whole)?\.json|scenario\.json|save-scenario/|tool/luck/)"
)
TOO_MANY = {
    "TAPS_A_MINUTE": T("Too many taps have come from your network. Wait a minute, and try again."),
    "GAMES_A_MINUTE": T("Too many games have been started from your network. Wait a minute, and try again."),
    "GUESSES_A_MINUTE": T("Too many passphrases have been tried from your network. Wait a minute, and try again."),
}


def count(request: HttpRequest, limit: str, amount: int = 1) -> None:
    """Counted by each worker for itself, so that a tap waits for no other server."""
    key = f"{limit}:{request.META.get('REMOTE_ADDR')}:{int(time.time() // 60)}"
    used = cache.get(key, 0) + amount
    if used > settings.LIMITS[limit]:
        raise Denied(TOO_MANY[limit], 429)
    cache.set(key, used, 60)


def room_for(path: str) -> int:
    """The largest request, in bytes."""
    return int(settings.LIMITS["UPLOAD_KB" if path == "/import/" else "FORM_KB"]) * 1000


def is_heavy(path: str) -> bool:
    return bool(READS_A_LOG.fullmatch(path))


def too_large(path: str) -> Text:
    if path == "/import/":
        words = T("That is more than this server imports, which is {limit} kB.", limit=room_for(path) // 1000)
        return join([words, reading.raise_it("UPLOAD_KB")])
    return T("That is more than this server takes at once, which is {limit} kB.", limit=room_for(path) // 1000)


def pass_for(passphrase: str) -> str:
    words = unicodedata.normalize("NFC", passphrase.strip())
    return salted_hmac("staffwork.pass", words, algorithm="sha256").hexdigest()


def locked_out(request: HttpRequest) -> bool:
    wanted = settings.PASSPHRASE
    return bool(wanted) and not constant_time_compare(request.COOKIES.get(PASS_COOKIE, ""), pass_for(wanted))


def allow_games(request: HttpRequest, amount: int = 1) -> None:
    if locked_out(request):
        raise Denied(
            T("This server starts games only for those who know its passphrase. Enter it on the home page."), 403
        )
    count(request, "GAMES_A_MINUTE", amount)


def allow_heavy_game(request: HttpRequest) -> None:
    """However low the limit, one gets through."""
    allow_games(request, min(HEAVY, settings.LIMITS["GAMES_A_MINUTE"]))
