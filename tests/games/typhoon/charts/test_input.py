"""What the charts make of what people type."""

import pytest

from tests.games.typhoon.charts.asking import ask, errors
from tracker.forms.fields import Flag, Number, Pick
from tracker.games.typhoon.charts import CHARTS

FIELDS = {chart.slug: chart.form.base_fields for chart in CHARTS}
# The least that each chart needs.
REQUIRED = {
    "combat": {"attack": 12, "defense": 2},
    "overrun": {"attack": 12, "defense": 2},
    "surrender": {},
    "move-cost": {"unit": "foot"},
    "allowance": {"unit": "axis_foot", "printed": 5},
    "action": {"action": "rail"},
    "turn": {"turn": 7},
    "weather": {"turn": 7},
    "outlook": {"turn": 42},
    "replacements": {"scenario": 5},
    "victory": {},
    "air-initiative": {},
    "air-combat": {"firer": 3, "target": 2},
    "anti-aircraft": {"side": "axis"},
    "air-readiness": {"side": "axis", "box": "flown"},
    "moscow-bombing": {},
}
every_chart = pytest.mark.parametrize("chart", FIELDS)


def blamed(chart, **typed):
    """The parameters at fault, each of whose messages must open with the field's name."""
    found = errors(chart, **REQUIRED[chart] | typed)
    for name, messages in found.items():
        assert messages[0].startswith(f"{FIELDS[chart][name].label}: "), messages
    return set(found)


def named(chart, kind):
    return [name for name, field in FIELDS[chart].items() if isinstance(field, kind)]


@every_chart
def test_the_required_parameters_are_enough(chart):
    assert ask(chart, **REQUIRED[chart])["summary"]


def test_a_missing_or_blank_parameter_is_named():
    for chart, required in REQUIRED.items():
        for name in required:
            others = {other: value for other, value in required.items() if other != name}
            assert set(errors(chart, **others)) == blamed(chart, **{name: " "}) == {name}, chart


def test_a_negative_huge_or_misspelt_number_is_named():
    for chart in FIELDS:
        for name in named(chart, Number):
            negative = -21 if name == "modifier" else -1
            for typed in (negative, 10000, "9" * 5000, "1O", "1e3", "nan"):
                assert blamed(chart, **{name: typed}) == {name}, (chart, typed)


def test_a_misspelt_word_is_named():
    for chart in FIELDS:
        for name in named(chart, Pick | Flag):
            assert blamed(chart, **{name: "treu"}) == {name}, chart


def test_a_misspelt_choice_is_offered_the_right_ones():
    assert "dry, mud, frost, snow, arctic" in errors("action", action="rail", weather="rain")["weather"][0]
    assert "kalinin" in errors("victory", held="tula,kalinine")["held"][0]


@every_chart
def test_an_unknown_parameter_is_an_error(chart):
    found = errors(chart, **REQUIRED[chart], wether="mud")
    assert list(found) == ["wether"]
    assert "wether" in found["wether"][0]


def test_a_value_that_the_cards_do_not_have_is_named():
    for chart, name, typed in (
        *((chart, name, 0) for chart in ("combat", "overrun") for name in ("attack", "defense")),
        *((chart, "turn", turn) for chart in ("turn", "weather", "outlook") for turn in (0, 44, "7,5")),
        ("turn", "scenario", 0),
        ("turn", "scenario", 6),
        ("replacements", "scenario", 3),
        ("air-readiness", "box", "ready"),
        ("air-readiness", "box", "destroyed"),
        ("surrender", "die", 11),
        ("surrender", "die", "2,5"),
        ("combat", "attack", "8-3"),
        ("combat", "attack_armor", 13),
        ("combat", "attack_armor_2", 1),
        ("move-cost", "path", "hills.wods"),
        ("move-cost", "path", ",".join(["clear"] * 61)),
    ):
        assert blamed(chart, **{name: typed}) == {name}, (chart, typed)


def test_every_fault_is_reported_at_once():
    assert set(errors("combat", attack=0, weather="rain", dye=3)) == {"attack", "defense", "weather", "dye"}


def test_a_parameter_given_twice_is_an_error():
    assert list(errors("surrender", die=[1, 9])) == ["die"]


def test_strengths_are_read_as_people_write_them():
    for typed, strength in {"7,5": 7.5, "7.5": 7.5, "7½": 7.5, " 12 ": 12, "8+6+3": 17, "8 + 6,5": 14.5}.items():
        reply = ask("combat", attack=typed, defense=typed)
        assert (reply["attack"], reply["defense"]) == (strength, strength), typed


def test_spaces_and_capitals_do_not_matter():
    assert ask("turn", turn=" 12 ")["events"] == ["F"]
    assert ask("action", action=" Overrun ", weather="MUD")["allowed"] is False


def test_a_die_typed_as_0_is_a_10():
    for chart in (chart for chart, fields in FIELDS.items() if "die" in fields):
        assert ask(chart, **REQUIRED[chart], die=0) == ask(chart, **REQUIRED[chart], die=10), chart
