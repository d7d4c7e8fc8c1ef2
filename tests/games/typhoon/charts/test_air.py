"""Air initiative, air combat, anti-aircraft fire, readiness and the bombing of Moscow."""

from itertools import product

from tests.games.typhoon.charts.asking import FACES, WEATHERS, ask, rows

RESULTS = {"X": "destroyed", "E": "damaged", "A": "aborted", ".": "none"}
# Differentials −3 to +3, with the card's French letters.
AIR_COMBAT = rows("""
A A E E X X X
. A A E E X X
. . A A E X X
. . . A A E X
. . . . A E E
. . . . . A E
. . . . . A A
. . . . . . A
. . . . . . .
. . . . . . .
""")
# The highest roll that climbs, where the unit goes, the weather modifiers and the storm's.
SHEETS = {
    ("soviet", "flown"): (8, "ready", {"frost": 1, "mud": 1, "snow": 1, "arctic": 1}, 2),
    ("soviet", "damaged"): (4, "flown", {"mud": 1, "snow": 1}, 0),
    ("axis", "flown"): (7, "ready", {"frost": 1, "arctic": 1, "mud": 3, "snow": 3}, 2),
    ("axis", "damaged"): (5, "flown", {"mud": 2, "snow": 2}, 0),
}


def test_every_initiative_roll_is_as_printed():
    replies = [ask("air-initiative", die=die) for die in FACES]
    assert [reply["initiative"] for reply in replies] == ["axis"] * 5 + [None] * 2 + ["soviet"] * 3
    assert [reply["advantage"] for reply in replies] == [True] + [False] * 8 + [True]


def test_every_air_combat_cell_is_as_printed():
    for die, cells in zip(FACES, AIR_COMBAT, strict=True):
        for differential, cell in zip(range(-3, 4), cells, strict=True):
            reply = ask("air-combat", firer=3 + differential, target=3, die=die)
            assert (reply["differential"], reply["result"]) == (differential, RESULTS[cell]), die


def test_a_differential_past_the_table_uses_its_last_column():
    for die, cells in zip(FACES, AIR_COMBAT, strict=True):
        assert ask("air-combat", firer=9, target=1, die=die)["result"] == RESULTS[cells[-1]]
        assert ask("air-combat", firer=0, target=4, die=die)["result"] == RESULTS[cells[0]]


def test_every_modified_anti_aircraft_roll_is_as_printed():
    by_total = {8: "aborted", 9: "aborted", 10: "damaged", 11: "damaged"} | dict.fromkeys(range(12, 16), "destroyed")
    for side, aa_units, die in product(("axis", "soviet"), (0, 2, 5), FACES):
        reply = ask("anti-aircraft", side=side, aa_units=aa_units, die=die)
        assert reply["result"] == by_total.get(die + aa_units, "none"), (side, aa_units, die)


def test_each_side_has_its_own_anti_aircraft_modifiers():
    for conditions, soviet, axis in (
        ({}, 0, 0),
        ({"ju87": True}, -1, 0),
        ({"unsupplied": True}, -1, -1),
        ({"out_of_command": True}, -1, 0),
        ({"aa_units": 2}, 2, 2),
        ({"hqs": 2}, 2, 0),
        ({"aa_units": 4, "hqs": 3, "ju87": True, "unsupplied": True, "out_of_command": True}, 4, 3),
    ):
        drms = [ask("anti-aircraft", side=side, **conditions)["drm"] for side in ("soviet", "axis")]
        assert drms == [soviet, axis], conditions


def test_every_readiness_roll_is_as_printed():
    for (side, box), (highest, above, by_weather, in_storm) in SHEETS.items():
        for weather, storm, die in product(WEATHERS, (False, True), FACES):
            drm = by_weather.get(weather, 0) + in_storm * storm
            reply = ask("air-readiness", side=side, box=box, weather=weather, storm=storm, die=die)
            expected = (drm, above if die + drm <= highest else box)
            assert (reply["drm"], reply["box"]) == expected, (side, box, weather, storm, die)


def test_only_flown_soviet_units_get_the_moscow_modifier_and_never_in_dry():
    for (side, box), (_, _, by_weather, in_storm) in SHEETS.items():
        for weather, storm in product(WEATHERS, (False, True)):
            helped = (side, box) == ("soviet", "flown") and weather != "dry"
            reply = ask("air-readiness", side=side, box=box, weather=weather, storm=storm, moscow=True)
            assert reply["drm"] == by_weather.get(weather, 0) + in_storm * storm - helped, (side, box, weather, storm)


def test_the_moscow_modifier_can_decide_the_roll():
    roll = {"side": "soviet", "box": "flown", "weather": "snow", "die": 8}
    assert [ask("air-readiness", moscow=moscow, **roll)["box"] for moscow in (False, True)] == ["flown", "ready"]


def test_every_bombing_roll_is_as_printed():
    expected = ["replacement_lost"] + ["victory_point"] * 2 + ["supply_lost"] * 2 + ["none"] * 5
    assert [ask("moscow-bombing", die=die)["result"] for die in FACES] == expected
