"""The chances shown are those of the resolver, rolled out die by die."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.marmitages.field import FACES, ask, bars, battle

TERRAINS = st.sampled_from(["clear", "difficult", "dense", "steep", "soft", "built_up", "ruins"])
THEATERS = ["western_europe", "western_front", "eastern_europe", "balkans", "steppe", "alpine", "desert"]
D3 = range(1, 4)


def check(reply, rolls, keys):
    """`rolls` has the resolver's reply for each equally likely roll."""
    shown = {tuple(row[key] for key in keys): row["chance"] for row in reply["chances"]}
    counts = Counter(tuple(roll[key] for key in keys) for roll in rolls)
    assert sum(row["chance"] for row in reply["chances"]) == pytest.approx(1)
    assert shown == pytest.approx({outcome: count / len(rolls) for outcome, count in counts.items()})


@settings(max_examples=15)
@given(st.integers(1, 2), st.sampled_from(["heavy", "light"]), st.integers(0, 4), st.integers(0, 5), TERRAINS)
def test_artillery_chances_match_every_roll(points, guns, works, units, terrain):
    target = {"guns": guns, "works": works, "units": units, "terrain": terrain}
    rolls = [ask("interdiction", dice=",".join(map(str, dice)), **target) for dice in product(FACES, repeat=points)]
    check(ask("fire-odds", points=points, **target), rolls, ("works_lost", "units_lost", "churned"))


@settings(max_examples=7)
@given(st.sampled_from(THEATERS))
def test_terrain_chances_match_every_roll(theater):
    rolls = [ask("terrain", theater=theater, light=light, dark=dark) for light, dark in product(FACES, FACES)]
    check(rolls[0], rolls, ("terrain",))


@settings(max_examples=15)
@given(st.integers(1, 4), st.integers(0, 1), st.integers(1, 4), st.integers(0, 1), st.integers(0, 2), st.booleans())
def test_assault_chances_match_every_roll(attackers, weapons, defenders, nests, earlier, cover):
    ours, theirs = attackers + weapons, defenders + nests
    common = {"earlier_assaults": earlier, "attacker_crowded": ours == 5, "defender_crowded": theirs == 5}
    attacks = [attackers + sum(dice) for dice in product(FACES, *[D3] * weapons)]
    defenses = [defenders + nests + cover + sum(dice) for dice in product(FACES, *[D3] * nests)]
    results = {(a, d): ask("assault", attack=a, defense=d, **common) for a, d in product({*attacks}, {*defenses})}
    rolls = [
        {"attacker_losses": min(ours, roll["attacker_losses"]), "defender_losses": min(theirs, roll["defender_losses"])}
        for roll in map(results.get, product(attacks, defenses))
    ]
    units = {"attack_infantry": attackers, "attack_heavy_weapons": weapons}
    units |= {"defense_infantry": defenders, "defense_machine_guns": nests}
    reply = ask("assault-odds", **units, earlier_assaults=earlier, terrain="difficult" if cover else "clear")
    check(reply, rolls, ("attacker_losses", "defender_losses"))


@settings(max_examples=20)
@given(st.integers(1, 30), st.integers(0, 12), st.integers(0, 9), st.integers(1, 9), TERRAINS)
def test_chances_sum_to_one_with_many_dice(points, works, tachankas, nests, terrain):
    fire = ask("fire-odds", points=points, works=works, units=5, terrain=terrain)
    fight = ask("assault-odds", attack_armor=1, attack_tachankas=tachankas, defense_machine_guns=nests, terrain=terrain)
    assert [sum(row["chance"] for row in reply["chances"]) for reply in (fire, fight)] == pytest.approx([1, 1])


def test_the_chances_beside_the_map_match_the_assault_for_each_die(db):
    field = battle({"C3": "infantry infantry"}, {"C4": "infantry"})
    field.gm.answer_values(assault_dice=1)
    shown, results = bars(field.preview("C3", "C4", defense=5)), Counter()
    for die in FACES:
        field.assault("C3", "C4", str(die), defense=5)
        results[field.gm.panel("clashes").p.text] += 1
        field.gm.undo()
    assert shown == {result: f"{round(count * 100 / 6)}%" for result, count in results.items()}
    assert shown["The defender loses 1 unit"] == "50%"


def test_the_chances_beside_the_map_include_the_test_to_attack(db):
    field = battle({"C3": "infantry"}, {"C4": "infantry"}, {"C3": "dense"})
    field.gm.answer_values(assault_dice=1)
    shown = bars(field.preview("C3", "C4"))
    assert (shown["nobody gets out to attack"], shown["The defender loses 1 unit"]) == ("50%", "21%")
