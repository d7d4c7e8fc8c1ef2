"""A roll in one line, whose a result is, and a strict game."""

import pytest

from rules.typhoon.air import Bombing
from tests.core.test_strict import take
from tests.games.typhoon.reading import air_keys, apply
from tests.players import Game, Player, soup, words

pytestmark = pytest.mark.django_db


def lines(player):
    return [
        words(line) for line in soup(player.get("tool/letter/").text).select(".rows li") if line.text.startswith("#")
    ]


@pytest.mark.parametrize(
    ("values", "line"),
    [
        ({"hex": "P2814", "odds": "3-1", "net": 1, "dice": 4}, "P2814 3-1 +1, die 4: Axis 2, Soviet 1"),
        ({"odds": "3-1", "dice": 2}, "Axis 3-1, die 2: Axis 0, Soviet 2; Soviet retreats 2 hexes"),
        ({"odds": "10-1", "defender": "axis", "dice": 1}, "Soviet 10-1, die 1: Axis eliminated, Soviet 0"),
        ({"odds": "3-1", "dice": 3}, "Axis 3-1, die 3: Axis 1, Soviet 2; an asterisk may add steps"),
    ],
)
def test_an_attack_reads_in_one_line(values, line):
    table = Game().table
    table.do("attack", **values)
    assert lines(table) == [f"#1 {line} (real dice)"]


def test_the_line_has_the_order_that_was_revealed():
    game = Game()
    game.soviet.do("answer-automatically")
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    game.axis.do("attack", hex="P2814", odds="3-1", dice=5)
    assert lines(game.axis) == [
        "#1 P2814 3-1, die 5: Axis 2, Soviet 1; No Retreat, to apply from the rulebook (real dice)"
    ]


def test_every_other_roll_has_its_line():
    table = Game(turn=3).table
    table.arrange("add-air", side="axis", units="Ju 87")
    plane = air_keys(table)["Ju 87 #1"]
    table.arrange("move-air", units=plane, box="flown")
    table.do("start-turn", turn=3, weather=1, replacements=9, axis_air=1)
    table.do("roll-overrun", odds=12, dice=1)
    table.do("roll-surrender", dice=1)
    table.do("launch", purpose="interdiction", hex="P2814")
    [mission] = table.keys("mission")
    table.do("commit-both", mission=mission, bombers=plane)
    table.do("flak", mission=mission, side="soviet", dice=1)
    opening, overrun, surrender, flak = lines(table)
    assert opening.startswith("#1 Weather, die 1: Dry · Replacements, die 9: strongpoints 1, infantry 6")
    assert "Axis air, die 1: 1 of 1 ready" in opening
    assert overrun.startswith("#2 Axis overrun, 12-1 or more −2, die 1: The defender loses 1 step and retreats")
    assert surrender.startswith("#3 Surrender, die 1: ")
    assert flak.startswith("#4 Interdiction at P2814 · Anti-aircraft fire, die 1: ")


def test_a_harmless_result_outlasts_a_team_mate_s_roll_but_not_its_own_commander_s():
    game = Game()
    anna, ben = game.axis, Player(game.links["axis"]).sit()

    def cards():
        return [words(card.select_one(":scope > small.muted")) for card in anna.panel("results").select(".result")]

    anna.do("name-me", player="Anna")
    ben.do("name-me", player="Ben")
    anna.do("attack", odds="3-1", dice=9)
    ben.do("attack", odds="3-1", dice=5)
    assert cards() == ["Rolled by Ben", "Rolled by Anna"]
    assert "Rolled by Anna" in ben.reads("results")
    apply(ben, asks=True)
    assert cards() == ["Rolled by Anna"]
    anna.do("attack", odds="3-1", dice=5)
    assert cards() == ["Rolled by Anna"]


def test_a_strict_game_takes_nothing_in_place_of_a_die():
    axis = take(Game(turn=21, strict="true").links["axis"])
    assert "only the server rolls" in axis.refused("draw-plan", marker="hitler")
    assert not [hint for hint in ("real marker", "on cardboard", "own die") if hint in words(axis.page().main)]
    axis.do("roll-bombing")
    other = next(raid for raid in Bombing if str(raid.label) not in axis.reads("raids"))
    assert "only the server rolls" in axis.refused("apply-result", result=axis.keys("result")[0], raid=other)
    axis.do("attack", odds="3-1")
    assert "Changed by hand (Axis): 9 lost" in apply(axis, axis_steps=9)


def test_in_a_strict_game_only_the_axis_opens_its_plan():
    game = Game(turn=21, strict="true")
    assert game.gm.refused("reveal-plan") == "Only Axis can do that."
    soviet = take(game.links["soviet"])
    assert soviet.refused("set-turn", turn=40) == "Only Axis can do that."
