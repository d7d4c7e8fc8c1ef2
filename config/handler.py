"""Runs Django's views on fixed pools of threads.

Django's own ASGI handler starts a thread, and so a database connection, for each request, and changes thread for each
middleware. That costs more than the rest of a tap. Here a request makes one trip to a thread that keeps its connection.
"""

import gc
from asyncio import CancelledError
from concurrent.futures import Future, wait
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve

from tracker.hosting.pool import STOPPING, ThreadPool, in_heavy_pool, in_pool
from tracker.web import limits

LAST_WAIT_SECONDS = 20
LARGE_BODY_BYTES, MAX_DRAINED_BYTES, CHUNK_BYTES = 1_000_000, 200_000_000, 256_000


def view_at(path: str) -> object:
    """Returns the view, whose decorators give its size limit and its pool, or None if there is no such page."""
    try:
        return resolve(path).func
    except Resolver404:
        return None


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        form_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        with SpooledTemporaryFile(form_bytes) as body, SpooledTemporaryFile(LARGE_BODY_BYTES) as reply:
            view = view_at(scope["path"])
            content_type = dict(scope["headers"]).get(b"content-type", b"").decode("latin-1")
            size, max_size = 0, limits.max_request_bytes(view, content_type)
            # Past the limit the rest is dropped as it comes: a browser reads no reply until it has sent everything.
            while size <= max_size + MAX_DRAINED_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                size += len(chunk := message.get("body", b""))
                if size <= max_size:
                    body.write(chunk)
                if not message.get("more_body"):
                    break
            if size:
                headers = [header for header in scope["headers"] if header[0] != b"content-length"]
                scope = scope | {"headers": [*headers, (b"content-length", str(size).encode())]}
            body.seek(0)
            heavy = limits.is_heavy(view, content_type)
            # The middleware refuses a request that is turned away, in its reader's language.
            turned_away = heavy and in_heavy_pool.jobs >= settings.LIMITS["HEAVY_REQUESTS"]
            pool = in_heavy_pool if heavy and not turned_away else in_pool
            response = await self.respond_in(pool, scope | {"turned_away": turned_away}, body, reply)
            if size > LARGE_BODY_BYTES and response.status_code >= 400:
                # A refusal's traceback holds the whole file in a cycle, and collections are rare.
                gc.collect()
            await self.send_reply(response, reply, send)

    async def respond_in(self, pool: ThreadPool, scope: Any, body: IO[bytes], reply: IO[bytes]) -> HttpResponseBase:
        """A server that stops cancels this, but not the thread. Only the thread knows what became of the request."""
        answered: Future[HttpResponseBase] = Future()

        def job() -> None:
            if answered.set_running_or_notify_cancel():
                try:
                    answered.set_result(self.respond(scope, body, reply))
                except BaseException as error:
                    answered.set_exception(error)

        try:
            await pool(job)
        except CancelledError:
            # This blocks the event loop, or the process would end before the answer is sent.
            STOPPING.set()
            if answered.cancel() or not wait([answered], LAST_WAIT_SECONDS).done:
                return HttpResponse(status=503, headers={"Retry-After": "5"})
        return answered.result()

    def respond(self, scope: Any, body: IO[bytes], reply: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        try:
            for chunk in response:
                reply.write(chunk)
        finally:
            response.close()
        return response  # type: ignore[no-any-return]

    async def send_reply(self, response: HttpResponseBase, reply: IO[bytes], send: Any) -> None:
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        headers = [(name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        reply.seek(0)
        while len(chunk := reply.read(CHUNK_BYTES)) == CHUNK_BYTES:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": chunk})
