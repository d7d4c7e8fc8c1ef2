import pytest

from tests.games.typhoon.reading import chore, counters, game_on, phase, plan, proposed
from tests.players import Game
from tests.reading import latest

pytestmark = pytest.mark.django_db


def shown(player, name):
    return player.panel("settings").find(id=f"set-{name}")["value"]


def test_unknown_prices_start_blank(game):
    prices = ("soviet_steps_per_vp", "axis_steps_per_vp", "vp_redraw", "vp_armor_pool", "vp_parade", "axis_victory")
    assert {shown(game.axis, name) for name in prices} == {""}


def test_two_players_change_different_settings_without_undoing_each_other(game):
    game.axis.do("save-settings", vp_redraw=-1)
    game.soviet.do("save-settings", vp_parade=2)
    assert (shown(game.axis, "vp_redraw"), shown(game.axis, "vp_parade")) == ("-1", "2")
    assert "Parade not held" in game.axis.reads("log")


def test_a_price_can_be_blanked_again(game):
    game.axis.do("save-settings", vp_parade=2)
    game.axis.do("save-settings", vp_parade="")
    assert shown(game.axis, "vp_parade") == ""


def test_settings_belong_to_one_game(game):
    game.axis.do("save-settings", drm_limit=5)
    assert shown(Game().axis, "drm_limit") == "3"


def test_the_combat_rows_can_be_read_from_1(game):
    game.table.do("save-settings", rows_from_one=True)
    game.table.do("attack", attack=12, defense=4, dice="3")
    assert proposed(game.table) == ("0", "2")


def test_the_limit_on_modifiers_can_be_raised(game):
    game.table.do("save-settings", drm_limit=4)
    game.table.do("attack", attack=12, defense=4, modifier=6, dice="1")
    assert proposed(game.table) == ("2", "1")


def test_mandated_attacks_can_add_to_the_replacement_roll():
    soviet = game_on(21, "frost").soviet
    soviet.do("save-settings", mandated_adds=True)
    soviet.do("count", name="mandated_attacks", delta=2)
    chore(soviet, "replacements", 21, 7)
    assert counters(soviet, "Soviet strongpoints", "Soviet infantry replacements") == (1, 6)
    assert "house rule" in latest(soviet)


def test_an_inferred_event_can_move_to_another_turn():
    table = game_on(3).table
    table.do("save-settings", turn_c=3)
    assert "Garrisons" in table.reads("due")


def test_moving_the_reveal_moves_when_the_plan_is_shown():
    game = game_on(33)
    game.soviet.do("save-settings", turn_o=33)
    assert plan(game.soviet) is None
    game.soviet.do("end-turn", turn=33)
    game.axis.answer()
    assert plan(game.soviet) == plan(game.axis) is not None


def test_a_scenario_s_end_can_move_but_not_behind_the_current_turn():
    table = game_on(11, scenario=4).table
    assert "outside scenario 4" in table.refused("save-settings", turn_f=10)
    table.do("save-settings", turn_f=11)
    table.do("end-turn", turn=11)
    assert phase(table) == "The scenario is over"


def test_a_value_out_of_range_is_refused_by_name(game):
    assert game.axis.refused("save-settings", soviet_steps_per_vp=0).startswith("Soviet steps lost for each VP")
