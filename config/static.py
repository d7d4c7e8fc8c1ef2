"""Serves the static files, under Django's compression."""

from typing import Any

from django.http import HttpRequest, HttpResponseBase, HttpResponseNotModified
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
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
