"""Turns, the end of the battle, and undo."""

import pytest

from tests.games.marmitages.field import Field, battle, deploying

pytestmark = pytest.mark.django_db


def test_the_attacker_moves_first_and_the_sides_alternate():
    field, seen = deploying(first="red"), []
    field.do("ready")
    for turn, phase in ((0, "bombardment"), (1, "red"), (1, "blue")):
        field.do("end-turn", turn=turn, phase=phase)
        status = field.reads("status").split()
        seen.append((status[1], status[-3]))
    assert seen == [("1", "Red"), ("1", "Blue"), ("2", "Red")]


def test_a_turn_is_ended_once_and_by_its_player():
    field = battle()
    assert "Only Blue" in field.refused("end-turn", by=field.game.red, turn=1, phase="blue")
    field.game.blue.do("end-turn", turn=1, phase="blue")
    assert "has moved on" in field.refused("end-turn", turn=1, phase="blue")


@pytest.mark.parametrize(("winner", "verdict"), [("red", "Victory: Red"), ("", "Drawn game")])
def test_the_players_declare_the_end(winner, verdict):
    field = battle({"C3": "infantry"})
    field.game.blue.do("finish", winner=winner)
    if not winner:
        field.game.red.answer()
    assert verdict in field.game.spectator.reads("status")
    assert "battle is over" in field.cannot_move("C3", "C4")
    assert "battle is over" in field.refused("fire", side="blue", plan="C4:1")
    assert "battle is over" in field.refused("end-turn", turn=1, phase="blue")


def test_a_battle_can_end_before_it_begins():
    field = deploying()
    field.do("finish", winner="red")
    assert "Victory: Red" in field.reads("status")


def test_setting_the_turn_reopens_a_finished_battle():
    field = battle()
    field.do("finish", winner="blue")
    field.do("set-turn", turn=4, side="red")
    assert field.reads("status") == "Turn 4 1916 Moves and assaults Red to move"


def test_a_piece_lost_by_hand_can_be_brought_back():
    field = battle({"C3": "infantry"})
    before, keys = field.state(), field.keys("C3")
    field.do("lose", pieces=keys, at="C3")
    assert (field.map()["C3"], field.count("blue_losses")) == ("Open ground", 1)
    field.do("bring-back", piece=keys[0])
    assert field.state() == before


def test_an_unlisted_unit_stays_lost_while_the_enemy_holds_its_sector():
    field = battle({"C3": "infantry"})
    [key] = field.keys("C3")
    field.do("lose", pieces=key, at="C3")
    field.place("red", "C3", "cavalry")
    assert field.refused("bring-back", piece=key) == "The enemy holds C3."


def test_a_spectator_gives_no_orders():
    field = battle()
    assert "spectator" in field.refused("typed-assault", by=field.game.spectator, side="blue", attack=2, defense=1)


def test_undo_walks_back_through_every_step_of_a_battle():
    field = battle({"C2": "infantry infantry"}, {"C4": "wire infantry", "E4": "cavalry"})
    steps = [
        lambda: field.fire("C4:1", "2"),
        lambda: field.move("C2", "C3"),
        lambda: field.assault("C3", "C4", "6 1"),
        field.accept,
        field.accept,
        lambda: field.fire("E4:1", mode="interdiction"),
        field.end_turn,
        lambda: field.end_turn(dice="1"),
        lambda: field.do("finish", winner="blue"),
    ]
    states = []
    for step in steps:
        states.append(field.state())
        step()
        assert field.state() != states[-1]
    for state in reversed(states):
        field.gm.undo()
        assert field.state() == state


def test_undo_gives_a_unit_its_move_back():
    field = battle({"C2": "infantry"})
    field.game.blue.do("move", **field.order("C2", "C3"))
    field.game.blue.undo()
    field.move("C2", "B2")
    assert "Infantry" in field.map()["B2"]


def test_undoing_a_roll_needs_the_opponents_consent():
    field = battle()
    field.game.blue.do("fire", side="blue", plan="C4:1")
    field.game.blue.undo()
    assert field.count("blue_artillery") == 27
    field.game.red.answer()
    assert field.count("blue_artillery") == 30


def test_undo_restores_a_table_that_was_rolled():
    field = Field(width=2, depth=2)
    field.do("roll-terrain", dice="6 " * 8)
    assert set(field.map().values()) == {"Built-up"}
    field.gm.undo()
    assert set(field.map().values()) == {"Open ground"}


def test_the_defender_cannot_cut_the_attackers_bombardment_short():
    field = deploying(battle="attack")
    field.do("ready")
    assert "Only Blue" in field.refused("end-turn", by=field.game.red, turn=0, phase="bombardment")


def test_armor_deployed_on_ground_closed_to_it_is_pointed_out():
    field = deploying()
    field.place("blue", "C3", "armor")
    field.do("set-sector", at="C3", terrain="dense")
    field.do("ready")
    assert "Armor stands on ground closed to vehicles in C3" in field.said()


def test_what_a_blind_deployment_leaves_to_settle_stays_in_sight_of_those_who_may_know():
    field = deploying(fog_of_war="true")
    for side, item in (("blue", "infantry"), ("red", "armor")):
        getattr(field.game, side).do("place-unlisted", side=side, item=item, to="B4", anywhere=True)
    field.do("set-sector", at="B4", terrain="dense")
    assert "Armor stands on ground closed to vehicles in B4" in field.game.red.reads("due")
    assert "B4" not in field.game.blue.reads("due") and "Both sides" not in field.game.red.reads("due")
    for side in ("blue", "red"):
        getattr(field.game, side).do("ready", side=side)
    field.end_turn()
    assert "Both sides deployed in B4" in field.reads("due")
    field.do("relocate", pieces=field.keys("B4", "Armor"), at="B4", to="B5")
    assert "settle it" not in field.reads("due")


def test_a_unit_shows_as_spent_only_until_its_side_s_turn_ends():
    field = battle({"C2": "infantry"})
    field.move("C2", "C3")
    assert field.gm.panel("battlefield").select("#sector-C3 .spent")
    field.end_turn()
    assert not field.gm.panel("battlefield").select(".spent")


def test_the_printout_names_the_optional_rules_in_play():
    printed = battle(light_guns="false").gm.get("print/").text
    assert "in play: 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26" in printed
