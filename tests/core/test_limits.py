"""Past a limit, the refusal is clear and stores nothing."""

import resource
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.test import Client
from websockets.exceptions import ConnectionClosed

from tests.events.club import Console
from tests.forms.files import imported, not_imported, row_counts, upload, whole
from tests.players import Game, soup, words
from tests.reading import stored
from tests.remote import RemoteGame, until
from tests.server import PATIENCE, Server

MEMORY_CAP = 512 * 2**20


@pytest.fixture
def limit(db, settings, monkeypatch):
    """Sets limits, and stops the clock that they count by. `limit.now` moves it."""

    def change(**limits):
        settings.LIMITS = settings.LIMITS | limits
        cache.clear()

    change.now = 0
    monkeypatch.setattr("tracker.web.limits.time", SimpleNamespace(time=lambda: change.now))
    yield change
    cache.clear()


def test_taps_are_counted_by_address_and_by_minute(game, limit):
    game.axis.page()
    limit(TAPS_A_MINUTE=3)
    replies = [game.axis.post("count", name="axis_losses", delta=1) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert "Too many taps" in replies[-1].text
    assert Client(REMOTE_ADDR="192.0.2.7").get(game.axis.url).status_code == 200
    limit.now += 60
    assert game.axis.counter("Axis step losses") == 3


def test_guessing_links_counts_as_tapping(limit, client):
    limit(TAPS_A_MINUTE=3)
    paths = ("/s/sw_a/", "/seats/sw_b/", "/console/sw_c/", "/s/sw_d/")
    assert [client.get(path).status_code for path in paths] == [404, 404, 404, 429]


def ways_to_make_a_game(client, console, document):
    return [
        client.post("/start/typhoon/"),
        client.post("/demo/typhoon/"),
        upload(document, client),
        client.post("/console/"),
        client.post(f"{console.url}tables/typhoon/"),
    ]


def test_every_way_to_make_a_game_is_counted(game, limit, client):
    console, document = Console(), whole(game)
    limit(GAMES_A_MINUTE=3)
    assert console.post("tables/typhoon/", count=4).status_code == 429
    assert len(console.make(count=3)) == 3
    before = row_counts()
    for reply in ways_to_make_a_game(client, console, document):
        assert reply.status_code == 429 and "Too many games" in reply.text
    assert row_counts() == before


def test_a_low_limit_on_games_still_lets_one_import_through(game, limit):
    document = whole(game)
    limit(GAMES_A_MINUTE=5)
    assert [upload(document).status_code for _ in range(2)] == [302, 429]


def test_a_passphrase_guards_every_way_to_make_a_game_but_no_seat(game, settings, client):
    console, document = Console(), whole(game)
    settings.PASSPHRASE, before = "Général Hiver", row_counts()
    assert soup(client.get("/").text).find("input", type="password")
    assert "not this server" in client.post("/unlock/", {"passphrase": "General Mud"}).text
    for reply in ways_to_make_a_game(client, console, document):
        assert reply.status_code == 403 and "passphrase" in reply.text
    assert row_counts() == before
    game.axis.do("count", name="axis_losses", delta=1)

    reply = client.post("/unlock/", {"passphrase": " Général Hiver "})
    assert "Hiver" not in reply.cookies.output()
    assert client.post("/start/typhoon/").status_code == 302
    settings.PASSPHRASE = "Another"
    assert client.post("/start/typhoon/").status_code == 403


def test_a_passphrase_matches_however_its_accents_are_encoded(db, settings, client):
    settings.PASSPHRASE = "Ge\u0301ne\u0301ral"
    assert client.post("/unlock/", {"passphrase": "Général"}).status_code == 302


def test_guesses_at_the_passphrase_run_out(limit, settings, client):
    settings.PASSPHRASE = "winter"
    limit(GUESSES_A_MINUTE=2)
    statuses = [client.post("/unlock/", {"passphrase": guess}).status_code for guess in ("mud", "frost", "winter")]
    assert statuses == [422, 422, 429]


def test_a_text_may_be_as_long_as_the_limit_and_no_longer(game):
    for action in ("write", "announce"):
        game.gm.do(action, text="é" * 1000)
        assert "it has 1001 characters, and 1000 fit" in game.gm.refused(action, text="é" * 1001)


def test_units_stop_at_the_limit_in_play_and_in_a_file(game, limit):
    game.gm.do("add-air", side="axis", units="4 Ju 87")
    limit(UNITS=5)
    before = stored(game)
    assert "at most 5" in game.gm.refused("add-air", side="axis", units="2 Ju 87")
    assert "at most 5" in game.gm.refused("load-roster", side="axis", cells="Aircraft\nJu 87\nJu 88")
    assert stored(game) == before
    document = whole(game)
    assert stored(imported(document)) == before
    limit(UNITS=1)
    assert "airunit" in not_imported(document)


def test_one_side_s_secret_rows_do_not_use_up_the_other_s_room(limit):
    game = Game()
    limit(UNITS=2)
    for player in (game.axis, game.soviet) * 2:
        player.do("remind", turn=1, text="Mine", private=True)
    assert "at most 2" in game.axis.refused("remind", turn=1, text="Mine", private=True)


def test_a_request_that_is_too_large_names_the_limit(game, limit):
    limit(UPLOAD_KB=5, FORM_KB=2)
    for reply, size in ((upload(b" " * 5001), "5 kB"), (game.axis.post("write", text="x" * 2001), "2 kB")):
        assert reply.status_code == 413 and size in reply.text


def test_nesting_is_counted_outside_strings_only(game):
    assert "nested more than 64 deep" in not_imported(b"[" * 65 + b"]" * 65)
    assert "not a Staffwork export" in not_imported(b"[" * 64 + b"]" * 64)
    game.gm.do("write", text='\\"' + "[" * 200)
    assert upload(whole(game)).status_code == 302


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """The real server, with little memory and two sockets a seat."""
    with Server(tmp_path_factory.mktemp("capped"), STAFFWORK_MAX_SOCKETS="2") as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield server
    assert "MemoryError" not in server.log.read_text()


HEAD = (
    '{"format":"staffwork","version":1,"kind":"typhoon","name":"x","scope":"whole","created":"2026-01-01T00:00Z","log":'
)
HEAVY_FILES = {
    "too large": (lambda: " " * 110_000_000, 413, "100000 kB"),
    "deep": (lambda: "[" * 500_000, 422, "nested more than"),
    "empty lists": (lambda: "[" + "[]," * 5_000_000, 422, "more values"),
    "closing brackets": (lambda: "😀" + "]x" * 7_900_000, 422, "This "),
    "short strings": (lambda: '["😀",' + '"ab",' * 1_990_000 + " " * 6_000_000 + "0]", 422, "This file"),
    "strings with no commas": (lambda: "😀" + '""ab' * 3_900_000, 422, "This "),
    "decimals": (lambda: HEAD + "[" + "1.5," * 3_900_000 + "0]}", 422, "file"),
    "escapes": (lambda: '"' + "\\n" * 7_900_000, 422, "not a whole JSON file"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HEAVY_FILES)
def test_a_heavy_file_is_refused_under_a_memory_cap(capped, name):
    make, status, reason = HEAVY_FILES[name]
    with RemoteGame(capped) as game:
        proof = {"X-CSRFToken": game.host.http.cookies["staffwork_csrf"]}
        reply = game.host.request("POST", "/import/", files={"file": make().encode()}, headers=proof)
        assert reply.status_code == status and reason in words(soup(reply.text).find(class_="problem"))
        game.axis.do("count", name="axis_losses", delta=1)


@pytest.mark.slow
def test_a_body_that_gives_no_length_is_cut_off_at_the_limit_too(capped):
    with RemoteGame(capped) as game:
        chunks = (b"x" * 1_000_000 for _ in range(30))
        reply = game.axis.client.request("POST", f"{game.axis.url}do/write/", content=chunks)
        assert reply.status_code == 413 and "1000 kB" in reply.text


@pytest.mark.slow
def test_a_seat_takes_only_so_many_sockets_and_short_messages(capped):
    with RemoteGame(capped) as game:
        first, second = game.listen(game.axis), game.listen(game.axis)
        with game.axis.client.socket(game.axis.url) as third, pytest.raises(ConnectionClosed, match="4429"):
            third.recv(PATIENCE)
        first.send("0" * 1025)
        with pytest.raises(ConnectionClosed, match="1009"):
            until(first, "never sent")
        game.listen(game.soviet)
        game.soviet.do("write", text="Still here")
        assert "Still here" in until(second, "Still here")[-1]
