import pytest

from tests.games.typhoon.reading import air_keys, phase, sheet
from tests.players import Game, seat_at, soup, words
from tests.scenarios.prepared import written as scenario_of
from tests.secrecy import assert_secret
from tracker.engine.write import written


@pytest.fixture
def game(db):
    """Both sides have devices of their own."""
    game = Game()
    game.soviet.arrange("add-air", side="soviet", units="Yak-1, Il-2")
    game.axis.arrange("add-air", side="axis", units="Bf 109, Ju 87")
    game.axis.arrange("start-turn", turn=1)
    return game


def awaited(player):
    return set(seat_at(player.url).game.awaited)


def keys(player, panel, prefix):
    return [tag["id"].removeprefix(f"{prefix}-") for tag in player.panel(panel).select(f"[id^={prefix}-0]")]


def declare(player, hex, **more):
    player.do("attack", hex=hex, odds="3-1", then="declare", **more)
    return keys(player, "attacks", "attack")[-1]


def orders(player):
    return [words(button) for button in player.panel("attacks").select("[aria-pressed=true]")]


def pane(player):
    return words(soup(player.get("tool/standing-orders/").text))


def leave(player):
    player.do("answer-automatically")
    player.do("waive-reaction")


def test_no_orders_for_the_rest_answers_what_waits_and_what_follows(game):
    given = declare(game.axis, "P2814")
    declare(game.axis, "P2815")
    game.soviet.do("defend", attack=given, order="no_retreat")
    assert "No orders for the rest" in game.soviet.reads("attacks")
    assert "No orders for the rest" not in game.axis.reads("attacks")
    game.axis.do("next-phase", turn=1, phase="axis_declaration")

    game.soviet.do("answer-automatically", turn=1)
    declare(game.axis, "P2816")
    assert orders(game.soviet) == ["No Retreat", "No order", "No order"]
    assert (awaited(game.axis), phase(game.axis)) == ({"axis"}, "Axis combat")
    assert "Soviet answers automatically in turn 1" in game.spectator.reads("in-force")

    game.soviet.do("answer-automatically", withdraw=True)
    declare(game.axis, "P2817")
    assert "soviet" in awaited(game.axis)


@pytest.mark.parametrize(
    ("attacked", "order"),
    [("P2814", "No Retreat"), ("p 2814", "No Retreat"), ("2814", "No Retreat"), ("N2814", "No order")],
)
def test_a_sealed_hex_is_matched_as_people_type_it(game, attacked, order):
    game.soviet.answer_values(rows_from_one=0)
    leave(game.soviet)
    game.soviet.do("seal-hexes", hex="m1010p2814", order="no_retreat")
    declare(game.axis, attacked)
    assert f"{order} · clears the hex" in game.soviet.reads("attacks")


def test_a_changed_hex_is_answered_afresh_and_changed_odds_are_not(game):
    leave(game.soviet)
    game.soviet.do("seal-hexes", hex="Tula, P2814", order="no_retreat")
    attack = declare(game.axis, "tula")
    assert orders(game.soviet) == ["No Retreat"]
    game.soviet.do("defend", attack=attack, order="additional_retreat")
    declare(game.axis, "tula", declared=attack, net=1)
    assert orders(game.soviet) == ["Additional Retreat"]
    declare(game.axis, "Orel", declared=attack)
    assert orders(game.soviet) == ["No order"]
    assert "Sealed order: No Retreat" in game.axis.do("attack", declared=attack, hex="P2814", odds="3-1", dice=4)


def test_a_seal_is_replaced_or_withdrawn_by_its_owner_alone(game):
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    game.soviet.do("seal-hexes", hex="p2814", order="additional_retreat")
    [row] = soup(game.soviet.get("tool/standing-orders/").text).select("#seals li")
    assert "P2814 · Additional Retreat" in words(row)
    assert "counts only while you answer automatically" in pane(game.soviet)
    key = row["id"].removeprefix("sealed-")
    assert game.axis.refused("unseal", sealed=key) == game.axis.refused("unseal", sealed="0")
    assert "Only a side" in game.table.refused("seal-hexes", hex="P2814", order="no_retreat")
    game.soviet.do("unseal", sealed=key)
    assert "P2814" not in pane(game.soviet)


@pytest.mark.parametrize("then", ["declare", "roll", "force"])
def test_an_attack_needs_its_hex_even_if_nothing_is_sealed(game, then):
    leave(game.soviet)
    assert "name the hex" in game.axis.refused("attack", odds="3-1", then=then)


def test_next_stops_only_at_a_reaction_that_is_not_waived(game):
    game.soviet.do("answer-automatically")
    declare(game.axis, "P2814")
    game.axis.do("next-phase", turn=1, phase="axis_declaration")
    assert (phase(game.axis), awaited(game.axis)) == ("Soviet reaction", {"soviet"})
    game.soviet.do("waive-reaction")
    assert awaited(game.axis) == {"axis"}
    game.axis.do("set-phase", turn=1, phase="axis_declaration")
    assert game.axis.reads("next-step") == "Next: Axis combat"


