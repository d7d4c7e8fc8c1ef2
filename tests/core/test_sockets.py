"""Who may open a socket on the real server, what closes one, and what the server's log keeps."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from config import sockets
from tests.core.routes import addresses
from tests.players import Player, soup
from tests.remote import RemoteGame, until
from tests.server import PATIENCE

DISMISSED = 4404


@pytest.fixture
def game(server):
    with RemoteGame(server) as started:
        yield started


@pytest.fixture
def console(game):
    """Its address, and the number of the game on it."""
    url = game.host.post("/console/").url
    number = soup(game.host.get(url).text).select_one("button[name=games]")["value"]
    game.host.post(f"{url}adopt/", {"games": number})
    return url, int(number)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        until(socket, "never sent")
    return closed.value.rcvd.code


def wall_of(game, console_url):
    return soup(game.host.get(console_url).text).find("a", string="The wall")["href"]


def watch(game, url):
    socket = game.opened.enter_context(game.host.socket(url))
    socket.send("beat")
    return socket


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1", "{own}.elsewhere.test"])
def test_no_socket_opens_from_another_site_s_page(game, console, origin):
    tokens = {"s": game.axis.url.split("/")[2], "console": console[0].split("/")[2]}
    tokens["wall"] = wall_of(game, console[0]).split("/")[2]
    cookie = {"Cookie": f"staffwork_device={game.axis.client.http.cookies['staffwork_device']}"}
    for pattern in (str(route.pattern) for route in sockets.urlpatterns):
        path = pattern and pattern.replace("<str:token>", tokens[pattern.split("/")[0]])
        address, claimed = f"ws{game.origin.removeprefix('http')}/{path}", origin and origin.format(own=game.origin)
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=claimed, additional_headers=cookie, proxy=None, open_timeout=PATIENCE)


def test_the_wall_s_socket_hears_of_no_secret_and_closes_with_the_console_s_link(game, console):
    url, number = console
    axis, wall = game.axis, wall_of(game, url)
    socket = watch(game, wall)
    until(socket, "stamps")
    axis.do("write", text="Tula first", to="private")
    socket.send("beat")
    assert "stamps" in socket.recv(PATIENCE)
    axis.do("count", name="axis_losses", delta=1)
    assert json.loads(socket.recv(PATIENCE)) == {"changed": number}
    assert close_code(watch(game, wall.replace("/wall/", "/console/"))) == DISMISSED
    game.host.post(f"{url}replace-link/")
    assert close_code(socket) == DISMISSED


def test_a_socket_needs_a_seat_that_this_device_has_opened(game):
    for url in (game.links["soviet"], game.seats_url.replace("/seats/", "/s/"), "/s/sw_made-up/"):
        with game.axis.client.socket(url) as socket:
            assert close_code(socket) == DISMISSED
    assert close_code(watch(game, game.axis.url.replace("/s/", "/console/"))) == DISMISSED


@pytest.mark.parametrize("by", ["seat", "console"])
def test_the_game_master_cuts_off_a_leaked_seat_and_no_other(game, console, by):
    leaked, kept = game.listen(game.axis), game.listen(game.soviet)
    if by == "seat":
        game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "axis"})
    else:
        game.host.post(f"{console[0]}games/{console[1]}/replace-link/", {"role": "axis"})
    assert close_code(leaked) == DISMISSED
    assert game.axis.get().status_code == 404
    assert "Replaced the Axis link" in until(kept, "Replaced")[-1]
    fresh = soup(game.host.get(game.seats_url).text).select_one(".side-axis a")["href"]
    assert Player(fresh, game.device("axis")).get().status_code == 200


def test_deleting_a_game_closes_its_sockets(game):
    socket = game.listen(game.soviet)
    game.gm.do("archive", archived=True)
    game.gm.client.post(f"{game.gm.url}delete/")
    assert close_code(socket) == DISMISSED


def test_the_console_hears_of_arrivals_and_moves_but_not_of_secrets(game, console):
    url, number = console
    game.listen(game.axis)
    socket = watch(game, url)
    before = json.loads(until(socket, "stamps")[-1])
    game.axis.do("draw-plan")
    assert json.loads(socket.recv(PATIENCE)) == {"changed": number}
    socket.send("beat")
    moved = json.loads(socket.recv(PATIENCE))
    assert moved != before
    game.axis.do("write", text="Drive on Tula", to="private")
    socket.send("beat")
    assert json.loads(socket.recv(PATIENCE)) == moved


def test_replacing_the_console_s_link_closes_its_sockets(game, console):
    socket = watch(game, console[0])
    until(socket, "stamps")
    game.host.post(f"{console[0]}replace-link/")
    assert close_code(socket) == DISMISSED


def test_since_you_left_starts_where_the_socket_closed(game):
    watcher, socket = game.listen(game.soviet), game.listen(game.axis)
    until(watcher, "p-presence")
    game.soviet.do("write", text="Seen before leaving")
    until(watcher, "Seen before leaving")
    socket.close()
    until(watcher, "p-presence")
    game.soviet.do("write", text="Said while away")
    banner = game.axis.page().find(attrs={"aria-label": "Since you left"})
    assert [said.text for said in banner.select(".said")] == ["Said while away"]


def test_the_server_s_log_holds_no_link(server, game, console):
    links = {"s": game.gm.url, "seats": game.seats_url, "console": console[0]}
    for behind, link in links.items():
        given = {"token": link.split("/")[2]} | ({"game": console[1]} if behind == "console" else {})
        for _, path in addresses(behind, **given):
            # A post with no proof of where it comes from is logged, with its path.
            assert game.gm.client.request("POST", path, headers={"Referer": game.origin + link}).status_code == 403
        game.gm.client.get(f"{link}nowhere/")
        with suppress(InvalidStatus, ConnectionClosed), game.gm.client.socket(link) as socket:
            socket.send("x" * 5000)
            until(socket, "never sent")
    written = server.log.read_text()
    assert "/s/sw_…/do/write/" in written
    assert not [link for link in (*game.links.values(), *links.values()) if link.split("/")[2][3:] in written]
