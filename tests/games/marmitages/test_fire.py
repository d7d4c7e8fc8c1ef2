"""Bombardment and interdiction."""

import pytest

from tests.games.marmitages.field import bars, battle, bombardment
from tests.players import words

pytestmark = pytest.mark.django_db
FILE = "C3:1 C4:2 C5:3 C6:4"


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ("4 6", "Open ground, Bunker, Trenches, Wire"),
        ("1 5", "Open ground, Bunker, Trenches"),
        ("1 1", "Open ground, Bunker"),
        ("3 4", "Open ground"),
        ("3 3", "Open ground, churned"),
    ],
)
def test_bombardment_takes_wire_trenches_and_bunkers_then_churns_and_spares_units(dice, left):
    field = battle(red={"C4": "bunkers trenches wire infantry"})
    field.fire("C4:2", dice)
    assert field.map()["C4"] == f"{left}, Red: Infantry"
    assert (field.count("blue_artillery"), field.count("red_losses")) == (24, 0)


def test_a_plan_shows_its_cost_and_chances_before_anything_is_spent():
    field = battle(red={"C4": "wire wire"})
    pane = field.pane(tool="fire", mode="bombardment", tapped="C4")
    assert "Fire, for 3 of 30 AP" in words(pane)
    assert bars(pane) == {
        "no effect": "50%",
        "destroys 1 × Wire": "17%",
        "destroys 2 × Wire": "17%",
        "destroys 2 × Wire, churns the ground": "17%",
    }
    assert field.count("blue_artillery") == 30


def test_settings_replace_the_assumed_hits_and_damage():
    field = battle(red={"C4": "bunkers", "D4": "bunkers"}, settings={"heavy_hits": 4, "bunkers_damage": 4})
    field.fire("C4:1 D4:1", "3 4")
    assert (field.map()["C4"], field.map()["D4"]) == ("Open ground, Bunker", "Open ground")


def test_rule_14_guns_cost_two_and_miss_on_a_three():
    field = battle(red={"C4": "wire wire wire wire"})
    field.fire("C4:3", "1 2 3", guns="light")
    assert (field.map()["C4"], field.count("blue_artillery")) == ("Open ground, Wire", 24)


@pytest.mark.parametrize(
    ("side", "plan", "cost"),
    [
        ("blue", FILE, 3 + 4 + 3 + 4),
        ("red", FILE, 12 + 6 + 2 + 1),
        ("blue", "C4:1 D4:1", 6),
        ("blue", "C4:1 C6:1", 6),
        ("blue", "C4:1 C5:1 D4:1 D5:1", 10),
    ],
)
def test_rule_15_gets_cheaper_along_a_file_away_from_the_guns(side, plan, cost):
    field = bombardment()
    field.fire(plan, side=side, mode="rolling")
    assert field.count(f"{side}_artillery") == 30 - cost


@pytest.mark.parametrize(
    ("rule", "number", "order", "choice"),
    [
        ("light_guns", 14, {"guns": "light"}, "light"),
        ("rolling_barrage", 15, {"mode": "rolling"}, "rolling"),
        ("interdiction", 16, {"mode": "interdiction"}, "interdiction"),
    ],
)
def test_fire_is_neither_offered_nor_allowed_without_its_rule(rule, number, order, choice):
    assert battle().pane(tool="fire").select(f"input[value={choice}]")
    field = battle(**{rule: "false"})
    assert not field.pane(tool="fire").select(f"input[value={choice}]")
    assert f"Rule {number} is not in play" in field.refused("fire", side="blue", plan=FILE, **order)
    field.fire(FILE)
    assert field.count("blue_artillery") == 0


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"plan": "C4:11"}, "33 needed, only 30 left"),
        ({"plan": ""}, "Tap a sector"),
        ({"plan": "C4:1 C7:1"}, "off the table"),
        ({"plan": "C4:0"}, "from 1 to 30"),
        ({"plan": "C4:1", "guns": "light", "mode": "rolling"}, "Only heavy guns"),
        ({"plan": "C4:1 C5:1", "dice": "3"}, "add die number 2"),
        ({"plan": "C4:1", "dice": "3 3"}, "takes 1 die"),
        ({"plan": "C4:1", "dice": "7"}, "cannot show 7"),
        ({"plan": "C3:1", "side": "red", "mode": "interdiction"}, "your own turn"),
    ],
)
def test_impossible_fire_is_explained_and_spends_nothing(order, reason):
    assert reason in battle(red={"C4": "wire"}).refused("fire", **{"side": "blue"} | order)


