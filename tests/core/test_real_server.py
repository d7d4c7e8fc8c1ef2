from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from websockets.exceptions import ConnectionClosed

from tests.players import soup
from tests.reading import entries, undo_ref
from tests.remote import RemoteGame, until
from tests.server import PATIENCE


@pytest.fixture
def game(server):
    with RemoteGame(server) as started:
        yield started


def at_once(*taps):
    """The status of each reply, sorted."""
    barrier = Barrier(len(taps))

    def tap(send):
        barrier.wait(PATIENCE)
        return send().status_code

    with ThreadPoolExecutor(len(taps)) as pool:
        return sorted(pool.map(tap, taps))


def test_simultaneous_taps_all_count(game):
    players = [game.axis, game.join("axis"), game.soviet, game.table]
    taps = [partial(player.post, "count", name="soviet_losses", delta=1) for player in players * 6]
    assert at_once(*taps) == [200] * 24
    assert game.axis.counter("Soviet step losses") == 24
    steps = [entry.partition("losses: ")[2] for entry in entries(game.axis)[:24]]
    assert steps == [f"{n} → {n + 1}" for n in reversed(range(24))]


def test_a_retried_tap_counts_once_even_if_it_overtakes_the_first(game):
    retry = partial(game.axis.post, "count", name="soviet_losses", delta=1, tap="one-finger")
    assert at_once(*[retry] * 6) == [200] * 6
    assert soup(retry().text).find("output", attrs={"aria-label": "Soviet step losses"}).text == "1"


def test_a_retried_roll_is_not_rolled_again(game):
    for _ in range(2):
        game.table.do("attack", attack=12, defense=4, tap="one-finger")
    assert len(game.table.keys("result")) == 1


def test_a_turn_that_everyone_ends_at_once_ends_once(game):
    assert at_once(*(partial(p.post, "end-turn", turn=1) for p in (game.axis, game.soviet, game.table))) == [
        200,
        422,
        422,
    ]
    assert game.axis.reads("status").startswith("Turn 2 ")


def test_an_undo_that_both_press_at_once_takes_back_one_change(game):
    for _ in range(2):
        game.axis.do("count", name="axis_losses", delta=1)
    entry = undo_ref(game.axis)
    assert at_once(*(partial(player.post, "undo", entry=entry) for player in (game.axis, game.soviet))) == [200, 422]
    assert game.axis.counter("Axis step losses") == 1


def test_a_replaced_link_s_socket_is_closed_before_the_next_secret(game):
    socket = game.listen(game.join("axis"))
    game.axis.url = game.axis.client.post(f"{game.axis.url}replace-link/").url.partition("#")[0]
    game.axis.do("write", text="Drive on Tula", to="private")
    with pytest.raises(ConnectionClosed):
        until(socket, "Drive on Tula")


@pytest.mark.slow
def test_a_killed_server_comes_back_with_everything(own_server):
    with RemoteGame(own_server) as game:
        players = [getattr(game, role) for role in game.links]
        game.axis.do("add-air", side="axis", units="4 Ju 87")
        game.axis.do("start-turn", turn=1)
        game.axis.do("draw-plan")
        game.axis.do("hold", place="orel", axis=True)
        game.soviet.do("write", text="Hold Tula", to="private")
        game.soviet.do("count", name="axis_losses", delta=3, tap="last-tap")

        def screens():
            return [[str(panel) for panel in player.page().select(".panel")] for player in players]

        before = screens()
        own_server.kill()
        own_server.start()
        assert screens() == before

        socket = game.listen(game.axis)
        game.soviet.do("count", name="axis_losses", delta=3, tap="last-tap")
        assert game.axis.counter("Axis step losses") == 3
        game.soviet.undo()
        assert 'data-value="0"' in until(socket, "p-axis_losses")[-1]
    assert "sw_" not in own_server.log.read_text()
