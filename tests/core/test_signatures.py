"""An action whose function and form disagree is refused as it is registered, and not when somebody taps it."""

import pytest

from rules.text import T
from tests.rulesets.games import THREE_FORDS
from tracker.kit import Flag, Parts, Play, Whole
from tracker.rulesets.building import from_source


def misspelled(play: Play, amuont: int) -> None: ...
def needs_more(play: Play, amount: int, side: str) -> None: ...
def wrong_type(play: Play, amount: str) -> None: ...
def never_blank(play: Play, amount: int) -> None: ...


@pytest.mark.parametrize(
    ("handler", "field", "cause"),
    [
        (misspelled, Whole(T("Amount"), 0, 9), "misspelled does not match its form"),
        (needs_more, Whole(T("Amount"), 0, 9), "missing a required argument: 'side'"),
        (wrong_type, Flag(T("Amount")), "takes amount as <class 'str'>"),
        (never_blank, Whole(T("Amount"), 0, 9, None), "can get <class 'NoneType'>"),
    ],
)
def test_a_mismatch_names_the_action_and_the_field(handler, field, cause):
    parts = Parts()
    with pytest.raises(TypeError, match=cause):
        parts.action(amount=field)(handler)
    assert parts.actions == {}


def test_the_actions_of_a_rule_set_match_the_forms_that_are_built_for_it():
    kind = from_source(THREE_FORDS)
    kind.check_actions()
    assert "move-unit" in kind.actions
