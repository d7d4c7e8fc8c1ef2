"""What an owner's rulebook changes in a battle: the marks, what can be overruled, and the terrain generator's cells."""

import pytest

from rules.marmitages.settings import DEFAULTS
from rules.settings import describe_settings, open_values
from tests.games.marmitages.field import Field, battle
from tests.players import soup, words

pytestmark = pytest.mark.django_db


def marked(html):
    """The words of each line or cell that has a mark."""
    return {words(mark.parent) for mark in html.select(".standing")}


def chart(field, slug, **query):
    reply = field.gm.get(f"chart/{slug}/", **query)
    assert reply.status_code == 200
    return soup(reply.text)


def test_each_open_value_has_its_own_weight_and_the_assault_dice_lead():
    names = open_values(DEFAULTS)
    assert names[0] == "assault_dice"
    assert len({describe_settings(DEFAULTS)[name].weight for name in names} - {0}) == len(names)


def test_confirming_every_open_value_leaves_only_the_marks_that_have_no_setting():
    field = battle(
        {"C3": "infantry cavalry armor green", "A1": "cavalry", "B3": "infantry infantry"},
        {"C4": "elite assault wire trenches bunkers"},
        {"C3": "difficult", "C4": "clear churned"},
    )

    def screens():
        yield field.preview("C3", "C4")
        yield field.preview("C3", "D3")
        yield field.preview("A1", "H1")
        yield field.preview("B3", "C3")
        yield field.pane(tool="fire", tapped="C4")

    field.gm.answer_values(**dict.fromkeys(DEFAULTS.unanswered(*open_values(DEFAULTS)), "hand"))
    assert all(map(marked, screens()))
    for name in open_values(DEFAULTS):
        value = getattr(DEFAULTS, name)
        field.gm.arrange("check-value", name=name, value=1 if value is None or name == "churned_value" else value)
    assert not any(map(marked, screens()))
    assert "A tie: nobody is lost" in field.assault("C3", "C4", "2 1")
    field.fire("H6:1", "1")
    assert not marked(field.gm.panels("clashes", "salvos"))
    assert not any(map(marked, field.gm.panel("log").select(".kind-change")[:2]))
    assert not marked(chart(field, "interdiction"))
    assert marked(chart(field, "ground")) == {"no assumed"}
    assert marked(chart(field, "assault", attack=5, defense=5)) == {
        "0 not in the supplement",
        "The lower total loses as many units as the difference. inferred",
    }


def test_confirming_one_value_leaves_the_others_marked_and_reopening_it_brings_its_mark_back():
    field = battle({"C3": "infantry"}, {"C4": "infantry"})
    field.gm.answer_values(assault_dice="hand")
    field.do("check-value", name="infantry_value", value=1)
    assert "1 (Infantry) + 1d6 (die) assumed" in words(field.preview("C3", "C4"))
    field.do("reopen-value", name="infantry_value")
    assert "1 (Infantry) assumed + 1d6 (die) assumed" in words(field.preview("C3", "C4"))


def test_a_confirmed_limit_cannot_be_overruled():
    field = battle({"A1": "armor", "H1": "cavalry"})
    field.do("check-value", name="armor_move", value=1)
    assert field.cannot_move("A1", "A5", overrule=True).endswith("a move is 1 sector.")
    field.do("check-value", name="cavalry_move", value=2)
    assert "a move is 2 sectors" in field.cannot_move("H1", "A2", overrule=True)


def test_a_confirmed_vehicle_test_cannot_be_skipped():
    field = battle({"C3": "armor"}, ground={"C3": "difficult"})
    field.do("check-value", name="vehicle_test", value=4)
    assert not field.preview("C3", "C4").select("[name=untested]")
    field.move("C3", "C4", untested=True, dice="3")
    assert "Nobody gets out of C3" in field.said()


def test_a_changed_cell_is_rolled_on_and_marked_as_a_house_rule():
    field = Field(width=2, depth=2)
    field.do("mend-cell", table="terrain", line=1, column=0, result="steep")
    field.do("roll-terrain", side="blue", dice="6 1 1 6")
    assert "Dense vegetation: B1 Steep ground: A1 house rule" in field.said()
    field.do("roll-sector", at="A2", dice="6 2")
    assert "A2 rolled again: Steep ground house rule" in field.said()
    shown = chart(field, "terrain", theater="western_europe", light=6, dark=2)
    assert "Western Europe Steep ground house rule Dense vegetation Built-up Open ground" in words(shown)
    assert "house rule" not in words(chart(Field(), "terrain"))
