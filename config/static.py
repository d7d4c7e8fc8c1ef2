"""Serves the static files. Styles and scripts are joined, shrunk and compressed when they are first asked for."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils.cache import get_conditional_response
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware

TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}


def with_imports(sheet: Path) -> str:
    """One file compresses far better than the many that it imports."""
    return re.sub(
        r'@import url\("(.+)"\);', lambda found: with_imports(sheet.parent / found[1]), sheet.read_text("utf-8")
    )


def shrink(path: Path, zipped: bool) -> bytes:
    """These hold no secret, so they go without the random padding that Django's compression adds."""
    text = str(cssmin(with_imports(path)) if path.suffix == ".css" else jsmin(path.read_text("utf-8"))).encode()
    return gzip.compress(text, mtime=0) if zipped else text


shrunk = shrink if settings.DEBUG else cache(shrink)


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        path = Path(static_file.alternatives[-1][1])
        if path.suffix in TYPES and ".min" not in path.suffixes and request.method in ("GET", "HEAD"):
            zipped = "gzip" in request.headers.get("Accept-Encoding", "")
            body = shrunk(path, zipped)
            headers = {
                "ETag": f'W/"{sha256(body).hexdigest()[:12]}"',
                "Cache-Control": "no-cache",
                "Vary": "Accept-Encoding",
            }
            whole = HttpResponse(
                body, TYPES[path.suffix], headers=headers | ({"Content-Encoding": "gzip"} if zipped else {})
            )
            return get_conditional_response(request, headers["ETag"], response=whole) or whole
        # Compression marks an ETag as weak, and WhiteNoise compares it letter for letter.
        if known := request.META.get("HTTP_IF_NONE_MATCH"):
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        if response.status_code != HttpResponseNotModified.status_code:
            return response
        # WhiteNoise's own 304 is an empty stream, and compressing that would give it a body.
        unchanged = HttpResponseNotModified(headers=dict(response.items()))
        if known:
            unchanged["ETag"] = known
        return unchanged
