"""Plays through the same addresses that a browser uses, with Django's test client."""

import re
from itertools import count

from bs4 import BeautifulSoup
from django.test import Client

TAPS = count()


def soup(html):
    return BeautifulSoup(html, "lxml")


def words(element):
    return " ".join(element.get_text(" ").split())


class Player:
    """One browser in one seat."""

    def __init__(self, url, client=None):
        self.url, self.client = url, client or Client()

    def get(self, path="", **query):
        return self.client.get(self.url + path, query)

    def page(self):
        reply = self.get()
        assert reply.status_code == 200
        return soup(reply.text)

    def panel(self, name):
        return self.page().find(id=f"p-{name}")

    def reads(self, name):
        return words(self.panel(name))

    def counter(self, label):
        return int(self.page().find("output", attrs={"aria-label": label}).text)

    def post(self, action, /, **values):
        values = {name: str(value).lower() if isinstance(value, bool) else value for name, value in values.items()}
        return self.client.post(
            f"{self.url}do/{action}/", {"tap": f"tap{next(TAPS)}"} | values, headers={"HX-Request": "true"}
        )

    def do(self, action, /, **values):
        """An action that must succeed. Returns the HTML of the reply."""
        reply = self.post(action, **values)
        assert reply.status_code == 200, reply.text
        return reply.text

    def refused(self, action, /, **values):
        """An action that must be refused. Returns the reason."""
        reply = self.post(action, **values)
        assert 400 <= reply.status_code < 500, f"{action} gave {reply.status_code}"
        return words(soup(reply.text))

    def keys(self, prefix):
        """The keys of the things on the page whose id is "<prefix>-<key>"."""
        return [tag["id"].removeprefix(f"{prefix}-") for tag in self.page().find_all(id=re.compile(rf"^{prefix}-\d"))]

    def undo(self):
        return self.do("undo", entry=self.panel("last").button["data-with"].removeprefix("entry="))

    def look(self, side):
        """Take a side's role for a moment, as the table or the game master."""
        return Player(self.client.post(f"{self.url}look/", {"side": side}).url, self.client)


class Game:
    """A new game. `game.axis`, `game.table`, `game.gm` and so on are players, each with a browser of their own."""

    def __init__(self, kind="typhoon", **options):
        self.host = Client()
        reply = self.host.post(f"/start/{kind}/", options)
        assert reply.status_code == 302, words(soup(reply.text).find(class_="problem"))
        self.seats_url = reply.url
        cards = soup(self.host.get(reply.url).text).select(".seats > li")
        self.links = {card["class"][-1].removeprefix("side-"): card.a["href"] for card in cards}

    def __getattr__(self, role):
        if role not in self.links:
            raise AttributeError(role)
        player = Player(self.links[role])
        # As a browser would, it gets its cookies before it taps.
        player.get("missed/", after=0)
        setattr(self, role, player)
        return player
