"""A rule holds on every path, and what is left open is named."""

import pytest

from tests.games.typhoon.reading import air_keys, game_on, losses, plan, sheet, turn
from tests.games.typhoon.test_air_missions import BF109, STUKA, Sortie, declared
from tests.players import Game
from tests.reading import latest, stored

pytestmark = pytest.mark.django_db
NO_SUPPLY = "the Axis has no supply points"


def test_an_attack_with_supply_and_no_points_is_warned_of(game):
    game.table.answer_values(rows_from_one=0)
    assert NO_SUPPLY in game.table.get("tool/attack-chances/", odds="3-1").text
    assert NO_SUPPLY in game.table.do("attack", attack=12, defense=4, then="declare")
    assert NO_SUPPLY in game.table.do("attack", attack=12, defense=4, dice="5")
    for other in ({"attack_supply": False}, {"defender": "axis"}):
        game.table.do("attack", attack=12, defense=4, dice="5", **other)
        assert NO_SUPPLY not in latest(game.table)
    game.table.do("start-turn", turn=1)
    assert NO_SUPPLY not in game.table.get("tool/attack-chances/", odds="3-1").text


def in_the_air(game, **values):
    sortie = Sortie(game, **values)
    sortie.commit("axis", [BF109], [STUKA])
    sortie.commit("soviet")
    return sortie


def test_ending_a_turn_names_what_is_open_and_lands_what_is_flying():
    game = game_on(8, "mud")
    game.gm.do("attack", attack=12, defense=4, dice="5")
    sortie = in_the_air(game, attack=declared(game))
    question = game.axis.asked("end-turn", turn=8)
    for left in ("1 declared attack is not rolled", "1 result is not applied", "1 air mission is under way"):
        assert left in question
    assert turn(game.axis) == 8
    game.axis.do("end-turn", turn=8, asks=True, answers="end")
    assert sortie.out_of_ready() == {BF109: "Flown", STUKA: "Flown"}
    assert "Left open: 1 declared attack" in latest(game.axis)


@pytest.mark.parametrize(("answer", "missions"), [("fly", 1), ("land", 0)])
def test_cancelling_an_attack_asks_what_becomes_of_its_mission(game, answer, missions):
    attack = declared(game)
    in_the_air(game, attack=attack)
    assert "has an air mission" in game.axis.asked("cancel-attack", attack=attack)
    game.axis.do("cancel-attack", attack=attack, asks=True, answers=answer)
    assert (game.axis.keys("attack"), len(game.axis.keys("mission"))) == ([], missions)


def test_guns_alone_can_defend_a_hex(game, client):
    # 12 against 3 is 4-1, where a 4 reads 1*/2.
    game.table.do("attack", attack=12, defense=0, defense_artillery=3, dice="4")
    game.table.do("apply-result", result=game.table.keys("result")[0])
    assert losses(game.table) == (1, 2)
    assert "more than 0" in game.table.refused("attack", attack=12, defense=0)
    halved_away = client.get("/api/v1/typhoon/combat?attack=12&defense=0&defense_artillery=1&weather=mud").json()
    assert halved_away["allowed"] is False


def test_the_hint_for_real_dice_in_a_storm_counts_the_ready_units():
    gm = game_on(8, "mud", storm=True).gm
    gm.do("add-air", side="axis", units="7 Ju 87")
    units = air_keys(gm)
    gm.do("move-air", units=[units["Ju 87 #3"], units["Ju 87 #5"]], box="flown")
    gm.do("move-air", units=units["Ju 87 #1"], box="damaged")
    order = ", ".join(f"Ju 87 #{number}" for number in (2, 3, 4, 5, 6, 7, 1))
    assert f"Real dice: 7, in this order: {order}." in gm.reads("axis-readiness")
    # In Mud with a storm a Flown unit climbs on 2 or less, and a Damaged one on 3 or less.
    gm.do("do-chore", turn=8, chore="axis_air", dice="3 3 2 3 3 3 3")
    assert sheet(gm, "axis")["Ready"] == ["Ju 87 #4"] and "Damaged" not in sheet(gm, "axis")


@pytest.mark.parametrize("scenario", [1, 2, 3])
def test_a_late_scenario_on_its_first_turn_has_an_ordinary_draw(scenario):
    axis = Game(scenario=scenario).axis
    assert plan(axis) is None and "no cost" not in axis.reads("totals")
    axis.do("draw-plan", dice="1")
    axis.do("draw-plan", marker="hoepner")
    assert "draws its plan again" in latest(axis)


def test_a_turn_that_is_reached_twice_pays_once(game):
    gm = game.gm
    gm.do("end-turn", turn=1)
    gm.do("start-turn", turn=2, replacements="9")
    gm.do("set-turn", turn=1)
    gm.do("end-turn", turn=1)
    assert "already been started" in gm.refused("start-turn", turn=2)
    assert (gm.counter("Axis supply points"), gm.counter("Soviet infantry replacements")) == (12, 6)


def test_rolling_back_to_the_first_turn_keeps_the_set_up(game):
    gm = game.gm
    gm.do("add-air", side="axis", units="2 Ju 87")
    gm.do("count", name="strongpoints", delta=4)
    gm.do("remind", turn=3, text="Siberians")
    set_up = stored(game)
    gm.do("start-turn", turn=1)
    gm.do("add-air", side="soviet", units="Yak-1")
    gm.do("move-air", units=list(air_keys(gm).values()), box="damaged")
    gm.do("end-turn", turn=1)
    gm.do("roll-back", turn=1)
    assert (sheet(gm, "axis"), sheet(gm, "soviet")) == ({"Ready": ["Ju 87 #1", "Ju 87 #2"]}, {"Ready": ["Yak-1 #1"]})
    assert stored(game) | {"airunit": None} == set_up | {"airunit": None}
