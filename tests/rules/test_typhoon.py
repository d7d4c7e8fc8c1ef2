"""Typhoon!'s charts other than combat. Expected values are the cards'."""

from datetime import date
from fractions import Fraction
from types import SimpleNamespace

import pytest

from rules.typhoon import air, movement, readiness, replacements, surrender, turns, victory, weather
from rules.typhoon.air import Guns
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import Side, Sky, Terrain, Weather

DRY, MUD, FROST, SNOW, ARCTIC = Weather


@pytest.mark.parametrize(
    ("number", "first_day", "climate", "modifier"),
    [
        (1, date(1941, 9, 30), DRY, 0),
        (4, date(1941, 10, 6), DRY, 1),
        (6, date(1941, 10, 10), MUD, 0),
        (19, date(1941, 11, 5), FROST, 0),
        (31, date(1941, 11, 29), FROST, 1),
        (33, date(1941, 12, 3), SNOW, 0),
        (43, date(1941, 12, 23), ARCTIC, 0),
    ],
)
def test_the_turn_track(number, first_day, climate, modifier):
    turn = turns.turn(number)
    assert (turn.first_day, turn.climate, turn.weather_drm) == (first_day, climate, modifier)


def test_each_scenario_s_turns():
    assert [(turns.span(number)[0], turns.span(number)[-1]) for number in range(1, 6)] == [
        (24, 35),
        (26, 35),
        (24, 35),
        (1, 12),
        (1, 43),
    ]


@pytest.mark.parametrize(
    ("turn", "scenario_4", "scenario_5"),
    [(1, 6, 8), (2, 5, 12), (6, 5, 12), (7, 2, 5), (13, None, 8), (22, None, 7), (23, None, 6), (43, None, 5)],
)
def test_axis_supply(turn, scenario_4, scenario_5):
    assert (turns.axis_supply(turn, 4), turns.axis_supply(turn, 5)) == (scenario_4, scenario_5)


@pytest.mark.parametrize(
    ("turn", "column"),
    [
        (2, "D D D D D D D D D D"),
        (3, "D D D D D D D D* M M*"),
        (4, "D D D D D D D* M M* M*"),
        (6, "D D M M M M* M* M* F F"),
        (19, "M M* F F F F F S S* S*"),
        (33, "M F F S S S* S* S* A A"),
        (43, "S S S S S* A A A A* A*"),
    ],
)
def test_the_weather_on_each_face(turn, column):
    """A star is a storm. Turn 2 has no roll, and turn 4 adds 1."""
    skies = [weather.resolve(turns.turn(turn), die).sky for die in range(1, 11)]
    assert " ".join(sky.weather.name[0] + ("*" if sky.storm else "") for sky in skies) == column


def test_snow_ends_only_with_a_second_frost_in_a_row():
    first = weather.after(Sky(SNOW), Sky(FROST))
    assert (first.weather, weather.after(first, Sky(FROST)).weather) == (SNOW, FROST)
    assert weather.after(weather.after(first, Sky(SNOW)), Sky(FROST)).weather is SNOW
    assert weather.after(Sky(ARCTIC), Sky(FROST)).weather is FROST


def test_mud_lingers_for_one_dry_turn():
    first = weather.after(Sky(MUD), Sky(DRY))
    assert (first.lingering_mud, weather.after(first, Sky(DRY)).lingering_mud) == (True, False)


@pytest.mark.parametrize(
    ("step", "points"),
    [
        ({}, 1),
        ({"weather": MUD}, 2),
        ({"terrain": Terrain.HILLS, "weather": FROST}, 3),
        ({"terrain": Terrain.SWAMP, "weather": SNOW}, 2),
        ({"woods": True, "river": True}, 3),
        ({"river": True, "weather": MUD}, 4),
        ({"river": True, "weather": SNOW, "enemy_zoc": True}, 3),
        ({"lake": True}, None),
    ],
)
def test_what_a_hex_costs_on_foot(step, points):
    assert movement.cost(movement.Step(movement.Mover.FOOT, **step)).points == points


@pytest.mark.parametrize(
    ("die", "in_command", "gives_up"), [(3, False, True), (4, False, False), (3, True, False), (2, True, True)]
)
def test_surrender(die, in_command, gives_up):
    assert surrender.TABLE.look_up(facts=SimpleNamespace(in_command=in_command)).result(die) is gives_up


