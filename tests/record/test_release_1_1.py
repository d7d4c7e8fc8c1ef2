"""What release 1.1.0 stored plays on. Its exports are also opened whole by `test_formats.py`."""

import json
from contextlib import ExitStack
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
