"""Made-up rule sets, and the ways in that a player has."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.core.inputs import stored_game
from tests.forms.files import Opened, problem, row_counts
from tests.players import soup, words
from tests.reading import stored

THREE_FORDS = Path(__file__).with_name("three-fords.toml").read_text("utf-8")
WINTER_ROAD = Path(__file__).with_name("winter-road.toml").read_text("utf-8")
HEAD = 'format = 1\ntitle = "Made up"\nsides = ["Blue", "Red"]\nturns = 3\n'
STORM = '[tables.storm]\ntitle = "Storm"\ndice = "1d6"\ngrid = "1-4 Calm\\n5-6 Gale"\nresults.Gale.moves.morale = -1\n'


def table(grid, more="", dice="1d6", name="t"):
    return f"[tables.{name}]\ndice = '{dice}'\ngrid = '''\n{grid}\n'''\n{more}\n"


def send(source, client=None):
    data = source if isinstance(source, bytes) else source.encode()
    return (client or Client()).post("/import/", {"file": SimpleUploadedFile("game.toml", data)})


def opened(source=THREE_FORDS):
    """The game that the home page's import starts."""
    host = Client()
    reply = send(source, host)
    assert reply.status_code == 302, problem(reply)
    return Opened(host, reply.url)


def brought(source):
    """What the addresses call a rule set, once it is on the server."""
    return stored_game(opened(source)).kind


def refused(source, client=None):
    """The reason for a refusal, which must store nothing."""
    before, reply = row_counts(), send(source, client)
    assert (reply.status_code, row_counts()) == (422, before)
    return problem(reply)


def ask(kind, chart, /, **query):
    return Client().get(f"/api/v1/{kind}/{chart}", query).json()


def key(game, track, **values):
    """Of the latest such row."""
    return max(key for key, row in stored(game)[track].items() if values.items() <= row.items())


def counters(game):
    return {row["name"]: row["value"] for row in stored(game)["counter"].values()}


def headline(player):
    return words(player.panel("rolls").select_one(".headline"))


def text(player, path=""):
    reply = player.client.get(player.url + path)
    assert reply.status_code == 200, path
    return words(soup(reply.text)) if "html" in reply["Content-Type"] else reply.text


def under_way():
    """Three Fords with a row on every track."""
    game = opened()
    game.gm.arrange("add-table", source=STORM)
    game.gm.arrange("mend-cell", table="storm", line=0, result="Fog")
    game.blue.arrange("move-unit", unit=key(game, "unit", name="Hussars"), box="routed")
    game.red.arrange("count", name="powder", delta=2)
    game.blue.arrange("roll-combat", attack=8, defense=2, dice=4)
    game.blue.arrange("apply-result", result=key(game, "roll"))
    game.red.arrange("draw", cup="fate", secret=True, marker=1)
    game.blue.arrange("draw", cup="fate", marker=0)
    game.table.arrange("end-turn", turn=1)
    game.blue.arrange("roll-storm", dice=6)
    return game