def test_anti_aircraft_fire():
    assert [air.FLAK.look_up().result(total) for total in (-1, 7, 8, 10, 12, 40)] == [
        "none",
        "none",
        "aborted",
        "damaged",
        "destroyed",
        "destroyed",
    ]
    assert [air.FLAK.look_up(facts=Guns(side, aa_units=2, hqs=2, ju87=True)).drm for side in Side] == [2, 3]


@pytest.mark.parametrize(
    ("firer", "target", "die", "hit"),
    [(1, 9, 1, "aborted"), (1, 4, 2, "none"), (2, 2, 2, "damaged"), (3, 1, 3, "destroyed"), (9, 1, 8, "aborted")],
)
def test_air_combat(firer, target, die, hit):
    assert air.SHOTS.look_up(firer, target).result(die) == hit


def test_a_differential_stops_at_three():
    assert (air.differential(9, 1), air.differential(1, 9)) == (3, -3)


def test_air_initiative():
    results = [air.INITIATIVE.look_up().result(die) for die in (1, 5, 6, 9, 10)]
    assert [(each.side, each.advantage) for each in results] == [
        ("axis", True),
        ("axis", False),
        (None, False),
        ("soviet", False),
        ("soviet", True),
    ]


def test_bombing_moscow():
    assert air.BOMBING.look_up().chances() == {
        "replacement_lost": Fraction(1, 10),
        "victory_point": Fraction(2, 10),
        "supply_lost": Fraction(2, 10),
        "none": Fraction(5, 10),
    }


@pytest.mark.parametrize(
    ("side", "box", "sky", "moscow", "highest_die"),
    [
        (Side.AXIS, AirBox.FLOWN, Sky(DRY), False, 7),
        (Side.AXIS, AirBox.FLOWN, Sky(MUD, storm=True), False, 2),
        (Side.AXIS, AirBox.FLOWN, Sky(ARCTIC), False, 6),
        (Side.AXIS, AirBox.DAMAGED, Sky(SNOW, storm=True), False, 3),
        (Side.SOVIET, AirBox.FLOWN, Sky(DRY), True, 8),
        (Side.SOVIET, AirBox.FLOWN, Sky(FROST), False, 7),
        (Side.SOVIET, AirBox.FLOWN, Sky(FROST), True, 8),
        (Side.SOVIET, AirBox.DAMAGED, Sky(MUD), False, 3),
    ],
)
def test_the_highest_die_that_lifts_an_air_unit_one_box(side, box, sky, moscow, highest_die):
    above = AirBox.READY if box is AirBox.FLOWN else AirBox.FLOWN
    ends = [readiness.resolve(side, box, sky, die, moscow).box for die in (highest_die, highest_die + 1)]
    assert ends == [above, box]


@pytest.mark.parametrize(
    ("scenario", "die", "sky", "owed", "result"),
    [
        (4, 1, DRY, 0, (4, 1, "SN")),
        (4, 10, MUD, 0, (0, 3, "RN")),
        (5, 1, DRY, 3, (6, 2, "SV")),
        (5, 9, SNOW, 0, (2, 7, "MR")),
        (5, 6, FROST, 1, (3, 4, "VRN")),
    ],
)
def test_soviet_replacements(scenario, die, sky, owed, result):
    found = replacements.resolve(scenario, die, sky, owed)
    assert (found.strongpoints, found.infantry, "".join(found.letters)) == result


def test_what_the_letter_m_means():
    assert [replacements.mandate(turn) for turn in (5, 6, 19, 20)] == ["nothing", "panic", "panic", "attack"]


@pytest.mark.parametrize(
    ("held", "totals"),
    [(["kalinin"], [5, 1, 3, 2]), (["tula", "orel", "moscow_hexes"], [5, 6, 8, 7]), ([], [0, 0, 0, 0])],
)
def test_victory_points_under_each_plan(held, totals):
    assert list(victory.totals([victory.OBJECTIVES[slug].scores for slug in held]).values()) == totals


def test_von_bock_s_plan_alone_ignores_losses():
    assert victory.loss_scores(1, 25, 10) == (2, 0, 2, 2)
    assert victory.loss_scores(1, 25, None) is None
