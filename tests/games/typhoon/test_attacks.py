import re
from urllib.parse import parse_qsl

import pytest

from tests.games.typhoon.reading import apply, game_on, losses, proposed
from tests.players import soup, words
from tests.reading import latest

pytestmark = pytest.mark.django_db


def preview(player, **values):
    return words(soup(player.get("chart/combat/", part="answer", **values).text))


def test_a_result_reaches_the_loss_tracks_only_when_applied(game):
    game.table.do("attack", attack="8+6+3", defense=5, dice="3")
    assert "17 against 5: 3-1" in game.table.reads("results")
    assert losses(game.table) == (0, 0)
    apply(game.table)
    assert losses(game.table) == (1, 2)
    assert game.table.keys("result") == []


def test_the_log_has_the_working_and_says_whose_die_it_was(game):
    game.table.do("attack", attack=12, defense=4, terrain="hills", attack_air=2, dice="7")
    assert "7 + 1 hills − 2 attacker's air support = 6" in latest(game.table)
    assert "Real dice: 7" in latest(game.table)
    game.table.do("attack", attack=12, defense=4)
    assert "Server dice:" in latest(game.table)


@pytest.mark.parametrize(
    ("weather", "factors", "die", "odds", "steps"),
    [
        ("dry", {"attack": "7,5", "defense": " 2 "}, 5, "3-1", ("2", "1")),
        ("dry", {"defender": "axis"}, 5, "3-1", ("1", "2")),
        ("dry", {"attack_artillery": 4}, 5, "4-1", ("0", "1")),
        ("mud", {"attack_artillery": 4}, 5, "3-1", ("2", "1")),
        ("dry", {"river": True}, 3, "3-1", ("1", "1")),
        ("snow", {"river": True}, 3, "3-1", ("1", "2")),
        ("dry", {"settlement": "city", "attack_armor": 8}, 4, "2-1", ("2", "1")),
        ("dry", {"attack": 8, "attack_2": 9, "major_river_2": True}, 4, "3-1", ("1", "1")),
        ("dry", {"modifier": 6}, 1, "3-1", ("1", "1")),
        ("dry", {"attack": 1}, 0, "1-4", ("", "0")),
    ],
)
def test_an_attack_uses_its_factors_and_today_s_weather(weather, factors, die, odds, steps):
    table = game_on(7, weather).table
    table.do("attack", **{"attack": 12, "defense": 4} | factors, dice=die)
    assert f": {odds} " in table.reads("results")
    assert proposed(table) == steps


def test_the_asterisk_costs_a_step_for_each_of_its_conditions(game):
    # 1 + 2 + 1 is row 4, where 4-1 reads 1* / 2.
    factors = {"attack_supply": False, "strongpoint": True, "mandated": True}
    game.table.do("attack", defender="axis", attack=16, defense=4, dice="1", **factors)
    assert proposed(game.table) == ("2", "4")
    assert "Armor attrition" in game.table.reads("results")


@pytest.mark.parametrize(
    ("factors", "reason"),
    [({"attack": 1, "defense": 5}, "below 1-4"), ({"attack": 9, "defense": 3, "lake": True}, "lake")],
)
def test_a_banned_attack_is_neither_rolled_nor_declared(game, factors, reason):
    for then in ("roll", "declare"):
        assert reason in game.table.refused("attack", then=then, **factors)
    assert game.table.keys("attack") == game.table.keys("result") == []


@pytest.mark.parametrize("typed", ["", "0", "-3", "99999", "six"])
def test_a_bad_strength_is_refused_by_name(game, typed):
    assert game.table.refused("attack", attack=9, defense=typed).startswith("Defense:")


def test_both_sides_can_change_a_declared_attack_at_once(game):
    game.axis.do("attack", attack=12, defense=4, river=True, hex="M2829", then="declare")
    opened = dict(parse_qsl(game.axis.panel("attacks").select_one("[data-fill]")["data-fill"]))
    game.soviet.do("attack", **opened | {"defense_artillery": 2, "hex": "M2830"}, then="declare")
    game.axis.do("attack", **opened | {"attack_artillery": 4, "river": False}, then="declare")
    assert "on M2830, 16 against 6: 2-1. No modifiers" in game.axis.reads("attacks")


def test_the_preview_says_when_the_points_needed_are_halved_ones_and_counts_eliminations(game):
    assert "After halving, 1 more point reaches 3-1" in preview(game.table, attack=16, defense=3, major_river=True)
    # At 10-1, rows 1 to 6 eliminate the defender, and rows 0 to 6 with another −1.
    shown = preview(game.table, attack=40, defense=4)
    assert re.findall(r"defender eliminated (\d+)%", shown) == ["60", "70"] and "halving" not in shown


