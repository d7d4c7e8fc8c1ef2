"""What cannot be taken back waits for the side that it is done to."""

import re

import pytest

from tests.games.marmitages.field import battle, deploying
from tests.games.typhoon.reading import game_on, plan, turn
from tests.players import Game
from tests.reading import latest, undo_ref

pytestmark = pytest.mark.django_db


@pytest.fixture
def turn_34():
    game = game_on(34)
    game.axis.do("draw-plan", marker="hitler")
    return game


@pytest.mark.parametrize("asker", ["soviet", "table"])
def test_the_plan_is_not_forced_open_even_while_the_axis_is_offline(turn_34, asker):
    game, asking, look = turn_34, getattr(turn_34, asker), turn_34.table.look("axis")
    asking.do("end-turn", turn=34)
    number = asking.panel("request").div["id"].removeprefix("request-")
    for other in (game.soviet, game.table, game.gm, look):
        assert "someone else to answer: Axis" in other.refused("answer", request=number, agree=True)
    assert (turn(game.soviet), plan(game.soviet)) == (34, None)
    game.axis.do("draw-plan", marker="hoepner")
    game.axis.answer()
    assert (turn(game.soviet), plan(game.soviet)) == (35, "Hoepner")


def test_setting_the_turn_is_no_way_round(game):
    game.axis.do("draw-plan", marker="hitler")
    game.soviet.do("set-turn", turn=33)
    game.axis.answer()
    for number in (33, 34):
        game.soviet.do("end-turn", turn=number)
    game.axis.answer(agree=False)
    assert (turn(game.soviet), plan(game.soviet)) == (34, None)
    assert latest(game.soviet).endswith("Refused: End the turn and reveal the plan")


def test_the_shared_tablet_answers_for_a_side_with_no_seat_of_its_own():
    game = game_on(34)
    game.soviet.do("end-turn", turn=34)
    game.table.answer()
    assert turn(game.soviet) == 35


def test_two_players_at_one_tablet_are_not_asked():
    table = game_on(34).table
    table.do("end-turn", turn=34)
    assert turn(table) == 35


def test_a_request_lapses_when_what_it_is_about_changes(turn_34):
    turn_34.soviet.do("end-turn", turn=34)
    assert "already waiting" in turn_34.soviet.refused("end-turn", turn=34)
    turn_34.axis.do("end-turn", turn=34)
    assert turn_34.axis.reads("request") == ""


def test_the_game_master_s_correction_is_undone_only_with_their_consent(game):
    game.axis.page()
    game.gm.do("count", name="soviet_infantry", delta=3)
    game.soviet.undo()
    for role in (game.axis, game.table, game.soviet):
        assert "Game master" in role.refused("answer", request=role.request(), agree=True)
    assert game.soviet.counter("Soviet infantry replacements") == 3
    game.gm.answer()
    assert game.soviet.counter("Soviet infantry replacements") == 0


def test_a_side_cannot_ask_at_the_tablet_and_agree_on_its_own_phone(game):
    game.axis.do("roll-surrender", dice="9")
    game.table.undo()
    game.soviet.answer()
    assert len(game.axis.keys("result")) == 1
    game.axis.answer()
    assert game.axis.keys("result") == []


def test_the_defender_cancels_an_attack_only_with_the_attacker_s_consent(game):
    game.axis.do("attack", attack=12, defense=4, hex="M2829", then="declare")
    [attack] = game.axis.keys("attack")
    game.soviet.do("cancel-attack", attack=attack)
    assert game.axis.reads("request").startswith("Soviet asks: Cancel the attack: Axis attack on M2829")
    assert game.axis.keys("attack") == [attack]
    game.axis.answer()
    assert game.axis.keys("attack") == []


def test_the_defender_neither_undoes_nor_weakens_an_attack_alone(game):
    game.axis.do("attack", attack=12, defense=4, then="declare")
    game.soviet.undo()
    [attack] = game.axis.keys("attack")
    game.soviet.do("attack", declared=attack, attack=4, defense=4, then="declare")
    assert "Change the attacker's strength: Axis attack, 12 against 4" in game.axis.reads("request")
    game.soviet.do("attack", declared=attack, attack=12, defense=4, defense_artillery=2, then="declare")
    assert "12 against 6" in game.axis.reads("attacks")


@pytest.mark.parametrize("action", ["undo", "set-turn"])
def test_the_loser_does_not_reopen_a_battle_alone(action):
    field = battle()
    field.game.blue.do("finish", winner="blue")
    field.game.red.answer()
    field.game.red.do(action, entry=undo_ref(field.game.red), turn=1, side="red")
    assert "Victory: Blue" in field.reads("status")


def test_a_victory_takes_the_loser_s_consent_and_leaves_nothing_pending():
    field = battle({"C3": "infantry infantry"}, {"C4": "infantry infantry"})
    field.fire("D5:1", mode="interdiction")
    field.assault("C3", "C4", "4 3")
    question = field.game.blue.asked("finish", winner="blue")
    assert "losses" in question and "interdiction" in question
    field.game.blue.do("finish", winner="blue", asks=True, answers="end")
    assert "Victory" not in field.gm.panel("status").select_one(".phase b").text
    field.game.red.answer()
    assert "Victory: Blue" in field.reads("status")
    assert (field.reads("clashes"), field.reads("interdiction"), field.count("red_losses")) == ("", "", 1)


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("roll-terrain", {"side": "blue", "again": True, "dice": "6 " * 48}),
        ("roll-sector", {"at": "A1", "dice": "6 6"}),
        ("load-terrain", {"link": "/charts/marmitages/table/?width=2&depth=2&map=booo"}),
    ],
)
def test_a_side_s_rolled_half_is_replaced_only_with_its_consent(action, values):
    game = Game("marmitages")
    game.blue.do("roll-terrain", side="blue", dice="1 " * 48)
    game.red.do(action, **values)
    assert "Built-up" not in game.red.reads("battlefield")
    game.blue.answer()
    assert "Built-up" in game.red.reads("battlefield")


def exported_keys(player):
    return re.findall(r'"key":"(\d[^"]*)"', player.get("export.json").text)


def test_the_key_of_a_revealed_plan_does_not_count_private_notes():
    def seen(notes):
        game = Game()
        for _ in range(notes):
            game.axis.do("write", text="Tula", to="private")
        game.axis.do("draw-plan", marker="hitler")
        game.axis.do("reveal-plan")
        return exported_keys(game.soviet)

    assert seen(7) == seen(0)


def test_the_keys_of_a_revealed_army_do_not_count_second_thoughts():
    def seen(sectors):
        field = deploying(fog_of_war="true")
        blue = field.game.blue
        blue.do("enlist", side="blue", item="infantry", delta=2)
        line = blue.get("tool/orders/", phase="deployment").text.split('name="line" value="')[1].split('"')[0]
        for sector in sectors:
            blue.do("write", text="Hmm", to="private") if sector == "wait" else blue.do("place", line=line, to=sector)
        field.do("ready")
        blue.answer()
        assert "on the map" in field.pane(tool="place", side="blue").text
        return exported_keys(field.game.red), field.game.red.get("export.json").json()["state"]

    assert seen(["wait", "D2", "wait", "C2"]) == seen(["C2", "D2"])
