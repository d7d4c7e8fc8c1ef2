from datetime import timedelta
from io import StringIO
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from tests.core.routes import addresses
from tests.players import Game, Player, soup, words
from tests.reading import entries, latest

pytestmark = pytest.mark.django_db
SECRET = "Drive on Tula"


def seats(game, **options):
    return soup(game.host.get(game.seats_url, **options).text)


def replace_link(player, **values):
    return player.client.post(f"{player.url}replace-link/", values)


def test_the_creator_lands_on_a_link_and_a_code_for_each_seat(game):
    cards = seats(game).select(".seats > li")
    assert [card.a.text for card in cards] == ["Axis", "Soviet", "Table", "Game master", "Spectator"]
    assert all(card.select_one(".qr svg") for card in cards)
    assert len(set(game.links.values())) == 5


def test_only_the_game_master_s_seat_leads_to_the_seats_page(game):
    assert game.gm.get("seats/").url == game.seats_url
    for player in (game.axis, game.soviet, game.table, game.spectator):
        assert player.get("seats/").status_code == 403
        assert player.client.get(player.url.replace("/s/", "/seats/")).status_code == 404


def test_a_seat_s_pages_hold_no_other_link(game):
    for role in game.links:
        player = getattr(game, role)
        shown = player.get().text + player.get("log/").text + player.client.get("/").text
        assert [link for link in (*game.links.values(), game.seats_url) if link in shown] == [player.url]


def test_the_home_page_lists_only_this_browser_s_games():
    game = Game(name="Weekend in Tula")
    game.soviet.page()
    assert "Weekend in Tula" in game.host.get("/").text
    assert "Weekend in Tula" in game.soviet.client.get("/").text
    assert "Weekend in Tula" not in Client().get("/").text


def test_the_campaign_in_play_tops_the_home_page_however_many_games_came_after_it():
    campaign = Game(name="Campaign")
    axis = campaign.axis

    def listed():
        return [name.text for name in soup(axis.client.get("/").text).select(".rows strong")]

    for number in range(30):
        axis.client.post("/start/typhoon/", {"name": f"Trial {number}"}, follow=True)
    campaign.soviet.do("set-phase", turn=1, phase="soviet_movement")
    assert listed()[:2] == ["Campaign", "Trial 29"]
    axis.client.post("/start/typhoon/", {"name": "Newest"}, follow=True)
    campaign.soviet.do("write", text=SECRET, to="private")
    assert listed()[:2] == ["Newest", "Campaign"]


def test_the_log_notes_each_new_device_once(game):
    for player in (game.soviet, game.axis, game.axis, Player(game.links["axis"]).sit()):
        player.page()
    noted = [entry for entry in entries(game.soviet) if "new device took the Axis seat" in entry]
    assert [entry[-11:] for entry in noted] == ["(device 2).", "(device 1)."]


@pytest.mark.parametrize("method", ["get", "head"])
def test_a_preview_of_any_link_shows_no_secret_and_takes_no_seat(game, method):
    game.gm.look("axis").do("write", text="Drive on Tula", to="private")
    before, preview = entries(game.gm), Client()
    paths = [path for _, path in addresses("s", token=game.links["axis"].split("/")[2]) if "export.json" not in path]
    for path in (*paths, game.seats_url, f"{game.links['gm']}seats/"):
        reply = getattr(preview, method)(path, {"after": 0}, follow=True)
        assert "Drive on" not in reply.text and game.links["soviet"] not in reply.text, path
    preview.head(f"{game.links['axis']}export.json")
    assert entries(game.gm) == before
    assert "Drive on Tula" in game.axis.get().text
    assert entries(game.gm)[0].endswith("A new device took the Axis seat (device 1).")
    assert not game.gm.panel("log").select(".kind-alert")[1:], "the look is the only alert"


@pytest.mark.parametrize(("method", "path"), [("get", "export.json"), ("post", "do/write/")])
def test_a_program_needs_no_script_and_is_logged(game, method, path):
    game.soviet.page()
    reply = getattr(Client(), method)(game.links["axis"] + path, {"text": "Hello"})
    assert reply.status_code == 200
    assert ('"scope":"axis"' if method == "get" else "Hello") in reply.text
    assert [entry for entry in entries(game.soviet) if "new device took the Axis seat" in entry]


@pytest.mark.parametrize(("role", "name"), [("table", "Table"), ("gm", "Game master")])
def test_a_secret_is_seen_only_by_a_look_that_is_logged(game, role, name):
    game.soviet.page()
    game.axis.do("write", text=SECRET, to="private")
    player = getattr(game, role)
    assert SECRET not in player.get().text
    assert SECRET in player.look("axis").reads("notes")
    assert latest(game.soviet) == f"{name} T1 Looked at the secrets of Axis."
    assert SECRET not in player.get().text


