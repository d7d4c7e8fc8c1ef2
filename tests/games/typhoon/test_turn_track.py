import pytest
from django.test import Client

from tests.games.typhoon.reading import chore, game_on, phase, turn, weather
from tests.players import Game, soup, words
from tests.reading import latest

pytestmark = pytest.mark.django_db
SPANS = [(1, 24, 35), (2, 26, 35), (3, 24, 35), (4, 1, 12), (5, 1, 43)]


def boxes(player):
    return {int(box.b.text): box for box in player.panel("track").select("li")}


def test_one_tap_starts_the_campaign_on_turn_1(game):
    assert turn(game.axis) == 1
    assert "Scenario 5 begins on turn 1" in game.axis.reads("log")


@pytest.mark.parametrize(("scenario", "first", "last"), SPANS)
def test_a_scenario_runs_between_its_letters(scenario, first, last):
    table = Game(scenario=scenario).table
    assert turn(table) == first
    assert list(boxes(table)) == list(range(first, last + 1))


@pytest.mark.parametrize(("scenario", "first", "last"), SPANS)
def test_a_scenario_ends_with_its_last_turn(scenario, first, last):
    table = game_on(last, scenario=scenario).table
    assert "End the scenario" in table.reads("phases")
    table.do("end-turn", turn=last)
    assert (turn(table), phase(table)) == (last, "The scenario is over")
    assert table.refused("end-turn", turn=last) == "The scenario is over"


def test_a_game_cannot_start_outside_its_scenario():
    browser = Client()
    reply = browser.post("/start/typhoon/", {"scenario": 4, "turn": 13})
    assert reply.status_code == 422
    assert "from turn 1 to turn 12" in words(soup(reply.text).find(class_="problem"))
    assert "Your games" not in browser.get("/").text


def test_the_track_has_the_dates_and_climates_of_the_card(game):
    titles = {number: words(box.small) for number, box in boxes(game.axis).items()}
    for number, dates, climate in [
        (1, "30 Sep–1 Oct", "Dry"),
        (4, "6–7 Oct", "Dry +1"),
        (6, "10–11 Oct", "Mud"),
        (13, "24–25 Oct", "Mud"),
        (18, "3–4 Nov", "Mud"),
        (19, "5–6 Nov", "Frost"),
        (29, "25–26 Nov", "Frost +1"),
        (33, "3–4 Dec", "Snow"),
        (43, "23–24 Dec", "Arctic"),
    ]:
        assert titles[number].split(" · ")[:2] == [f"Turn {number}, {dates}", f"Climate: {climate}"]


def test_the_campaign_track_carries_its_own_event_letters(game):
    found = {number: box.i.text for number, box in boxes(game.axis).items() if box.i}
    early = {1: "AB", 2: "B", 5: "C", 6: "D", 9: "E", 16: "G", 19: "H"}
    assert found == early | {20: "IJ", 22: "K", 30: "N", 34: "O", 43: "Q"}


def test_the_turn_ends_once_when_both_players_press(game):
    game.axis.do("end-turn", turn=1)
    assert game.soviet.refused("end-turn", turn=1) == "It is already turn 2."
    assert turn(game.soviet) == 2


def test_the_turn_can_be_corrected_within_the_scenario():
    table = Game(scenario=4).table
    table.do("set-turn", turn=7)
    assert "outside scenario 4" in table.refused("set-turn", turn=13)
    assert turn(table) == 7


def test_mending_a_mistyped_turn_does_not_start_the_turn_again():
    table = game_on(14).table
    table.do("start-turn", turn=14)
    for typed in (41, 14):
        table.do("set-turn", turn=typed)
    assert "already been started" in table.refused("start-turn", turn=14)
    assert table.counter("Axis supply points") == 8


def test_a_finished_scenario_can_be_reopened():
    table = game_on(12, scenario=4).table
    table.do("end-turn", turn=12)
    table.do("set-turn", turn=12)
    assert phase(table) != "The scenario is over"


