"""Players with as little weight as possible, so that the times are the server's."""

import asyncio
import re
import secrets
from collections import deque
from hashlib import md5
from time import perf_counter
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

ROLES = ("axis", "soviet", "spectator")
DEVICE = {role: md5(role.encode()).hexdigest() for role in (*ROLES, "gm", "blue")}
CSRF = "b" * 32
# As in static/js/line.js.
BEAT_SECONDS = 10


class Seat:
    """One browser: it sends requests over kept connections, and notes when each change reaches its socket."""

    def __init__(self, port: int, path: str, role: str) -> None:
        self.port, self.path = port, path
        self.cookie = f"staffwork_device={DEVICE[role]}; staffwork_csrf={CSRF}"
        self.idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []
        self.awaited: deque[asyncio.Future[float]] = deque()
        self.tasks: list[asyncio.Task[None]] = []
        self.version = self.number = self.changes = 0
        self.last = ""
        self.seated = asyncio.Event()

    async def request(self, method: str, path: str, body: str = "") -> bytes:
        # The server hangs up on a connection after five idle seconds.
        while self.idle and perf_counter() - self.idle[0][0] > 4:
            self.idle.pop(0)[2].close()
        reader, writer = self.idle.pop()[1:] if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        form = f"HX-Request: true\r\nX-CSRFToken: {CSRF}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        writer.write(
            f"{method} {self.path}{path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n{form if body else ''}\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head.lower())
        content = await (reader.readexactly(int(length[1])) if length else reader.readuntil(b"0\r\n\r\n"))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path}: {head.splitlines()[0].decode()}")
        self.idle.append((perf_counter(), reader, writer))
        return content

    async def do(self, action: str, /, **values: object) -> None:
        await self.request("POST", f"do/{action}/", urlencode({"tap": secrets.token_hex(12)} | values))

    async def load(self) -> float:
        start = perf_counter()
        await self.request("GET", "")
        return (perf_counter() - start) * 1000

    async def tap(self, other: "Seat", action: str = "count", /, **values: object) -> float:
        """Milliseconds until the other seat's socket has the change."""
        arrival: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        other.awaited.append(arrival)
        start = perf_counter()
        await self.do(action, **values or {"name": "soviet_losses", "delta": 1})
        return (await asyncio.wait_for(arrival, 30) - start) * 1000

    async def listen(self, version: int | None = None, first_beat: float = BEAT_SECONDS) -> None:
        """Given the version on its screen, it also sends a browser's heartbeats."""
        self.socket: ClientConnection = await connect(
            f"ws://127.0.0.1:{self.port}{self.path}live/",
            origin=Origin(f"http://127.0.0.1:{self.port}"),
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )
        self.tasks.append(asyncio.create_task(self.receive()))
        if version is not None:
            self.version = self.number = version
            self.tasks.append(asyncio.create_task(self.beat(first_beat)))

    async def receive(self) -> None:
        async for message in self.socket:
            now, text = perf_counter(), str(message)
            self.seated.set()
            if found := re.match(r'<div data-version="(\d+)" data-since="\d+" data-number="(\d+)"', text):
                self.version, self.number = int(found[1]), int(found[2])
            if re.match(r'<div [^>]*data-since="[1-9]', text):
                self.changes, self.last = self.changes + 1, text
                if self.awaited:
                    self.awaited.popleft().set_result(now)

    async def beat(self, wait: float) -> None:
        while True:
            await asyncio.sleep(wait)
            await self.socket.send(f"{self.version} {self.number}")
            wait = BEAT_SECONDS

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        for _, _, writer in self.idle:
            writer.close()
        if self.tasks:
            self.socket.transport.abort()
