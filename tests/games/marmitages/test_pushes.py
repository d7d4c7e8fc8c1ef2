"""A tap sends only the sectors and the panels that it changes, and they add up to a fresh page."""

import pytest

from tests.games.marmitages.field import battle
from tests.players import soup
from tests.reading import panels, patched, undo_ref

pytestmark = pytest.mark.django_db


def sent(field, action, **values):
    """The sectors and the whole panels in a reply, which must leave nothing stale."""
    before = panels(field.gm.get().text)
    reply = field.do(action, **values)
    assert patched(before, reply) == panels(field.gm.get().text)
    return {sector["data-place"] for sector in soup(reply).select(".sector")} | set(panels(reply)) - {"last"}


def test_a_move_on_the_largest_table_sends_two_sectors():
    field = battle({"C3": "infantry infantry"}, width=20, depth=20)
    reply = field.do("move", **field.order("C3", "C4"))
    assert len(soup(reply).select(".sector")) == 2 and len(reply.encode()) < 5000


def test_objectives_the_turn_an_undo_and_the_key_follow():
    field = battle({"C2": "infantry", "A1": "cavalry"}, objectives="C3")
    assert sent(field, "move", **field.order("C2", "C3")) == {"C2", "C3", "objectives"}
    assert sent(field, "move", **field.order("A1", "A2")) == {"A1", "A2"}
    assert {"C3", "A2"} < sent(field, "end-turn", turn=1, phase="blue")
    assert {"C3", "A2"} < sent(field, "undo", entry=undo_ref(field.gm))
    assert "A2" in sent(field, "lose", pieces=field.keys("A2"), at="A2")
    assert "B2" in sent(field, "set-sector", at="B2", terrain="dense")


def test_a_move_under_interdiction_changes_its_odds():
    field = battle(red={"C5": "infantry"})
    field.fire("C4:1", mode="interdiction")
    field.end_turn()
    assert sent(field, "move", **field.order("C5", "C4")) == {"C5", "C4", "interdiction"}
