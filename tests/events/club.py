"""A game master at the console."""

import csv
import io

from django.test import Client

from tests.forms.files import Opened
from tests.players import Player, soup, words


class Console:
    def __init__(self, client=None, **fields):
        self.client = client or Client()
        self.url = self.client.post("/console/", fields).url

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

    def tap(self, path, /, **values):
        """As the page's script sends a form."""
        return self.client.post(self.url + path, values | {"asks": "true"}, headers={"HX-Request": "true"})

    def do(self, path, /, **values):
        reply = self.post(path, **values)
        assert reply.status_code in (200, 302), words(soup(reply.text))

    def refused(self, path, /, **values):
        reply = self.tap(path, **values)
        assert 400 <= reply.status_code < 500, reply.status_code
        return words(soup(reply.text))

    def file(self, name):
        """A CSV file's rows, without its header."""
        return list(csv.reader(io.StringIO(self.get(name).content.decode("utf-8-sig"))))[1:]

    def players(self):
        """Each player's number, by their name."""
        rows = soup(self.get("players/").text).select(".entered > li")
        return {row.select_one("summary .grow").text: int(row["id"].removeprefix("player-")) for row in rows}

    def change(self, player, change, **values):
        self.do(f"players/{self.players()[player]}/{change}/", **values)

    def link_of(self, player):
        page = soup(self.get(f"players/links/?players={self.players()[player]}").text)
        return "/" + page.select_one("[data-copy]")["value"].split("/", 3)[3]

    def tables(self, round):
        """The players of each table of a round, with the bye last."""
        return [[name for name in row[2:4] if name] for row in self.file("pairings.csv") if row[0] == str(round)]

    def points(self):
        return {row[1]: float(row[2]) for row in self.file("standings.csv")}

    def give_results(self, round, winner="axis"):
        for table, players in enumerate(self.tables(round), 1):
            if len(players) > 1:
                self.do("result/", round=round, table=table, winner=winner)


def event_of(players, game=None, **options):
    """A new event with these players, and with a first round if a game is given."""
    console = Console(new="true")
    console.do("players/", players="\n".join(players))
    if game:
        console.do("rounds/", game=game, **options)
    return console


def seat_behind(link, client=None):
    """Follows a player's own link to their seat, in a browser of their own."""
    client = client or Client()
    return Player(soup(client.get(link).text).select_one(".assignment a")["href"], client).sit()
