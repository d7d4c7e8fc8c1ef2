"""Two games of a rule set that differ only in a secret give every other role the same bytes."""

import pytest

from tests.rulesets.games import THREE_FORDS, WINTER_ROAD
from tests.secrecy import assert_secret

pytestmark = pytest.mark.long


def offered(server, name, source):
    (file := server.data / f"games/{name}.toml").parent.mkdir(exist_ok=True)
    file.write_text(source, "utf-8")
    yield name
    file.unlink()


@pytest.fixture
def fords(server):
    yield from offered(server, "fords", THREE_FORDS)


@pytest.fixture
def winter(server):
    """It deals no cards, which the server would pick."""
    yield from offered(server, "winter", WINTER_ROAD.rpartition("[[turn_start]]")[0])


def test_a_result_and_its_undo_do_not_show_that_a_secret_counter_is_at_its_limit(server, fords):
    def story(game, changes):
        for delta in changes:
            game.red.do("count", name="powder", delta=delta)
        game.blue.refused("count", name="powder", delta=-1)
        game.table.refused("set-counter", name="powder", value=0)
        game.blue.do("roll-raid", dice="6 6")
        [result] = game.blue.keys("result")
        game.blue.do("apply-result", result=result)
        for _ in changes:
            game.red.do("count", name="powder", delta=1)
        game.blue.undo()
        game.table.do("apply-result", result=result, move_powder=1)

    assert_secret(server, story, [-2], [1, 2], owner="red", kind=fords, routes=["scenario.json?hidden=true"])


def test_a_secret_draw_shows_in_no_chance_refusal_or_refill(server, fords):
    def story(game, marker):
        game.red.do("draw", cup="fate", secret=True, marker=marker)
        game.red.do("return-marker", marker=game.red.keys("marker")[0])
        game.red.undo()
        # The only Ambush, which Red may be holding.
        game.blue.do("draw", cup="fate", marker=1)
        game.table.refused("draw", cup="fate", marker=1)
        game.blue.do("refill", cup="fate")
        game.red.answer()
        game.gm.undo()

    assert_secret(server, story, 1, 2, owner="red", kind=fords)


def test_a_hand_shows_in_no_line_count_chance_or_refusal(server, winter):
    def story(game, secret):
        card, marker = secret
        game.red.do("draw", cup="activation", secret=True, marker=marker)
        game.gm.do("set-turn", turn=3)
        game.red.do("draw-card", deck="orders", real=card)
        game.look_around()
        # Thaw has not entered by turn 2, and Red may be holding it, or the only Ambush.
        game.gm.do("set-turn", turn=2)
        game.blue.do("draw-card", deck="orders", real=1)
        game.blue.do("play-card", card=game.blue.keys("card")[0])
        game.red.do("return-card", card=game.red.keys("card")[0])
        game.gm.undo()
        game.blue.do("take-card", deck="orders", holder="red")
        game.red.answer(agree=False)
        game.blue.do("start-turn", turn=2, dice="1")

    assert_secret(server, story, (1, 0), (3, 3), owner="red", kind=winter)
