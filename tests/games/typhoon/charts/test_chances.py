"""The chances shown before a roll are those of the roll itself."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.typhoon.charts.asking import FACES, WEATHERS, ask
from tests.games.typhoon.charts.seasons import rolled

flag, few, weather = st.booleans(), st.integers(0, 3), st.sampled_from(WEATHERS)
side, turn = st.sampled_from(["axis", "soviet"]), st.integers(1, 43)
before = {"previous": st.sampled_from(["", *WEATHERS]), "frost_pending": flag}
SKY = ("weather", "storm", "frost_pending", "lingering_mud")
# For each chart with a die: the keys that the die decides, and questions that the chart allows.
ROLLS = {
    "combat": (
        ("attacker", "defender"),
        {"attack": st.integers(6, 60), "defense": st.integers(1, 12), "defender": side, "weather": weather}
        | {"attack_air": few, "defense_air": few, "settlement": st.sampled_from(["none", "town", "major_city"])}
        | dict.fromkeys(("major_river", "strongpoint", "attack_supply", "mandated", "combined_arms"), flag),
    ),
    "overrun": (
        ("result",),
        {"attack": st.integers(1, 40), "defense": st.integers(1, 4)}
        | dict.fromkeys(("woods", "river", "artillery_alone", "overrun_marker"), flag),
    ),
    "surrender": (("surrenders",), {"in_command": flag}),
    "weather": (SKY, {"turn": turn, **before}),
    "replacements": (
        ("strongpoints", "infantry", "events"),
        {"scenario": st.sampled_from([4, 5]), "weather": weather, "mandated_attacks": st.integers(0, 12)},
    ),
    "air-initiative": (("initiative", "advantage"), {}),
    "air-combat": (("result",), {"firer": st.integers(0, 6), "target": st.integers(0, 6)}),
    "anti-aircraft": (("result",), {"side": side, "aa_units": few, "hqs": few, "ju87": flag, "unsupplied": flag}),
    "air-readiness": (
        ("box",),
        {"side": side, "box": st.sampled_from(["flown", "damaged"]), "weather": weather, "storm": flag, "moscow": flag},
    ),
    "moscow-bombing": (("result",), {}),
}


@pytest.mark.parametrize("chart", ROLLS)
@settings(max_examples=15)
@given(data=st.data())
def test_chances_sum_to_1_and_match_what_each_die_gives(chart, data):
    keys, questions = ROLLS[chart]
    question = data.draw(st.fixed_dictionaries(questions))

    def outcome(reply):
        return repr([reply[key] for key in keys])

    promised = Counter()
    for bar in ask(chart, **question)["chances"]:
        promised[outcome(bar)] += bar["chance"]
    faces = Counter(outcome(ask(chart, die=die, **question)) for die in FACES)
    assert promised.total() == pytest.approx(1)
    assert dict(promised) == pytest.approx({result: count / 10 for result, count in faces.items()})


def shares(weights):
    """An outlook's entry, from the weight of each (weather, storm, ...)."""
    each = {name: sum(weight for sky, weight in weights.items() if sky[0] == name) for name in WEATHERS}
    return each | {"storm": sum(weight for sky, weight in weights.items() if sky[1])}


@settings(max_examples=15)
@given(st.fixed_dictionaries({"turn": turn, **before}))
def test_the_outlook_sums_to_1_on_every_turn_left(question):
    turns = ask("outlook", **question)["turns"]
    assert [entry["turn"] for entry in turns] == list(range(question["turn"], 44))
    assert [sum(entry[name] for name in WEATHERS) for entry in turns] == pytest.approx([1] * len(turns))


@settings(max_examples=10)
@given(st.fixed_dictionaries({"turn": st.integers(1, 42), **before}))
def test_the_outlook_matches_what_each_die_gives_two_turns_running(question):
    weights = {(question["previous"], False, question["frost_pending"]): 1}
    for entry in ask("outlook", **question)["turns"][:2]:
        earlier, weights = weights, Counter()
        for ((previous, _, pending), weight), die in product(earlier.items(), FACES):
            reply = ask("weather", turn=entry["turn"], previous=previous, frost_pending=pending, die=die)
            weights[reply["weather"], reply["storm"], reply["frost_pending"]] += weight / 10
        assert entry == pytest.approx({"turn": entry["turn"], **shares(weights)})


def test_the_campaigns_outlook_follows_from_the_cards():
    weights = {("dry", False, False): 1}
    for entry in ask("outlook", turn=1)["turns"]:
        earlier, weights = weights, Counter()
        for ((previous, _, pending), weight), die in product(earlier.items(), FACES):
            result, storm = rolled(entry["turn"], die)
            holds = (previous, result, pending) == ("snow", "frost", False)
            weights["snow" if holds else result, storm, holds] += weight / 10
        assert entry == pytest.approx({"turn": entry["turn"], **shares(weights)})


def test_the_outlook_stops_where_the_scenario_does():
    starts = {1: 24, 2: 26, 3: 24, 4: 1, 5: 1}
    ends = [ask("outlook", scenario=scenario, turn=start)["turns"][-1]["turn"] for scenario, start in starts.items()]
    assert ends == [35, 35, 35, 12, 43]
