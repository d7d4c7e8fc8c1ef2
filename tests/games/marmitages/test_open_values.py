"""What only the core rules have is asked for before the first assault that it decides."""

import pytest

from tests.forms.files import demo
from tests.games.marmitages.field import bars, battle
from tests.players import Game, words
from tests.reading import stored
from tests.scenarios.prepared import values, written

pytestmark = pytest.mark.django_db


def test_wire_trenches_and_the_dice_are_asked_one_at_a_time_before_any_die():
    field = battle({"C3": "infantry " * 4}, {"C4": "infantry infantry infantry wire trenches"})
    order, answers = field.order("C3", "C4"), []
    assert "what does each side roll" in words(field.preview("C3", "C4")) and not bars(field.preview("C3", "C4"))
    for question, answer in (
        ("what does each side roll in an assault?", "assault_dice=1"),
        ("what does wire add", "wire_value=1"),
        ("what does a trench add", "trenches_value=2"),
    ):
        assert question in field.gm.asked("assault", **order, answers=answers)
        assert stored(field.game)["clash"] == {}
        answers.append(answer)
    field.gm.tap("assault", *answers, **order, dice="3 3")
    assert "7 against 9" in field.reads("clashes")
    field.gm.undo()
    # 4 and a die beat 6 and a die in 6 throws of 36.
    assert "The attack wins: 17%" in words(field.preview("C3", "C4"))


@pytest.mark.parametrize(
    ("unit", "question"), [("elite", "an elite unit"), ("green", "a green unit"), ("assault", "assault troops")]
)
def test_picked_and_green_troops_are_asked_about_when_they_first_fight(unit, question):
    field = battle({"C3": unit, "D3": "infantry"}, {"C4": "infantry", "D4": "infantry"})
    field.gm.tap("assault", "assault_dice=1", **field.order("D3", "D4"), dice="1 1")
    assert question in field.gm.asked("assault", **field.order("C3", "C4"))
    field.gm.tap("assault", f"{unit}_value=3", **field.order("C3", "C4"), dice="1 1")
    assert "4 against 2" in field.reads("clashes")


def test_totals_that_the_players_typed_need_no_answer():
    field = battle(ground={"C4": "built_up"})
    field.gm.tap("typed-assault", side="blue", sector="C4", attack=8, defense=7)
    assert "The defender loses 1 unit" in field.reads("clashes")


def test_a_chart_inside_a_game_asks_in_place_of_its_chances_and_the_public_one_does_not(client):
    query = {"attack_infantry": 4, "defense_infantry": 3, "trenches": 1, "part": "answer"}
    assert "what does each side roll" in battle().gm.get("chart/assault-odds/", **query).text
    assert "what does each side roll" not in client.get("/charts/marmitages/assault-odds/", query).text


def test_the_demo_and_mill_ridge_bring_values_that_no_rulebook_keeps():
    for game in (demo("marmitages"), Game("marmitages", prepared="marmitages-mill-ridge")):
        assert {"assault_dice", "wire_value", "trenches_value"} <= values(written(game.gm)).keys()
        assert values(written(game.gm, rulebook="true")) == {}


def test_a_result_says_on_its_face_what_the_players_apply_by_hand():
    field = battle({"C3": "infantry"}, {"C4": "infantry wire"})
    field.gm.tap("assault", "assault_dice=1", "wire_value=hand", **field.order("C3", "C4"), dice="6 1")
    assert "Left out, for you to add as a modifier: Wire" in words(
        field.game.red.panel("clashes").select_one(".notice")
    )
