"""A console's event: its tables, its round clock, its results and its wall."""

import csv
import io
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.events.club import Console
from tests.forms.files import row_counts
from tests.players import Game, soup, words
from tests.scenarios.prepared import save, token, written

pytestmark = pytest.mark.django_db


@pytest.fixture
def console():
    return Console()


def finish(game, **winner):
    game.gm.arrange("finish", **winner)


def cells(table):
    return [[words(cell) for cell in row.select("th, td")] for row in table.select("tbody tr")]


def results(console, by="table"):
    return cells(soup(console.get(f"results/?by={by}").text).select_one(".results"))


def sheet_rows(console, by="table"):
    return list(csv.DictReader(io.StringIO(console.get(f"results.csv?by={by}").content.decode("utf-8-sig"))))


def test_tables_are_made_from_a_scenario_with_their_players_and_briefing(console):
    author = Game("marmitages", objectives="C3").gm
    link = save(author, name="Ridge", briefing="Hold <i>the ridge")
    games = console.make("marmitages", prepared=token(link), count=3, players="Anna, Ben\n\nJean-Luc contre Zoé")
    assert console.titles() == ["Ridge, table 1", "Ridge, table 2", "Ridge, table 3"]
    assert all(written(game.gm)["rows"] == written(author)["rows"] for game in games)
    sheets = soup(console.get("sheets/").text).select(".sheet")
    assert [[b.text for b in sheet.select(".player")] for sheet in sheets] == [["Anna", "Ben"], ["Jean-Luc", "Zoé"], []]
    assert all("Hold <i>the ridge" in words(sheet) for sheet in sheets)


@pytest.mark.parametrize(
    ("players", "reason"),
    [("A, B\nC, D, E", "Line 2: it has 3 names"), ("A, " + "b" * 41, "Line 1"), ("A, B\n" * 51, "At most 50")],
    ids=["three names", "a long name", "too many"],
)
def test_a_bad_list_of_players_makes_no_table(console, players, reason):
    reply = console.post("tables/typhoon/", players=players)
    assert reason in words(soup(reply.text).select_one("#new .problem")) and console.titles() == []


def test_a_table_and_its_players_are_renamed(console):
    [game] = console.make(players="Anna, Ben")
    console.post(f"games/{game.number}/rename/", name="The final")
    console.post(f"games/{game.number}/name-players/", axis_player="Cleo", soviet_player="")
    assert results(console)[0][:2] == ["The final", "Cleo Axis Soviet"]
    game.axis.refused("name-players", axis_player="Me")


def timer(page):
    found = page.find(role="timer")
    return found and (found.text, "held" if found.has_attr("data-held") else "runs")


def test_the_round_clock_is_on_every_screen_and_pause_all_holds_it(console, monkeypatch):
    def wait(minutes):
        later = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: later)

    def shown():
        pages = (first.axis.panel("presence"), soup(console.get().text), soup(Client().get(wall).text))
        [same] = set(map(timer, pages))
        return same

    first, second, archived = console.make(count=3)
    console.post(f"games/{archived.number}/archive/", archived="true")
    wall = console.wall()
    wait(0)
    assert console.post("round/", minutes=0).status_code == 422 and shown() is None
    console.post("round/", minutes=30)
    wait(10)
    assert shown() == timer(second.spectator.page()) == ("20:00", "runs")
    console.post("pause/", paused="true")
    wait(10)
    console.post("round/", move="extend")
    assert shown() == ("25:00", "held")
    assert all("paused" in game.axis.refused("count", name="axis_losses", delta=1) for game in (first, second))
    console.post("pause/")
    wait(60)
    assert shown() == ("0:00", "runs")
    second.axis.do("count", name="axis_losses", delta=1)
    console.post("round/", move="clear")
    assert shown() is None


def test_results_sort_by_any_column_and_come_as_csv(console):
    won, drawn, _playing = console.make("marmitages", name="R", players="Zoé, Ben\nAnna, ben\nCleo, Dan")
    console.post(f"games/{won.number}/rename/", name="R, table 10")
    won.gm.arrange("count", name="blue_losses", delta=10)
    drawn.gm.arrange("count", name="blue_losses", delta=9)
    finish(won, winner="red")
    finish(drawn)

    def order(by):
        return [row[0].split()[-1] for row in results(console, by)]

    assert order("table") == order("nonsense") == order("players") == ["2", "3", "10"]
    assert order("-losses") == order("winner") == ["10", "2", "3"]
    assert [row[-2:] for row in results(console)] == [["9 0", "Drawn game"], ["0 0", "Not over"], ["10 0", "Ben"]]
    assert len(order("turn")) == len(order("-score")) == 3
    columns = ("Game", "Over", "Winner", "Player 1", "Losses 1")
    assert [[row[name] for name in columns] for row in sheet_rows(console, "-losses")] == [
        ["R, table 10", "yes", "Ben", "Zoé", "10"],
        ["R, table 2", "yes", "Drawn game", "Anna", "9"],
        ["R, table 3", "", "", "Cleo", "0"],
    ]
    standings = cells(soup(Client().get(console.wall()).text).find(id="standings"))
    assert [" ".join(row) for row in standings] == [
        "1 Ben 1½ ½",
        "2 Anna ½ 1½",
        "3 Zoé 0 1½",
        "4 Cleo 0 0",
        "4 Dan 0 0",
    ]
    assert cells(soup(Client().get(f"{console.wall()}summary/").text).find(id="standings")) == standings


