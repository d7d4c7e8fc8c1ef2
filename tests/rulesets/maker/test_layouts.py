"""Seeded tables are written in each layout that charts come in, and read back."""

import re
from html import escape
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

from rules.bands import Band
from rules.pasting import heads, html, reading

DICE = {
    "1d6": list(range(1, 7)),
    "2d6": list(range(2, 13)),
    "1d10": list(range(1, 11)),
    "d66": [tens + units for tens in range(10, 70, 10) for units in range(1, 7)],
}
COLUMNS = {
    "odds": ["1-3", "1-2", "1-1", "3-2", "2-1", "3-1", "4-1", "6-1"],
    "differential": ["-3", "-2", "-1", "0", "+1", "+2", "+3", "+4"],
    "strength": ["1", "2", "3-4", "5-7", "8-11", "12-15", "16-20", "21+"],
    "choice": ["Dry", "Mud", "Frost", "Snow", "Night", "Fog", "Gale", "Heat"],
}
CODES = ["AE", "AR", "NE", "EX", "DR", "DE", "D1", "A2", "-"]
PHRASES = ["A Elim", "A back 2", "Exchange", "D back 2", "D Elim", "No effect", "Contact"]
SENTENCES = ["A courier is lost, and one corps stays where it is.", "Bridges are down along the whole river.", "Fog."]


class Chart(NamedTuple):
    """`cells` has the heads without their corner, then each row with its dice. A reference table has no dice."""

    cells: list
    dice: str = ""
    kind: str = ""
    modifiers: tuple = ()
    note: str = ""


def rolls_of(random, dice):
    rolls = DICE[dice]
    starts = [0, *sorted(random.sample(range(1, len(rolls)), random.randint(2, 5))), len(rolls)]
    runs = [rolls[start:end] for start, end in pairwise(starts)]
    return [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]


def chart(random, results=CODES, kinds=tuple(COLUMNS), dice=tuple(DICE)):
    kind, dice, start = random.choice(kinds), random.choice(dice), random.randint(0, 2)
    names = COLUMNS[kind][start : start + random.randint(3, 6)]
    return Chart(
        [names, *([roll, *random.choices(results, k=len(names))] for roll in rolls_of(random, dice))], dice, kind
    )


def written(lines, separator):
    return "".join(separator.join(line) + "\n" for line in lines)


def upright(made):
    return [["Die", *made.cells[0]], *made.cells[1:]]


def any_separator(random):
    return random.choice(["\t", " | ", ",", ";", " ", "   "])


def plain(random):
    made = chart(random)
    return written(upright(made), any_separator(random)), made


def web_page(random):
    made = chart(random, PHRASES)
    rows = "".join("<tr>" + "".join(f"<td><p>{escape(cell)}</p>" for cell in line) for line in upright(made))
    return html.text_of(f"<h2>Combat</h2><table>{rows}</table>"), made


def two_word_results(random):
    made = chart(random, PHRASES, ("odds", "differential"))
    return written(upright(made), " "), made


def terrain_chart(random, separator="\t", cost="{}", effects=("0", "1L", "2L")):
    names = random.sample(["Clear", "Woods", "Swamp", "City", "Hills", "Marsh"], random.randint(3, 6))
    header = ["Terrain", "MP", "Shift"] if separator == "\t" else ["Terrain", "Movement Cost", "Combat Effect"]
    cells = [header, *([name, cost.format(random.randint(1, 4)), random.choice(effects)] for name in names)]
    return written(cells, separator), Chart(cells)


def terrain_chart_from_a_pdf(random):
    return terrain_chart(random, " ", "{} MP", ("No effect", "Shift 1 left", "Shift 2 left"))


def ranges_in_cells(random):
    months, skies, faces = ["October", "November", "December"], ["Clear", "Mud", "Snow"], DICE["1d6"]
    by_month = [sorted(random.choices(skies, k=6), key=skies.index) for _ in months]

    def span(month, sky):
        rolls = [roll for roll, result in zip(faces, month, strict=True) if result == sky]
        return f"{rolls[0]}-{rolls[-1]}" if rolls[1:] else str(rolls[0]) if rolls else "-"

    lines = [
        ["Weather", *skies],
        *([name, *(span(month, sky) for sky in skies)] for name, month in zip(months, by_month, strict=True)),
    ]
    rows = [[str(roll), *results] for roll, *results in zip(faces, *by_month, strict=True)]
    return written(lines, any_separator(random)), Chart([months, *rows], "1d6", "choice")


def wrapped_entries(random):
    rows = [[roll, random.choice(SENTENCES)] for roll in rolls_of(random, "1d6")]
    text = "".join(re.sub(r"^(.{18,}?) ", r"\1\n", " ".join(row)) + "\n" for row in rows)
    return f"Omens\nd6 Event\n{text}", Chart([["Event"], *rows], "1d6")


def wrapped_heads(random):
    made = chart(random, ["2-0", "1-0", "1-1", "0-1", "0-2"], ("differential",))
    first, *middle, last = made.cells[0]
    made.cells[0] = [f"{first} or less", *middle, f"{last} or more"]
    return f"Die\nRoll\n{first} or\nless\n{' '.join(middle)} {last} or\nmore\n" + written(made.cells[1:], " "), made


