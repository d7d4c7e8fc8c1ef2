"""The charts, as JSON and as pages."""

from itertools import product

import pytest

from tests.games.marmitages.field import FACES, ask, get, page
from tests.players import words

# A 6 on the light die, on the dark die, on both.
GENERATOR = {
    "western_europe": ("difficult", "dense", "built_up"),
    "western_front": ("difficult", "difficult", "ruins"),
    "eastern_europe": ("dense", "soft", "built_up"),
    "balkans": ("difficult", "steep", "built_up"),
    "steppe": ("clear", "difficult", "dense"),
    "alpine": ("steep", "steep", "dense"),
    "desert": ("clear", "difficult", "soft"),
}
# For two of each.
PRICES = {"green": 1, "infantry": 2, "cavalry": 2, "cyclists": 2, "elite": 4, "assault": 6, "machine_guns": 4}
PRICES |= {"heavy_weapons": 4, "tachankas": 4, "armor": 4, "artillery": 2, "gas": 4, "aviation": 4}
WORKS = {"wire": 2, "trenches": 4, "bunkers": 6}
CHARTS = ("assault", "assault-odds", "barrage", "budget", "fire-odds", "ground", "interdiction", "terrain")


def pick(reply, keys):
    return tuple(reply[key] for key in keys.split())


@pytest.mark.parametrize("theater", GENERATOR)
def test_every_pair_of_dice_gives_the_printed_terrain(theater):
    on_light, on_dark, on_both = GENERATOR[theater]
    expected = dict.fromkeys(product(FACES, FACES), "clear")
    expected |= {(6, die): on_light for die in FACES} | {(die, 6): on_dark for die in FACES} | {(6, 6): on_both}
    assert {(a, b): ask("terrain", theater=theater, light=a, dark=b)["terrain"] for a, b in expected} == expected


@pytest.mark.parametrize(("item", "points"), (PRICES | WORKS).items())
def test_every_item_has_its_printed_price(item, points):
    assert pick(ask("budget", **{item: 2}), "total works") == (points, WORKS.get(item, 0))


@pytest.mark.parametrize(("count", "points"), [(0, 0), (1, 1), (3, 2), (4, 2), (9, 5)])
def test_an_odd_green_unit_rounds_the_price_up(count, points):
    assert ask("budget", green=count)["total"] == points


def test_the_budget_example_adds_up():
    assert pick(ask("budget", infantry=70, artillery=30), "total works") == (100, 0)
    assert pick(ask("budget", infantry=30, artillery=20, trenches=10), "total works") == (70, 20)


@pytest.mark.parametrize(
    ("points", "options", "cost"),
    [
        ("2,1,4", {}, 21),
        ("2,1,4", {"guns": "light"}, 14),
        ("1", {"rolling": True}, 3),
        ("1,1", {"rolling": True}, 5),
        ("1,1,1", {"rolling": True}, 6),
        ("2,3,4,5", {"rolling": True}, 6 + 6 + 4 + 5),
        ("1,0,1", {"rolling": True}, 6),
        ("1,1,1,1,1", {"rolling": True}, 10),
    ],
)
def test_a_barrage_is_priced_sector_by_sector(points, options, cost):
    assert ask("barrage", points=points, **options)["cost"] == cost


@pytest.mark.parametrize(("points", "prices"), [("2,2,3", ["3", "2", "1"]), ("1,0,1", ["3"]), ("0,0,1,1", ["3", "2"])])
def test_the_barrage_page_lights_only_the_prices_that_are_paid(points, prices):
    assert [words(cell) for cell in page("barrage", points=points, rolling=True).select(".lit-cell")] == prices


@pytest.mark.parametrize(("guns", "damage"), [("heavy", [1, 2, 3, 0, 0, 0]), ("light", [1, 2, 0, 0, 0, 0])])
def test_a_hit_does_its_score_in_damage(guns, damage):
    assert [ask("interdiction", dice=die, guns=guns)["damage"] for die in FACES] == damage


@pytest.mark.parametrize(
    ("target", "effect"),
    [
        ({"works": 6, "units": 4}, (5, False, 0)),
        ({"works": 5, "units": 4}, (5, False, 0)),
        ({"works": 2, "units": 4}, (2, True, 3)),
        ({"works": 2, "units": 1}, (2, True, 1)),
        ({"works": 4, "units": 4, "terrain": "built_up"}, (4, True, 0)),
        *[({"works": 2, "units": 4, "terrain": kind}, (2, True, 2)) for kind in ("built_up", "dense", "ruins")],
        *[({"works": 2, "units": 4, "terrain": kind}, (2, True, 3)) for kind in ("difficult", "soft", "steep")],
    ],
)
def test_five_points_of_damage_take_works_then_ground_and_units(target, effect):
    assert pick(ask("interdiction", dice="2,3,6", **target), "works_lost churned units_lost") == effect


@pytest.mark.parametrize(
    ("attack", "defense", "options", "losses"),
    [
        (7, 9, {}, (2, 0)),
        (7, 9, {"attacker_crowded": True}, (4, 0)),
        (7, 9, {"defender_crowded": True}, (2, 0)),
        (9, 7, {"defender_crowded": True}, (0, 4)),
        (8, 8, {"attacker_crowded": True, "defender_crowded": True}, (0, 0)),
        (8, 8, {"earlier_assaults": 2}, (0, 2)),
    ],
)
def test_the_lower_total_loses_the_difference(attack, defense, options, losses):
    assert pick(ask("assault", attack=attack, defense=defense, **options), "attacker_losses defender_losses") == losses


