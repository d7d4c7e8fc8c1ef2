"""A rule set's tables, asked through the API. Each expected value is read off the grid by hand."""

import re

import pytest

from tests.players import soup, words
from tests.rulesets.games import HEAD, THREE_FORDS, ask, brought, headline, opened, table


def cell(kind, chart="t", **query):
    answer = ask(kind, chart, **query)
    return (answer.get("column"), answer["result"]) if answer["allowed"] else None


def chances(kind, chart="t", **query):
    return {each["result"]: each["chance"] for each in ask(kind, chart, **query)["chances"]}


@pytest.fixture
def fords(folder):
    (folder / "fords.toml").write_text(THREE_FORDS, "utf-8")
    return "fords"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"attack": 9, "defense": 4, "river": "true", "guns": 2, "die": 3}, ("3-2", "DR")),
        ({"attack": 6, "defense": 4, "die": 1}, ("3-2", "AR")),
        ({"attack": 5.5, "defense": 4, "die": 2}, ("1-1", "-")),
        ({"attack": 15, "defense": 4, "die": 1}, ("2-1", "-")),
        ({"attack": 2, "defense": 4, "die": 1}, ("1-2", "AE")),
        ({"attack": 90, "defense": 1, "river": "true", "die": 1}, ("2-1", "-")),
        ({"attack": 4, "defense": 1, "shift": 3, "die": 1}, ("4-1", "DR")),
        ({"attack": 4, "defense": 9, "die": 1}, None),
        ({"attack": 4, "defense": 9, "shift": 2, "die": 1}, None),
        ({"attack": 2, "defense": 4, "river": "true", "die": 1}, None),
        ({"attack": 1, "defense": 1, "guns": 3, "modifier": 5, "die": 2}, ("1-1", "DR")),
        ({"attack": 1, "defense": 1, "modifier": -9, "die": 5}, ("1-1", "-")),
        ({"attack": 1, "defense": 1, "modifier": -3, "die": 1}, ("1-1", "AR")),
        ({"attack": 1, "defense": 1, "guns": 3, "die": 6}, ("1-1", "EX")),
    ],
)
def test_odds_round_down_stop_at_the_last_column_and_are_then_shifted(fords, query, expected):
    assert cell(fords, "combat", **query) == expected


def test_without_a_die_the_api_gives_the_chances(fords):
    answer = ask(fords, "combat", attack=1, defense=1, guns=1)
    assert (answer["column"], answer["drm"], "result" in answer) == ("1-1", 1, False)
    assert chances(fords, "combat", attack=1, defense=1, guns=1) == {"-": 2 / 6, "DR": 2 / 6, "EX": 2 / 6}
    assert chances(fords, "raid") == {"Nothing found": 15 / 36, "Wagons": 21 / 36}


def test_the_api_names_each_parameter_that_is_wrong(fords, client):
    reply = client.get("/api/v1/fords/combat?attack=3&rivers=true&river=maybe&guns=4&die=7")
    assert (reply.status_code, set(reply.json()["errors"])) == (400, {"defense", "rivers", "river", "guns", "die"})
    assert list(ask(fords, "raid", die=1)["errors"]) == ["die"]
    assert client.get("/api/v1/fords/siege").status_code == 404


def test_a_reference_table_has_a_page_and_no_roll(fords, client):
    answer = ask(fords, "ground")
    assert answer["head"] == ["Terrain", "Cost", "Effect"]
    assert answer["rows"] == [["Open field", "1", "none"], ["Marsh", "3", "no guns"]]
    assert "Marsh 3 no guns" in words(soup(client.get("/charts/fords/ground/").text))
    assert all(f"/charts/fords/{name}/" in client.get("/charts/fords/").text for name in ("combat", "raid", "ground"))
    assert "no action" in opened().blue.refused("roll-ground")


def test_a_chart_s_page_lights_the_cell_and_speaks_french(fords, client):
    page = soup(client.get("/charts/fords/combat/?attack=8&defense=4&die=4", headers={"Accept-Language": "fr"}).text)
    assert words(page.select_one(".lit-cell")) == "DE"
    assert "Le défenseur est éliminé" in words(page)


def test_a_differential_is_attack_less_defense():
    grid = "-2 -1,0 +1 3-4 5+\n1-3 a b c d e\n4-6 f g h i j"
    kind = brought(
        HEAD
        + table(grid, "columns = 'differential'")
        + table(grid.replace("-2", "<=-2"), "columns = 'differential'", name="open")
    )
    found = [cell(kind, attack=attack, defense=5, die=4) for attack in (2, 3, 5, 7, 9, 40)]
    assert found == [None, ("-2", "f"), ("-1,0", "g"), ("+1", "h"), ("3-4", "i"), ("5+", "j")]
    assert cell(kind, "open", attack=0, defense=9, die=1) == ("<=-2", "a")


