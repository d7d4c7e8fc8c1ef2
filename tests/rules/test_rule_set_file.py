"""A rule set's file is read, and goes through the maker's form and back."""

from dataclasses import fields
from pathlib import Path

import pytest

from rules.ruleset import file
from rules.text import Refusal

ROOT = Path(__file__).parents[2]
FILES = [
    "tracker/rulesets/example.toml",
    "tests/rulesets/three-fords.toml",
    "tests/rulesets/winter-road.toml",
    "tests/record/release-1.1.0/prepared/rule-set.toml",
]
HEAD = 'format = 1\ntitle = "Made up"\nsides = ["Blue", "Red"]\nturns = 3\n'


def read(source):
    return file.read(file.parse(source))


def declared(table):
    return {field.name: getattr(table, field.name) for field in fields(table) if field.name != "words"}


def playable(rules):
    """All that matters in play, in a form that can be compared."""
    tables = {
        name: (declared(each.table), each.results) if name in rules.rolled else declared(each)
        for name, each in rules.tables.items()
    }
    sections = {name: value for name, value in rules.sections.items() if name not in ("sides", "tables")}
    return [(str(side), side.label) for side in rules.sides], tables, sections


@pytest.mark.parametrize("path", FILES)
def test_the_maker_writes_the_game_that_it_opened(path):
    source = (ROOT / path).read_text("utf-8")
    form = file.to_form(file.parse(source))
    assert not form.loses_something
    assert playable(read(file.write(file.from_form(form)))) == playable(read(source))


def test_a_counter_for_each_side_becomes_one_a_side():
    rules = read(HEAD + "[counters.vp]\neach = true\nstart = 2")
    assert [(counter.name, counter.start) for counter in rules.counters] == [("blue_vp", 2), ("red_vp", 2)]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("colour = 1", "colour"),
        ('[counters.vp]\nside = "Green"', "Counter “vp”.*Green"),
        ('[[events]]\nturn = 4\ntext = "Rain"', "Event 1.*turn"),
        ("[cups.fate]", "Cup “fate”.*markers"),
    ],
)
def test_a_mistake_is_refused_with_its_place(more, cause):
    with pytest.raises(Refusal, match=cause):
        read(HEAD + more)
