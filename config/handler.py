"""Runs Django's views on a fixed pool of threads.

Django's own ASGI handler starts a thread, and so a database connection, for each request, and changes thread for each
middleware. That costs more than the rest of a tap. Here a request makes one trip to a thread that keeps its connection.
"""

import gc
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from tracker.hosting.pool import in_pool

LARGE, DRAINED = 1_000_000, 200_000_000


class PooledHandler(ASGIHandler):
    def __init__(self, room_for: Callable[[str], int]) -> None:
        """`room_for` gives the largest request that a path takes, in bytes."""
        self.room_for = room_for
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
            size, room = 0, self.room_for(scope["path"])
            # Past the limit the rest is dropped as it comes: a browser reads no reply until it has sent everything.
            while size <= DRAINED:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                size += len(chunk := message.get("body", b""))
                if size <= room:
                    body.write(chunk)
                if not message.get("more_body"):
                    break
            if size:
                headers = [header for header in scope["headers"] if header[0] != b"content-length"]
                scope = scope | {"headers": [*headers, (b"content-length", str(size).encode())]}
            body.seek(0)
            response, content = await in_pool(self.respond, scope, body)
        if size > LARGE:
            # A refusal's traceback holds the whole file in a cycle, and collections are rare.
            gc.collect()
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [(name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def respond(self, scope: Any, body: IO[bytes]) -> tuple[HttpResponseBase, bytes]:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        try:
            # Only static files stream, and they are small.
            return response, b"".join(response) if isinstance(response, StreamingHttpResponse) else response.content
        finally:
            response.close()
