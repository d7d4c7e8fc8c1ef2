"""An event's players: entering them, and each one's own link."""

import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.events.club import Console, event_of, seat_behind
from tests.players import Player, soup, words
from tracker.models import Seat

pytestmark = pytest.mark.django_db
NAMES = {"Lee, Ann", "Zoé Roy"}


@pytest.fixture
def console():
    return Console()


@pytest.mark.parametrize(
    "typed",
    [
        "Lee, Ann\nZoé Roy",
        '\ufeff"Lee, Ann"\r\n\r\n  Zoe\u0301   Roy \r\n',
        "Players\nLee, Ann\nZoé Roy\nBYE\nTotal: 2",
        "Club night\n\nNom\nLee, Ann\nZoé Roy",
        "Lee, Ann <ann@example.org>\nZoé Roy,",
        "1. Lee, Ann\n2) Zoé Roy",
        'No,Name,Club\n1,"Lee, Ann",Leeds\n2,Zoé Roy,Lyon\n,,',
        "Entries;;\nClub;Joueur;Payé\nLeeds;Lee, Ann;oui\nLyon;Zoé Roy;",
        "1\tLee, Ann\tann@example.org\n2\tZoé Roy\tzoe@example.org",
        '"Lee, Ann",1500\nZoé Roy,1620',
        '```csv\nName,Role\n"Lee, Ann",Player\nZoé Roy,Player\n```',
        "Who;;Paid\nName;Club;Fee\nLee, Ann;Leeds;5\nZoé Roy;Lyon;5",
        "Name\nLee, Ann\nName\nZoé Roy\nLee, Ann",
    ],
)
def test_a_list_gives_the_same_players_however_it_is_written(console, typed):
    assert console.tap("players/", players=typed).status_code == 200
    assert set(console.players()) == NAMES


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Nom;Prénom\nLee;Ann\nRoy;Zoé", {"Ann Lee", "Zoé Roy"}),
        ("First name,Last name\nAnn,Lee", {"Ann Lee"}),
        ('Bob "Panzer" Smith\n"Al ""Fox"" Roy"', {'Bob "Panzer" Smith', 'Al "Fox" Roy'}),
        ("Player 1\nPlayer 2\nTotal War Tom", {"Player 1", "Player 2", "Total War Tom"}),
        ("Lee, Ann\nRoy, Zoé", {"Lee, Ann", "Roy, Zoé"}),
        ("カキ\nガキ", {"カキ", "ガキ"}),
    ],
)
def test_a_name_is_kept_whole(console, typed, names):
    assert console.tap("players/", players=typed).status_code == 200
    assert set(console.players()) == names


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Nom;Club\r\nLee, Ann;Leeds\r\nZoé Roy;Lyon\r\n".encode("cp1252"),
        "Lee, Ann\r\nZoé Roy\r\n".encode("utf-16"),
        workbook(["Lee, Ann"], ["Zoé Roy"]),
        workbook(["Entries"], [], ["Paid", "Player"], [True, "Lee, Ann"], [False, "Zoé Roy"]),
    ],
    ids=["French Excel", "UTF-16", "a workbook with no header", "a workbook with a title"],
)
def test_a_file_gives_the_same_players(console, data):
    console.do("players/", file=SimpleUploadedFile("players", data))
    assert set(console.players()) == NAMES


@pytest.mark.parametrize(
    ("typed", "answer", "names"),
    [
        ("Ann\tLee\nZoé\tRoy", "both-columns", {"Ann Lee", "Zoé Roy"}),
        ("Ann Lee,Leeds\nZoé Roy,Lyon", "first-column", {"Ann Lee", "Zoé Roy"}),
        ("Ann;Player\nBen;Player", "first-column", {"Ann", "Ben"}),
        ("Ann, Ben, Cleo", "split-line", {"Ann", "Ben", "Cleo"}),
        ("Zoé\nZoe", "same-2", {"Zoé"}),
        ("Zoé\nZOÉ", "two-2", {"Zoé", "ZOÉ"}),
    ],
)
def test_a_list_that_can_be_read_two_ways_raises_a_question(console, typed, answer, names):
    question = console.tap("players/", players=typed)
    assert question.status_code == 409 and f'value="{answer}"' in question.text and console.players() == {}
    console.do("players/", players=typed, answers=answer)
    assert set(console.players()) == names


def test_a_program_is_asked_too_about_a_name_like_one_in_the_list(console):
    console.do("players/", players="Zoé")
    reply = console.post("players/", players="Ann\nZoe")
    assert reply.status_code == 409 and "“Zoe” and “Zoé”" in reply.text and set(console.players()) == {"Zoé"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" \n", "no name"),
        ("Ann\n" + "b" * 41, "Line 2: Name: it has 41 characters"),
        ('Ann\n"Ben\nCleo', "Line 2: a quotation mark"),
        ("Name,Club\nLee, Ann,Leeds", "Line 2: there are more cells"),
        ("Name;Club\nAnn;Leeds\nAnn;Lyon", "Line 3: Ann is in the list already"),
        ("Ann\n#REF!", "Line 2: cell A2"),
        ("\n".join(f"Player {number}" for number in range(201)), "at most 200 players"),
    ],
    ids=["empty", "long", "open quote", "loose comma", "namesakes", "formula", "too many"],
)
def test_a_bad_list_adds_nobody_and_says_why(console, typed, reason):
    assert reason in console.refused("players/", players=typed) and console.players() == {}


