"""Plays one story twice on the real server, with two values of a secret, and compares what each role receives.

    def story(game, marker):
        game.axis.do("draw-plan", marker=marker)
        game.look_around()
        game.soviet.do("start-turn", turn=1, dice="7")

    assert_secret(server, story, "hitler", "hoepner", owner="axis")

Every reply and every push is recorded. `look_around`, which also runs when the story ends, has each role read its
page, whatever that page links to or loads under the seat's address, `ROUTES` and the socket's catch-up. A story must
type its public dice, or the two games differ by more than the secret. Nothing here knows any game.
"""

import re
from collections import defaultdict
from difflib import unified_diff
from html import unescape
from io import BytesIO
from itertools import islice, zip_longest
from urllib.parse import urljoin
from zipfile import ZipFile

from tests.length import FULL
from tests.remote import Device, RemoteGame, until
from tests.server import PATIENCE

# What no page links to, relative to a seat's address.
ROUTES = ("missed/?after=0", "replay/?number=999999", "export.json", "/")
# What differs between any two games. Each pattern is narrow, so that it cannot swallow a secret.
NOISE = (
    (r"\d\d:\d\d UTC", "TIME"),
    (r"sw_[\w-]{22}", "TOKEN"),
    (r'(name="csrfmiddlewaretoken" value=")\w+', r"\1CSRF"),
    (r"(staffwork_(?:csrf|device)=)\w+", r"\1COOKIE"),
    (r'(data-page="game )\d+', r"\1GAME"),
    (r'(data-tap=")tap\d+', r"\1TAP"),
    (r'(<span class="qr"[^>]*>)<svg.*?</svg>', r"\1QR"),
    (r"\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT", "TIME"),
    (r"\b2\d{3}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{6})?", "TIME"),
    (r"\b\d{1,2} \w{3} 2\d{3}\b", "DAY"),
)
# Django pads compressed replies at random, and sends a short one plain when that makes it longer.
PADDED = ("content-length", "content-encoding", "transfer-encoding")


def normalised(text):
    for pattern, stand_in in NOISE:
        text = re.sub(pattern, stand_in, text)
    return text


def body_of(reply):
    """An archive is read as its members' names and contents, without the time at which it was packed."""
    if reply.headers.get("Content-Type") != "application/zip":
        return reply.text
    with ZipFile(BytesIO(reply.content)) as archive:
        return "\n".join(f"{name} {archive.read(name).decode(errors='replace')}" for name in archive.namelist())


class Recorder(Device):
    def __init__(self, origin, received):
        super().__init__(origin)
        self.received = received

    def request(self, method, path, **options):
        reply = super().request(method, path, **options)
        headers = [f"{name}: {value}" for name, value in reply.headers.multi_items() if name not in PADDED]
        self.received.append((f"{method} {path}", "\n".join([str(reply.status_code), *headers, body_of(reply)])))
        return reply


class WatchedGame(RemoteGame):
    """Every seat is taken and listening. `received` holds (door, text) pairs by role, the creator's under "host"."""

    def __init__(self, server, kind, routes, **options):
        self.received, self.routes, self.rounds = defaultdict(list), (*ROUTES, *routes), 0
        super().__init__(server, kind, **options)
        self.sockets = {}

    def new_device(self, role):
        return Recorder(self.origin, self.received[role])

    def sit_down(self):
        players = {role: getattr(self, role) for role in self.links}
        self.sockets = {role: self.listen(player) for role, player in players.items()}

    def look_around(self):
        self.host.get(self.seats_url)
        for role in self.links:
            player = getattr(self, role)
            linked = map(unescape, re.findall(r'(?: hx-get|<a [^>]*?href)="([^"]*)"', player.get().text))
            own = [urljoin(player.url, path) for path in linked if not path.startswith("#")]
            # A chart is drawn from what is public alone, and there are dozens.
            own = [path for path in own if FULL or "/chart/" not in path]
            asked = [urljoin(player.url, route) for route in self.routes]
            for path in dict.fromkeys([*(path for path in own if path.startswith(player.url)), *asked]):
                status = player.client.get(path).status_code
                assert status < 500 and status != 404, f"{path} gave {status}"
        self.collect_pushes()

    def collect_pushes(self):
        """Pushes keep their order, so once a line of chat has arrived, everything before it has."""
        self.rounds += 1
        marker = f"End of round {self.rounds}."
        self.gm.do("write", text=marker)
        for role, socket in self.sockets.items():
            self.received[role] += [("push", message) for message in until(socket, marker)]
            socket.send("0 0")
            self.received[role].append(("catch-up", socket.recv(PATIENCE)))


def transcripts(server, story, secret, *, kind="typhoon", routes=(), **options):
    """What each role received in one telling of the story."""
    with WatchedGame(server, kind, routes, **options) as game:
        game.sit_down()
        story(game, secret)
        game.look_around()
    return {role: [tuple(map(normalised, item)) for item in items] for role, items in game.received.items()}


def difference(ours, theirs):
    """The first thing that tells two transcripts apart, or None."""
    for one, other in zip_longest(ours, theirs, fillvalue=("nothing", "")):
        if one != other:
            lines = (text.replace("><", ">\n<").splitlines() for _, text in (one, other))
            return "\n".join([f"{one[0]} / {other[0]}", *islice(unified_diff(*lines, lineterm="", n=1), 30)])
    return None


def assert_secret(server, story, *secrets, owner, **options):
    """No role but the owner can tell the secrets apart. The owner must, or the story proves nothing.

    `kind` names the game, `routes` adds addresses to read, and other options go to the form that starts the game.
    """
    first, *others = (transcripts(server, story, secret, **options) for secret in secrets)
    assert others, "give at least two secrets"
    for other in others:
        leaks = {role: found for role in first if (found := difference(first[role], other[role]))}
        assert leaks.pop(owner, None), f"{owner} saw no difference either"
        assert not leaks, "\n\n".join(f"leak to {role} by {found}" for role, found in leaks.items())
