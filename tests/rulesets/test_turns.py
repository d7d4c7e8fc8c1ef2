"""Conditions, the start of a turn, and results that go on to another table. Each figure is read off winter-road.toml."""

import pytest

from tests.core.test_strict import take
from tests.players import Game, soup, words
from tests.reading import latest, stored
from tests.rulesets.games import HEAD, WINTER_ROAD, ask, brought, counters, headline, key, opened, refused, table, text


def badge(game):
    return words(game.spectator.panel("status").select_one(".badge"))


def to_turn(game, turn):
    game.gm.arrange("set-turn", turn=turn)


def test_one_tap_rolls_adds_refills_and_deals_and_one_undo_takes_it_back(road):
    road.blue.do("draw", cup="activation")
    before = stored(road)
    assert "Start the turn" in road.red.reads("next-step")
    road.blue.do("start-turn", turn=1, dice="5")
    assert (badge(road), counters(road)["blue_supply"], counters(road)["powder"]) == ("Mud · October", 3, 0)
    assert "3 left" in road.red.reads("cups") and "2 left Blue holds 2 · Red holds 2" in road.table.reads("decks")
    assert "Turn 1 starts · Weather: Mud · Supply · Blue: 0 → 3" in latest(road.red)
    assert "Weather 5 Mud Weather: Clear → Mud" in road.red.reads("briefing")
    assert "End the turn" in road.red.reads("next-step")
    assert "already been started" in road.red.refused("start-turn", turn=1)
    road.gm.undo()
    assert stored(road) == before


def test_the_month_picks_the_column_and_steps_keep_to_their_turns_and_conditions(road):
    to_turn(road, 3)
    road.blue.do("start-turn", turn=3, dice="5")
    assert (badge(road), counters(road)["blue_supply"], counters(road)["powder"]) == ("Snow · November", 0, 2)
    road.blue.do("end-turn", turn=3)
    assert badge(road) == "Snow · November"
    road.blue.do("start-turn", turn=4, dice="6")
    assert counters(road)["powder"] == 3
    assert (
        "Powder +2" in latest(road.blue)
        and "2 → 3" not in text(road.blue, "log/")
        and "2 → 3" in text(road.red, "log/")
    )


def test_what_the_start_goes_on_to_applies_itself(road):
    assert "add die number 2, for Omens" in road.blue.refused("start-turn", turn=1, dice="6")
    road.blue.do("start-turn", turn=1, dice="6 4")
    assert (badge(road), counters(road)["red_supply"]) == ("Clear · October", 5)
    road.blue.do("hand-over")
    assert "Weather October, die 6: Omen · Omens, die 4: Wagons" in text(road.red, "tool/letter/")


def test_real_dice_are_tapped_one_table_at_a_time_and_are_not_rolled_again(road):
    assert [words(face) for face in road.table.panel("own-dice").select(".face span")] == [
        *["Clear"] * 4,
        "Mud",
        "Omen",
    ]
    road.table.tap("roll-weather", dice="6")
    assert "Omens" in road.table.reads("own-dice") and counters(road)["blue_supply"] == 0
    road.table.tap("roll-omens", dice="2")
    assert (badge(road), counters(road)["blue_supply"], counters(road)["powder"]) == ("Snow · October", 3, 2)
    assert "End the turn" in road.table.reads("next-step") and not stored(road)["followup"]


def test_the_start_keeps_a_roll_that_was_made_before_it(road):
    road.blue.do("roll-weather", dice="5")
    road.blue.do("start-turn", turn=1)
    assert badge(road) == "Mud · October" and len(road.red.panel("briefing").select(".die")) == 1


