"""What an order costs is said, asked or logged."""

import pytest

from tests.games.marmitages.field import battle
from tests.players import Game, soup, words
from tests.reading import stored

pytestmark = pytest.mark.django_db


def test_interdiction_on_an_evacuated_sector_churns_it_though_a_unit_is_in_reserve():
    field = battle(red={"D4": "infantry"})
    field.do("enlist", side="red", item="infantry", delta=1)
    field.fire("D4:1", mode="interdiction")
    field.end_turn()
    field.move("D4", "D5")
    assert "kills" not in field.reads("interdiction") and "churns the ground" in field.reads("interdiction")
    field.end_turn(dice="3")
    assert field.map()["D4"] == "Open ground, churned" and "kills" not in field.reads("salvos")


def test_miniatures_that_were_shelled_are_counted_up_to_what_the_fire_can_kill():
    field = battle()
    field.fire("D4:1", mode="interdiction")
    field.end_turn()
    field.end_turn(dice="3")
    [salvo] = stored(field.game)["salvo"]
    assert "at most 6" in field.refused("count-shelled", salvo=salvo, lost=7)


@pytest.mark.parametrize("action", ["move", "advance"])
def test_moving_onto_a_stack_of_four_asks_about_close_order_and_logs_it(action):
    field = battle({"C2": "infantry", "C3": "infantry " * 4})
    order = field.order("C2", "C3")
    assert "C3 would hold 5 units, in close order" in field.gm.asked(action, **order)
    field.gm.tap(action, "close-order-C3", **order)
    assert "C3 is in close order, and takes double losses" in field.said()


def test_armor_assaults_dense_vegetation_only_by_an_overrule_that_is_logged():
    field = battle({"C3": "armor"}, {"C4": "infantry"}, {"C4": "dense"})
    field.gm.answer_values(assault_dice=1)
    assert "armor cannot assault it" in words(field.preview("C3", "C4"))
    assert "armor cannot assault it" in field.gm.asked("assault", **field.order("C3", "C4"))
    field.assault("C3", "C4", "6 1")
    assert "Overruled: Dense vegetation is closed to vehicles" in field.said()


def test_a_loser_who_keeps_cavalry_and_gives_up_infantry_is_overruled_in_the_log():
    field = battle({"C3": "infantry"}, {"C4": "infantry cavalry"})
    field.assault("C3", "C4", "3 1")
    chosen = field.card() | {"pieces": field.keys("C4", "Infantry")}
    assert "Cavalry is lost before infantry" in field.gm.asked("apply-losses", **chosen)
    field.gm.tap("apply-losses", "overrule", **chosen)
    assert "Overruled: Cavalry is lost before infantry" in field.said()


def test_mill_ridge_that_is_finished_after_turn_6_has_no_turn_7():
    game = Game("marmitages", prepared="marmitages-mill-ridge")
    game.gm.do("ready")
    for _ in range(13):
        [clock] = stored(game)["clock"].values()
        game.gm.arrange("end-turn", turn=clock["turn"], phase=clock["phase"])
    game.gm.do("finish")
    report = soup(game.gm.get("report/").text)
    assert "Turn 6" in words(report) and "Turn 7" not in str(report)
    assert game.gm.reads("status").startswith("Turn 6")


def test_once_a_battle_has_ended_one_side_alone_cannot_change_its_objectives():
    field = battle({"C3": "infantry"}, {"D5": "infantry"}, objectives="C4")
    blue, red = field.game.blue, field.game.red
    field.do("finish")
    before = stored(field.game)
    blue.do("relocate", **field.order("C3", "C4"), anywhere=True)
    red.answer(agree=False)
    blue.do("set-sector", at="C2", terrain="dense")
    assert stored(field.game) == before and "After the end of the game" in red.reads("request")
    field.do("relocate", **field.order("C3", "C4"), anywhere=True)
    assert "Blue 1" in field.reads("objectives")


@pytest.mark.parametrize(
    ("action", "values"),
    [("set-up", {"first": "red"}), ("set-up", {"year": 1918}), ("set-sector", {"at": "C6", "terrain": "dense"})],
)
def test_in_mid_battle_the_set_up_and_the_other_half_change_only_by_consent(action, values):
    field = battle()
    blue, red, before = field.game.blue, field.game.red, stored(field.game)
    blue.do(action, **values)
    assert stored(field.game) == before
    red.answer()
    assert stored(field.game) != before