def test_names_stay_text_on_the_wall_and_in_the_csv(console):
    [game] = console.make("marmitages", name="@<i>t", players="<b>x, =1+1", blue="<u>y", red="+2")
    finish(game, winner="red")
    wall = console.wall()
    for path in (wall, f"{wall}cards/", console.url, f"{console.url}results/", f"{console.url}sheets/"):
        html = console.client.get(path).text
        assert "&lt;b&gt;x" in html and not [tag for tag in ("<b>x", "<i>t", "<u>y") if tag in html], path
    [row] = sheet_rows(console)
    assert (row["Player 1"], row["Player 2"], row["Winner"]) == ("<b>x", "'=1+1", "'=1+1")
    assert not [cell for cell in row.values() if cell.startswith(("=", "+", "@"))]


def test_the_wall_follows_the_tables_in_play(console, client):
    campaign, archived = console.make(count=2, players="Anna, Ben")
    console.make("marmitages", prepared="marmitages-mill-ridge")
    console.post(f"games/{archived.number}/archive/", archived="true")
    wall = console.wall()
    before = client.get(f"{wall}poll/").json()
    campaign.gm.arrange("end-turn", turn=1)
    assert client.get(f"{wall}poll/").json() != before
    first, second = soup(client.get(wall).text).select("#games > li")
    assert "Anna Axis Ben Soviet" in words(first) and "Turn 2" in words(first)
    assert "British Germans" in words(second) and second.svg


def test_the_wall_s_link_runs_nothing_and_is_replaced_with_the_console_s(console, client):
    [game] = console.make()
    [elsewhere] = Console().make(name="Elsewhere")
    wall, before = console.wall(), row_counts()
    for path in ("", "cards/", "summary/", "poll/", f"cards/?games={elsewhere.number}"):
        html = client.get(wall + path).text
        assert not [each for each in (token(console.url), "/s/", "<form", "Elsewhere") if each in html], path
        assert client.post(wall + path).status_code == 405
    for path in ("/console/{}/", "/console/{}/results/", "/s/{}/", "/seats/{}/"):
        assert client.get(path.format(token(wall))).status_code == 404
    assert client.post(f"/console/{token(wall)}/pause/", {"paused": "true"}).status_code == 404
    assert row_counts() == before and "Paused" not in game.axis.reads("status")
    console.url = console.post("replace-link/").url
    assert (client.get(wall).status_code, client.get(console.wall()).status_code) == (404, 200)


def test_resume_all_leaves_alone_a_table_that_was_paused_by_itself(console):
    alone, again, _ = console.make(name="R", count=3)
    console.do(f"games/{alone.number}/pause/", paused="true")
    console.do("pause/", paused="true")
    again.gm.do("pause", paused=False)
    again.gm.do("pause", paused=True)
    console.do("pause/")
    assert console.titles() == ["R, table 1 Paused", "R, table 2 Paused", "R, table 3"]


def test_the_wall_shows_the_clock_with_no_table(console, client):
    wall = console.wall()
    before = client.get(f"{wall}poll/").json()
    console.do("round/", minutes=30)
    assert client.get(f"{wall}poll/").json() != before
    assert timer(soup(client.get(f"{wall}summary/").text))[1] == "runs"


def test_a_few_games_need_no_players_and_are_counted_by_their_sides(console):
    won, drawn, _playing = console.make(count=3)
    console.do(f"games/{won.number}/finish/", winner="soviet")
    console.do(f"games/{drawn.number}/finish/", winner="draw")
    table = soup(console.get("results/").text).find(id="standings")
    assert cells(table) == [["Soviet", "1", "1", "0"], ["Axis", "0", "1", "1"]]


def test_names_on_tables_that_were_made_by_hand_are_players_and_a_bye_is_none(console):
    first, second, third = console.make(players="Zoé, Ben\nben, Zoe\nAna, BYE")
    for game in (first, second, third):
        finish(game, winner="axis")
    console.do(f"games/{third.number}/name-players/", axis_player="Anna")
    assert console.points() == {"Zoé": 1, "Ben": 1, "Anna": 1}
    console.do(f"games/{first.number}/take-off/")
    assert console.points() == {"Zoé": 0, "Ben": 1, "Anna": 1}


def test_a_browser_runs_many_events_and_closes_one(console):
    second = Console(console.client, new="true", name="Spring  cup")
    assert second.url != console.url and console.get().status_code == second.get().status_code == 200
    second.do("players/", players="Ann\nBen")
    second.do("close/", closed="true")
    assert "closed" in second.refused("rounds/", game="typhoon") and "closed" in second.refused(
        "players/", players="Cy"
    )
    listed = soup(console.client.get("/").text).select("[aria-label='Your events'] a")
    assert [link["href"] for link in listed] == [console.url, second.url] and words(listed[1]) == "Spring cup Closed"
    assert Console(console.client).url == console.url
    second.do("close/")
    second.do("rounds/", game="typhoon")