def test_a_new_name_reaches_the_games_and_keeps_the_points_and_the_link():
    console = event_of(["Ann", "Ben"], "typhoon")
    link = console.link_of("Ann")
    console.do("result/", round=1, table=1, winner="draw")
    console.change("Ann", "rename", name="Anne")
    assert console.points() == {"Anne": 0.5, "Ben": 0.5} and console.link_of("Anne") == link
    assert "Anne" in words(*console.cards().values())
    assert "already" in console.refused(f"players/{console.players()['Ben']}/rename/", name="Anne")
    assert "Drop them" in console.refused(f"players/{console.players()['Ben']}/remove/")


def test_one_link_names_the_table_and_gives_that_seat_and_no_other_in_every_round():
    console = event_of(["Ann", "Ben", "Cleo", "Dan", "Eve"])
    links = {name: console.link_of(name) for name in console.players()}
    own = {name: {link.split("/")[2]} for name, link in links.items()}
    for number in (1, 2):
        console.do("rounds/", game="typhoon")
        *tables, [bye] = console.tables(number)
        assert "you have the bye" in Client().get(links[bye]).text
        for table, players in enumerate(tables, 1):
            for name, opponent, side in zip(players, players[::-1], ("Axis", "Soviet"), strict=True):
                page = words(soup(Client().get(links[name]).text))
                assert f"Round {number}, table {table}, you are {side}, against {opponent}." in page
                seat = seat_behind(links[name])
                assert seat.page().h1.text == f"Typhoon!, round {number}, table {table} · {side}"
                own[name].add(seat.url.split("/")[2])
        console.give_results(number)
    others = [*Seat.objects.values_list("token", flat=True), *(link.split("/")[2] for link in links.values())]
    others += [console.url.split("/")[2]]
    for name, link in links.items():
        shown = "".join(Client().get(link + path).text for path in ("", "poll/", "standings/"))
        assert {token for token in others if token in shown} == own[name]


def test_a_player_s_page_hears_of_a_new_round_and_of_nothing_secret():
    console, phone = event_of(["Ann", "Ben"]), Client()
    link = console.link_of("Ann")

    def poll():
        return soup(phone.get(link).text).find(id="now")["data-poll-url"]

    address = poll()
    console.do("rounds/", game="typhoon")
    assert "Round 1, table 1" in phone.get(address).text
    ben, address = seat_behind(console.link_of("Ben")), poll()
    ben.do("remind", turn=2, text="Feint", private=True)
    assert phone.get(address).status_code == 204


def test_a_finished_game_leads_back_only_in_the_browser_that_has_the_player_s_link():
    console = event_of(["Ann", "Ben"], "typhoon")
    link = console.link_of("Ann")
    ann = seat_behind(link)
    assert ann.reads("back-to-event") == ""
    console.give_results(1)
    back = ann.panel("back-to-event").a["href"]
    assert ann.client.get(back).url == link and link in ann.client.get("/").text
    assert Player(ann.url).sit().client.get(back).status_code == 403


def test_a_link_gives_no_private_seat_to_another_device():
    console = event_of(["Ann", "Ben"], "typhoon", strict="true")
    link = console.link_of("Ann")
    ann = seat_behind(link)
    assert "/s/" not in Client().get(link).text and "/s/" in ann.client.get(link).text


def test_a_side_that_changes_hands_is_closed_to_its_last_player():
    console = event_of(["Ann", "Ben"], "typhoon")
    [[axis, soviet]], [game] = console.tables(1), console.cards()
    path, seat = f"games/{game}/name-players/", seat_behind(console.link_of(axis))
    unopened = soup(Client().get(console.link_of(soviet)).text).select_one(".assignment a")["href"]
    assert "cannot change sides" in console.refused(path, axis_player=soviet, soviet_player=axis)
    assert "not in the list" in console.refused(path, axis_player="Cleo", soviet_player=soviet)
    assert seat.get().status_code == 200
    console.do("players/", players="Cleo\nDan")
    console.do(path, axis_player="Cleo", soviet_player="Dan")
    assert seat.get().status_code == Client().get(unopened).status_code == 404
    assert seat_behind(console.link_of("Cleo")).page().h1.text.endswith("Axis")


def test_a_name_put_on_a_game_that_is_under_way_opens_no_seat():
    console = Console()
    [game] = console.make()
    game.axis.do("draw-plan")
    console.do(f"games/{game.number}/name-players/", axis_player="Ann")
    assert "/s/" not in Client().get(console.link_of("Ann")).text


def test_a_replaced_link_stops_working(client):
    console = event_of(["Ann"])
    old = console.link_of("Ann")
    console.change("Ann", "replace-link")
    assert (client.get(old).status_code, client.get(console.link_of("Ann")).status_code) == (404, 200)


def test_a_console_reaches_no_player_of_another():
    ours, theirs = event_of(["Ann"]), event_of(["Ben"])
    ben = theirs.players()["Ben"]
    assert ours.post(f"players/{ben}/drop/").status_code == 404
    assert "Ben" not in ours.get(f"players/links/?players={ben}").text


def test_a_workbook_that_would_be_cut_short_is_refused(console, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000
    data = workbook(["Player", "Notes"], *([f"Player {number}", "x" * 1000] for number in range(30)))
    assert "too large once unpacked" in console.refused("players/", file=SimpleUploadedFile("players", data))
    assert not console.players()
