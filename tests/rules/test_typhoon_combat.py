"""Typhoon!'s attacks and overruns. Expected values are the cards'."""

from fractions import Fraction

import pytest

from rules.text import Refusal
from rules.typhoon import combat, overrun
from rules.typhoon.combat_effects import Group, Situation
from rules.typhoon.combat_table import COLUMNS, Loss
from rules.typhoon.terms import Settlement, Side, Terrain, Weather


def attack(strength=12, defense=4, group=None, **facts):
    return combat.prepare(Situation((Group(Fraction(strength), **(group or {})),), Fraction(defense), **facts))


@pytest.mark.parametrize(
    ("strength", "defense", "odds"),
    [(12, 4, "3-1"), (11, 4, "2-1"), (6, 4, "3-2"), (3, 4, "3-4"), (1, 4, "1-4"), (50, 1, "10-1")],
)
def test_odds_round_for_the_defender(strength, defense, odds):
    assert COLUMNS[attack(strength, defense).column] == odds


@pytest.mark.parametrize(
    ("facts", "strength"),
    [
        ({"group": {"major_river": True}}, 6),
        ({"group": {"from_swamp": True}}, 6),
        ({"group": {"from_swamp": True}, "weather": Weather.SNOW}, 13),
        ({"group": {"from_swamp": True, "major_river": True}}, 3),
        ({"group": {"armor": Fraction(5)}, "settlement": Settlement.CITY}, 10),
        ({"group": {"armor": Fraction(5)}, "settlement": Settlement.TOWN}, 13),
        ({"attack_artillery": Fraction(5), "attack_siege": Fraction(2), "weather": Weather.MUD}, 17),
        ({"attack_artillery": Fraction(5), "attack_supply": False}, 13),
    ],
)
def test_what_is_left_of_13_points_after_halving(facts, strength):
    assert attack(13, **facts).attack == strength


@pytest.mark.parametrize(
    ("facts", "modifier"),
    [
        ({"terrain": Terrain.HILLS, "river": True}, 2),
        ({"river": True, "weather": Weather.SNOW}, 0),
        ({"settlement": Settlement.TOWN}, 0),
        ({"settlement": Settlement.TOWN, "weather": Weather.MUD}, 1),
        ({"settlement": Settlement.MAJOR_CITY}, 2),
        ({"settlement": Settlement.MAJOR_CITY, "defender": Side.AXIS}, 1),
        ({"attack_supply": False, "defender_supplied": False}, 1),
        ({"combined_arms": True, "panzer_divisions": 1}, -2),
        ({"combined_arms": True, "woods": True}, 0),
        ({"combined_arms": True, "weather": Weather.MUD}, 0),
        ({"attack_air": 5}, -3),
        ({"settlement": Settlement.MAJOR_CITY, "strongpoint": True, "fortified_line": True}, 3),
    ],
)
def test_the_net_modifier(facts, modifier):
    assert attack(**facts).drm == modifier


@pytest.mark.parametrize(
    ("strength", "die", "attacker", "defender"),
    [
        (12, 1, Loss(), Loss(3, retreat=True)),
        (12, 5, Loss(2), Loss(1)),
        (12, 9, Loss(), Loss()),
        (40, 6, Loss(), Loss(eliminated=True)),
        (1, 10, Loss(eliminated=True), Loss()),
    ],
)
def test_a_result(strength, die, attacker, defender):
    outcome = attack(strength).outcome(die)
    assert (outcome.attacker, outcome.defender) == (attacker, defender)


def test_an_asterisk_costs_a_step_for_each_cause():
    """Each of these lands on row 3 at 3-1, which is 1*/2."""
    assert attack().outcome(3).attacker.steps == 1
    assert attack(strongpoint=True).outcome(2).attacker.steps == 2
    worst = attack(strongpoint=True, attack_supply=False, mandated=True, defender=Side.AXIS, attack_air=1)
    assert worst.outcome(1).attacker.steps == 4


@pytest.mark.parametrize(
    ("facts", "cause"), [({"strength": 1, "defense": 5}, "below 1-4"), ({"lake": True}, "until it freezes")]
)
def test_an_attack_that_cannot_be_declared(facts, cause):
    with pytest.raises(Refusal, match=cause):
        attack(**facts)


def run_over(strength=14, **facts):
    return overrun.prepare(overrun.Situation(Fraction(strength), Fraction(2), **facts)).lookup


def test_an_overrun_s_results():
    assert [run_over().result(die) for die in (1, 2, 8, 9)] == ["loss_and_retreat", "retreat", "retreat", "failed"]


@pytest.mark.parametrize(
    ("facts", "modifier"),
    [
        ({"strength": 18}, -1),
        ({"strength": 24}, -2),
        ({"terrain": Terrain.HILLS, "woods": True}, 2),
        ({"woods": True, "river": True}, 3),
        ({"artillery_alone": True, "overrun_marker": True}, -2),
    ],
)
def test_an_overrun_s_modifier(facts, modifier):
    assert run_over(**facts).drm == modifier


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"weather": Weather.MUD}, "Mud"),
        ({"storm": True}, "(?i)storm"),
        ({"supplied": False}, "supply"),
        ({"terrain": Terrain.MARSH}, "Marsh"),
        ({"settlement": Settlement.CITY}, "City"),
        ({"major_river": True}, "Major river"),
        ({"fortified": True}, "fortifications"),
    ],
)
def test_a_banned_overrun_names_its_cause(facts, cause):
    with pytest.raises(Refusal, match=cause):
        run_over(**facts)
