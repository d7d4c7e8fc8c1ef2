"""The declared tables, called as a program would. Expected values are the cards'."""

from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest

from rules.dice import Handful
from rules.table import Factor, Heading, Table, read_grid
from rules.text import Refusal, T
from rules.typhoon import combat
from rules.typhoon.settings import Settings

COLUMNS, ROWS = read_grid("""
      <=0  1-3  4+
10+   a    b    c
3-9   d    e    f
2     g    h    i
""")
FIRE = Table(
    "fire", T("Fire"), Handful(2, 6), ROWS, COLUMNS, Heading.STRENGTH, [Factor("cover", T("Cover"), -2, shift=-1)]
)


@pytest.mark.parametrize(
    ("strength", "cover", "roll", "result"),
    [(-5, False, 2, "g"), (3, False, 9, "e"), (40, False, 12, "c"), (4, True, 11, "e"), (0, True, 2, "g")],
)
def test_bands_come_in_any_order_and_a_roll_past_an_end_uses_it(strength, cover, roll, result):
    assert FIRE.look_up(strength, facts=SimpleNamespace(cover=cover)).result(roll) == result


def test_the_chances_of_two_dice_are_exact():
    assert FIRE.look_up(2).chances() == {"h": Fraction(1, 36), "e": Fraction(29, 36), "b": Fraction(6, 36)}


def test_a_limited_roll_is_explained():
    limited = replace(FIRE, limit=1).look_up(2, facts=SimpleNamespace(cover=True))
    assert str(limited.explain(7)) == "Dice 7 − 2 Cover = 5, modifier limited to −1: 6"


def test_odds_round_for_the_defender_and_stop_at_both_ends():
    table = combat.results()
    assert [table.columns[table.look_up(*sides).column] for sides in ((11, 4), (7, 8), (99, 1))] == [
        "2-1",
        "3-4",
        "10-1",
    ]
    with pytest.raises(Refusal, match="below 1-4"):
        table.look_up(1, 5)


def test_the_combat_table_follows_an_owner_s_die_column():
    assert [combat.results(Settings(rows_from_one=one)).look_up(3, 1).result(4) for one in (False, True)] == [
        "1/1",
        "1*/2",
    ]


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [
        ({"2-4": "a", "6-12": "b"}, (), "between rows 2–4 and 6–12"),
        ({"2-7": "a", "6-12": "b"}, (), "between rows 2–7 and 6–12"),
        ({"2-12": ["No", "effect", "B"]}, ("1-1", "2-1"), "row 2-12: it needs 2"),
        ({"2-12": ["Storm"]}, (), "row 2-12: it needs 1"),
    ],
)
def test_a_mistyped_table_is_refused_by_name(rows, columns, cause):
    with pytest.raises(ValueError, match=f"Table sky.*{cause}"):
        Table("sky", T("Weather"), Handful(2, 6), rows, columns)