def numbered_list(random):
    rows = [[roll, random.choice(["Calm", "Light air", "Gale"])] for roll in rolls_of(random, "1d6")]
    return "Wind\n" + written(rows, ". "), Chart([[""], *rows], "1d6")


def french_open_ends(random):
    made = chart(random, kinds=("odds",), dice=("1d6", "2d6", "1d10"))
    names, first, *middle, last = made.cells
    low, high, names = first[0].split("-")[-1], last[0].split("-")[0], [name.replace("-", "/") for name in names]
    lines = [["Dé", *names], [f"{low} et -", *first[1:]], *middle, [f"{high} et +", *last[1:]]]
    return written(lines, random.choice("\t; ")), made._replace(cells=[names, *made.cells[1:]])


def dice_across(random):
    made = chart(random, dice=("1d6", "2d6", "1d10"))
    lines = [list(line) for line in zip(*upright(made), strict=True)]
    lines[0][0] = random.choice(["FP", "Die"])
    return written(lines, any_separator(random)), made


def dice_last(random):
    made = chart(random, kinds=("odds",))
    made = made._replace(cells=[made.cells[0][::-1], *([row[0], *row[:0:-1]] for row in made.cells[1:])])
    return written([[*line[1:], line[0]] for line in upright(made)], any_separator(random)), made


def notes_column(random):
    made = chart(random, kinds=("odds",))
    lines = [[*line, note] for line, note in zip(upright(made), ["Notes", "", "retreat 2", *[""] * 5], strict=False)]
    return written(lines, random.choice("\t,;")), made._replace(note="retreat 2")


def terrain_lines(random):
    made, terrains = chart(random, kinds=("differential",)), ["Rough", "Woods", "Clear"][random.randint(0, 1) :]
    lines = [[name, *COLUMNS["differential"][2 - n :][: len(made.cells[0])]] for n, name in enumerate(terrains)]
    cells = [lines[0][1:], *lines[1:], *made.cells[1:]]
    return "Combat Results Table\n" + written([*lines, *made.cells[1:]], any_separator(random)), made._replace(
        cells=cells
    )


def modifiers_below(random):
    made, up, down = chart(random, kinds=("odds",)), random.randint(1, 3), random.randint(1, 3)
    below = f"{random.choice(['', chr(10)])}+{up} Air support\n-{down} in Mud\nRiver: shift {up} left\n"
    modifiers = (("Air support", up, 0, 1), ("In Mud", -down, 0, 1), ("River", 0, -up, 1))
    return written(upright(made), random.choice(" \t")) + below, made._replace(modifiers=modifiers)


LAYOUTS = [
    plain,
    web_page,
    two_word_results,
    terrain_chart,
    terrain_chart_from_a_pdf,
    ranges_in_cells,
    wrapped_entries,
    wrapped_heads,
    numbered_list,
    french_open_ends,
    dice_across,
    dice_last,
    notes_column,
    terrain_lines,
    modifiers_below,
]


def by_roll(rows, dice):
    """What each roll gives. The terrains' heads stay as they are."""
    of_dice = [row for row in rows if row[0][0] in "<0123456789"]
    results = {roll: [row[1:] for row in of_dice if roll in Band.read(row[0])] for roll in DICE[dice]}
    return [row for row in rows if row not in of_dice], results


def is_right(found, made):
    """An open question counts as right if the right answer is among those that it offers."""
    if not made.dice or not found.has_dice:
        return not (made.dice or found.has_dice) and found.cells == made.cells
    names, rolls = found.cells[0][1:], [row[0] for row in found.cells[1:]]
    dice = [found.dice] if found.dice else heads.likely_dice(rolls)
    kinds = [found.columns] if found.columns or not names[1:] else heads.likely_kinds(names)
    return (
        names == made.cells[0]
        and (made.dice, False) in [(each.notation, each.zero) for each in dice]
        and made.kind in kinds
        and by_roll(found.cells[1:], made.dice) == by_roll(made.cells[1:], made.dice)
        and tuple(found.modifiers) == made.modifiers
        and made.note in " ".join(found.notes)
    )


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_table_is_read_rightly_or_asked_about_and_no_word_is_lost(layout):
    for seed in range(40):
        text, made = layout(Random(seed))
        paste = reading.read(text)
        assert any(is_right(each, made) for each in paste.readings), (
            seed,
            text,
            [each.cells for each in paste.readings],
        )
        assert len(paste.readings) == 1 or not paste.is_settled
        for each in paste.readings:
            shown = [words for line in each.original for words, role in line if role]
            assert re.findall(r"\w+", " ".join(shown)) == re.findall(r"\w+", text)
            kept = [each.title, *each.notes, *(cell for line in each.cells for cell in line), *map(str, each.modifiers)]
            names = set(re.findall("[A-Za-z]{3,}", text.lower())) - {"shift", "left"}
            assert names <= set(re.findall("[a-z]{3,}", " ".join(kept).lower())), (seed, text)