@pytest.mark.parametrize("number", [1, 2])
def test_the_first_two_turns_are_dry_without_a_roll(number):
    table = game_on(number).table
    assert "takes 0 dice" in table.refused("do-chore", turn=number, chore="weather", dice="10")
    chore(table, "weather", number)
    assert weather(table) == "Dry"
    assert "dice" not in latest(table)


@pytest.mark.parametrize(
    ("number", "die", "expected"),
    [
        (3, 8, "Dry with storm"),
        (4, 8, "Mud"),
        (5, 10, "Mud with storm"),
        (6, 9, "Frost"),
        (19, 2, "Mud with storm"),
        (29, 7, "Snow"),
        (32, 0, "Arctic"),
        (42, 5, "Snow with storm"),
        (43, 9, "Arctic with storm"),
    ],
)
def test_the_weather_is_rolled_in_the_climate_of_the_turn(number, die, expected):
    table = game_on(number).table
    chore(table, "weather", number, die)
    assert weather(table) == expected


def weathers(table, first, dice):
    seen = []
    for number, die in enumerate(dice, first):
        chore(table, "weather", number, die)
        seen.append(weather(table))
        table.do("end-turn", turn=number)
    return seen


def test_mud_lingers_for_one_dry_turn():
    assert weathers(game_on(6).table, 6, [3, 1, 1]) == ["Mud", "Dry, lingering mud", "Dry"]


def test_it_takes_two_frosts_in_a_row_to_end_snow():
    seen = weathers(game_on(21).table, 21, [8, 3, 8, 3, 3])
    assert seen == ["Snow", "Snow", "Snow", "Snow", "Frost"]


@pytest.mark.parametrize(("previous", "die", "expected"), [("snow", 1, "Mud"), ("arctic", 2, "Frost")])
def test_other_thaws_apply_at_once(previous, die, expected):
    assert weathers(game_on(33, previous=previous).table, 33, [die]) == [expected]


def test_a_game_from_cardboard_remembers_the_weather_before_it():
    assert weathers(game_on(7, previous="mud").table, 7, [2]) == ["Dry, lingering mud"]


def test_correcting_last_turn_s_weather_corrects_the_lingering_mud():
    table = game_on(7, "dry").table
    table.do("set-weather", turn=6, weather="mud")
    assert weather(table) == "Dry, lingering mud"
    assert "has not come yet" in table.refused("set-weather", turn=8, weather="snow")


def test_the_weather_is_rolled_once_a_turn():
    game = game_on(6)
    chore(game.axis, "weather", 6, 3)
    assert "already done" in game.soviet.refused("do-chore", turn=6, chore="weather", dice="1")
    assert weather(game.soviet) == "Mud"


@pytest.mark.parametrize(
    ("scenario", "points"),
    [
        (4, {1: 6, 2: 5, 6: 5, 7: 2, 12: 2}),
        (5, {1: 8, 2: 12, 6: 12, 7: 5, 12: 5, 13: 8, 17: 8, 18: 7, 22: 7, 23: 6, 31: 6, 32: 5, 43: 5}),
    ],
)
def test_each_turn_adds_the_supply_of_the_chart(scenario, points):
    table, total = Game(scenario=scenario).table, 0
    for number, expected in points.items():
        if number > 1:
            table.do("set-turn", turn=number)
        chore(table, "supply", number)
        total += expected
        assert table.counter("Axis supply points") == total


def test_the_short_scenarios_leave_supply_to_the_players():
    table = Game(scenario=1).table
    chore(table, "supply", 24)
    assert table.counter("Axis supply points") == 0
    assert "by hand" in table.reads("briefing")


@pytest.mark.parametrize(("carries_over", "expected"), [(False, 12), (True, 8 + 12)])
def test_unspent_supply_lapses_unless_it_is_set_to_carry_over(game, carries_over, expected):
    if carries_over:
        game.axis.do("save-settings", supply_carries_over=True)
    chore(game.axis, "supply", 1)
    game.axis.do("end-turn", turn=1)
    chore(game.axis, "supply", 2)
    assert game.axis.counter("Axis supply points") == expected
