"""Army lists, at home and in a game, and their deployment."""

import pytest
from django.test import Client

from tests.games.marmitages.field import Field, deploying, get, page, sectors
from tests.players import soup, words

pytestmark = pytest.mark.django_db
ARMY = "/charts/marmitages/army/"
ATTACKER = {"infantry": 40, "assault": 6, "armor": 6, "artillery": 30}
DEFENDER = {"infantry": 20, "machine_guns": 5, "artillery": 20, "wire": 6, "trenches": 4, "bunkers": 2}


def total(html):
    return words(html.select_one("#army-list .headline, .army .headline"))


def warnings(html):
    return [words(notice) for notice in html.select(".notice")]


def added(line, **query):
    reply = get(ARMY, add="true", **query, **{f"new-{name}": value for name, value in line.items()})
    return soup(Client().get(reply.url).text if reply.status_code == 302 else reply.text)


def line_key(player, side="blue"):
    """The first line that the pane offers for placing."""
    pane = soup(player.get("tool/orders/", phase="deployment", tool="place", side=side).text)
    return pane.select_one("input[name=line]")["value"]


def test_the_printed_example_passes_without_a_warning():
    attacker, defender = page("army", role="attacker", **ATTACKER), page("army", role="defender", **DEFENDER)
    assert total(attacker) == "100 of 100 points"
    assert total(defender) == "50 of 50 points, and 20 of works"
    assert warnings(attacker) == warnings(defender) == []


def test_the_printed_example_passes_in_a_game():
    field = deploying()
    for side, army in (("blue", ATTACKER), ("red", DEFENDER)):
        for item, count in army.items():
            field.do("enlist", side=side, item=item, delta=count)
    assert total(field.gm.panel("blue-army")) == "100 of 100 points"
    assert total(field.gm.panel("red-army")) == "50 of 50 points, and 20 of works"
    assert warnings(field.gm.panel("blue-army")) == warnings(field.gm.panel("red-army")) == []


@pytest.mark.parametrize(
    ("army", "advice"),
    [
        ({"artillery": 12}, "Artillery is 12% of the budget; 20–40% is usual."),
        ({"artillery": 41}, "Artillery is 41% of the budget; 20–40% is usual."),
        ({"artillery": 19, "gas": 5}, "Artillery is 19% of the budget; 20–40% is usual."),
        ({"artillery": 20, "infantry": 83}, "Points over the budget: 3."),
        ({"artillery": 20, "infantry": 80, "wire": 1}, "Points over the budget: 1."),
        ({"role": "defender", "artillery": 10, "wire": 21}, "Works are 42% of the budget; up to 40% is usual."),
        ({"role": "meeting", "budget": 59}, "The larger side has 59 points; 60–120 is usual."),
        ({"role": "defender", "budget": 61}, "The larger side has 122 points; 60–120 is usual."),
    ],
)
def test_an_unusual_list_gets_advice_in_plain_words(army, advice):
    assert warnings(page("army", **army)) == [advice]


@pytest.mark.parametrize("army", [{"artillery": 20}, {"artillery": 40}, {"role": "meeting", "infantry": 90}])
def test_a_list_at_the_limits_gets_no_warning(army):
    assert warnings(page("army", **army)) == []


@pytest.mark.parametrize(
    ("line", "text", "points"),
    [
        ({"item": "cavalry", "count": 3, "name": "Guards, 1st", "price": 2}, "Guards, 1st, as Cavalry", 7),
        ({"item": "elite", "count": 2, "mountain": True}, "Elite infantry (mountain)", 5),
        ({"item": "armor", "count": 2, "arrives": 3}, "Armor, arriving on turn 3", 5),
        ({"item": "other", "name": "Balloon", "price": 5}, "Balloon", 6),
        ({"item": "green", "arrives": 2}, "Green infantry, arriving on turn 2", 1),
    ],
)
def test_a_special_line_is_priced_and_survives_its_link_into_a_game(line, text, points):
    link = added(line, green=1).select_one("[data-copy]")["value"]
    field = deploying()
    field.game.blue.do("load-link", side="blue", link=link)
    shared = soup(Client().get(link[link.index(ARMY) :]).text)
    for html in (shared, field.gm.panel("blue-army")):
        assert text in words(html)
        assert total(html) == f"{points} of 100 points"
    assert shared.select("[data-print]")


def test_a_special_line_can_be_struck_out():
    code = added({"item": "elite", "mountain": True}).select_one("button[name=remove]")["value"]
    address = get(ARMY, infantry=4, line=code, remove=code).url
    assert total(soup(Client().get(address).text)) == "4 of 100 points"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ({"item": "other", "name": "Balloon"}, "needs a name and a price"),
        ({"item": "wire", "mountain": True}, "Only units"),
        ({"item": "infantry", "price": -1}, "Price of each"),
        ({"item": "dragons"}, "not one of"),
    ],
)
def test_an_impossible_line_is_explained(line, reason):
    assert reason in words(added(line).find(class_="problem"))
    assert reason in deploying().refused("add-line", side="blue", **line)


