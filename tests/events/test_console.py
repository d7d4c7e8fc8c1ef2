"""The game master's console."""

import pytest
from django.test import Client

from tests.events.club import Console
from tests.forms.files import row_counts
from tests.players import Game, soup, words
from tests.reading import latest, undo_ref

pytestmark = pytest.mark.django_db


@pytest.fixture
def console():
    return Console()


def test_several_tables_are_made_at_once_and_numbered_on(console):
    games = console.make(name="Moscow", count=2, turn=13) + console.make("marmitages")
    assert console.titles() == ["Moscow, table 1", "Moscow, table 2", "Marmitages, table 3"]
    assert len({link for game in games for link in game.links.values()}) == 15
    assert games[1].axis.reads("status").startswith("Turn 13 ")


def test_a_new_table_never_takes_the_number_of_one_that_is_still_there(console):
    first, _ = console.make(name="Moscow", count=2)
    console.post(f"games/{first.number}/archive/", archived="true")
    console.post(f"games/{first.number}/delete/")
    console.make(name="Moscow")
    assert console.titles() == ["Moscow, table 2", "Moscow, table 3"]


@pytest.mark.parametrize(
    ("options", "reason"), [({"count": 51}, "from 1 to 50"), ({"count": 3, "blue": "A", "red": "a"}, "different names")]
)
def test_a_refusal_makes_no_table(console, options, reason):
    reply = console.post("tables/marmitages/", **options)
    assert reply.status_code == 422 and reason in reply.text
    assert console.titles() == []


def test_a_card_follows_its_game_and_shows_no_secret(console):
    [game] = console.make()
    game.axis.do("hold", place="orel", axis=True)
    game.axis.do("end-turn", turn=1)
    card = words(soup(console.get("cards/").text))
    assert "Turn 2 · Weather" in card and "Hitler 0 von Bock 1 Compromise 2 Hoepner 3" in card
    assert "Axis is away" in card
    before = console.get("cards/").text
    game.axis.do("remind", turn=2, text="Drive on Tula", private=True)
    assert console.get("cards/").text == before


def test_a_request_to_undo_waits_on_the_card_and_is_answered_there(console):
    [game] = console.make()
    game.axis.do("attack", attack=12, defense=4)
    game.axis.do("undo", entry=undo_ref(game.axis))
    form = console.cards()[game.number].select_one("form[data-to$='/answer/']")
    assert "Axis asks to undo" in words(form)
    console.post(f"games/{game.number}/answer/", request=form.input["value"], agree="true")
    assert game.axis.keys("result") == []
    assert "asks to undo" not in console.get().text


def test_the_sheets_have_a_code_for_each_seat_but_the_game_master_s(console):
    first, second, archived = console.make(count=3)
    console.post(f"games/{archived.number}/archive/", archived="true")
    sheets = soup(console.get("sheets/").text).select(".sheet")
    for game, sheet in zip((first, second), sheets, strict=True):
        assert [link["href"] for link in sheet.select("h2 a")] == [v for k, v in game.links.items() if k != "gm"]
        assert len(sheet.select(".qr svg")) == 4 and game.links["gm"] not in str(sheet)
    assert len(soup(console.get(f"sheets/?games={second.number}").text).select(".sheet")) == 1


def test_an_announcement_reaches_every_table_in_play(console):
    *playing, archived = console.make(count=3)
    console.post(f"games/{archived.number}/archive/", archived="true")
    assert console.post("announce/", text="").status_code == 422
    console.post("announce/", text="Lunch at one")
    assert all("The game master: Lunch at one" in game.axis.reads("announcement") for game in playing)
    assert archived.axis.reads("announcement") == ""


def test_the_link_opens_on_another_device_until_it_is_replaced(console):
    console.make(name="Moscow")
    other, old = Client(), console.url
    assert "Moscow" in other.get(old).text
    assert other.post("/console/").url == old
    console.url = console.post("replace-link/").url
    assert console.titles() == ["Moscow, table 1"]
    assert other.get(old).status_code == 404
    assert Console(other).titles() == []
    assert console.client.post("/console/").url == console.url


def test_a_console_starts_empty_and_offers_the_games_that_its_browser_runs_and_no_others():
    game, played = Game(name="Ours"), Game(name="Theirs")
    game.host.get(game.seats_url)
    game.host.get(played.links["axis"])
    console = Console(game.host)
    assert console.titles() == []
    [offer] = soup(console.get().text).select("button[name=games]")
    console.post("adopt/", games=f"{offer['value']} {int(offer['value']) + 1}")
    assert console.titles() == ["Ours"]
    console.post(f"games/{offer['value']}/take-off/")
    assert console.titles() == [] and game.table.get().status_code == 200


def test_replacing_a_leaked_game_master_s_link_takes_the_game_off_the_other_console(game):
    finder = Client()
    finder.post(f"{game.links['gm']}sit/")
    console = Console(finder)
    console.post("adopt/", games=soup(console.get().text).select_one("button[name=games]")["value"])
    assert len(console.titles()) == 1
    game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "gm"})
    assert console.titles() == []
    assert not soup(console.get().text).select("button[name=games]")
    assert finder.get(game.seats_url).status_code == 404


def test_the_console_pauses_rolls_back_and_deletes(console):
    before = row_counts()
    [game] = console.make()
    at = f"games/{game.number}/"
    game.axis.do("count", name="axis_losses", delta=2)
    console.post(f"{at}pause/", paused="true")
    assert console.titles() == ["Typhoon!, table 1 Paused"]
    console.post(f"{at}roll-back/", turn=1)
    assert "Rolled back" in latest(game.axis) and game.axis.counter("Axis step losses") == 0
    assert console.post(f"{at}count/", name="axis_losses", delta=1).status_code == 404
    assert "once it is archived" in console.post(f"{at}delete/").text
    console.post(f"{at}archive/", archived="true")
    console.post(f"{at}delete/")
    assert row_counts() == before