def test_a_look_acts_for_one_side_and_the_log_says_through_whom(game):
    look = game.table.look("soviet")
    look.do("count", name="soviet_infantry", delta=1)
    assert latest(game.table).startswith("Soviet (via Table)")
    assert look.refused("count", name="axis_infantry", delta=1) == "Only Axis can do that."


def test_a_look_ends_when_the_tablet_is_handed_back(game):
    look = game.table.look("axis")
    assert look.client.post(f"{look.url}hand-back/").url == game.table.url
    assert look.get().url == game.table.url


def test_a_forgotten_look_ends_by_itself(game, monkeypatch):
    look, later = game.table.look("axis"), timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert look.get().url == game.table.url


def test_a_look_opens_on_no_other_device(game):
    assert Client().get(game.table.look("axis").url).status_code == 404


@pytest.mark.parametrize("role", ["soviet", "spectator"])
def test_a_side_or_a_spectator_cannot_look(game, role):
    player = getattr(game, role)
    assert player.client.post(f"{player.url}look/", {"side": "axis"}).status_code == 403


def test_a_side_replaces_its_link_with_one_that_only_it_knows(game):
    game.soviet.page()
    game.axis.do("write", text=SECRET, to="private")
    fresh = Player(urlsplit(replace_link(game.axis).url).path, game.axis.client)
    assert SECRET in fresh.reads("notes")
    assert game.axis.get().status_code == 404
    assert "no longer opens a seat" in game.axis.refused("count", name="axis_losses", delta=1)
    assert "Replaced the Axis link" in latest(game.soviet)
    assert fresh.url not in str(seats(game))
    assert seats(game).select(".side-axis .qr") == []


def test_the_game_master_issues_a_new_link_for_one_that_is_lost(game):
    private = urlsplit(replace_link(game.axis).url).path
    replace_link(game.gm, role="axis")
    assert Player(seats(game).select_one(".side-axis a")["href"]).get().status_code == 200
    assert Player(private).get().status_code == 404


def test_nobody_else_replaces_a_side_s_link(game):
    for player in (game.soviet, game.table, game.spectator, game.table.look("axis")):
        assert replace_link(player, role="axis").status_code == 422
    assert game.axis.get().status_code == 200


def test_a_link_that_was_cut_short_gets_a_helpful_404(game):
    for link in (game.links["axis"], game.seats_url):
        reply = Client().get(link[:-4] + "/")
        assert reply.status_code == 404
        assert "opens no seat" in reply.text
        assert "manage.py games" in reply.text


def test_a_seat_s_page_is_neither_cached_nor_named_to_other_sites(game):
    reply = game.axis.get()
    assert (reply["Cache-Control"], reply["Referrer-Policy"]) == ("no-store", "same-origin")


@pytest.fixture
def network(monkeypatch, settings):
    """Give the machine made-up interfaces, by name. Nothing connects to them."""
    settings.HOST, settings.PUBLIC_URL = "0.0.0.0", ""

    def plug(**addresses):
        adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    plug(lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    return plug


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:8000", "http://192.168.1.20:8000"),
        ("127.0.0.1:8123", "http://192.168.1.20:8123"),
        ("table.test:8000", "http://table.test:8000"),
    ],
)
def test_the_codes_hold_an_address_that_another_device_can_reach(game, network, host, origin):
    card, address = seats(game, headers={"Host": host}).select_one(".side-soviet"), origin + game.links["soviet"]
    assert card.input["value"] == address
    drawn = soup(segno.make(address, error="m").svg_inline(border=2, light="#fff"))
    assert card.select(".qr path")[-1]["d"] == drawn.select("path")[-1]["d"]


def test_the_seats_page_warns_when_no_other_device_can_reach_it(game, network):
    network(lo="127.0.0.1")
    assert "No other device can reach" in words(seats(game, headers={"Host": "localhost:8000"}))


def games_command(*arguments):
    out = StringIO()
    call_command("games", *arguments, stdout=out)
    return out.getvalue().splitlines()


def test_the_games_command_finds_a_lost_campaign(network):
    Game(name="First")
    lost = Game(name="Weekend in Tula", turn=13)
    first, second = games_command()
    assert first.endswith("First")
    assert second.endswith("Typhoon!, Turn 13  Weekend in Tula")
    assert games_command(second.split()[0], "--port", "8123") == [f"http://192.168.1.20:8123{lost.seats_url}"]


def test_the_games_command_says_when_there_is_nothing_to_find():
    assert "There are no games" in games_command()[0]
    with pytest.raises(CommandError, match="no game number 7"):
        games_command("7")
