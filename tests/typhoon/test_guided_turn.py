from urllib.parse import parse_qsl

import pytest

from tests.players import soup, words
from tests.reading import latest
from tests.typhoon.reading import air_keys, chore, counters, game_on, letters, phase, sheet, totals, turn, weather

pytestmark = pytest.mark.django_db


def press_next(player):
    button = player.panel("next-step").button
    player.do(button["data-do"], **dict(parse_qsl(button["data-with"])))


def test_start_the_turn_does_every_opening_roll_and_shows_one_briefing():
    game = game_on(7)
    game.axis.do("add-air", side="axis", units="Ju 87")
    game.soviet.do("add-air", side="soviet", units="Il-2")
    game.table.do("move-air", units=list(air_keys(game.table).values()), box="flown")
    # Mud, whose modifiers then apply: 4 + 1 for replacements, 5 + 3 for the Ju 87 and 7 + 1 for the Il-2.
    game.axis.do("start-turn", turn=7, dice="3 4 5 7")
    soviet = game.soviet
    assert weather(soviet) == "Mud"
    assert counters(soviet, "Axis supply points", "Soviet strongpoints", "Soviet infantry replacements") == (5, 3, 4)
    assert list(letters(soviet)) == ["V", "R", "N"]
    assert (sheet(soviet, "axis"), sheet(soviet, "soviet")) == ({"Flown": ["Ju 87 #1"]}, {"Ready": ["Il-2 #1"]})
    briefing = soviet.reads("briefing")
    for gist in ("Weather: Mud", "0 → 5", "infantry 4", "Axis: 0 of 1 ready", "Soviet: 1 of 1 ready"):
        assert gist in briefing


def test_start_the_turn_uses_the_real_dice_of_each_step_and_rolls_the_rest():
    table = game_on(34).table
    assert "takes 1 die" in table.refused("start-turn", turn=34, weather="10 3")
    table.do("start-turn", turn=34, weather="10")
    assert weather(table) == "Arctic"
    assert "Real dice: 10" in latest(table) and "Server dice:" in latest(table)


def test_a_step_with_no_roll_asks_for_no_die(game):
    assert not game.table.panel("briefing").select("#chore-weather input")
    assert game_on(3).table.panel("briefing").select("#chore-weather input")
    assert not game_on(24, scenario=1).table.panel("briefing").select("#chore-replacements input")


def test_a_turn_starts_once_when_both_players_press(game):
    game.axis.do("start-turn", turn=1)
    assert "already been started" in game.soviet.refused("start-turn", turn=1)
    assert game.soviet.counter("Axis supply points") == 8


def test_start_the_turn_leaves_alone_what_was_done_by_hand():
    table = game_on(7, "snow").table
    chore(table, "supply", 7)
    table.do("start-turn", turn=7, dice="4")
    assert (weather(table), table.counter("Axis supply points")) == ("Snow", 5)


def test_one_button_walks_through_the_phases_to_the_next_turn(game):
    seen = []
    for _ in range(16):
        press_next(game.axis)
        seen.append(phase(game.soviet))
    assert seen == [
        "Reinforcements and withdrawals",
        "Axis interdiction",
        "Axis movement",
        "Axis attack declaration",
        "Soviet reaction",
        "Axis combat",
        "Axis motorized movement",
        "Axis engineering",
        "Soviet motorized movement",
        "Soviet attack declaration",
        "Axis reaction",
        "Soviet combat",
        "Soviet movement",
        "Soviet engineering",
        "Soviet surrender",
        "End of turn",
    ]
    press_next(game.axis)
    assert (turn(game.soviet), phase(game.soviet)) == (2, "Weather")


@pytest.mark.parametrize(
    ("name", "tool"),
    [("axis_combat", "#combat/attack"), ("interdiction", "#air/missions"), ("surrender", "#combat/surrender")],
)
def test_any_phase_can_be_jumped_to_and_opens_its_tool(game, name, tool):
    game.axis.do("set-phase", turn=1, phase=name)
    assert game.soviet.panel("next-step").a["href"] == tool


def test_unfinished_work_is_brought_up_but_never_blocks(game):
    game.table.do("count", name="mandated_attacks", delta=2)
    game.table.do("attack", attack=9, defense=3, dice="5")
    game.table.do("attack", attack=9, defense=3, then="declare")
    game.table.do("launch", purpose="interdiction")
    game.table.do("end-turn", turn=1)
    due = game.table.reads("due")
    assert turn(game.table) == 2
    for work in ("2 mandated attacks", "1 declared attack", "1 result", "1 air mission"):
        assert work in due


@pytest.mark.parametrize(
    ("number", "reminder"),
    [
        (3, "No event this turn"),
        (5, "Garrisons"),
        (6, "Panic breaks out"),
        (12, "16th Army offensive: open until turn 16"),
        (20, "needs a victory plan"),
        (20, "parade"),
        (25, "Voronezh offensive: open until turn 30"),
        (34, "plan is revealed when this turn ends"),
    ],
)
def test_what_is_due_comes_up_in_words(number, reminder):
    assert reminder in game_on(number).soviet.reads("due")


@pytest.mark.parametrize(("held", "points"), [(True, 0), (False, 2)])
def test_the_parade_stays_due_until_it_is_answered(held, points):
    soviet = game_on(20).soviet
    soviet.do("save-settings", vp_parade=2)
    soviet.do("end-turn", turn=20)
    assert "parade" in soviet.reads("due")
    soviet.do("parade", held=held)
    assert "parade" not in soviet.reads("due")
    assert totals(soviet) == (points,) * 4


def test_the_engineer_rule_outlasts_the_first_arctic_turn():
    table = game_on(36, "snow").table
    assert "engineer" not in table.reads("due")
    table.do("set-weather", turn=35, weather="arctic")
    assert "engineer" in table.reads("due")


def test_a_reminder_comes_up_on_its_turn_until_it_is_ticked(game):
    game.axis.do("remind", turn=2, text="Withdraw 19 Panzer")
    assert game.soviet.keys("reminder") == []
    game.axis.do("end-turn", turn=1)
    [key] = game.soviet.keys("reminder")
    game.axis.do("tick-reminder", reminder=key)
    assert "19 Panzer" not in game.soviet.reads("reminders")


def test_a_chart_opens_with_today_s_weather_chosen():
    form = soup(game_on(7, "frost").axis.get("chart/move-cost/").text)
    assert words(form.select_one("[name=weather][checked]").parent) == "Frost"


def test_a_turn_that_was_played_is_not_paid_again_when_the_clock_is_set_back():
    table = game_on(7).table
    table.do("start-turn", turn=7, dice="3 4")
    table.do("end-turn", turn=7)
    table.do("set-turn", turn=7)
    assert "already been started" in table.refused("start-turn", turn=7)
    assert (weather(table), table.counter("Soviet infantry replacements")) == ("Mud", 4)


def test_due_now_asks_for_a_moved_over_plan_and_at_the_end_for_missed_attacks():
    table = game_on(43).table
    table.do("count", name="mandated_attacks", delta=1)
    assert "had a plan on cardboard" in table.reads("due") and "missed to the ledger" in table.reads("due")
