"""A printed rule holds on every path that it covers, or the log says that it was overruled."""

import pytest

from tests.games.marmitages.field import Field, battle, bombardment, deploying
from tests.players import soup, words
from tests.reading import stored

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ground", ["dense", "steep", "soft"])
@pytest.mark.parametrize(("die", "ends_in"), [("3", "C4"), ("4", "C3")])
def test_a_defender_pursues_out_of_bad_ground_on_a_four(ground, die, ends_in):
    field = battle({"C3": "infantry"}, {"C4": "infantry"}, {"C4": ground})
    field.assault("C3", "C4", "1 6")
    field.accept()
    assert "needs 4 or more" in field.reads("clashes")
    field.accept(dice=die)
    assert "Red: Infantry" in field.map()[ends_in]


def test_an_attacker_that_passed_its_test_pursues_without_another():
    field = battle({"C3": "infantry"}, {"C4": "infantry"}, {"C3": "dense"})
    field.assault("C3", "C4", "4 6 1")
    field.accept()
    assert "takes 0 dice" in field.refused("pursue", **field.card(), dice="1")


def one_loss(defenders):
    field = battle({"C3": "infantry"}, {"C4": defenders})
    field.game.red.page()
    field.assault("C3", "C4", "", attack=6, defense=5)
    return field


def test_the_loser_s_choice_replaces_the_proposal_and_the_winner_applies_it():
    field = one_loss("infantry elite")
    field.game.red.do("choose-losses", clash=field.card()["clash"], side="red", pieces=field.keys("C4", "Elite"))
    assert field.ticked() == ["Elite infantry"]
    assert "Only their own side (Red)" in field.game.blue.refused(
        "choose-losses", clash=field.card()["clash"], side="red"
    )
    field.game.blue.do("apply-losses", **field.card())
    assert field.map()["C4"] == "Open ground, Red: Infantry"


@pytest.mark.parametrize(("only", "rule"), [("", "2 chosen, and the result takes 1"), ("Infantry", "rule 26")])
def test_breaking_the_count_or_rule_26_takes_an_overrule(only, rule):
    field = one_loss("infantry tachankas")
    choice = field.card() | {"pieces": field.keys("C4", only)}
    assert rule in field.refused("apply-losses", **choice)
    assert rule in field.gm.asked("apply-losses", **choice)
    field.do("apply-losses", asks=True, answers="overrule", **choice)
    assert "Overruled" in field.said() and rule in field.said()


def test_a_typed_total_says_that_it_leaves_the_ground_to_the_player():
    field = battle(ground={"C4": "built_up"})
    field.do("typed-assault", side="blue", sector="C4", attack=8, defense=7)
    card = field.reads("clashes")
    assert "The defender loses 1 unit" in card and "has to include the ground" in card


def test_interdiction_on_miniatures_kills_up_to_a_number_and_the_players_say_how_many():
    field = battle()
    field.fire("D4:1", mode="interdiction")
    field.end_turn()
    field.end_turn(dice="3")
    assert "kills up to 3 units Remove the miniatures that are in D4" in field.reads("salvos")
    story = soup(field.gm.get("report/").text).select_one(".story")
    [line] = [item for item in story.select("li") if "falls" in item.text]
    assert "up to 3" in words(line) and words(line.find_previous("h2")) == "Turn 1"
    field.end_turn()
    [salvo] = field.gm.keys("salvo")
    field.game.red.do("count-shelled", salvo=salvo, lost=2)
    assert "already been counted" in field.refused("count-shelled", salvo=salvo, lost=2)
    assert field.count("red_losses") == 2


@pytest.mark.parametrize(
    ("side", "to", "rule"), [("blue", "C6", "enemy's half"), ("red", "C6", "Red: it is the other side's turn")]
)
def test_a_late_unit_comes_on_in_its_own_half_and_turn_unless_overruled(side, to, rule):
    field, order = battle(), {"side": side, "item": "infantry", "to": to}
    assert rule in field.refused("place-unlisted", **order)
    field.do("place-unlisted", side="blue", item="infantry", to="C1")
    field.do("place-unlisted", asks=True, answers="overrule", **order)
    assert "Overruled" in field.said() and rule in field.said()


@pytest.mark.parametrize(
    ("scene", "overrule", "cost"), [(bombardment, False, 5), (battle, False, 6), (battle, True, 5)]
)
def test_rule_15_is_for_the_preliminary_bombardment(scene, overrule, cost):
    field = scene()
    pane = field.pane(tool="fire", side="blue", mode="rolling", plan="C4:1 C5:1", overrule=overrule)
    assert f"Fire, for {cost} of 30 AP" in words(pane)
    field.fire("C4:1 C5:1", mode="rolling", overrule=overrule)
    assert field.count("blue_artillery") == 30 - cost
    assert ("Overruled" in field.said()) == overrule


@pytest.mark.parametrize("detour", [1, 4])
def test_reinforcing_points_arrive_once_wherever_the_turn_is_set(detour):
    field = battle()
    field.do("add-line", side="blue", item="artillery", count=10, arrives=2)
    for _ in range(2 if detour == 1 else 0):
        field.end_turn()
    field.do("set-turn", turn=detour, side="red")
    field.do("end-turn", turn=detour, phase="red")
    assert field.count("blue_artillery") == 40


def test_a_list_s_own_budget_is_not_dropped_in_silence():
    field = deploying()
    field.do("load-link", side="blue", link="/charts/marmitages/army/?budget=120&infantry=5")
    assert "written for a budget of 120, and this game's 100 stands" in field.reads("last")
    assert "That list is empty" in field.gm.asked(
        "load-link", side="blue", link="/charts/marmitages/army/?role=attacker"
    )


def test_nothing_is_placed_once_the_chosen_units_have_run_out():
    field = deploying()
    for item in ("infantry", "armor"):
        field.do("enlist", side="blue", item=item, delta=1)
    asked = {"phase": "deployment", "tool": "place", "side": "blue"}
    armor = next(box["value"] for box in field.pane(**asked).select("[name=what]") if "Armor" in words(box.parent))
    field.do("place", line=armor, to="C1")
    assert field.pane(**asked, what=armor).div["data-on-tap"] == ""
    assert field.pane(**asked, spent=armor).div["data-on-tap"] == ""


def test_the_set_up_does_not_close_unasked_on_a_bare_half():
    blue = Field().game.blue
    blue.do("roll-terrain", side="blue")
    assert "no terrain yet: Red" in blue.asked("open-deployment")


def test_rolling_back_to_the_opening_keeps_terrain_lists_and_deployment():
    field = bombardment({"C3": "infantry"}, {"C4": "wire"}, {"D2": "dense"})
    deployed = stored(field.game)
    field.fire("C4:1", "2")
    field.end_turn()
    field.do("roll-back", turn=0)
    assert stored(field.game) == deployed
