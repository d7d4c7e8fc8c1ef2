"""Where units go, why not elsewhere, and what may be overruled."""

import pytest

from tests.games.marmitages.field import battle
from tests.players import words

pytestmark = pytest.mark.django_db
SLOW = {"strategic_moves": "false"}
FOUR = "infantry " * 4
SCREEN = {"C4": "infantry", "D3": "infantry"}


def test_infantry_moves_one_sector_and_never_diagonally():
    field = battle({"C3": "infantry"}, **SLOW)
    assert field.reach("C3") == {"B3", "D3", "C2", "C4"}
    assert "no diagonal" in field.cannot_move("C3", "D4", overrule=True)
    assert "a move is 1 sector" in field.cannot_move("C3", "C5", overrule=True)
    field.move("C3", "C4")
    assert (field.map()["C3"], field.map()["C4"]) == ("Open ground", "Open ground, Blue: Infantry")


def test_a_group_goes_at_the_pace_of_its_slowest():
    assert battle({"A1": "infantry cavalry"}, **SLOW).reach("A1") == {"A2", "B1"}


def test_a_unit_moves_once_a_turn():
    field = battle({"A1": "infantry"})
    field.move("A1", "A2")
    assert "already moved" in field.cannot_move("A2", "A3")
    field.end_turn()
    field.end_turn()
    field.move("A2", "A3")
    assert "Infantry" in field.map()["A3"]


@pytest.mark.parametrize(
    ("unit", "ground", "to", "reason"),
    [
        ("cavalry", {}, "A4", "a move is 2 sectors"),
        ("armor", {}, "A3", "a move is 1 sector"),
        ("machine_guns", {}, "A2", "a move is 0 sectors"),
        ("cavalry", {"A2": "difficult", "B2": "clear churned"}, "A3", "Bad ground on the way"),
    ],
)
def test_an_assumed_limit_is_explained_and_can_be_overruled(unit, ground, to, reason):
    field = battle({"A1": unit}, ground=ground, **SLOW)
    assert reason in field.cannot_move("A1", to)
    offer = words(field.preview("A1", to))
    assert reason in offer
    assert "assumed" in offer
    assert "Overrule, and move" in offer
    field.move("A1", to, overrule=True)
    assert "Blue" in field.map()[to]
    assert "Overruled" in field.said()


def test_moving_out_of_turn_needs_overruling():
    field = battle(red={"A6": "infantry"})
    assert "Red: it is the other side's turn" in field.cannot_move("A6", "A5")
    field.move("A6", "A5", overrule=True)
    assert "Red" in field.map()["A5"]


def test_a_setting_replaces_an_assumed_allowance():
    assert battle({"A1": "armor"}, settings={"armor_move": 2}, **SLOW).reach("A1") == {"A2", "A3", "B1", "C1", "B2"}


@pytest.mark.parametrize(
    ("at", "to", "reason"),
    [
        ("C3", "C4", "The enemy holds C4"),
        ("C3", "C3", "already there"),
        ("C3", "I3", "off the table"),
        ("C3", "north", "not a sector"),
        ("A1", "A2", "Works do not move"),
        ("B1", "B2", "Tap some units first"),
    ],
)
def test_an_impossible_move_is_explained_even_when_overruled(at, to, reason):
    field = battle({"C3": "infantry", "A1": "wire"}, {"C4": "infantry"})
    assert reason in field.cannot_move(at, to, overrule=True)


def test_only_its_owner_moves_a_unit_and_only_from_where_it_is():
    field = battle({"C3": "infantry"})
    order = field.order("C3", "C4")
    assert "Only Blue" in field.refused("move", by=field.game.red, **order)
    field.game.blue.do("move", **order)
    assert "no longer there" in field.refused("move", **order)


def test_rule_18_makes_room_for_a_fifth_unit_but_not_a_sixth():
    field = battle({"C3": FOUR, "C2": "infantry", "B3": "infantry"})
    field.move("C2", "C3")
    assert field.map()["C3"] == "Open ground, Blue: 5 × Infantry"
    assert "would hold 6" in field.cannot_move("B3", "C3")


def test_rule_18_makes_no_room_for_cavalry():
    assert "would hold 5" in battle({"C3": "cavalry " * 4, "C2": "cavalry"}).cannot_move("C2", "C3")


def test_without_rule_18_a_sector_holds_four():
    assert "4 fit" in battle({"C3": FOUR, "C2": "infantry"}, close_order="false").cannot_move("C2", "C3")


@pytest.mark.parametrize(
    ("unit", "year", "rule", "passes"),
    [
        ("assault", 1916, "true", True),
        ("assault", 1915, "true", False),
        ("elite", 1918, "true", False),
        ("cavalry", 1918, "true", False),
        ("assault", 1918, "false", False),
        ("cavalry", 1918, "false", True),
    ],
)
def test_rule_19_lets_only_assault_troops_between_two_enemies_from_1916(unit, year, rule, passes):
    assert ("D4" in battle({"C3": unit}, SCREEN, year=year, infiltration=rule).reach("C3")) is passes


def test_rule_19_is_named_when_it_bars_the_way():
    assert "rule 19" in battle({"C3": "assault"}, SCREEN, year=1915).cannot_move("C3", "D4")