def test_a_condition_switches_modifiers_on_in_a_roll_and_in_its_preview(road):
    road.red.do("set-condition", condition="weather", value="boue")
    assert "−2 Mud" in text(road.blue, "chart/combat/?part=chances&column=3-1")
    road.blue.do("roll-combat", column="3-1", dice="5", weather="Clear")
    assert headline(road.red) == "Dr* · Retreat · The attacker tires"
    to_turn(road, 3)
    road.blue.do("roll-combat", column="3-1", dice="5")
    assert headline(road.red) == "Dr · Retreat"
    assert "follows the turn" in road.red.refused("set-condition", condition="month", value="October")
    assert "“Hail” is not one of" in road.red.refused("set-condition", condition="weather", value="Hail")


def test_a_roll_made_without_seeing_the_new_weather_is_refused(road):
    seen = road.blue.seen()
    road.red.do("set-condition", condition="weather", value="Mud")
    assert "Somebody changed that" in road.blue.refused("roll-combat", column="3-1", **seen)


def test_in_a_strict_game_the_other_side_agrees_to_a_condition_set_by_hand():
    game = Game(brought(WINTER_ROAD), strict="true")
    blue, red = take(game.links["blue"]), take(game.links["red"])
    blue.do("set-condition", condition="weather", value="Snow")
    assert badge(game) == "Clear · October"
    red.answer()
    assert badge(game) == "Snow · October"


def test_the_api_takes_each_condition_by_name():
    kind = brought(WINTER_ROAD)
    attack = {"attack": 6, "defense": 2, "die": 3}
    assert [ask(kind, "combat", **attack, weather=sky)["result"] for sky in ("Clear", "Mud")] == ["Dr*", "Dr"]
    assert ask(kind, "combat", **attack, weather="Snow", month="November")["column"] == "2-1"
    assert ask(kind, "weather", month="November", weather="Mud", die=1)["result"] == "Mud"
    assert [each["chance"] for each in ask(kind, "weather")["chances"]] == [4 / 6, 1 / 6, 1 / 6]
    assert list(ask(kind, "combat", **attack, weather="Hail")["errors"]) == ["weather"]


def test_a_table_whose_column_the_players_pick_waits_for_them(road):
    road.blue.do("roll-combat", column="3-1", dice="6")
    assert "Next, roll on Pursuit." in road.red.reads("rolls")
    road.blue.do("roll-pursuit", column="Horse")
    assert headline(road.red) == "Run" and "Next, roll" not in road.red.reads("rolls")
    road.blue.do("roll-combat", column="3-1", dice="6")
    road.blue.do("skip-table", follow_up=key(road, "followup"))
    assert "Next, roll" not in road.red.reads("rolls")


def test_the_server_goes_on_by_itself_and_a_long_chain_stops_for_the_players():
    chain = "".join(table("1-6 On", f"results.On.then = 't{n + 1}'", name=f"t{n}") for n in range(25))
    game = opened(HEAD + chain + table("1-6 Off", name="t25"))
    assert "t23: On → t24: On → t25: Off" in words(soup(game.blue.do("roll-t23")))
    game.blue.do("roll-t0")
    assert "Next, roll on t20." in game.red.reads("rolls")


def test_the_turn_tab_lights_today_s_column_of_a_reference_table(road):
    road.blue.do("set-condition", condition="weather", value="Mud")
    assert [words(cell) for cell in road.red.panel("references").select(".lit-line")] == ["Mud", "2", "6"]


