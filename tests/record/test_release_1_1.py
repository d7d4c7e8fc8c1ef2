"""What release 1.1.0 stored plays on. Its exports are also opened whole by `test_formats.py`."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from django.utils import translation

from rules.text import Text, decode
from tests.forms.files import imported, upload
from tests.games.marmitages.field import sectors
from tests.games.typhoon.reading import apply, losses, sheet
from tests.players import Game, soup, words
from tests.record.released import Club
from tests.rulesets.games import counters, headline, key, opened
from tests.scenarios.prepared import offered, token, values, written

pytestmark = pytest.mark.django_db
HERE = Path(__file__).with_name("release-1.1.0")


@pytest.fixture
def club(tmp_path):
    with ExitStack() as stack:
        yield Club(HERE / "database", tmp_path, stack)


def export(name):
    return json.loads((HERE / f"exports/{name}.json").read_bytes())


def test_each_stored_game_opens_whole_with_its_secrets_its_console_and_its_scenarios(club):
    for name, secret, seers in (
        ("typhoon", "Swing south at Kalinin", ["axis"]),
        ("typhoon", "Keep the cavalry back", ["soviet"]),
        ("marmitages", "Tanks are heard to the north", ["red", "gm"]),
    ):
        assert [role for role, player in club.seats(name).items() if secret in player.get().text] == seers
    for name in club.links["games"]:
        club.check_whole(name, export(name))
    console = words(club.returning(**club.links["console"]).page())
    assert all(name in console for name in ("Winter by mail", "Refereed ridge", "Three Fords"))
    saver = club.returning(**club.links["scenario"])
    assert "Take Tula." in saver.get().text and offered(saver.client) == ["Club October"]
    assert "Our rulebook" in saver.client.get("/saved/").text


def test_a_console_with_named_players_and_a_result_becomes_an_event(tmp_path):
    """The sample's tables have neither, so a copy of it gets the rows that its release wrote for them."""
    database = shutil.copytree(HERE / "database", tmp_path / "database")
    names = [("Winter by mail", "axis", "Zoé"), ("Winter by mail", "soviet", "BYE")]
    names += [("Refereed ridge", "red", "Zoe"), ("Refereed ridge", "blue", "Ben")]
    with closing(sqlite3.connect(database / "staffwork.sqlite3")) as stored, stored:
        insert = "INSERT INTO tracker_entrant (game_id, key, owner, side, name) SELECT id, ?2, '', ?2, ?3 FROM tracker_game WHERE name = ?1"
        stored.executemany(insert, names)
        stored.execute("UPDATE marmitages_battle SET winner = 'red'")
        stored.execute("UPDATE tracker_clock SET finished = 1 WHERE game_id IN (SELECT game_id FROM marmitages_battle)")
    with ExitStack() as opened:
        club = Club(database, tmp_path, opened)
        console = club.returning(**club.links["console"])
        assert console.get("standings.csv").text.splitlines()[1:] == ['1,"Zoé","1","0",""', '2,"Ben","0","1",""']
        pairings = console.get("pairings.csv").text.splitlines()[1:]
        assert pairings == ['"","Winter by mail","Zoé","",""', '"","Refereed ridge","Ben","Zoé","Zoé"']
        assert console.client.post(f"{console.url}rounds/", {"game": "typhoon"}).status_code == 302


def test_the_stored_games_go_on(club):
    game = club.game("typhoon")
    game.axis.answer()
    assert "Limit on the net combat modifier”: 4" in game.soviet.reads("log")
    apply(game.axis)
    assert losses(game.soviet) == (1, 2)
    [attack] = game.axis.keys("attack")
    assert "die column" in game.axis.asked("roll-attack", attack=attack, dice="2")
    game.axis.do("roll-attack", attack=attack, dice="2")
    assert all(part in game.axis.reads("results") for part in ("M2146 · 3-1 +1", "No Retreat"))

    game = club.game("marmitages")
    assert sectors(game.blue.page())["C4"] == "Open ground"
    game.red.do("ready", side="red")
    assert sectors(game.blue.page())["C4"] == "Open ground, Wire, Germany: Infantry"

    game = club.game("rule-set")
    card = game.blue.panel("rolls").select_one("[data-do=apply-result]")
    game.blue.do("apply-result", **dict(parse_qsl(card["data-with"])))
    game.blue.do("roll-storm", dice="5")
    assert headline(game.red) == "Gale" and "0 → 2" in game.red.reads("log")


def test_the_exported_games_go_on():
    game = imported(export("typhoon"))
    apply(game.axis)
    assert losses(game.soviet) == (1, 2)
    game.gm.do("roll-back", turn=8)
    assert losses(game.soviet) == (0, 0)
    game = imported(export("rule-set"))
    game.blue.do("apply-result", result=key(game, "roll"))
    assert counters(game)["red_losses"] == 2


def test_its_scenarios_its_rulebook_and_its_rule_set_start_games():
    def file(name):
        return (HERE / f"prepared/{name}.json").read_bytes()

    game = imported(file("scenario-typhoon"))
    assert game.table.reads("status").startswith("Turn 8 ") and "Rail repair reaches Vyazma" in game.table.get().text
    assert sheet(game.table, "soviet") == {"Ready": ["Yak-1 #1", "Il-2 #1"]}
    assert values(written(Game(rulebook=token(upload(file("rulebook")).url)).gm)) == {"drm_limit": 3}
    game = imported(file("scenario-marmitages"))
    assert sectors(soup(game.red.get().text))["C4"] == "Open ground, Wire, Germany: Infantry"
    game = opened((HERE / "prepared/rule-set.toml").read_text("utf-8"))
    game.blue.do("roll-combat", attack=8, defense=2, dice=4)
    assert headline(game.red) == "DE · The defender is eliminated"


def messages_in(value):
    if isinstance(value, Text):
        yield value
        value = list(dict(value.values).values())
    for part in value if isinstance(value, list | tuple) else ():
        yield from messages_in(part)


@pytest.mark.parametrize("name", ["typhoon", "marmitages"])
def test_the_messages_of_its_logs_still_have_their_french(name):
    lines = [decode(line["text"]) for entry in export(name)["log"] for line in entry["lines"]]
    sentences = {message.key for message in messages_in(lines) if message.key.count(" ") > 2}
    with translation.override("fr"):
        untranslated = [each for each in sentences if translation.gettext(each) == each and "{p0}" not in each]
    assert len(sentences) > 5 and untranslated == []
