"""Lets Django compress the static files that WhiteNoise serves, and browsers keep them while they are unchanged."""

from collections.abc import MutableMapping
from pathlib import Path

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from django.middleware.gzip import GZipMiddleware

UNCOMPRESSED = ("image/jpeg", "image/png", "application/zip", "application/octet-stream")


def add_weak_etag(headers: MutableMapping[str, str], path: str, url: str) -> None:
    """Compression would weaken WhiteNoise's own ETag, which it would then fail to recognise."""
    stat = Path(path).stat()
    headers["ETag"] = f'W/"{stat.st_mtime_ns:x}-{stat.st_size:x}"'


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # An ETag outranks this date, which would add 3 kB to the sixty files of a game's page.
        if response.has_header("ETag"):
            del response["Last-Modified"]
        # WhiteNoise's 304 is an empty stream, and compressing that would give it a body.
        if response.status_code == HttpResponseNotModified.status_code:
            return response
        # Pictures and players' files gain nothing, and a compressed reply has no length for a progress bar.
        if response.get("Content-Type") in UNCOMPRESSED:
            return response
        return super().process_response(request, response)
