"""The turn track, the Axis supply chart and the weather table."""

from datetime import date, timedelta
from itertools import product

from tests.games.typhoon.charts.asking import FACES, WEATHERS, ask, words
from tests.games.typhoon.charts.seasons import CLIMATES, TURNS, rolled

EVENTS = {1: "AB", 2: "B", 5: "C", 6: "D", 9: "E", 12: "F", 16: "G", 19: "H", 20: "IJ", 22: "K", 24: "L", 26: "M"}
EVENTS |= {30: "N", 34: "O", 35: "P", 43: "Q"}
SUPPLY = {
    4: [6] + [5] * 5 + [2] * 6 + [None] * 31,
    5: [8] + [12] * 5 + [5] * 6 + [8] * 5 + [7] * 5 + [6] * 9 + [5] * 12,
}


def sky(**question):
    reply = ask("weather", **question)
    return reply["weather"], reply["storm"], reply["frost_pending"], reply["lingering_mud"]


def test_every_turn_has_its_date_climate_and_events():
    for turn in TURNS:
        reply = ask("turn", turn=turn)
        assert reply["first_day"] == str(date(1941, 9, 30) + timedelta(days=2 * (turn - 1)))
        assert (reply["climate"], reply["weather_drm"]) == CLIMATES[turn], turn
        assert reply["events"] == list(EVENTS.get(turn, "")), turn


def test_a_turn_spans_two_days():
    assert "30 Sep–1 Oct" in ask("turn", turn=1)["summary"]
    assert "24–25 Oct" in ask("turn", turn=13)["summary"]
    assert "23–24 Dec" in ask("turn", turn=43)["summary"]


def test_every_event_is_spelled_out():
    for turn, gists in {
        1: ("Scenarios 4 and 5", "no weather roll"),
        5: ("Garrisons", "18.4.8"),
        6: ("Panic", "19.4"),
        9: ("16th Army", "19.5.2"),
        12: ("Last turn of scenario 4",),
        16: ("Last turn of the 16th Army",),
        19: ("Last turn of the Moscow Panic",),
        20: ("victory plan", "Red Square", "19.5.1"),
        22: ("Voronezh", "19.5.3"),
        24: ("Scenarios 1 and 3",),
        26: ("Scenario 2",),
        30: ("Last turn of the Voronezh",),
        34: ("redraw",),
        35: ("scenarios 1, 2 and 3",),
        43: ("Last turn of scenario 5",),
    }.items():
        said = words(ask("turn", turn=turn))
        assert all(gist in said for gist in gists), said


def test_only_turns_that_the_scan_damaged_are_marked_inferred():
    marked = {turn for turn in TURNS if "[inferred]" in words(ask("turn", turn=turn))}
    assert marked == (set(EVENTS) - {20}) | set(range(32, 43, 2))


def test_axis_supply_is_as_printed():
    for scenario, points in SUPPLY.items():
        assert [ask("turn", turn=turn, scenario=scenario)["axis_supply"] for turn in TURNS] == points


def test_the_campaign_is_the_default_scenario():
    assert ask("turn", turn=2)["axis_supply"] == 12


def test_the_other_scenarios_get_no_supply_from_the_cards():
    assert [ask("turn", turn=26, scenario=scenario)["axis_supply"] for scenario in (1, 2, 3)] == [None] * 3


def test_every_die_on_every_turn_gives_the_printed_weather():
    for turn, die in product(TURNS, FACES):
        assert sky(turn=turn, die=die) == (*rolled(turn, die), False, False), (turn, die)


def test_the_first_two_turns_need_no_die():
    assert sky(turn=1) == sky(turn=2) == ("dry", False, False, False)
    assert "weather" not in ask("weather", turn=3)


def test_it_takes_two_frost_results_in_a_row_to_end_snow():
    assert sky(turn=33, die=2, previous="snow") == ("snow", False, True, False)
    assert sky(turn=33, die=2, previous="snow", frost_pending=True) == ("frost", False, False, False)


def test_any_other_result_forgets_a_first_frost():
    assert sky(turn=33, die=6, previous="snow", frost_pending=True) == ("snow", True, False, False)
    assert sky(turn=33, die=9, previous="snow", frost_pending=True) == ("arctic", False, False, False)


def test_mud_after_snow_and_frost_after_arctic_apply_at_once():
    assert sky(turn=33, die=1, previous="snow") == ("mud", False, False, False)
    assert sky(turn=33, die=2, previous="arctic") == ("frost", False, False, False)


def test_mud_lingers_only_into_a_dry_turn():
    assert [previous for previous in WEATHERS if sky(turn=7, die=1, previous=previous)[3]] == ["mud"]
    assert [die for die in FACES if sky(turn=7, die=die, previous="mud")[3]] == [1, 2]
    assert sky(turn=5, die=7, previous="mud") == ("dry", True, False, True)
    assert "[series]" in words(ask("weather", turn=7, die=1, previous="mud"))