def test_a_strength_table_takes_rows_in_any_order_and_columns_either_way():
    grid = "9+ 4-8 2-3\n10 or more  3 2 1\n<5  1 0 0\n7,8,9  2 1 1\n5-6  2 1 0"
    kind = brought(
        HEAD
        + table(grid, "columns = 'strength'", "2d6")
        + table(grid, "columns = 'strength'\nbelow = 'first'", "2d6", "kind")
    )
    assert [cell(kind, strength=8, die=die) for die in (2, 5, 9, 12)] == [("4-8", each) for each in "0112"]
    assert chances(kind, strength=9) == {"1": 6 / 36, "2": 24 / 36, "3": 6 / 36}
    assert cell(kind, strength=3, shift=1, die=10) == ("4-8", "2")
    assert (cell(kind, strength=1, die=7), cell(kind, "kind", strength=1, die=7)) == (None, ("2-3", "1"))


def test_odds_may_have_colons_and_decimals_and_the_table_may_take_lower_ones():
    kind = brought(HEAD + table("1:1 1.5:1 6:1+\n1-6 a b c", "columns = 'odds'\nbelow = 'first'"))
    found = [cell(kind, attack=attack, defense=4, die=1) for attack in (1, 6, 23, 24)]
    assert found == [("1:1", "a"), ("1.5:1", "b"), ("1.5:1", "b"), ("6:1+", "c")]


@pytest.mark.parametrize(
    "grid",
    [
        "| Dry | Deep snow\n1-3 | Fair | Light fall\n4-6 | Rain | White out",
        "\tDry\tDeep snow\n1-3\tFair\tLight fall\n4-6\tRain\tWhite out",
    ],
)
def test_the_player_picks_a_choice(grid):
    kind = brought(HEAD + table(grid, "columns = 'choice'"))
    assert cell(kind, column="deep snow", die=4) == ("Deep snow", "White out")
    assert set(ask(kind, "t", column="Wet", shift=1)["errors"]) == {"column", "shift"}


@pytest.mark.parametrize("header", ["", "Result\n", "Die Result\n"])
def test_one_column_needs_no_header(header):
    more = "below = 'refused'\nmodifiers.left.shift = -1"
    kind = brought(HEAD + table(f"{header}1 Miss\n2-4 Light hit\n5 or more  Heavy hit", more))
    assert chances(kind) == chances(kind, left="true") == {"Miss": 1 / 6, "Light hit": 3 / 6, "Heavy hit": 2 / 6}


def test_results_with_more_words_than_the_first_are_not_columns():
    assert cell(brought(HEAD + table("1 Miss\n2-4 Light hit\n5-6 Heavy hit")), die=2) == (None, "Light hit")


def test_a_die_can_be_read_from_zero():
    source = (
        HEAD
        + table("0 Low\n1-8 Middle\n9 High", "zero = true", "d10")
        + table("0 Low\n1-5 High", "zero = true", name="six")
    )
    kind, game = brought(source), opened(source)
    assert [cell(kind, die=die)[1] for die in (0, 1, 9)] == ["Low", "Middle", "High"]
    assert chances(kind) == {"Low": 0.1, "Middle": 0.8, "High": 0.1}
    assert cell(kind, "six", die=0) == (None, "Low")
    game.blue.do("roll-t", dice="0", modifier=1)
    assert headline(game.red) == "Middle"


@pytest.mark.parametrize(("rows", "rare"), [("01-95 Common\n96-00 Rare", 0.05), ("01-99 Common\n00 Rare", 0.01)])
def test_on_percentile_dice_00_is_a_hundred(rows, rare):
    kind = brought(HEAD + table(rows, dice="d%"))
    assert (chances(kind)["Rare"], cell(kind, die=100)[1], cell(kind, die=1)[1]) == (rare, "Rare", "Common")


SAVED = {
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: re.sub("  +", "\t", text),
    "tabs and spaces": lambda text: re.sub("    +", "\t", text),
    "non-breaking spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "dashes": lambda text: re.sub(r"(?m)^([0-9])-", r"\1–", text),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(client, way):
    clean, saved = brought(THREE_FORDS), brought(SAVED[way](THREE_FORDS))
    for chart, query in (("combat", {"attack": 3, "defense": 2, "die": 2}), ("raid", {}), ("ground", {})):
        assert ask(saved, chart, **query) == ask(clean, chart, **query)
    assert "Les Trois Gués" in client.get(f"/charts/{saved}/", headers={"Accept-Language": "fr"}).text


def test_typographic_dashes_are_read_in_heads_and_kept_as_written():
    kind = brought(HEAD + table("1–2 3–1\n−1—2 a b\n≥3 c d", "columns = 'odds'"))
    assert cell(kind, attack=3, defense=1, die=2) == ("3–1", "b")
