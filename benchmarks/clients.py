"""Players with as little weight as possible, so that the times are the server's."""

import asyncio
import gzip
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from hashlib import md5
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from benchmarks.plan import Seeded

SIDES = ("axis", "soviet", "blue", "red")
DEVICE = {role: md5(role.encode()).hexdigest() for role in (*SIDES, "spectator", "gm")}
CSRF = "b" * 32
FORM = "application/x-www-form-urlencoded"
# As in static/js/line.js.
BEAT_SECONDS = 10
LATER = re.compile('<div id="p-([^"]+)"[^>]* data-later>')
ENVELOPE = re.compile(r'<div data-version="(\d+)" data-since="(\d+)" data-number="(\d+)">(<i data-caught-up)?')


class Reply(NamedTuple):
    head: bytes
    body: bytes

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if b"content-encoding: gzip" in self.head.lower() else self.body).decode()


async def read_reply(reader: asyncio.StreamReader) -> Reply:
    head = await reader.readuntil(b"\r\n\r\n")
    if length := re.search(rb"content-length: (\d+)", head, re.IGNORECASE):
        return Reply(head, await reader.readexactly(int(length[1])))
    chunks = []
    while size := int(await reader.readline(), 16):
        chunks.append((await reader.readexactly(size + 2))[:-2])
    await reader.readline()
    return Reply(head, b"".join(chunks))


class Seat:
    """One browser: it sends requests over kept connections, and notes when each change reaches its socket."""

    def __init__(self, port: int, path: str, role: str, version: int = 0, number: int = 0) -> None:
        self.port, self.path, self.role, self.version, self.number = port, path, role, version, number
        self.cookie = f"staffwork_device={DEVICE[role]}; staffwork_csrf={CSRF}"
        self.idle: list[tuple[float, asyncio.StreamReader, asyncio.StreamWriter]] = []
        # When each entry was pushed to it, by number.
        self.pushed: dict[int, asyncio.Future[float]] = defaultdict(asyncio.Future)
        # The numbers of its own entries.
        self.made: list[int] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.last_push = self.last_reply = ""
        # When each message came, up to the first that is not "wait".
        self.heard: list[float] = []
        self.seated, self.answered = asyncio.Event(), asyncio.Event()

    @classmethod
    def at(cls, port: int, game: Seeded, role: str) -> "Seat":
        return cls(port, game["paths"][role], role, game["versions"][role], game["number"])

    async def request(self, path: str, body: bytes = b"", kind: str = FORM, status: int = 200) -> Reply:
        """With a body, it is a POST."""
        # The baseline's server hangs up on a connection after five idle seconds.
        while self.idle and perf_counter() - self.idle[0][0] > 3:
            self.idle.pop(0)[2].close()
        reader, writer = self.idle.pop()[1:] if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        form = f"HX-Request: true\r\nX-CSRFToken: {CSRF}\r\nContent-Type: {kind}\r\n" if body else ""
        head = (
            f"{'POST' if body else 'GET'} {urljoin(self.path, path)} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n{form}\r\n"
        )
        writer.write(head.encode() + body)
        reply = await read_reply(reader)
        self.idle.append((perf_counter(), reader, writer))
        if (got := int(reply.head.split()[1])) != status:
            raise RuntimeError(f"{path or 'The page'} gave {got}: {reply.text[:500]}")
        return reply

    async def load(self, path: str = "") -> float:
        start = perf_counter()
        await self.request(path)
        return (perf_counter() - start) * 1000

    async def load_every_tab(self) -> float:
        """The page, and then what a browser fetches once that is painted."""
        start = perf_counter()
        names = LATER.findall((await self.request("")).text)
        await asyncio.gather(self.request(f"panels/?names={','.join(names)}"), self.request("charts/"))
        return (perf_counter() - start) * 1000

    async def tap(self, other: "Seat", action: str, /, **values: object) -> float:
        """Milliseconds until the other seat's socket has the change."""
        body, start = urlencode({"tap": secrets.token_hex(12)} | values).encode(), perf_counter()
        text = (await self.request(f"do/{action}/", body)).text
        envelope = ENVELOPE.match(text)
        assert envelope, text[:500]
        self.made.append(number := int(envelope[3]))
        arrival = await asyncio.wait_for(other.pushed[number], 30)
        self.last_reply = text
        return (arrival - start) * 1000

    async def count(self, other: "Seat") -> float:
        return await self.tap(other, "count", name=f"{other.role}_losses", delta=1)

    async def listen(self) -> None:
        self.socket: ClientConnection = await connect(
            f"ws://127.0.0.1:{self.port}{self.path}live/",
            origin=Origin(f"http://127.0.0.1:{self.port}"),
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            max_size=None,
        )
        self.tasks.append(asyncio.create_task(self.receive()))

    async def receive(self) -> None:
        with suppress(ConnectionClosed):
            async for message in self.socket:
                self.note(str(message), perf_counter())

    def note(self, text: str, now: float) -> None:
        if not self.seated.is_set():
            self.heard.append(now)
        if text == "wait":
            return
        self.seated.set()
        if text == "ok":
            self.answered.set()
        elif envelope := ENVELOPE.match(text):
            version, since, number = map(int, envelope.groups()[:3])
            self.version, self.number = max(self.version, version), max(self.number, number)
            if envelope[4] or not since:
                self.answered.set()
            elif not self.pushed[number].done():
                self.last_push = text
                self.pushed[number].set_result(now)

    async def beat(self) -> None:
        await self.socket.send(f"{self.version} {self.number}")

    def keep_beating(self, first: float) -> None:
        async def beats() -> None:
            await asyncio.sleep(first)
            while True:
                await self.beat()
                await asyncio.sleep(BEAT_SECONDS)

        self.tasks.append(asyncio.create_task(beats()))

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        for _, _, writer in self.idle:
            writer.close()
        if self.tasks:
            self.socket.transport.abort()


def screens_of(port: int, game: Seeded) -> list[Seat]:
    """The two sides, then a spectator."""
    return [Seat.at(port, game, role) for role in (*SIDES, "spectator") if role in game["paths"]]


async def listening(seats: list[Seat]) -> list[Seat]:
    await asyncio.gather(*(seat.listen() for seat in seats))
    await asyncio.gather(*(seat.seated.wait() for seat in seats))
    return seats


async def pair(port: int, game: Seeded) -> list[Seat]:
    """The two sides, each with a socket open."""
    return await listening(screens_of(port, game)[:2])


def close(seats: Iterable[Seat]) -> None:
    for seat in seats:
        seat.close()