@pytest.mark.parametrize(("rule", "reach"), [("true", {"A2", "A3", "B1", "B2", "C1"}), ("false", {"A2", "B1"})])
def test_rule_20_doubles_a_move(rule, reach):
    assert battle({"A1": "infantry"}, strategic_moves=rule).reach("A1") == reach


@pytest.mark.parametrize("enemy", ["B1", "B2", "A4"])
def test_rule_20_never_starts_passes_or_ends_beside_the_enemy(enemy):
    assert "rule 20" in battle({"A1": "infantry"}, {enemy: "infantry"}).cannot_move("A1", "A3")


def test_rule_20_ignores_an_enemy_at_a_corner():
    field = battle({"A1": "infantry"}, {"B4": "infantry"})
    field.move("A1", "A3")
    assert "A strategic move" in field.said()


@pytest.mark.parametrize(
    ("ground", "rule", "passes"),
    [
        ("built_up", "true", True),
        ("built_up", "false", False),
        ("built_up churned", "true", False),
        ("ruins", "true", False),
        ("difficult", "true", False),
    ],
)
def test_a_strategic_move_crosses_no_bad_ground_but_an_intact_town(ground, rule, passes):
    assert ("A3" in battle({"A1": "infantry"}, ground={"A2": ground}, built_up=rule).reach("A1")) is passes


@pytest.mark.parametrize(
    ("unit", "ground", "options"),
    [
        ("armor", "difficult", {}),
        ("armor", "clear churned", {}),
        ("armor", "built_up churned", {}),
        ("armor", "ruins", {}),
        ("armor", "built_up", {"built_up": "false"}),
        ("infantry", "dense", {}),
        ("cavalry", "soft", {}),
        ("infantry", "steep", {}),
        ("infantry", "steep churned", {}),
    ],
)
def test_leaving_bad_ground_takes_a_four(unit, ground, options):
    field = battle({"A1": f"{unit} {unit}"}, ground={"A1": ground}, **options)
    field.move("A1", "A2", dice="3 4")
    after = field.map()
    assert after["A1"].endswith(f"Blue: {unit.title()}")
    assert after["A2"].endswith(f"Blue: {unit.title()}")


@pytest.mark.parametrize(
    ("unit", "ground", "options"),
    [
        ("armor", "built_up", {}),
        ("infantry", "difficult", {}),
        ("infantry", "dense churned", {}),
        ("infantry", "dense", {"dense": "false"}),
        ("infantry", "soft", {"dense": "false"}),
        ("infantry", "steep", {"steep": "false"}),
    ],
)
def test_other_ground_is_left_without_a_die(unit, ground, options):
    field = battle({"A1": unit}, ground={"A1": ground}, **options)
    field.move("A1", "A2")
    assert "Blue" in field.map()["A2"]
    assert "dice" not in field.said()


@pytest.mark.parametrize(
    ("ground", "rule"), [("dense", "dense"), ("dense churned", "dense"), ("soft", "dense"), ("steep", "steep")]
)
def test_rules_22_and_23_close_their_ground_to_vehicles(ground, rule):
    field = battle({"A1": "armor"}, ground={"A2": ground})
    assert "closed to vehicles" in field.cannot_move("A1", "A2", overrule=True)
    field.do("save-settings", **{rule: False})
    field.move("A1", "A2")
    assert "Armor" in field.map()["A2"]


@pytest.mark.parametrize(("ground", "tested"), [("steep", False), ("dense", True)])
def test_mountain_troops_skip_the_test_only_on_steep_ground(ground, tested):
    field = battle(ground={"A1": ground})
    field.do("add-line", side="blue", item="infantry", mountain=True)
    field.do("place", line=field.gm.keys("line")[0], to="A1")
    field.move("A1", "A2")
    assert ("needs 4 or more" in field.said()) is tested


def test_the_assumed_vehicle_test_can_be_skipped_but_not_the_printed_one():
    field = battle({"A1": "armor", "C1": "infantry"}, ground={"A1": "difficult", "C1": "dense"})
    field.move("A1", "A2", untested=True)
    field.move("C1", "C2", untested=True, dice="3")
    assert (field.map()["A2"], field.map()["C2"]) == ("Open ground, Blue: Armor", "Open ground")
    assert "already moved" in field.cannot_move("C1", "C2", dice="6")


def test_a_miniature_that_is_not_on_the_map_can_take_the_test():
    field = battle(ground={"A1": "dense"})
    field.do("test-ground", at="A1", dice="4")
    assert "passes" in field.said()
    assert "no test" in field.refused("test-ground", at="B1")


@pytest.mark.parametrize(
    ("unit", "options", "reach"),
    [
        ("cavalry", {}, "A2 A3 B1 B2 B3 C1 C2 C3"),
        ("tachankas", {}, "A2 A3 B1 B2 B3 C1 C2 C3"),
        ("cyclists", {}, "A2 A3 B1 B2 C1"),
        ("cyclists", {"cyclists": "false"}, "A2 B1"),
        ("heavy_weapons", {}, "A2 B1"),
    ],
)
def test_rules_24_to_26_give_their_units_a_way_of_moving(unit, options, reach):
    assert battle({"A1": unit}, **SLOW, **options).reach("A1") == set(reach.split())
