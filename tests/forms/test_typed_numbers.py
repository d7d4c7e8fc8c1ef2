"""Numbers as a spreadsheet writes them, and dice as a phone's keypad does."""

import pytest

from tests.reading import latest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["12E+00", "1,2e+1", "1.200E+01", "8E+00+4", "4+80e-1", "8 4E+00"])
def test_a_strength_may_have_an_exponent(game, typed):
    game.axis.do("attack", attack=typed, defense=4, dice="3")
    assert "12 against 4: 3-1" in latest(game.axis)


@pytest.mark.parametrize("typed", ["1E+999999999", "1e-999999999", "1e-9", "4E+", "E+4", "1e+99"])
def test_an_exponent_out_of_reach_is_refused(game, typed):
    assert any(words in game.axis.refused("attack", attack=typed, defense=4) for words in ("not a number", "from 0 to"))


def test_a_chart_takes_a_keypad_s_dice(client):
    def answer(dice):
        reply = client.get("/api/v1/marmitages/interdiction", {"dice": dice, "works": 2, "units": 3})
        assert reply.status_code == 200
        return reply.json()

    assert answer("2*5#3") == answer("2,5,3")


def test_the_terrain_generator_takes_a_keypad_s_dice(client):
    def rolled(dice):
        return client.get("/charts/marmitages/table/", {"roll": "sector", "at": "A1", "dice": dice}).url

    assert rolled("6*3") == rolled("6+3") == rolled("6 3") != rolled("3#6")
