"""The terrain effects chart and its notes."""

from itertools import product

from tests.games.typhoon.charts.asking import WEATHERS, ask, errors, words

UNITS = FOOT, *WHEELS = ("foot", "motorized", "artillery")
NO = None


def move(unit, **conditions):
    return ask("move-cost", unit=unit, **conditions)


def costs(unit, **conditions):
    """In Dry, Mud, Frost, Snow and Arctic."""
    return [move(unit, weather=weather, **conditions)["cost"] for weather in WEATHERS]


def surcharges(unit, **conditions):
    """What these add to a hills hex, which no note touches."""
    return [
        cost - hills for cost, hills in zip(costs(unit, terrain="hills", **conditions), (2, 3, 3, 3, 3), strict=True)
    ]


def test_each_terrain_costs_units_on_foot_what_is_printed():
    assert costs(FOOT, terrain="clear") == [1, 2, 1, 2, 2]
    assert costs(FOOT, terrain="hills") == [2, 3, 3, 3, 3]
    assert costs(FOOT, terrain="marsh") == [2, 2, 1, 2, 2]
    assert costs(FOOT, terrain="swamp") == [3, 3, 2, 2, 2]


def test_wheels_pay_more_in_mud_and_enter_only_frozen_swamps():
    for unit in WHEELS:
        assert costs(unit, terrain="clear") == [1, 3, 1, 2, 2]
        assert costs(unit, terrain="hills") == [2, 3, 3, 3, 3]
        assert costs(unit, terrain="marsh") == [2, 3, 1, 2, 2]
        assert costs(unit, terrain="swamp") == [NO, NO, 3, 3, 3]


def test_soviet_armor_is_spared_only_the_mud_surcharge():
    assert costs("motorized", soviet_armor=True) == [1, 2, 1, 2, 2]
    assert costs("motorized", soviet_armor=True, terrain="marsh") == [2, 2, 1, 2, 2]
    assert costs("motorized", soviet_armor=True, terrain="swamp") == [NO, NO, 3, 3, 3]
    assert surcharges("motorized", soviet_armor=True, woods=True) == [2] * 5


def test_woods_add_1_on_foot_and_2_on_wheels():
    assert [surcharges(unit, woods=True) for unit in UNITS] == [[1] * 5, [2] * 5, [2] * 5]


def test_a_railroad_only_takes_1_off_the_woods():
    assert [surcharges(unit, woods=True, railroad=True) for unit in UNITS] == [[0] * 5, [1] * 5, [1] * 5]
    assert [surcharges(unit, railroad=True) for unit in UNITS] == [[0] * 5] * 3
    assert costs("motorized", woods=True, railroad=True, road="main") == [0.5, 1, 0.5, 1, 1]


def test_a_main_road_replaces_the_terrain():
    for unit, ground in product(UNITS, ({}, {"terrain": "swamp", "woods": True}, {"settlement": "city"})):
        assert costs(unit, road="main", **ground) == [0.5, 1, 0.5, 1, 1], (unit, ground)


def test_a_minor_road_gives_no_rate_in_mud():
    assert costs(FOOT, road="minor") == [0.5, 2, 1, 1, 1]
    assert costs(FOOT, road="minor", terrain="hills") == [1, 3, 1, 1, 1]
    assert costs(FOOT, road="minor", terrain="marsh") == [1, 2, 1, 1, 1]
    for unit in WHEELS:
        assert costs(unit, road="minor") == [0.5, 3, 1, 1, 1]
        assert costs(unit, road="minor", terrain="swamp") == [1, NO, 1, 1, 1]


def test_a_minor_road_in_mud_still_cancels_the_woods():
    assert costs(FOOT, road="minor", woods=True) == [1, 2, 1, 1, 1]
    assert costs("motorized", road="minor", woods=True, terrain="hills") == [1, 3, 1, 1, 1]


def test_only_wheels_get_the_motorway_rate():
    assert [costs(unit, road="motorway", terrain="hills") for unit in WHEELS] == [[0.5] * 5] * 2
    assert costs(FOOT, road="motorway", terrain="hills") == [0.5, 1, 0.5, 1, 1]
    assert "[series]" in words(move(FOOT, road="motorway"))


def test_cities_cost_1_and_towns_change_nothing():
    for unit in UNITS:
        assert costs(unit, settlement="city") == costs(unit, settlement="major_city") == [1] * 5
        assert surcharges(unit, settlement="town") == [0] * 5


def test_a_lake_hex_opens_in_arctic_and_its_hexsides_in_snow():
    for unit in UNITS:
        assert costs(unit, lake=True) == [NO, NO, NO, NO, 2]
        assert costs(unit, lake_hexside=True) == [NO, NO, NO, 2, 2]


def test_rivers_and_the_enemy_add_what_is_printed():
    for unit in UNITS:
        assert surcharges(unit, river=True) == [1, 2, 1, 0, 0]
        for obstacle in ("enemy_fortified_line", "enemy_strongpoint", "enemy_zoc"):
            assert surcharges(unit, **{obstacle: True}) == [1] * 5, (unit, obstacle)


def test_surcharges_add_up_and_keep_half_points():
    enemy = dict.fromkeys(("enemy_zoc", "enemy_strongpoint", "enemy_fortified_line"), True)
    assert move("motorized", road="main", **enemy)["cost"] == 3.5


def test_an_unfrozen_major_river_asks_for_the_rulebook():
    for weather in ("dry", "mud", "frost"):
        assert "7.3.9" in errors("move-cost", unit=FOOT, weather=weather, major_river=True)["major_river_cost"][0]
    assert "Major river [not on the cards]" in words(move(FOOT, major_river=True, major_river_cost=4))


def test_a_frozen_major_river_costs_1_whatever_was_typed():
    assert surcharges(FOOT, major_river=True, major_river_cost=4) == [4, 4, 4, 1, 1]
    assert move(FOOT, weather="snow", major_river=True)["cost"] == 3


def test_artillery_at_a_river_is_told_of_the_bridge_note():
    assert "only at a bridge" in words(move("artillery", river=True))
    assert "only at a bridge" not in words(move("motorized", river=True))


def test_lingering_mud_puts_only_woods_hexes_in_the_mud_column():
    assert [move(unit, lingering_mud=True, woods=True)["cost"] for unit in UNITS] == [3, 5, 5]
    assert [move(unit, lingering_mud=True)["cost"] for unit in UNITS] == [1, 1, 1]
    assert move(FOOT, lingering_mud=True, woods=True, road="main")["cost"] == 1


def test_a_path_adds_its_hexes_to_the_last_one():
    reply = move("motorized", path="hills.woods,clear.minor,main.enemy_zoc", river=True)
    assert (reply["cost"], reply["total"]) == (2, 4 + 0.5 + 1.5 + 2)


def test_a_prohibited_hex_blocks_the_whole_path():
    reply = move("motorized", path="clear,swamp")
    assert (reply["cost"], reply["total"]) == (1, None)
    assert "prohibited" in reply["summary"]
