"""The paste reader. Whatever it proposes is also given to the file's reader."""

from contextlib import suppress
from random import Random

import pytest

from rules.pasting import html, reading
from rules.ruleset import file, grids
from rules.ruleset.doubts import UNKNOWN, Doubt, doubts
from rules.text import Refusal
from tests.rulesets.maker.charts import DATED, FIRE, HEAD, PLAIN, ROWS, SAME, damaged


def settled(text):
    paste = reading.read(text)
    assert paste.is_settled, [each.cells for each in paste.readings]
    return paste.readings[0]


def dice_of(found):
    return found.dice and (found.dice.notation, found.dice.zero)


def read(found, dice="1d6"):
    """`dice` answers that question, if it is asked."""
    dice, columns = found.has_dice and (found.dice.notation if found.dice else dice), found.columns
    columns = columns or (found.has_dice and len(found.cells[0]) > 2 and "choice")
    values = {"grid": grids.grid_of(found.cells, found.has_dice, columns), "dice": dice, "columns": columns}
    table = {key: value for key, value in values.items() if value}
    document = {"format": 1, "title": "A", "sides": ["Blue", "Red"], "turns": 1, "tables": {"pasted": table}}
    return file.read(document).tables["pasted"]


@pytest.mark.parametrize("source", SAME)
def test_a_chart_reads_the_same_wherever_it_comes_from(source):
    found = settled(SAME[source])
    assert (dice_of(found), found.columns) == (("1d6", False), "odds")
    table = read(found).table
    assert (list(table.columns), [[head, *cells] for head, cells in table.rows.items()]) == (HEAD, ROWS)


@pytest.mark.parametrize(
    ("heads", "kind", "written"),
    [
        ("1:2 1:1 1.5:1 3:1", "odds", None),
        ("4-1 2-1 1-1 1-2", "odds", None),
        ("1-3 or less 1-1 2 : 1 6-1 or more", "odds", ["<=1-3", "1-1", "2 : 1", "6-1+"]),
        ("<=-2 -1 0 +1", "differential", None),
        ("-6,5 0 +2,3 +4-8", "differential", ["-6,-5", "0", "+2,3", "+4-8"]),
        ("−1 0 2, 3 10+", "differential", ["−1", "0", "2, 3", "10+"]),
        ("1-2 3-4 5-6 7+", "strength", None),
        ("1 2 4 8*", "strength", ["1", "2", "4", "8"]),
        ("Dry Mud Frost Snow", "", None),
        ("1/20 2/30 4/45 6/50", "", None),
    ],
)
def test_the_kind_of_column_comes_from_its_heads(heads, kind, written):
    found = reading.read(heads + "\n" + "\n".join(map(" ".join, ROWS))).readings[0]
    assert (found.columns, found.cells[0][1:], found.cells[1:]) == (kind, written or heads.split(), ROWS)
    read(found)


@pytest.mark.parametrize(
    ("heads", "dice", "zero"),
    [
        ("<=0|1-6|7+", None, False),
        ("1|2-8|9+", None, False),
        ("1-4|5-8|9-11", None, False),
        ("11-26|31-46|51-66", "d66", False),
        ("6|4-5|1-3", "1d6", False),
        ("0 or less|1 - 6|7 or more", None, False),
        ("1,2|3,4|5,6", "1d6", False),
        ("2-6|7|8-12", "2d6", False),
        ("0-3|4-8|9", "1d10", True),
        ("1-3|4-8|9-10", "1d10", False),
        ("3-9|10-17|18", "3d6", False),
        ("1-9|10-19|20", "1d20", False),
        ("01-40|41-99|00", "1d100", False),
    ],
)
def test_the_rows_settle_the_dice_only_if_they_cover_their_rolls_exactly(heads, dice, zero):
    results = ["Clear skies", "Rain, then mud", "Storm"]
    found = settled("Weather\nDie Result\n" + "\n".join(map(" ".join, zip(heads.split("|"), results, strict=True))))
    assert (found.title, dice_of(found), found.columns) == ("Weather", dice and (dice, zero), "")
    assert list(read(found).table.rows.values()) == results


def test_a_fire_table_that_runs_downwards_keeps_its_figures():
    found = reading.read(FIRE).readings[0]
    assert (found.title, found.dice.notation, found.columns) == ("Musketry table (2d6)", "2d6", "strength")
    assert read(found).table.look_up(5).result(10) == "2"


def test_footnotes_are_kept_and_explain_the_results():
    found = settled(PLAIN + "\nAE = Attacker eliminated. DR = Defender retreats; ZZ = Unused\n* Not at night.")
    assert found.results == {"AE": "Attacker eliminated", "DR": "Defender retreats"}
    assert (found.title, found.notes) == ("Combat", ["ZZ = Unused", "* Not at night."])


@pytest.mark.parametrize(
    "text",
    [
        "Terrain\tCost\tCombat\nOpen ground\t1\tNo effect\nWoods\t2\tOne left",
        "Terrain  Cost  Combat\nOpen ground  1  No effect\nWoods  2  One left",
        "Turn,Blue,Red\n1,Guards,None\n2,Hussars,Militia",
        "Turn\t1\t2\nBlue\t3\t0\nRed\t0\t4",
    ],
)
def test_a_table_with_no_dice_is_for_reference(text):
    found = settled(text)
    assert (found.has_dice, len(read(found).columns), len(read(found).cells)) == (False, 3, 2)


