"""Two games of a rule set that differ only in a secret give every other role the same bytes."""

import pytest

from tests.rulesets.games import THREE_FORDS
from tests.secrecy import assert_secret

pytestmark = pytest.mark.long


@pytest.fixture
def fords(server):
    (file := server.data / "games/fords.toml").parent.mkdir(exist_ok=True)
    file.write_text(THREE_FORDS, "utf-8")
    yield file.stem
    file.unlink()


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