def test_equal_forces_win_fifteen_rolls_in_thirty_six():
    assert ask("assault-odds", attack_infantry=2, defense_armor=1)["attack_wins"] == pytest.approx(15 / 36)


@pytest.mark.parametrize(
    ("terrain", "churned", "cover", "foot_test", "vehicle_enters", "vehicle_test"),
    [
        ("clear", False, 0, None, True, None),
        ("clear", True, 0, None, True, 4),
        ("difficult", False, 1, None, True, 4),
        ("difficult", True, 1, None, True, 4),
        ("built_up", False, 1, None, True, None),
        ("built_up", True, 1, None, True, 4),
        ("ruins", False, 1, None, True, 4),
        ("ruins", True, 1, None, True, 4),
        ("dense", False, 1, 4, False, None),
        ("dense", True, 1, None, False, None),
        ("soft", False, 0, 4, False, None),
        ("soft", True, 0, None, False, None),
        ("steep", False, 1, 4, False, None),
        ("steep", True, 1, 4, False, None),
    ],
)
def test_each_ground_has_its_cover_and_tests(terrain, churned, cover, foot_test, vehicle_enters, vehicle_test):
    foot, vehicle = (ask("ground", unit=unit, terrain=terrain, churned=churned) for unit in ("infantry", "armor"))
    assert pick(foot, "enters cover test stops") == (True, cover, foot_test, churned or terrain != "clear")
    assert vehicle["enters"] is vehicle_enters
    assert not vehicle_enters or vehicle["test"] == vehicle_test


def test_a_four_gets_a_unit_out_of_dense_vegetation():
    assert [ask("ground", terrain="dense", die=die)["leaves"] for die in FACES] == [False] * 3 + [True] * 3
    assert "leaves" not in ask("ground", terrain="dense")


def test_each_unit_has_its_allowance():
    moves = {"infantry": 1, "heavy_weapons": 1, "armor": 1, "cavalry": 2, "cyclists": 2, "tachankas": 2}
    assert {unit: ask("ground", unit=unit)["allowance"] for unit in moves} == moves


@pytest.mark.parametrize(
    ("chart", "query", "culprits"),
    [
        ("budget", {"infantry": -1, "armor": "1.5", "gas": "many"}, "infantry armor gas"),
        ("budget", {"zeppelins": 1}, "zeppelins"),
        ("terrain", {}, "theater light dark"),
        ("terrain", {"theater": "moon", "light": 0, "dark": 7}, "theater light dark"),
        ("barrage", {"guns": "naval"}, "points guns"),
        ("barrage", {"points": "1,x", "rolling": "maybe"}, "points rolling"),
        ("barrage", {"points": ",".join("1" * 21)}, "points"),
        ("barrage", {"points": "1,1", "guns": "light", "rolling": True}, "rolling"),
        ("interdiction", {"dice": "1,7", "works": -1, "terrain": "lava"}, "dice works terrain"),
        ("interdiction", {"dice": ","}, "dice"),
        ("assault", {"attack": 7}, "defense"),
        ("assault", {"attack": -1, "defense": 1, "earlier_assaults": -1}, "attack earlier_assaults"),
        ("assault-odds", {"defense": 3}, "attack"),
        ("assault-odds", {"attack_infantry": 3}, "defense"),
        ("assault-odds", {"attack_tachankas": 10, "defense": 3}, "attack_tachankas"),
        ("fire-odds", {}, "points"),
        ("fire-odds", {"points": 31}, "points"),
        ("ground", {"unit": "wire", "die": 7}, "unit die"),
    ],
)
def test_bad_input_is_blamed_on_its_parameter(chart, query, culprits):
    reply = get(f"/api/v1/marmitages/{chart}", **query)
    assert reply.status_code == 400
    assert set(reply.json()["errors"]) == set(culprits.split())


def test_the_index_links_every_chart_and_both_tools():
    index = get("/charts/marmitages/").text
    assert [slug for slug in (*CHARTS, "army", "table") if f'href="/charts/marmitages/{slug}/"' not in index] == []


@pytest.mark.parametrize("chart", CHARTS)
def test_each_page_opens_with_a_worked_example_and_its_table(chart):
    html = page(chart)
    assert words(html.select_one(".answer .headline"))
    assert html.select(".grid tbody tr")


@pytest.mark.parametrize(
    ("chart", "query", "headline"),
    [
        ("assault", {"attack": 7, "defense": 9, "attacker_crowded": True}, "The attacker loses 4 units"),
        ("assault-odds", {"attack_infantry": 1, "defense_infantry": 1}, "42%"),
        ("barrage", {"points": "1,1,1,1", "rolling": True}, "7 AP"),
        ("budget", {"assault": 2, "bunkers": 1}, "Total 9, of which works 3"),
        ("fire-odds", {"points": 4, "guns": "light"}, "8 AP"),
        ("ground", {"unit": "armor", "terrain": "steep"}, "Closed to vehicles"),
        ("interdiction", {"dice": "2", "units": 3}, "kills 2 units"),
        ("terrain", {"theater": "desert", "light": 6, "dark": 6}, "Soft ground"),
    ],
)
def test_each_page_answers_what_is_asked(chart, query, headline):
    assert headline in words(page(chart, **query).select_one(".answer .headline"))


@pytest.mark.parametrize(
    ("chart", "field"),
    list(zip(CHARTS, ("attack", "attack", "points", "gas", "points", "die", "dice", "light"), strict=True)),
)
def test_each_page_explains_bad_input_and_gives_no_result(chart, field):
    answer = page(chart, **{field: "oops"}).select_one(".answer")
    assert "“oops” is not a number" in words(answer)
    assert not answer.select(".headline")