def test_a_game_with_no_steps_has_no_start(game):
    assert "no action" in game.blue.refused("start-turn", turn=1)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"3+" = "November"', '"4+" = "November"', "Condition “month”: it has no value on turn 3."),
        ('"3+" = "November"', '"2+" = "November"', "two values on turn 2: October, November"),
        ("     October  November", "     October  December", "no column for Month: November"),
        ('when.weather = "Mud" }', 'when.weather = "Sleet" }', "“Sleet” is not one of: Clear, Mud, Snow"),
        ('when.weather = "Mud" }', 'when.wind = "Mud" }', "no condition called “wind”"),
        ('Clear = { sets.weather = "Clear" }', 'Clear = { sets.month = "October" }', "Month follows the turn"),
        ("{ moves.red_supply = 5 }", '{ then = "weather" }', "in a circle: Weather → Omens → Weather"),
        ('then = "omens"', 'then = "ground"', "“ground”, which is no table with dice"),
        ('roll = "weather"', 'roll = "combat"', "step 1: nothing picks the column of “Combat”"),
        ('roll = "weather"', 'roll = "weather"\nrefill = "activation"', "step 1: it needs just one of"),
        ('turns = "1-2"', 'turns = "early"', "step 2, turns: write the turns like"),
        ("up_to = 2", "up_to = 31", "it must be from 1 to 30"),
        ("modifiers.guns", "modifiers.weather", "modifiers.weather: that name is taken"),
        ('hits_on = "5+"', 'hits_on = "4-5"', "hits_on: write it like 5+"),
        ("count = 4", "count = 999", "1004 cards in all, and at most 1000 fit"),
        ('"The ford"', '"the mill"', "Objective 2: “the mill” is given more than once"),
    ],
)
def test_a_mistake_is_named(before, after, message):
    assert before in WINTER_ROAD
    assert message in refused(WINTER_ROAD.replace(before, after, 1))


def test_a_counter_can_be_a_modifier_which_a_result_carries_to_the_next_roll():
    more = "modifiers.trend = { die = 1, counter = 'trend' }\nresults.Dry.moves.trend = 2\nresults.Wet.moves.trend = -3"
    source = f"{HEAD}counters.trend.least = -9\n[[turn_start]]\nroll = 't'\n" + table("<=4 Dry\n5+ Wet", more)
    game = opened(source)
    for turn, face, result, trend in ((1, 4, "Dry", 2), (2, 3, "Wet", -1), (3, 5, "Dry", 1)):
        assert words(game.red.panel("own-dice").select(".face span")[face - 1]) == result
        game.blue.do("start-turn", turn=turn, dice=face)
        assert (headline(game.red), counters(game)["trend"]) == (result, trend)
        game.blue.do("end-turn", turn=turn)
    assert ask(brought(source), "t", trend=-2, die=6)["result"] == "Dry"
    assert "secret counter cannot" in refused(
        WINTER_ROAD.replace('"Guns", die = 1', '"Guns", die = 1, counter = "powder"')
    )


def test_a_table_that_an_earlier_turn_left_unrolled_does_not_stand_for_this_turn_s_weather(road):
    road.table.tap("roll-weather", dice="6")
    to_turn(road, 2)
    road.blue.do("start-turn", turn=2, dice="5")
    assert badge(road) == "Mud · October"


def test_the_condition_picks_the_column_whatever_is_sent(road):
    road.blue.do("roll-weather", column="November", dice="1")
    assert badge(road) == "Clear · October"


def test_a_real_die_meets_the_modifiers_that_earlier_steps_bring():
    rising = table("1-4 Low\n5+ High", "modifiers.m = { die = 1, counter = 'c' }")
    game = opened(f"{HEAD}[counters.c]\n{rising}[[turn_start]]\nadd.c = 3\n[[turn_start]]\nroll = 't'")
    assert [words(face) for face in game.table.panel("own-dice").select(".face span")] == ["Low", *["High"] * 5]
    game.table.tap("roll-t", dice="3")
    assert (headline(game.red), counters(game)["c"]) == ("High", 3)


def test_a_table_that_waits_keeps_who_attacked():
    tables = table("1-6 On", "results.On.then = 'u'") + table("1-6 D", "results.D.moves.defender.c = 1", name="u")
    game = opened(f"{HEAD}[counters.c]\neach = true\n{tables}")
    game.blue.do("roll-t", dice="1")
    assert game.red.panel("sides-of-u").select_one("[checked]")["value"] == "blue"
    game.red.do("roll-u", dice="1")
    assert "Blue attacks Red" in latest(game.red)