def test_the_players_can_change_a_result_before_applying_it(game):
    game.table.do("attack", attack=12, defense=4, dice="3")
    apply(game.table, axis_steps=0, soviet_steps=3)
    assert losses(game.table) == (0, 3)


def test_an_eliminated_force_has_to_be_counted(game):
    game.table.do("attack", attack=60, defense=2, dice="1")
    assert "count its steps" in game.table.refused("apply-result", result=game.table.keys("result")[0])
    apply(game.table, soviet_steps=5)
    assert losses(game.table) == (0, 5)


def test_a_result_is_applied_once_when_both_players_press(game):
    game.table.do("attack", attack=12, defense=4, dice="3")
    [result] = game.table.keys("result")
    game.axis.do("apply-result", result=result)
    assert "no longer there" in game.soviet.refused("apply-result", result=result)
    assert losses(game.table) == (1, 2)


@pytest.mark.parametrize(
    ("defender", "name", "label", "spent"),
    [
        ("soviet", "axis_supply", "Axis supply points", {"supply": 1}),
        ("axis", "mandated_attacks", "Mandated attacks owed", {"mandated": True}),
    ],
)
def test_supply_or_a_mandated_attack_is_spent_only_where_the_player_says_so(game, defender, name, label, spent):
    game.table.do("count", name=name, delta=3)
    for changes, left in (({}, 3), (spent, 2)):
        game.table.do("attack", defender=defender, attack=12, defense=4, dice="6")
        apply(game.table, **changes)
        assert game.table.counter(label) == left


def test_the_preview_knows_today_s_weather_and_what_more_would_buy():
    axis = game_on(7, "mud").axis
    shown = preview(axis, attack=15, attack_artillery=4, defense=5)
    assert "17 against 5: 3-1" in shown
    assert "3 more points reach 4-1" in shown


def declare(player, **values):
    player.do("attack", **{"attack": 12, "defense": 4, "hex": "M2829", "then": "declare"} | values)
    return player.keys("attack")[-1]


def test_declared_attacks_make_a_list_that_both_sides_work_through(game):
    first, second = declare(game.axis), declare(game.axis, hex="M3450")
    assert game.soviet.keys("attack") == [first, second]
    assert "Axis attack on M3450" in game.soviet.reads("attacks")
    game.table.do("roll-attack", attack=second, skip=True, dice="3")
    game.axis.do("cancel-attack", attack=first)
    assert game.soviet.keys("attack") == []
    assert "M3450" in game.soviet.reads("results")


def test_a_declared_attack_takes_new_factors_but_not_a_new_side(game):
    attack = declare(game.axis)
    assert declare(game.axis, declared=attack, defense=6) == attack
    assert "12 against 6: 2-1" in game.soviet.reads("attacks")
    assert "cannot change sides" in game.axis.refused("attack", declared=attack, attack=9, defense=3, defender="axis")


def test_an_attack_rolls_at_once_when_the_defender_has_no_device(game):
    game.axis.do("attack", attack=12, defense=4, dice="3")
    assert proposed(game.axis) == ("1", "2")


def test_an_attack_waits_for_a_defender_on_another_device(game):
    game.soviet.page()
    attack = declare(game.axis, then="roll")
    assert "has not said ready" in game.axis.refused("roll-attack", attack=attack, dice="3")
    game.soviet.do("defend", attack=attack)
    game.axis.do("roll-attack", attack=attack, dice="3")
    assert proposed(game.axis) == ("1", "2")
    assert "Sealed order" not in latest(game.axis)
    assert "without waiting" not in latest(game.axis)


def test_the_log_says_when_the_attacker_did_not_wait(game):
    game.soviet.page()
    game.axis.do("roll-attack", attack=declare(game.axis), skip=True, dice="3")
    assert "Rolled without waiting for Soviet" in latest(game.soviet)


def test_the_last_sealed_order_is_shown_with_the_roll_and_left_to_the_players(game):
    attack = declare(game.axis)
    game.soviet.do("defend", attack=attack, order="additional_retreat")
    game.soviet.do("defend", attack=attack, order="no_retreat")
    assert words(game.soviet.panel("attacks").find(attrs={"aria-pressed": "true"})) == "No Retreat"
    assert "Retreat" not in game.axis.reads("attacks") + game.axis.reads("log")
    game.axis.do("roll-attack", attack=attack, dice="3")
    assert "Sealed order: No Retreat. Apply its effect from your rulebook" in game.axis.reads("results")
    assert "Additional" not in game.axis.reads("log")
    assert proposed(game.axis) == ("1", "2")


def test_only_the_defender_gives_the_sealed_order(game):
    assert game.axis.refused("defend", attack=declare(game.axis), order="no_retreat") == "Only Soviet can do that."
