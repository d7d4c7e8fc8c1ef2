"""The combat effects chart, row by row and in every weather."""

from tests.games.typhoon.charts.asking import WEATHERS, ask, by_weather, words


def fight(**conditions):
    return ask("combat", **{"attack": 21, "defense": 4} | conditions)


def in_each_weather(key, **conditions):
    return {weather: fight(weather=weather, **conditions)[key] for weather in WEATHERS}


def test_every_modifier_is_as_printed_in_every_weather():
    for conditions, drms in (
        ({"terrain": "clear"}, (0, 0, 0, 0, 0)),
        ({"terrain": "hills"}, (1, 1, 1, 1, 1)),
        ({"terrain": "marsh"}, (0, 0, 0, 0, 0)),
        ({"terrain": "swamp"}, (0, 0, 0, 0, 0)),
        ({"from_swamp": True}, (0, 0, 0, 0, 0)),
        ({"settlement": "town"}, (0, 1, 0, 1, 1)),
        ({"woods": True}, (0, 0, 0, 0, 0)),
        ({"woods": True, "terrain": "hills"}, (1, 1, 1, 1, 1)),
        ({"settlement": "city"}, (1, 1, 1, 1, 1)),
        ({"settlement": "city", "defender": "axis"}, (1, 1, 1, 1, 1)),
        ({"settlement": "major_city"}, (2, 2, 2, 2, 2)),
        ({"settlement": "major_city", "defender": "axis"}, (1, 1, 1, 1, 1)),
        ({"strongpoint": True}, (1, 1, 1, 1, 1)),
        ({"fortified_line": True}, (1, 1, 1, 1, 1)),
        ({"strongpoint": True, "fortified_line": True}, (2, 2, 2, 2, 2)),
        ({"river": True}, (1, 1, 1, 0, 0)),
        ({"major_river": True}, (0, 0, 0, 0, 0)),
        ({"defense_air": 2}, (2, 2, 2, 2, 2)),
        ({"attack_air": 2}, (-2, -2, -2, -2, -2)),
        ({"defender_supplied": False}, (-1, -1, -1, -1, -1)),
        ({"attack_supply": False}, (2, 2, 2, 2, 2)),
        ({"panzer_divisions": 2}, (-2, -2, -2, -2, -2)),
        ({"panzer_divisions": 2, "defender": "axis"}, (0, 0, 0, 0, 0)),
        ({"combined_arms": True}, (-1, 0, -1, 0, 0)),
        ({"combined_arms": True, "defender": "axis"}, (-1, 0, -1, 0, 0)),
        ({"mandated": True, "defender": "axis"}, (0, 0, 0, 0, 0)),
        ({"modifier": -2}, (-2, -2, -2, -2, -2)),
    ):
        assert in_each_weather("drm", **conditions) == by_weather(*drms), conditions


def test_effects_add_up_and_are_itemised():
    reply = fight(terrain="hills", river=True, settlement="city", attack_air=2, die=4)
    assert sorted(each["value"] for each in reply["modifiers"]) == [-2, 1, 1, 1]
    assert (reply["drm"], reply["row"]) == (1, 5)


def test_the_limit_applies_to_the_sum_and_both_are_shown():
    reply = fight(settlement="major_city", attack_supply=False, river=True, die=2)
    assert (reply["drm"], reply["row"]) == (3, 5)
    assert "+5, limited to +3 [series]" in words(reply)
    assert fight(attack_air=3, panzer_divisions=2)["drm"] == -3
    assert fight(attack_air=5, defense_air=4)["drm"] == -1


def test_rough_ground_and_fortifications_cancel_combined_arms():
    for conditions in (
        {"terrain": "hills"},
        {"woods": True},
        {"settlement": "city"},
        {"settlement": "major_city"},
        {"strongpoint": True},
        {"fortified_line": True},
        {"major_river": True},
    ):
        reply = fight(combined_arms=True, **conditions)
        assert reply["drm"] == fight(**conditions)["drm"], conditions
        assert "No combined arms bonus" in words(reply)


def test_other_ground_leaves_combined_arms_alone():
    for conditions in ({"terrain": "marsh"}, {"terrain": "swamp"}, {"settlement": "town"}, {"river": True}):
        assert fight(combined_arms=True, **conditions)["drm"] == fight(**conditions)["drm"] - 1, conditions


def test_attackers_are_halved_where_printed_and_lose_the_fraction():
    for conditions, strengths in (
        ({"major_river": True}, (10, 10, 10, 10, 10)),
        ({"from_swamp": True}, (10, 10, 10, 21, 21)),
        ({"terrain": "swamp"}, (21, 21, 21, 21, 21)),
        ({"attack_armor": 7, "settlement": "town"}, (21, 21, 21, 21, 21)),
        ({"attack_armor": 7, "settlement": "city"}, (17, 17, 17, 17, 17)),
        ({"attack_armor": 7, "settlement": "major_city"}, (17, 17, 17, 17, 17)),
    ):
        assert in_each_weather("attack", **conditions) == by_weather(*strengths), conditions


def test_halvings_apply_one_after_another():
    reply = fight(attack_armor=7, settlement="city", major_river=True, from_swamp=True)
    assert (reply["attack"], reply["column"]) == (4, "1-1")


def test_only_the_group_that_crosses_is_halved():
    assert fight(attack_2=7, major_river_2=True, attack_3=5, from_swamp_3=True)["attack"] == 21 + 3 + 2
    assert fight(attack_2=8, attack_armor_2=6, settlement="city")["attack"] == 21 + 2 + 3


def test_groups_halved_alike_drop_only_one_fraction():
    assert fight(major_river=True, attack_2=7, major_river_2=True)["attack"] == 14


def test_artillery_is_halved_in_mud_and_arctic():
    assert in_each_weather("attack", attack_artillery=5) == by_weather(26, 23, 26, 26, 23)
    assert in_each_weather("defense", defense_artillery=5) == by_weather(9, 6, 9, 9, 6)


def test_siege_artillery_ignores_the_weather():
    assert set(in_each_weather("attack", attack_siege=5).values()) == {26}
    assert set(in_each_weather("defense", defense_siege=5).values()) == {9}


def test_artillery_needs_supply():
    guns = {"attack_artillery": 4, "attack_siege": 2, "defense_artillery": 3, "defense_siege": 1}
    for supply, strengths in (
        ({"attack_supply": False}, (21, 8)),
        ({"defender_supplied": False}, (27, 4)),
        ({"defender_supplied": False, "defense_artillery_supplied": True}, (27, 8)),
    ):
        reply = fight(**guns, **supply)
        assert (reply["attack"], reply["defense"]) == strengths, supply


def test_lingering_mud_halves_artillery_firing_into_woods():
    assert fight(attack_artillery=5, lingering_mud=True, woods=True)["attack"] == 23
    assert fight(attack_artillery=5, lingering_mud=True)["attack"] == 26
    assert fight(attack_artillery=5, woods=True)["attack"] == 26


def test_mud_lingers_only_on_a_dry_turn():
    assert in_each_weather("attack", attack_artillery=5, lingering_mud=True, woods=True) == by_weather(
        23, 23, 26, 26, 23
    )


def test_a_lake_hexside_bans_the_attack_until_it_freezes():
    assert in_each_weather("allowed", lake=True) == by_weather(False, False, False, True, True)
    assert fight(lake=True, weather="snow")["drm"] == 0