@pytest.mark.parametrize(
    "date",
    [
        "03-Jan",
        "1-Mar",
        "3-janv.",
        "Jan-03",
        "01/03/2026",
        "3/1/26",
        "2026-03-01",
        "2026-03-01 00:00:00",
        "03:01:00",
        "03:01",
        "3:01 AM",
        "01/03",
        "46082",
    ],
)
@pytest.mark.parametrize("separator", ["\t", " "])
def test_odds_that_became_a_date_are_named_and_not_read(date, separator):
    found = settled(PLAIN.replace("3-1", date).replace("\t", separator))
    assert found.columns == "odds"
    assert doubts(found.cells, rolled=True) == [Doubt(0, 4, date)]


def test_rows_and_cells_that_became_dates_are_named_by_their_place():
    places = [str(each.place) for each in doubts(settled(DATED).cells, rolled=True)]
    assert places == ["the head of column 1", "the head of column 3", "row 1, column 2", "the head of row 2"]


def test_a_cell_that_a_pdf_has_lost_is_not_guessed():
    found = settled(SAME["a PDF"].replace("AR - DR EX", "AR DR EX"))
    assert doubts(found.cells, rolled=True) == [Doubt(2, 4, UNKNOWN)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "sees no table"),
        ("Just a sentence.", "sees no table"),
        ("1\tA\n" * 100_000, "more than a table can hold"),
        ("".join(f"{n}\tA\n" for n in range(121)), "at most 120 rows"),
        ("".join(f"{n}\tA\n" for n in range(2000)), "at most 120 rows"),
        ("".join(str(n) + "\tA" * 61 + "\n" for n in range(1, 7)), "at most 60 columns"),
        ("".join(str(n) + "\tA" * 2000 + "\n" for n in range(1, 7)), "at most 60 columns"),
    ],
    ids=range(7),
)
def test_what_is_no_table_or_too_large_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        settled(text)


def test_damaged_text_gives_a_proposal_or_a_refusal():
    random = Random(14)
    for _ in range(250):
        with suppress(Refusal):
            found = reading.read(damaged(random)).readings[0]
            assert len(set(map(len, found.cells))) == 1
            read(found)


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("+1 column right for air support", [(0, 1)]),
        ("+1 column shift: artillery", [(0, 1)]),
        ("-1 shift River", [(0, -1)]),
        ("+1 Defender in column", [(1, 0)]),
        ("+2 columns Surprise", [(0, 2)]),
        ("Rivière : décalage d'1 colonne à gauche", [(0, -1)]),
        ("Subtract 1 if out of supply", [(-1, 0)]),
        ("+1 Air support -1 Defender in woods", [(1, 0), (-1, 0)]),
        ("+1 Elite attacker, +2 if Guards", [(1, 0), (2, 0)]),
        ("Air +1 Woods -2", [(1, 0), (-2, 0)]),
        ("Copyright 2019 - 2", []),
        ("-2 MP in mud", []),
        ("+1 for armour, or else a shift", []),
    ],
)
def test_a_signed_figure_is_a_die_modifier_only_if_it_counts_nothing_else(line, effect):
    found = settled(f"{PLAIN}{line}\n")
    assert [(each.die, each.shift) for each in found.modifiers] == effect
    assert list(found.notes) == ([] if effect else [line])


@pytest.mark.parametrize(
    ("corner", "note"),
    [("Modified die", ""), ("Die", "Roll one six-sided die."), ("Die", "Roll two dice."), ("Dé", "Un dé à six faces.")],
)
def test_rows_from_0_to_9_do_not_settle_the_dice_against_the_chart_s_words(corner, note):
    assert settled(f"{corner}\tResult\n0-4\tMiss\n5-9\tHit\n{note}").dice is None


def test_a_raised_figure_stays_apart_from_the_one_before_it():
    text = html.text_of("<table><tr><td>Die<td>Loss<tr><td>1-3<td>3<sup>1</sup><tr><td>4-6<td>2</table>")
    assert settled(text).cells[1] == ["1-3", "3¹"]


def test_a_heading_says_whether_bare_figures_are_shifts():
    found = settled(f"{PLAIN}Column shifts:\n-1 River\nCity -2\nDie roll modifiers:\n+1 Air")
    assert [each[:3] for each in found.modifiers] == [("River", 0, -1), ("City", 0, -2), ("Air", 1, 0)]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_two_charts_with_only_spaces_are_two_tables(between):
    text = f"Assault\nDie 1-1 2-1\n1-3 AR DR\n4-6 DR DE{between}Supply\nDie Result\n1-2 None\n3-4 Half\n5-6 Full"
    found = [settled(part) for part in reading.tables_in(text)]
    assert [(each.title, each.cells[-1]) for each in found] == [
        ("Assault", ["4-6", "DR", "DE"]),
        ("Supply", ["5-6", "Full"]),
    ]


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_parts_side_by_side_are_one_table(separator):
    found = settled("Die Result Die Result\n1 Rain 4 Fog\n2 Mud 5 Snow\n3 Clear 6 Storm".replace(" ", separator))
    assert [row[1] for row in found.cells] == ["Result", "Rain", "Mud", "Clear", "Fog", "Snow", "Storm"]


@pytest.mark.parametrize(
    "text",
    [
        "1d6 Event\n1-2 No event\n3-5 Rain\n6 Ammunition shortage: all attacks suffer\n-1 this turn only",
        "Weather\n1-4 Clear\n5-6 Rain\n\nSupply\n1-2 None\n3-4 Half\n5-6 Full",
    ],
)
def test_lines_that_may_belong_to_a_table_raise_a_question(text):
    assert not reading.read(text).is_settled
