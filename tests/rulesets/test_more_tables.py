"""Tapped columns, d66, terrains, columns that all apply, marks and handfuls. Each value is read off its grid by hand."""

import tomllib

import pytest

from tests.players import words
from tests.reading import latest
from tests.rulesets.games import (
    HEAD,
    THREE_FORDS,
    WINTER_ROAD,
    ask,
    brought,
    counters,
    headline,
    key,
    opened,
    refused,
    table,
    text,
)
from tests.rulesets.test_tables import cell, chances

LOSSES = HEAD + "[counters.losses]\neach = true\n[counters.forts]\n[counters.air]\n"
TERRAINS = "Rough  -  -1  0  +1\nClear  -2  -1  0  +2\nCity  0  +1  +2  -\n1-3  a b c d\n4-6  e f g h"


def test_a_tapped_column_stands_for_the_figures_and_is_shifted_like_them(game):
    game.blue.do("roll-combat", column="4-1", river=True, dice="1")
    assert headline(game.red) == "-" and "From column 4-1" in latest(game.red)
    game.blue.do("roll-combat", column="4-1", attack=1, defense=2, dice="1")
    assert headline(game.red) == "AE"
    assert "Defense: this is needed" in game.blue.refused("roll-combat", column="4-1", attack=8)
    assert "Tap a column" in game.blue.refused("roll-combat")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ({"attack": 6, "defense": 4}, "2 more points reach 2-1"),
        ({"attack": 7.5, "defense": 2, "river": "true"}, "1 more point reaches 2-1"),
        ({"attack": 8, "defense": 2}, None),
        ({"attack": 5, "defense": 2, "shift": 1}, None),
        ({"column": "1-1"}, None),
    ],
)
def test_the_next_column_is_named_where_more_strength_would_reach_one(query, hint):
    working = ask(brought(THREE_FORDS), "combat", **query)["working"]
    assert next((line for line in working if "more point" in line), None) == hint


@pytest.mark.parametrize("rows", ["11-16 Low\n21-33 Middle\n34-66 High", "<=16 Low\n21-33 Middle\n34+ High"])
def test_d66_is_two_dice_read_as_tens_and_units_and_a_modifier_counts_along_them(rows):
    source = HEAD + table(rows, dice="d66")
    kind, game = brought(source), opened(source)
    assert chances(kind) == {"Low": 6 / 36, "Middle": 9 / 36, "High": 21 / 36}
    assert [cell(kind, die=16, modifier=drm)[1] for drm in (0, 1, 9, 10)] == ["Low", "Middle", "Middle", "High"]
    assert list(ask(kind, "t", die=17)["errors"]) == ["die"]
    game.blue.do("roll-t", dice="2 1", modifier=-1)
    assert headline(game.red) == "Low" and "Dice 21 − 1 free modifier = 16" in latest(game.red)
    game.gm.do("mend-cell", table="t", line=20, result="Odd")
    assert cell(brought(game.red.get("ruleset.toml").text), die=21)[1] == "Odd"
    assert chances(brought(game.red.get("ruleset.toml").text))["Odd"] == 1 / 36


def test_a_die_of_66_sides_stays_one():
    assert chances(brought(HEAD + table("1-33 Low\n34-66 High", dice="d66"))) == {"Low": 0.5, "High": 0.5}
    assert chances(brought(HEAD + table("11-33 Low\n34-66 High", dice="1d66"))) == {"Low": 0.5, "High": 0.5}
    assert chances(brought(HEAD + table("<=33 Low\n34+ High", dice="d66"))) == {"Low": 0.5, "High": 0.5}
    assert "row 11-18: d66 cannot show 18" in refused(HEAD + table("11-18 Low\n21-66 High", dice="d66"))


def test_the_player_picks_the_terrain_whose_line_of_heads_is_used():
    source = HEAD + table(TERRAINS, "columns = 'differential'")
    kind, game = brought(source), opened(source)
    found = [cell(kind, terrain=name, attack=5, defense=4, die=4) for name in ("Rough", "Clear", "City")]
    assert found == [("+1", "h"), ("0", "g"), ("+1", "f")]
    assert cell(kind, terrain="City", attack=9, defense=1, shift=2, die=1) == ("+2", "c")
    assert cell(kind, terrain="Rough", attack=2, defense=4, die=1) is None
    assert "Terrain: this is needed" in game.blue.refused("roll-t", column="0")
    assert "“-2” is not one of" in game.blue.refused("roll-t", terrain="City", column="-2")
    game.gm.do("mend-cell", table="t", line=0, column=1, result="x")
    game.blue.do("roll-t", terrain="Rough", column="-1", dice="1")
    assert headline(game.red) == "x"
    assert cell(brought(game.red.get("ruleset.toml").text), terrain="City", column="+1", die=1) == ("+1", "x")


def test_columns_that_all_apply_give_the_whole_row_and_a_number_counts_that_many_times():
    results = "columns = 'all'\nresults.Forts.moves.forts = 1\nresults.V = { text = 'An aircraft', moves.air = 1 }"
    game = opened(LOSSES + table("Forts | Events\n1-4 | 4 | S, V\n5-6 | 0 | -", results))
    game.blue.do("roll-t", dice="2")
    assert headline(game.red) == "Forts: 4; Events: S, V · An aircraft"
    game.blue.do("apply-result", result=key(game, "roll"))
    assert (counters(game)["forts"], counters(game)["air"]) == (4, 1)
    assert "67% Forts: 4; Events: S, V" in text(game.red, "chart/t/?part=chances")


def test_a_marked_result_is_the_plain_one_and_its_mark_once_the_file_names_the_mark(road):
    road.gm.do("set-counter", name="blue_supply", value=2)
    road.blue.do("roll-combat", column="2-1", dice="5")
    road.blue.do("apply-result", result=key(road, "roll"))
    assert (counters(road)["red_losses"], counters(road)["blue_supply"]) == (1, 1)
    unnamed = opened(LOSSES + table("1-6 Dr*", "results.Dr.moves.forts = 1"))
    unnamed.blue.do("roll-t")
    assert headline(unnamed.red) == "Dr*" and "Apply" not in unnamed.red.reads("rolls")


def test_a_handful_hits_on_a_number(road):
    kind = brought(WINTER_ROAD)
    assert chances(kind, "volley") == {0: 8 / 27, 1: 12 / 27, 2: 6 / 27, 3: 1 / 27}
    assert chances(kind, "volley", count=1, hits_on=3, weather="Snow") == {0: 0.5, 1: 0.5}
    road.red.do("roll-volley", count=4, dice="5 4 6 1")
    assert headline(road.blue) == "2 hits"
    road.red.do("apply-result", result=key(road, "roll"))
    assert counters(road)["blue_losses"] == 2
    low = brought(HEAD + "[tables.t]\ndice = 'd10'\nzero = true\nhits_on = '<=2'")
    assert chances(low) == {0: 0.7, 1: 0.3}


def test_any_cell_of_a_reference_table_is_mended_at_its_full_length(game):
    long = "no guns " * 24 + "at night"
    game.gm.do("mend-cell", table="ground", line=1, column=2, result=long)
    game.gm.do("mend-cell", table="ground", line=0, column=0, result="Meadow")
    assert "Open field → Meadow in Ground, row Open field, column Terrain" in latest(game.red)
    assert long in words(game.red.panel("references")) and long in text(game.red, "tool/cells/?table=ground")
    assert "Meadow" in tomllib.loads(game.red.get("ruleset.toml").text)["tables"]["ground"]["grid"]
    assert "201 characters, and 200 fit" in game.gm.refused("mend-cell", table="combat", line=0, result=long + "!")
