"""The players of tests/players.py, against the real server and with real sockets."""

from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.players import Game, Player, soup
from tests.server import PATIENCE


class Device:
    """One browser's cookies, behind the part of Django's test client that `Player` uses."""

    def __init__(self, origin):
        # A kept connection could be closed by the server just as it is used again.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.origin = origin
        # Plain HTTP: loading the certificates would cost more than a test's requests.
        self.http = httpx.Client(base_url=origin, trust_env=False, verify=False, timeout=PATIENCE, limits=limits)

    def get(self, path, query=None):
        return self.request("GET", path, params=query or None)

    def post(self, path, data=None, headers=None):
        csrf = {"X-CSRFToken": self.http.cookies["staffwork_csrf"]}
        files = {name: (value.name, value.read()) for name, value in (data or {}).items() if hasattr(value, "read")}
        data = {name: value for name, value in (data or {}).items() if name not in files}
        return self.request("POST", path, data=data, files=files or None, headers=csrf | (headers or {}))

    def request(self, method, path, **options):
        return Reply(self.http.request(method, path, **options))

    def socket(self, seat_url):
        address = f"ws{self.origin.removeprefix('http')}{seat_url}live/"
        cookie = {"Cookie": f"staffwork_device={self.http.cookies['staffwork_device']}"}
        waits = {"open_timeout": PATIENCE, "ping_interval": None}
        return connect(address, origin=self.origin, additional_headers=cookie, proxy=None, max_queue=None, **waits)


class Reply:
    """As in Django's test client, `url` is where a redirect leads."""

    def __init__(self, reply):
        self.status_code, self.headers, self.text = reply.status_code, reply.headers, reply.text
        self.content, self.url = reply.content, reply.headers.get("Location")


class RemotePlayer(Player):
    def panels(self, *names):
        return self.page()


class RemoteGame(Game):
    """A new game on a running server. Use it in a `with`, which closes its devices and sockets."""

    def __init__(self, server, kind="typhoon", **options):
        self.origin, self.opened, self.links = server.url, ExitStack(), {}
        self.host = self.device("host")
        self.host.get("/")
        reply = self.host.post(f"/start/{kind}/", options)
        assert reply.status_code == 302, reply.text
        self.seats_url = reply.url
        cards = soup(self.host.get(reply.url).text).select(".seats > li")
        self.links = {card["class"][-1].removeprefix("side-"): card.a["href"] for card in cards}

    def new_device(self, role):
        return Device(self.origin)

    def device(self, role):
        device = self.new_device(role)
        self.opened.callback(device.http.close)
        return device

    def join(self, role):
        """One more device on a seat."""
        return RemotePlayer(self.links[role], self.device(role), self).sit()

    def listen(self, player):
        """Open a player's socket, and wait for the list of who is here, which shows that it is seated."""
        socket = self.opened.enter_context(player.client.socket(player.url))
        assert "p-presence" in socket.recv(PATIENCE)
        return socket

    def __getattr__(self, role):
        if role not in self.links:
            raise AttributeError(role)
        setattr(self, role, self.join(role))
        return getattr(self, role)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.opened.close()


def until(socket, text):
    """Every message up to the first that holds this text."""
    messages = [socket.recv(PATIENCE)]
    while text not in messages[-1]:
        messages.append(socket.recv(PATIENCE))
    return messages