@pytest.mark.parametrize("query", [{"infantry": "lots"}, {"infantry": 1000}, {"line": "infantry,x"}, {"budget": 0}])
def test_a_damaged_link_is_explained(query):
    reply = get(ARMY, **query)
    assert reply.status_code == 422
    assert words(soup(reply.text).find(class_="problem"))


def test_a_list_in_a_game_has_a_link_that_opens_without_it():
    field = deploying()
    field.do("enlist", side="red", item="bunkers", delta=2)
    address = field.gm.panel("red-army").select_one(f"a[href^='{ARMY}']")["href"]
    assert total(soup(Client().get(address).text)) == "0 of 50 points, and 6 of works"


def test_lists_wait_for_the_set_up_and_belong_to_their_side():
    field, order = Field(), {"side": "blue", "item": "infantry", "delta": 1}
    assert "Finish the set-up" in field.refused("enlist", **order)
    field.do("open-deployment")
    assert "Only Blue" in field.refused("enlist", by=field.game.red, **order)
    assert "none left" in field.refused("enlist", **order | {"delta": -1})


def test_a_list_over_budget_may_fight_and_fills_the_counters():
    field = deploying()
    for item, count in {"artillery": 150, "gas": 2, "aviation": 3}.items():
        field.do("enlist", side="blue", item=item, delta=count)
    field.do("ready")
    assert [field.count(f"blue_{item}") for item in ("artillery", "gas", "aviation")] == [150, 2, 3]


def test_reinforcements_wait_for_their_turn():
    field = deploying()
    field.do("add-line", side="blue", item="cavalry", arrives=2)
    field.do("add-line", side="blue", item="artillery", count=6, arrives=2)
    line = field.gm.keys("line")[0]
    field.do("ready")
    field.end_turn()
    field.end_turn()
    assert "arrive on turn 2" in field.refused("place", line=line, to="A1")
    assert field.count("blue_artillery") == 0
    field.end_turn()
    assert "Blue: 1 × Cavalry" in field.reads("due")
    field.do("place", line=line, to="A1")
    field.end_turn()
    assert (field.map()["A1"], field.count("blue_artillery")) == ("Open ground, Blue: Cavalry", 6)


def test_deployment_draws_on_the_list_and_can_be_changed():
    field = deploying()
    field.do("enlist", side="blue", item="infantry", delta=1)
    line = line_key(field.gm)
    field.do("place", line=line, to="A1")
    assert "none left" in field.refused("place", line=line, to="A2")
    assert "off the map first" in field.refused("enlist", side="blue", item="infantry", delta=-1)
    field.phase = "deployment"
    field.do("relocate", **field.order("A1", "B3"))
    assert field.map()["B3"] == "Open ground, Blue: Infantry"
    field.do("withdraw", pieces=field.keys("B3"), at="B3")
    field.do("place", line=line, to="C1")
    assert [name for name, holds in field.map().items() if "Infantry" in holds] == ["C1"]


def test_deployment_keeps_to_ones_own_half_unless_overruled():
    field, order = deploying(), {"side": "blue", "item": "trenches", "to": "A4"}
    assert "enemy's half" in field.refused("place-unlisted", **order)
    field.do("place-unlisted", anywhere=True, **order)
    assert field.map()["A4"] == "Open ground, Trenches"


def test_the_battle_waits_for_both_sides():
    field = deploying()
    field.game.blue.do("ready", side="blue")
    assert "Only Red" in field.refused("ready", by=field.game.blue, side="red")
    assert "both sides are ready" in field.refused("fire", side="blue", plan="A4:1")
    field.game.blue.do("ready", side="blue", wait=True)
    field.game.red.do("ready", side="red")
    assert "Still deploying: Blue" in field.reads("due")
    field.game.blue.do("ready", side="blue")
    assert "Preliminary bombardment" in field.reads("status")


@pytest.mark.parametrize(("fog", "seen"), [("true", "Open ground"), ("false", "Open ground, Blue: Armor")])
def test_rule_17_hides_deployment_until_both_are_ready(fog, seen):
    game = deploying(fog_of_war=fog).game
    game.blue.do("enlist", side="blue", item="armor", delta=1)
    game.blue.do("place", line=line_key(game.blue), to="B2")
    game.blue.do("ready", side="blue")
    assert sectors(game.red.page())["B2"] == seen
    assert ("1 × Armor" in game.red.reads("blue-army")) is (fog == "false")
    game.red.do("ready", side="red")
    assert sectors(game.red.page())["B2"] == "Open ground, Blue: Armor"
    assert "1 × Armor" in game.red.reads("blue-army")


def test_rule_17_cannot_be_switched_off_during_deployment():
    assert "Rule 17 cannot change" in deploying(fog_of_war="true").refused("save-settings", fog_of_war=False)


@pytest.mark.parametrize(("item", "number"), [("cyclists", 24), ("heavy_weapons", 25), ("tachankas", 26)])
def test_the_builder_offers_a_rules_unit_only_with_that_rule(item, number):
    on, off = deploying(), deploying(**{item: "false"})
    assert on.gm.page().find(id=f"blue-{item}")
    assert not off.gm.page().find(id=f"blue-{item}")
    off.do("load-link", side="blue", link=f"{ARMY}?{item}=1")
    assert f"rule {number} is not in play" in off.reads("blue-army")
