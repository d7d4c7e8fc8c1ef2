"""Stored words, dice, and the record of a roll."""

import json
from datetime import date
from fractions import Fraction

import pytest

from rules.dice import Handful, TypedDice, parse_handful, parse_throw
from rules.rolls import Roll
from rules.text import TC, TN, Refusal, Standing, T, decode, encode, in_languages, join


def through_json(data):
    return json.loads(json.dumps(data))


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (T("{a} against {b}", a=Fraction(15, 2), b=-2), "7.5 against −2"),
        (TN("{n} step", "{n} steps", 1), "1 step"),
        (TN("{n} step", "{n} steps", 0), "0 steps"),
        (T("On {day}", day=date(1941, 9, 30)), "On 30 Sep"),
        (join([T("Mud"), ["a", "b"]], ": "), "Mud: a, b"),
        (T("Row 4").marked(Standing.INFERRED), "Row 4 [inferred]"),
        (T("Row 4").marked(Standing.PRINTED), "Row 4"),
        (T("{name} says", name="{name}"), "{name} says"),
        (in_languages({"fr": "Bac", "en": "Ferry"}), "Ferry"),
    ],
)
def test_words_read_the_same_once_they_have_been_stored(text, english):
    assert str(text) == str(decode(through_json(encode(text)))) == english


def test_a_message_keeps_its_context_in_the_log():
    assert decode(encode(TC("air box", "Ready"))) == TC("air box", "Ready") != T("Ready")


@pytest.mark.parametrize(
    ("notation", "handful"),
    [("2d6", Handful(2, 6)), ("d10", Handful(1, 10))],
)
def test_dice_are_read_as_players_write_them(notation, handful):
    assert parse_handful(notation) == handful


@pytest.mark.parametrize(
    ("notation", "tidy"), [("d%", "1d100"), ("3D6 + 1", "3d6+1"), ("d8−2", "1d8−2"), ("2d6 - d4 + 1", "2d6−1d4+1")]
)
def test_a_throw_mixes_dice(notation, tidy):
    assert str(parse_throw(notation)) == tidy


@pytest.mark.parametrize(("notation", "cause"), [("six", "like 2d6"), ("0d6", "1 to 50 dice"), ("d101", "100 sides")])
def test_dice_that_cannot_be_rolled_are_refused(notation, cause):
    with pytest.raises(Refusal, match=cause):
        parse_handful(notation)


def test_real_dice_are_used_in_order_and_a_0_is_a_10():
    dice = TypedDice([0, 3, 7])
    assert [dice.roll(10, T("weather")), dice.roll(6, T("fire"))] == [10, 3]
    with pytest.raises(Refusal, match="takes 2 dice, and you typed 3"):
        dice.finish()
    with pytest.raises(Refusal, match="die number 3, for fire, has 6 sides and cannot show 7"):
        dice.roll(6, T("fire"))
    with pytest.raises(Refusal, match="add die number 4, for fire"):
        dice.roll(6, T("fire"))


ROLL = Roll(
    title=T("Fire"),
    outcome=T("Two hits"),
    dice=(3, 4),
    about=T("Column 2"),
    notes=(T("Ammunition is low"),),
    working=(T("Dice 7"),),
    standing=Standing.HOUSE,
)


def test_a_roll_gives_its_card_its_log_line_and_its_summary():
    assert str(ROLL.marked_outcome) == "Two hits [house rule]"
    assert str(ROLL.headline) == "Fire: Two hits"
    assert str(ROLL.summary) == "Fire, dice 3 4: Two hits"
    assert str(Roll("Attack", "Repulsed", (4,), short_title="3-1", short_outcome="AR").summary) == "3-1, die 4: AR"


def test_a_roll_is_stored_whole():
    assert Roll.from_stored(through_json(ROLL.stored())) == ROLL
    assert Roll().stored() == {}
    assert Roll.from_stored(Roll("Hits", 0, (3,)).stored()).outcome == 0


@pytest.mark.parametrize("data", [[], {"gist": 1}, {"dice": 4}, {"dice": ["4"]}, {"dice": [101]}, {"standing": "x"}])
def test_what_is_not_a_stored_roll_is_refused(data):
    with pytest.raises(ValueError):
        Roll.from_stored(data)
