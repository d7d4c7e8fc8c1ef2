import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.files.samples import files_of, named, vassal_log
from tests.hosting.playing import losses, play_a_turn, pushed_losses, tap
from tests.players import soup
from tests.remote import RemoteGame, until
from tests.server import PATIENCE, Server, wait_for

pytestmark = pytest.mark.cluster


def test_a_turn_is_played_with_the_sides_on_different_workers(game, workers):
    assert game.axis.client.origin != game.soviet.client.origin
    play_a_turn(game)
    for worker in workers:
        assert worker.get("/health").json() == {"database": True, "push": True}
        assert list(worker.data.glob("**/*.sqlite3")) == []


def test_taps_on_both_workers_all_count_and_a_retry_on_the_other_counts_once(game):
    players = [game.axis, game.soviet]
    with ThreadPoolExecutor(8) as pool:
        replies = [pool.submit(tap, player, tap=f"tap-{number}") for number in range(30) for player in players]
    assert {reply.result().status_code for reply in replies} == {200}
    assert [losses(player) for player in players] == [30, 30]


def test_a_file_that_is_sent_to_one_worker_comes_from_the_other(game):
    log = vassal_log(size=1_200_000)
    game.axis.do("hand-over", file=named("turn.vlog", log))
    assert files_of(game.soviet) == [log]


def test_a_link_replaced_on_one_worker_closes_its_socket_on_the_other(game):
    socket = game.listen(game.soviet)
    assert game.gm.client.post(f"{game.gm.url}replace-link/", {"role": "soviet"}).status_code == 302
    with pytest.raises(ConnectionClosed) as closed:
        until(socket, "never sent")
    assert closed.value.rcvd.code == 4404
    assert game.soviet.get().status_code == 404


def test_a_console_hears_of_a_tap_on_the_other_worker(game, workers):
    console = game.host.post("/console/").url
    game.host.post(f"{console}adopt/", {"games": soup(game.host.get(console).text).select_one("[name=games]")["value"]})
    player, address = game.soviet, f"ws://127.0.0.1:{workers[0].port}{console}live/"
    with connect(address, origin=workers[0].url, proxy=None, open_timeout=PATIENCE) as socket:
        socket.send("beat")
        [number] = json.loads(socket.recv(PATIENCE))["stamps"]
        tap(player)
        assert json.loads(socket.recv(PATIENCE)) == {"changed": int(number)}


def test_two_game_masters_start_a_round_once_and_change_it_side_by_side(game):
    console, masters = game.host.post("/console/").url, [game.axis.client, game.soviet.client]
    game.host.post(f"{console}players/", {"players": "Ann\nBen"})
    ann = soup(game.host.get(f"{console}players/").text).select_one(".entered > li")["id"].removeprefix("player-")

    def at_once(*posts):
        with ThreadPoolExecutor(2) as pool:
            sent = [
                pool.submit(each.post, console + path, data) for each, (path, data) in zip(masters, posts, strict=True)
            ]
        return sorted(reply.result().status_code for reply in sent)

    assert at_once(*[("rounds/", {"game": "typhoon"})] * 2) == [302, 422]
    for number, winner in enumerate(["axis", "soviet", "no-result", "draw"]):
        result = {"round": 1, "table": 1, "winner": winner}
        assert at_once(("result/", result), (f"players/{ann}/rename/", {"name": f"Ann {number}"})) == [302, 302]
    assert game.host.get(f"{console}standings.csv").text.count('"0.5","0.5","0.5"') == 2
    assert "Ann 3" in game.host.get(console).text


def test_a_tap_reaches_a_hall_full_of_screens_on_one_worker(game):
    """More than the Redis client's connections, and than channels-redis's queue for a worker, by default."""
    sockets = [game.listen(player) for player in (game.spectator, game.table) for _ in range(55)]
    tap(game.soviet)
    assert [pushed_losses(socket) for socket in sockets] == [1] * 110


def test_play_goes_on_while_a_worker_is_dead_and_after_it_is_back(game, workers):
    axis = game.listen(game.axis)
    game.listen(game.soviet)
    workers[1].kill()
    tap(game.axis)
    assert pushed_losses(axis) == 1

    workers[1].start()
    soviet = game.listen(game.soviet)
    soviet.send("0 0")
    assert pushed_losses(soviet) == 1
    axis.send("0 0")
    assert pushed_losses(axis) == 1
    tap(game.soviet)
    assert [pushed_losses(axis), pushed_losses(soviet)] == [2, 2]


@pytest.mark.parametrize("store", ["PostgreSQL", "SQLite"])
def test_one_command_starts_two_workers(tmp_path, addresses, store):
    settings = addresses if store == "PostgreSQL" else {"REDIS_URL": addresses["REDIS_URL"]}
    with Server(tmp_path, "--workers", "2", **settings) as server, RemoteGame(server) as game:

        def holders():
            return [
                child
                for child in psutil.Process(server.process.pid).children()
                if any(each.laddr.port == server.port and each.raddr for each in child.net_connections("tcp"))
            ]

        # The system hands a connection to either worker. With the first one paused, it must be the other.
        sockets = [game.listen(game.axis)]
        wait_for(lambda: len(holders()) == 1)
        [first] = holders()
        first.suspend()
        try:
            sockets.append(game.opened.enter_context(game.soviet.client.socket(game.soviet.url)))
        finally:
            first.resume()
        until(sockets[1], "p-presence")
        assert len(holders()) == 2
        tap(game.table)
        assert [pushed_losses(socket) for socket in sockets] == [1, 1]
    assert "Traceback" not in server.log.read_text()


def test_the_commands_know_that_the_games_are_in_postgresql(game, workers):
    assert "Typhoon!" in workers[1].says("games")
    assert "pg_dump" in workers[1].refuses("backup")
    assert "pg_restore" in workers[1].refuses("restore")


def test_workers_do_not_outlive_a_killed_server(addresses, tmp_path):
    with Server(tmp_path, "--workers", "2", **addresses) as server:
        workers = psutil.Process(server.process.pid).children()
        assert len(workers) >= 2
        server.process.kill()

        def all_gone():
            return not {each.pid for each in workers} & {
                each.pid for each in psutil.process_iter(["status"]) if each.info["status"] != psutil.STATUS_ZOMBIE
            }

        wait_for(all_gone)
