"""A language is a catalog and one line, and nothing depends on how a message is worded."""

import re
import shutil

import pytest
from babel.messages import pofile
from django.core.management import call_command
from django.test import Client

from config.catalogs import compile_stale
from tests.core.inputs import stored_game
from tests.players import Game, Player, soup, words
from tests.remote import Device, RemotePlayer
from tests.rulesets.games import opened
from tests.rulesets.maker.charts import PLAIN
from tests.rulesets.maker.desk import Desk
from tests.server import LoadedServer

# This code is set aside for private use. The language is English in capitals.
SHOUTED = "qaa"
INVISIBLE = "\N{INVISIBLE SEPARATOR}"
# These classes lay a table out by the length of its words.
BY_LENGTH = {"prose", "wide"}
FERRY = """format = 1
title = { en = "Ferry", qaa = "FERRY AHOY" }
sides = ["Blue", { en = "Red", qaa = "CRIMSON" }]
turns = 3
"""


def shout(message):
    return re.sub(r"\{\w+\}|([^{]+)", lambda part: part[0].upper() if part[1] else part[0], message)


@pytest.fixture
def shouting(db, settings, tmp_path):
    """A browser in the new language, which is added as docs/architecture.md says."""
    shutil.copytree(settings.LOCALE_PATHS[0], tmp_path, dirs_exist_ok=True)
    settings.LOCALE_PATHS = [tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (SHOUTED, "Shouted")]
    call_command("messages")
    path = tmp_path / SHOUTED / "LC_MESSAGES/django.po"
    with path.open("rb") as file:
        catalog = pofile.read_po(file)
    for message in catalog:
        if message.id and message.context != "date format":
            message.string = tuple(map(shout, message.id)) if message.pluralizable else shout(message.id)
    with path.open("wb") as file:
        pofile.write_po(file, catalog)
    compile_stale(tmp_path)
    # Django forgets the catalogs that it has loaded when this setting is assigned.
    settings.LOCALE_PATHS = [tmp_path]
    return Client(headers={"Accept-Language": SHOUTED})


def test_a_third_language_takes_a_catalog_and_one_line(shouting):
    assert soup(Client().get("/").text).find("button", value=SHOUTED).text.strip() == "Shouted"
    assert "Jouer" in Client(headers={"Accept-Language": "fr"}).get("/").text
    assert "START TYPHOON!" in shouting.get("/").text

    game = Game(turn=7)
    soviet = Player(game.links["soviet"], shouting).sit()
    game.axis.do("attack", attack=12, defense=4, dice="9", then="force")
    page = soviet.page()
    assert (page.html["lang"], "NO EFFECT" in words(page.find(id="p-log"))) == (SHOUTED, True)
    assert "No effect" in game.axis.reads("log")

    game = opened(FERRY)
    assert "CRIMSON" in Player(game.links["red"], shouting).sit().get().text
    assert "CRIMSON" not in game.blue.get().text
    desk = Desk(f"/rules/{stored_game(game).kind}/edit/", game.host)
    assert desk.boxes()[f"title_{SHOUTED}"] == "FERRY AHOY"
    assert "CRIMSON" in desk.paste(PLAIN).source


def pages_of_a_demo(server, kind):
    """What each page of a game under way says, and which of its parts are marked in which way."""
    server.dice.load()
    browser = Device(server.url)
    with browser.http:
        browser.get("/")
        player = RemotePlayer(browser.post(f"/demo/{kind}/").url.partition("#")[0], browser)
        paths = ["", "log/", "replay/?number=12", "report/", "print/", "missed/?after=3", "tool/letter/"]
        charts = soup(browser.get(f"/charts/{kind}/").text).select(f"main a[href^='/charts/{kind}/']")
        pages = {
            path: player.get(path).text if "?" not in path else browser.get(player.url + path).text for path in paths
        }
        pages |= {link["href"]: browser.get(link["href"]).text for link in charts}
    found = {}
    for path, html in pages.items():
        page = soup(html.replace(INVISIBLE, ""))
        for clock in page.select("time, textarea, .share"):
            clock.decompose()
        found[path] = words(page).split(), [set(tag.get("class", ())) - BY_LENGTH for tag in page.find_all()]
    return found


@pytest.mark.slow
def test_rewording_every_message_changes_nothing_else(server, tmp_path):
    reworded = LoadedServer(tmp_path)
    reworded.environment["DJANGO_SETTINGS_MODULE"] = "tests.reworded_settings"
    with reworded:
        assert INVISIBLE in reworded.get("/charts/typhoon/").text
        for kind in ("typhoon", "marmitages"):
            expected = pages_of_a_demo(server, kind)
            for path, found in pages_of_a_demo(reworded, kind).items():
                assert found == expected[path], (kind, path)
