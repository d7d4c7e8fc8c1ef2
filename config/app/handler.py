"""Answers the requests that static/app/worker.js passes on, through Django's WSGI handler."""

import io
import json
import sys
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpResponseBase
from django.urls import resolve
from django.utils import translation
from django_htmx.middleware import HtmxDetails

from rules.text import T
from tracker.live.presence import DEVICE_COOKIE
from tracker.pages.importing import import_game
from tracker.web import limits
from tracker.web.errors import WENT_WRONG, refused

DEVICE = "0" * 32  # The app is one device. Its games must not depend on a cookie, which can expire.
MAX_BODY_BYTES = limits.max_request_bytes(import_game)
NO_ROOM = T(
    "This device's storage is full or failing, so that was not saved. Earlier play is safe. Make some room on the device."
)
# A screen keeps a tap that gets a 503, and sends it again.
REFUSALS = {"not stored": (NO_ROOM, 503), "crashed": (WENT_WRONG, 500)}
HANDLER = WSGIHandler()


def environ_of(url: str, method: str = "GET", headers: dict[str, str] | None = None) -> dict[str, Any]:
    address, given = urlsplit(url), headers or {}
    below = unquote_to_bytes(address.path).removeprefix(f"{settings.FORCE_SCRIPT_NAME}".encode())
    return {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in given.items()} | {
        "REQUEST_METHOD": method,
        "PATH_INFO": below.decode("latin-1"),
        "QUERY_STRING": address.query,
        "CONTENT_TYPE": given.get("content-type", ""),
        "HTTP_HOST": address.netloc,
        "HTTP_COOKIE": f"{given.get('cookie', '')}; {DEVICE_COOKIE}={DEVICE}",
        # A service worker is not shown this header. Django still checks the CSRF token.
        "HTTP_ORIGIN": settings.PUBLIC_URL,
        "wsgi.url_scheme": address.scheme,
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
    }


def response_to(environ: dict[str, Any]) -> HttpResponseBase:
    return HANDLER(environ, lambda status, headers: None)  # type: ignore[arg-type]


def for_worker(response: Any) -> tuple[str, bytes]:
    """Returns the head as JSON, and the body. Only a page's scripts can set a cookie, so those go apart."""
    cookies = [cookie.OutputString() for cookie in response.cookies.values() if not cookie["httponly"]]
    head = {"status": response.status_code, "headers": dict(response.items()), "cookies": cookies}
    try:
        return json.dumps(head), b"".join(response)
    finally:
        response.close()


def answer(head: str, body: Any) -> tuple[str, bytes]:
    """`head` has the address, method and headers as JSON. `body` is one of JavaScript's buffers."""
    # A request that is too large is refused for its length, unread.
    data = body.to_bytes() if body.byteLength <= MAX_BODY_BYTES else b""
    content = {"CONTENT_LENGTH": str(body.byteLength), "wsgi.input": io.BytesIO(data)}
    return for_worker(response_to(environ_of(**json.loads(head)) | content))


def refuse(head: str, cause: str) -> tuple[str, bytes]:
    request = WSGIRequest(environ_of(**json.loads(head)))
    vars(request)["htmx"] = HtmxDetails(request)
    with translation.override(translation.get_language_from_request(request)):
        return for_worker(refused(request, *REFUSALS[cause]))


def may_go_unsaved(head: str) -> bool:
    """On a full device, players can still read a game, copy it and end a look. Only the log's note of that is lost."""
    environ = environ_of(**json.loads(head))
    return environ["REQUEST_METHOD"] == "GET" or resolve(environ["PATH_INFO"]).url_name in ("copy", "hand-back")
