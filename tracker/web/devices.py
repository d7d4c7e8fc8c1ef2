"""Gives each browser a name, and keeps pages out of caches."""

import re
import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from tracker.live.presence import DEVICE_COOKIE, device_in
from tracker.models import Console, Player

# These list the links of the consoles and of the players' pages that a browser has opened, the latest first.
CONSOLE_COOKIE, PLAYER_COOKIE = "staffwork_console", "staffwork_player"
MAX_TOKENS = 50
# The page's script sets these. Safari keeps such a cookie for a week, unless the server sets it again.
PREFERENCES = ("staffwork_theme", "staffwork_keys")
FRAME_ANCESTORS = {"DENY": "'none'", "SAMEORIGIN": "'self'"}
POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"


def is_htmx(request: HttpRequest) -> bool:
    """Reads django-htmx's `request.htmx`, which a request lacks if it fails before that middleware."""
    return bool(getattr(request, "htmx", False))


def wants_page(request: HttpRequest) -> bool:
    """Tells a browser that goes to an address from a script or a program that asks for it."""
    return "text/html" in request.headers.get("Accept", "")


def device_of(request: HttpRequest) -> str:
    if "staffwork.device" not in request.META:
        request.META["staffwork.device"] = device_in(request.COOKIES) or secrets.token_hex(16)
    return str(request.META["staffwork.device"])


def tokens_in(request: HttpRequest, cookie: str) -> list[str]:
    return re.findall(r"sw_[\w-]+", request.COOKIES.get(cookie, ""), re.ASCII)


def remember_token(request: HttpRequest, response: HttpResponseBase, cookie: str, token: str) -> None:
    tokens = list(dict.fromkeys([token, *tokens_in(request, cookie)]))
    set_lasting_cookie(response, cookie, ".".join(tokens[:MAX_TOKENS]))


def console_tokens(request: HttpRequest) -> list[str]:
    return tokens_in(request, CONSOLE_COOKIE)


def consoles_of(request: HttpRequest) -> list[Console]:
    tokens = console_tokens(request)
    consoles = Console.objects.in_bulk(tokens, field_name="token")
    return [consoles[token] for token in tokens if token in consoles]


def players_of(request: HttpRequest) -> list[Player]:
    tokens = tokens_in(request, PLAYER_COOKIE)
    players = Player.objects.select_related("console").in_bulk(tokens, field_name="token")
    return [players[token] for token in tokens if token in players]


def set_lasting_cookie(response: HttpResponseBase, name: str, value: str, *, httponly: bool = True) -> None:
    """It is for the whole host, or a link that lacks the server's path would get the browser a new name."""
    max_age, secure = settings.LANGUAGE_COOKIE_AGE, settings.CSRF_COOKIE_SECURE
    response.set_cookie(name, value, max_age, httponly=httponly, samesite="Lax", secure=secure)


class DeviceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        is_page = "staffwork.device" in request.META and not is_htmx(request)
        if is_page:
            set_lasting_cookie(response, DEVICE_COOKIE, device_of(request))
        if is_page or "remember" in request.GET:
            for name in PREFERENCES:
                if re.fullmatch("[a-z]{1,9}", request.COOKIES.get(name, "")):
                    set_lasting_cookie(response, name, request.COOKIES[name], httponly=False)
        # A cached page would bring a secret back with the Back button.
        response["Cache-Control"] = "no-store"
        # Older Safari does not count a page's own socket as 'self'.
        socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        # A player's file is no page, whatever it holds.
        sandbox = "; sandbox allow-downloads" if response.get("Content-Type") == "application/octet-stream" else ""
        framing = f"frame-ancestors {FRAME_ANCESTORS[settings.X_FRAME_OPTIONS]}"
        response["Content-Security-Policy"] = f"{POLICY}; {framing}; connect-src 'self' {socket}{sandbox}"
        return response
