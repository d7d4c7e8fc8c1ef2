"""A roll in one line, and a strict game."""

import pytest

from tests.core.test_strict import take
from tests.games.marmitages.field import battle
from tests.games.typhoon.test_by_mail import lines
from tests.players import Game

pytestmark = pytest.mark.django_db


def test_fire_tests_and_assaults_read_in_one_line():
    field = battle({"C3": "infantry", "E3": "infantry"}, {"C4": "infantry"}, {"E3": "dense"})
    field.fire("D4:2", dice="1 6")
    field.move("E3", "E4", dice="3")
    field.assault("C3", "C4", "6 1")
    assert lines(field.gm) == [
        "#1 Bombardment on D4 (Blue), dice 1 6: churns the ground (real dice)",
        "#2 Test in E3, die 3: 0 of 1 get out (real dice)",
        "#3 Assault from C3 on C4, dice 6 1: 7 against 2; The defender loses 1 unit (real dice)",
    ]


def test_a_strict_game_takes_no_terrain_that_was_rolled_elsewhere():
    blue = take(Game("marmitages", strict="true").links["blue"])
    assert "only the server rolls" in blue.refused("load-terrain", link="/charts/marmitages/table/?width=8&depth=6")
    assert "load-terrain" not in blue.get("tool/orders/", tool="ground").text