def test_nobody_fires_the_enemys_guns():
    field = battle()
    assert "Only Blue" in field.refused("fire", by=field.game.red, side="blue", plan="C4:1")


def test_rule_16_fire_is_paid_at_once_seen_by_the_enemy_and_falls_after_their_turn():
    field = battle(red={"C4": "wire infantry infantry cavalry"})
    field.fire("C4:2", mode="interdiction")
    assert field.count("blue_artillery") == 24
    field.end_turn()
    assert "C4, dice: 2" in field.game.red.reads("interdiction")
    assert field.count("red_losses") == 0
    field.end_turn(dice="3 5")
    assert (field.map()["C4"], field.count("red_losses")) == ("Open ground, churned, Red: Infantry", 2)
    assert field.reads("interdiction") == ""
    assert field.count("blue_artillery") == 24


def test_interdiction_hits_whoever_is_there_when_it_falls():
    field = battle(red={"C4": "infantry", "E5": "elite"})
    field.fire("C4:1 E4:1", mode="interdiction", guns="light")
    field.end_turn()
    field.move("C4", "C5")
    field.move("E5", "E4")
    field.end_turn(dice="2 2")
    assert [holds for holds in field.map().values() if "Red" in holds] == ["Open ground, Red: Infantry"]
    assert (field.count("red_losses"), field.count("blue_artillery")) == (1, 26)


@pytest.mark.parametrize(
    ("ground", "options", "killed"),
    [
        ("built_up", {}, 1),
        ("dense", {}, 1),
        ("difficult", {}, 2),
        ("built_up", {"built_up": "false"}, 2),
        ("dense", {"dense": "false"}, 2),
    ],
)
def test_towns_and_woods_absorb_the_first_point_of_interdiction(ground, options, killed):
    field = battle(red={"C4": "infantry " * 3}, ground={"C4": ground}, **options)
    field.fire("C4:1", mode="interdiction")
    field.end_turn()
    field.end_turn(dice="2")
    assert field.count("red_losses") == killed


def test_the_server_rolls_interdiction_without_being_asked():
    field = battle(red={"C4": "infantry"}, settings={"heavy_hits": 6})
    field.fire("C4:1", mode="interdiction")
    field.end_turn()
    field.end_turn()
    assert field.map()["C4"] == "Open ground, churned"


@pytest.mark.parametrize(("settings", "killed"), [(None, 4), ({"shells_double": False}, 2)])
def test_interdiction_doubles_the_losses_of_close_order_unless_set_otherwise(settings, killed):
    field = battle(red={"C4": "infantry " * 5}, settings=settings)
    field.fire("C4:1", mode="interdiction")
    field.end_turn()
    field.end_turn(dice="2")
    assert field.count("red_losses") == killed


def test_interdiction_tells_players_with_no_units_on_the_map_what_to_remove():
    field = battle()
    field.fire("C4:1", mode="interdiction")
    field.end_turn()
    field.end_turn(dice="2")
    assert "Remove the miniatures that are in C4" in field.said()


def test_what_fire_did_stays_beside_the_map_through_the_turn():
    field = battle(ground={"C5": "dense"})
    field.fire("C4:1", "2")
    field.fire("C5:2", mode="interdiction")
    assert "C4: dice 2, damage 2, churns the ground" in field.game.red.reads("salvos")
    field.end_turn()
    assert field.reads("salvos") == ""
    # The vegetation absorbs one of the four points.
    field.end_turn(dice="3 1")
    assert "kills up to 3 units Remove the miniatures that are in C5" in field.game.spectator.reads("salvos")


def test_without_units_on_the_map_the_result_allows_for_close_order_and_sums_its_sectors():
    field = battle()
    field.fire("D4:1 H6:1", mode="interdiction")
    field.fire("D4:1", mode="interdiction", guns="light")
    assert field.map()["D4"] == "Open ground, interdiction, dice: 2"
    field.end_turn()
    field.end_turn(dice="3 2 1")
    card = field.reads("salvos")
    assert "3 2 1 churns the ground, kills up to 5 units" in card
    assert "close order, remove 5." in card and "close order, remove 2." in card
