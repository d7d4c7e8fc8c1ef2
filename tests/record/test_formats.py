"""Files that a released Staffwork wrote. They are never edited, and every later release opens them whole."""

import json
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.forms.files import imported, whole
from tests.games.marmitages.field import sectors
from tests.games.typhoon.reading import apply, losses, plan, sheet
from tests.players import soup, words
from tests.reading import stored
from tests.record.released import Club, holds, links_in
from tests.remote import until

pytestmark = pytest.mark.django_db
HERE = Path(__file__).parent
EXPORTS = sorted(
    path
    for pattern in ("format-*/*.json", "format-*/one-side/*.json", "release-*/exports/*.json")
    for path in HERE.glob(pattern)
)
DATABASE = HERE / "format-1/database"
LINKS = links_in(DATABASE)


@pytest.mark.parametrize("path", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_value_and_entry_is_kept_and_every_page_opens(path):
    document, game = json.loads(path.read_bytes()), imported(path.read_bytes())
    state = stored(game)
    assert holds(state, document["state"])
    assert all(state[track].keys() == rows.keys() for track, rows in document["state"].items())
    assert holds(whole(game)["log"][: len(document["log"])], document["log"])
    for page in ("log/", "replay/?number=8", "report/", "print/"):
        assert game.gm.client.get(game.gm.url + page).status_code == 200


def test_a_campaign_of_format_1_keeps_its_secrets_and_can_be_taken_back():
    game = imported((HERE / "format-1/typhoon.json").read_bytes())
    assert game.table.reads("status").startswith("Turn 35 ")
    for secret in ("Hold Tula", "Counterattack at Klin"):
        assert secret in game.soviet.get().text and secret not in game.axis.get().text
    game.gm.do("roll-back", turn=34)
    assert game.table.counter("Soviet step losses") == 0


def test_a_battle_of_format_1_goes_on_from_its_open_assault():
    game = imported((HERE / "format-1/marmitages.json").read_bytes())
    assert sectors(game.table.page())["C4"] == "Difficult ground, churned, Wire, Red: Infantry"
    form = game.table.panel("clashes").form
    game.table.do("apply-losses", clash=form["data-with"].removeprefix("clash="), pieces=form.input["value"])
    assert sectors(game.table.page())["C4"] == "Difficult ground, churned, Wire"


def test_one_side_s_export_of_format_1_holds_its_own_secrets_alone():
    game = imported((HERE / "format-1/one-side/typhoon-mid-turn.json").read_bytes())
    assert "Keep the Guards at Mtsensk" in game.soviet.get().text
    assert (plan(game.axis), "Feint at Bryansk" in game.axis.get().text) == (None, False)


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """For the tests that change no game."""
    with ExitStack() as opened:
        yield Club(DATABASE, tmp_path_factory.mktemp("released"), opened)


@pytest.fixture
def club(tmp_path):
    with ExitStack() as opened:
        yield Club(DATABASE, tmp_path, opened)


@pytest.mark.parametrize("name", LINKS["games"])
def test_a_stored_game_opens_whole_for_the_devices_that_it_knew(club, name):
    club.check_whole(name, json.loads((HERE / f"format-1/{name}.json").read_bytes()))


def test_a_stored_console_has_its_games_and_a_replaced_link_stays_private(untouched):
    console = words(untouched.returning(**LINKS["console"]).page())
    assert all(name in console for name in ("Road to Tula", "Fog on the Aisne", "The sugar mill"))
    links = LINKS["games"]["typhoon-mid-turn"]
    page = untouched.returning(**links["seats"]).get().text
    assert links["table"]["link"] in page and links["soviet"]["link"] not in page
    assert untouched.returning(**LINKS["replaced"]).get().status_code == 404


@pytest.mark.parametrize(
    ("name", "side", "secret"),
    [
        ("typhoon-mid-turn", "axis", "Your secret plan"),
        ("typhoon-mid-turn", "axis", "Feint at Bryansk"),
        ("typhoon-mid-turn", "axis", "Face down: Bf 109 #1"),
        ("typhoon-mid-turn", "soviet", "Keep the Guards at Mtsensk"),
        ("typhoon-mid-turn", "soviet", "Your order: No Retreat"),
        ("marmitages-blind", "blue", "France places Infantry in C2"),
        ("marmitages-blind", "blue", "20 of 100 points"),
        ("marmitages-blind", "red", "Germany places Cavalry in E5"),
        ("marmitages-assault", "blue", "Then the mill"),
    ],
)
def test_a_stored_secret_shows_to_its_side_alone(untouched, name, side, secret):
    assert [role for role, player in untouched.seats(name).items() if secret in words(player.page())] == [side]


def test_a_stored_campaign_goes_on_from_its_waiting_undo(club):
    game = club.game("typhoon-mid-turn")
    assert (plan(game.axis), "He 111 #1" in sheet(game.table, "axis")["Ready"]) == ("von Bock", True)
    reason = game.soviet.refused("answer", request=game.soviet.request(), agree=True)
    assert reason == "That is for someone else to answer: Axis."
    with game.soviet.client.socket(game.soviet.url) as socket:
        until(socket, "p-presence")
        game.axis.answer()
        assert "Undid: New air units" in words(soup(until(socket, "Undid")[-1]))
    assert sheet(game.table, "axis") == {"Ready": ["Bf 109 #1", "Bf 109 #2", "Ju 87 #1", "Ju 87 #2"]}

    assert losses(game.soviet) == (0, 2)
    apply(game.axis)
    assert losses(game.soviet) == (1, 4)
    [mission], [attack] = game.soviet.keys("mission"), game.axis.keys("attack")
    game.soviet.do("commit", mission=mission, side="soviet")
    assert "Ju 87 #2" in game.soviet.reads("missions")
    game.soviet.do("flak", mission=mission, side="soviet", hold_fire=True)
    game.axis.do("roll-attack", attack=attack, dice="5")
    assert "No Retreat" in game.axis.reads("results")


def test_stored_battles_go_on_from_a_blind_deployment_and_from_an_assault(club):
    game = club.game("marmitages-blind")
    assert (sectors(game.red.page())["C2"], sectors(game.blue.page())["E5"]) == ("Open ground", "Open ground")
    game.red.do("ready", side="red")
    assert sectors(game.red.page())["C2"] == "Open ground, France: 2 × Infantry"
    assert sectors(game.blue.page())["E5"] == "Open ground, Germany: Cavalry"

    game = club.game("marmitages-assault")
    form = game.red.panel("clashes").form
    game.red.do("apply-losses", clash=dict(parse_qsl(form["data-with"]))["clash"], pieces=form.input["value"])
    assert sectors(game.table.page())["C4"] == "Open ground, Germany: Infantry"
    game.blue.do("end-turn", turn=1, phase="blue")
    game.red.do("end-turn", turn=1, phase="red", dice="2 2")
    assert sectors(game.table.page())["E5"] == "Open ground, churned"
