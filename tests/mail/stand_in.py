"""A webhook or a push service on loopback, which answers as its test says."""

import json
from collections import defaultdict
from contextlib import suppress
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

from tests.server import PATIENCE

HANG, HANG_UP, TRICKLE = "hang", "hang up", "trickle"


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    accepted: bool

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        stand_in, path = self.server, self.path.partition("?")[0]
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service = stand_in.services.get(path, lambda headers, body: 204)
        answer = stand_in.answers[path].pop(0) if stand_in.answers[path] else service(self.headers, body)
        stand_in.posts.append(Post(path, dict(self.headers), body, answer == 204))
        if answer == HANG:
            stand_in.released.wait(PATIENCE)
        elif answer == TRICKLE:
            with suppress(OSError):
                while not stand_in.released.wait(0.02):
                    self.wfile.write(b"H")
        elif answer != HANG_UP:
            status, headers, reply = answer if isinstance(answer, tuple) else (answer, {}, b"")
            self.send_response(status)
            for name, value in (headers | {"Content-Length": len(reply)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply)

    do_GET = do_POST

    def log_message(self, *parts):
        pass


class StandIn(ThreadingHTTPServer):
    """`answers[path]` lists its next answers there: a status, (status, headers, body) or a way to fail.

    After those it accepts, unless `services[path]` applies a real service's limits: see services.py.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.posts, self.answers = f"http://127.0.0.1:{self.server_port}", [], defaultdict(list)
        self.released, self.services = Event(), {}
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.released.set()
        self.shutdown()
        super().server_close()

    def at(self, path):
        return [post for post in self.posts if post.path == path]

    def texts(self, path):
        """What it accepted."""
        return [unescape(post.json["text"]) for post in self.at(path) if post.accepted]