def test_orders_cover_the_opponent_s_next_half_and_then_lapse(game):
    game.soviet.do("set-phase", turn=1, phase="surrender")
    assert "Standing orders for turn 2" in pane(game.soviet)
    leave(game.soviet)
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    assert "this turn or the next" in game.soviet.refused("waive-reaction", turn=3)
    game.soviet.do("end-turn", turn=1)
    assert "Soviet, sealed for turn 2: P2814 · No Retreat" in game.soviet.reads("in-force")
    game.soviet.do("end-turn", turn=2)
    assert game.soviet.reads("in-force") == ""


def test_a_referee_sees_what_is_sealed(db):
    game = Game(referee="true")
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    assert "P2814 · No Retreat" in game.gm.reads("in-force")
    assert game.table.reads("in-force") == ""


def test_a_sealed_hex_calls_nobody_and_no_key_counts_the_attacker_s_secrets(game):
    leave(game.soviet)
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    called = []

    def listen(play, **_):
        called.append(play.called)

    written.connect(listen)
    declare(game.axis, "P2815")
    game.axis.do("launch", attack=declare(game.axis, "P2814"))
    written.disconnect(listen)
    assert called[1:] == [set(), set()]
    assert "axis0" not in game.soviet.get("export.json").text


def test_only_sealed_aircraft_meet_a_mission_and_only_at_their_hex(game):
    units = air_keys(game.gm)
    leave(game.soviet)
    game.soviet.do("seal-aircraft", hex="P2814", fighters=units["Yak-1 #1"], bombers=units["Il-2 #1"])
    assert game.soviet.refused("seal-aircraft", fighters=units["Bf 109 #1"]) == "Only Axis can do that."
    for hex, met in (("P2815", "nothing"), ("P2814", "Yak-1 #1")):
        game.axis.do("launch", purpose="interdiction", hex=hex)
        game.axis.do("commit", mission=keys(game.axis, "missions", "mission")[0], side="axis")
        assert f"In the air, Soviet: {met}" in game.axis.reads("log")
    assert sheet(game.axis, "soviet")["Ready"][-1] == "Il-2 #1"


def test_a_turn_with_attacks_and_air_missions_takes_two_hand_overs(game):
    units = air_keys(game.gm)

    def half(mover, side, enemy, fighter, bomber, initiative):
        def do(action, **values):
            mover.do(action, **values)
            assert awaited(mover) == {side}, action

        do("attack", hex="P2814", odds="3-1", defender=enemy, then="declare")
        [attack] = keys(mover, "attacks", "attack")
        do("launch", attack=attack)
        mission = keys(mover, "missions", "mission")[0]
        do("commit", mission=mission, side=side, bombers=units[bomber])
        do("roll-initiative", mission=mission, dice=initiative)
        assert f"{enemy.title()} answers automatically, so the proposed pairing stands" in mover.reads("missions")
        do("dogfight", mission=mission, stage="dogfight", dice=10)
        do("flak", mission=mission, side=enemy, hold_fire=True)
        do("next-phase", turn=1, phase=f"{side}_declaration")
        do("roll-attack", attack=attack, dice=4)
        assert sheet(mover, enemy)["Flown"].count(fighter) == 1

    leave(game.soviet)
    game.soviet.do("seal-aircraft", fighters=units["Yak-1 #1"])
    half(game.axis, "axis", "soviet", "Yak-1 #1", "Ju 87 #1", initiative=8)
    leave(game.axis)
    game.axis.do("seal-aircraft", fighters=units["Bf 109 #1"])
    game.axis.do("hand-over")
    assert awaited(game.axis) == {"soviet"}
    half(game.soviet, "soviet", "axis", "Bf 109 #1", "Il-2 #1", initiative=2)
    game.soviet.do("end-turn", turn=1)
    game.soviet.do("hand-over")
    assert awaited(game.axis) == {"axis"}


def test_a_scenario_keeps_no_standing_order(db):
    game = Game()
    leave(game.soviet)
    game.soviet.do("seal-hexes", hex="P2814", order="no_retreat")
    assert not {"standingorder", "sealedhex"} & {
        name for name, rows in scenario_of(game.soviet)["rows"].items() if rows
    }


@pytest.mark.long
def test_sealed_hexes_and_aircraft_look_like_none(server):
    def story(game, hexes):
        game.soviet.do("add-air", side="soviet", units="Yak-1")
        game.soviet.do("answer-automatically")
        if hexes:
            game.soviet.do("seal-hexes", hex=hexes, order="no_retreat")
            game.soviet.do("seal-aircraft", fighters=air_keys(game.soviet)["Yak-1 #1"])
        game.axis.refused("attack", odds="3-1", then="declare")
        game.axis.do("attack", hex="P2814 P2815", then="declare")
        sealed, other = game.axis.keys("attack")
        game.axis.do("attack", declared=other, hex="N4040", odds="3-1", then="declare")
        game.axis.do("launch", attack=sealed)
        game.axis.do("attack", hex="M1010", odds="3-1", dice=4)
        game.axis.do("hand-over")
        game.axis.do("end-turn", turn=1)

    routes = ("tool/standing-orders/", "tool/letter/")
    assert_secret(server, story, "", "P2814 N4040", owner="soviet", routes=routes)
