"""A game master at the console."""

from django.test import Client

from tests.forms.files import Opened
from tests.players import Player, soup, words


class Console:
    def __init__(self, client=None):
        self.client = client or Client()
        self.url = self.client.post("/console/").url

    def get(self, path=""):
        return self.client.get(self.url + path)

    def post(self, path, /, **values):
        return self.client.post(self.url + path, values)

    def cards(self):
        """By the game's number."""
        return {int(card["id"].removeprefix("game-")): card for card in soup(self.get().text).select("li.game")}

    def titles(self):
        return [words(card.h2) for card in self.cards().values()]

    def wall(self):
        return soup(self.get().text).find("a", string="The wall")["href"]

    def make(self, kind="typhoon", **options):
        """The new tables. Each has its `number` on the console."""
        before = self.cards()
        assert self.post(f"tables/{kind}/", **options).status_code == 302
        return [self.open(number) for number in self.cards() if number not in before]

    def open(self, number):
        seat = self.get(f"games/{number}/").url
        Player(seat, self.client).sit()
        game = Opened(self.client, self.client.get(f"{seat}seats/").url)
        game.number = number
        return game
