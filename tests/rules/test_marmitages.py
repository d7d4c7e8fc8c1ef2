"""The Marmitages supplement. Expected values are its own."""

import pytest

from rules.marmitages import assault, budget, fire, terrain
from rules.marmitages.assault import Assault, Losses, Party
from rules.marmitages.budget import Line, Role
from rules.marmitages.fire import Effect, Guns, Target
from rules.marmitages.settings import DEFAULTS
from rules.marmitages.terms import Item, Place, Side
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.working import net


@pytest.mark.parametrize(
    ("item", "count", "points"),
    [
        (Item.GREEN, 4, 2),
        (Item.GREEN, 5, 3),
        (Item.INFANTRY, 3, 3),
        (Item.ELITE, 3, 6),
        (Item.ASSAULT, 3, 9),
        (Item.TACHANKAS, 1, 2),
        (Item.GAS, 2, 4),
        (Item.TRENCHES, 2, 4),
        (Item.BUNKERS, 2, 6),
    ],
)
def test_prices(item, count, points):
    assert budget.cost([Line(item, count)]) == points


def test_the_printed_example_passes_with_the_defender_s_works_on_top():
    attacker = budget.bill([Line(Item.INFANTRY, 70), Line(Item.ARTILLERY, 30)], Role.ATTACKER, 100)
    defender = budget.bill([Line(Item.INFANTRY, 30), Line(Item.ARTILLERY, 20), Line(Item.WIRE, 20)], Role.DEFENDER, 50)
    assert (attacker.spent, attacker.warnings) == (100, ())
    assert (defender.spent, defender.total, defender.warnings) == (50, 70, ())


def test_too_few_guns_and_too_many_works_are_pointed_out():
    bill = budget.bill([Line(Item.INFANTRY, 41), Line(Item.ARTILLERY, 9), Line(Item.WIRE, 21)], Role.DEFENDER, 50)
    assert [str(warning).partition(" of")[0] for warning in bill.warnings] == ["Artillery is 18%", "Works are 42%"]


@pytest.mark.parametrize(("crowded", "lost"), [(False, 2), (True, 4)])
def test_7_against_9_loses_2_and_twice_that_in_close_order(crowded, lost):
    at = Assault(Party(crowded=crowded), Party(), Ground())
    assert assault.losses(at, 7 - 9) == Losses(lost, 0)


def test_a_sector_attacked_from_three_sides_defends_at_minus_two():
    at = Assault(Party(), Party(typed=9), Ground(), earlier_assaults=2)
    assert net(assault.total(at, True).parts) == 7


@pytest.mark.parametrize(("item", "points"), [(Item.MACHINE_GUNS, 1), (Item.HEAVY_WEAPONS, 0), (Item.TACHANKAS, 0)])
def test_what_defends_with_a_d3(item, points):
    assert assault.value(item, Ground(), DEFAULTS)[:2] == (points, 1)


def test_tachankas_are_lost_first_and_then_cavalry():
    units = sorted([Item.INFANTRY, Item.CAVALRY, Item.TACHANKAS], key=lambda item: assault.loss_rank(item, DEFAULTS))
    assert units == [Item.TACHANKAS, Item.CAVALRY, Item.INFANTRY]


@pytest.mark.parametrize(
    ("guns", "rolling", "sectors", "points"),
    [
        (Guns.HEAVY, False, "C1 C2 C3 C4", 12),
        (Guns.LIGHT, False, "C1 C2 C3 C4", 8),
        (Guns.HEAVY, True, "C1 C2 C3 C4", 3 + 2 + 1 + 1),
        (Guns.HEAVY, True, "C1 C3 D2", 9),
    ],
)
def test_what_a_die_in_each_sector_costs(guns, rolling, sectors, points):
    assert fire.cost({Place.named(name): 1 for name in sectors.split()}, Side.BLUE, guns, rolling) == points


def test_light_guns_do_their_score_on_1_and_2_alone():
    assert [fire.damage(die, Guns.LIGHT, DEFAULTS) for die in range(1, 7)] == [1, 2, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("points", "target", "effect"),
    [
        (1, Target(Ground(), (Item.WIRE,), units=4), Effect((Item.WIRE,), False, 0)),
        (3, Target(Ground(), (Item.WIRE,), units=4), Effect((Item.WIRE,), True, 2)),
        (3, Target(Ground(Terrain.BUILT_UP), units=4), Effect((), True, 2)),
        (3, Target(Ground(Terrain.DENSE), units=1), Effect((), True, 1)),
    ],
)
def test_damage_takes_the_works_first_then_churns_and_kills(points, target, effect):
    assert fire.effect(points, target, DEFAULTS) == effect


@pytest.mark.parametrize(
    ("theater", "grounds"),
    [
        (Theater.WESTERN_EUROPE, "difficult dense built_up"),
        (Theater.WESTERN_FRONT, "difficult difficult ruins"),
        (Theater.EASTERN_EUROPE, "dense soft built_up"),
        (Theater.BALKANS, "difficult steep built_up"),
        (Theater.STEPPE, "clear difficult dense"),
        (Theater.ALPINE, "steep steep dense"),
        (Theater.DESERT, "clear difficult soft"),
    ],
)
def test_the_terrain_generator(theater, grounds):
    """No 6, then a 6 on the light die, on the dark die, and on both."""
    rolled = [terrain.generate(theater, *dice) for dice in ((5, 5), (6, 1), (1, 6), (6, 6))]
    assert rolled == ["clear", *grounds.split()]


@pytest.mark.parametrize(
    ("ground", "mountain", "needs"),
    [
        (Ground(Terrain.DENSE), False, 4),
        (Ground(Terrain.DENSE, churned=True), False, None),
        (Ground(Terrain.STEEP, churned=True), False, 4),
        (Ground(Terrain.STEEP), True, None),
    ],
)
def test_the_roll_to_leave_a_sector(ground, mountain, needs):
    roll = terrain.test_for(Item.INFANTRY, mountain, ground, DEFAULTS)
    assert (roll and roll.needs) == needs
