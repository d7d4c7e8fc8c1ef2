"""Finds a table in text that has only spaces between its words, as a PDF gives it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from rules.pasting import heads, joining
from rules.pasting.blocks import could_be_title, without_side_labels
from rules.pasting.cutting import with_whole_figures
from rules.pasting.layouts import Layout, layouts_of
from rules.pasting.pieces import MISSING, NOTHING, Line, Lines, Piece, commonest, joined, made_of, merged, padded
from rules.pasting.surroundings import is_footnote, modifier_in
from rules.ruleset import model
from rules.text import TN, T

MAX_WRAPPED_LINES, MAX_HEADER_LINES, MAX_LABEL_WORDS, MAX_CODE_LENGTH = 8, 16, 4, 3
ONE_COLUMN = T("One result for each roll")


class Header(NamedTuple):
    corner: Piece
    names: Line


def with_ranges(line: Line) -> Line:
    """At the start of a line, "2 - 3" may be a range, or else row 2 with a blank and a 3."""
    is_range = len(line) > 3 and line[0].isdigit() and line[1] in ("-", "–") and line[2].isdigit()
    return [joined(line[:3], ""), *line[3:]] if is_range else line


def step_score(before: Line, line: Line, lines_between: int) -> float | None:
    """Says how well a line follows another as the next row, or returns None if it cannot."""
    one, other = heads.band_of(before[0]), heads.band_of(line[0])
    is_alike = len(before) == len(line) or not modifier_in(joined(line))
    if not is_alike and line[0][0] == "+" and before[0][0] not in "+0":
        return None
    if heads.are_consecutive(one, other) or (before[0].endswith("99") and line[0] == "00"):
        return 2 - lines_between / 10
    is_apart = not (one and other) or not (
        any(end in one for end in other.ends) or any(end in other for end in one.ends)
    )
    return 0.5 if not lines_between and is_apart and is_alike else None


def find_rows(lines: Lines) -> tuple[float, list[int]]:
    """Returns the longest run of lines that start with dice which follow on, with its score."""
    runs: dict[int, tuple[float, list[int]]] = {}
    for index, line in enumerate(lines):
        if line[1:] and heads.is_roll(line[0]):
            runs[index] = 0, [index]
            for earlier in range(max(0, index - MAX_WRAPPED_LINES), index):
                between = sum(map(bool, lines[earlier + 1 : index]))
                score = step_score(lines[earlier], line, between) if earlier in runs else None
                if score is not None and not overlaps(lines, runs[earlier][1], line):
                    runs[index] = max(runs[index], (runs[earlier][0] + score, [*runs[earlier][1], index]))
    return max(runs.values(), default=(0, []))


def with_rows_alike(lines: Lines, starts: list[int]) -> list[int]:
    """Takes in the lines on either side that are as wide as the rows and start with a figure, wherever it falls."""

    def is_alike(index: int) -> bool:
        line = lines[index]
        is_row = len(line) == len(lines[starts[0]]) > 2 and heads.is_figure(line[0])
        return is_row and not heads.are_figures(line) and not is_footnote(joined(line))

    before = takewhile(is_alike, range(starts[0] - 1, -1, -1))
    return sorted([*before, *starts, *takewhile(is_alike, range(starts[-1] + 1, len(lines)))])


def overlaps(lines: Lines, run: list[int], line: Line) -> bool:
    band, taken = heads.band_of(line[0]), filter(None, (heads.band_of(lines[index][0]) for index in run))
    return band is not None and line[0] != "00" and any(end in each for each in taken for end in band.ends)


def wrapped_rows(lines: Lines, starts: list[int]) -> Lines:
    """Joins each row to the lines that go on with it. After the last, those must go on with its sentence."""
    end = starts[-1] + 1
    while end < len(lines) and lines[end] and lines[end][0][0].islower() and lines[end - 1][-1][-1] not in ".!?":
        end += 1
    spans = zip(starts, [*starts[1:], end], strict=True)
    return [[word for line in lines[start:stop] for word in line] for start, stop in spans]


def is_corner_word(word: str) -> bool:
    return heads.names_dice(word) or word in ("de", "du")


def split_header(line: Line) -> Header:
    """The corner is the word for the dice, which may be repeated on the right, or any words before a run of figures."""
    start = len(list(takewhile(is_corner_word, line)))
    end = len(line) - len(list(takewhile(is_corner_word, reversed(line[start:]))))
    figures = len(list(takewhile(heads.is_figure, reversed(line[start:end]))))
    start = end - figures if figures > 1 else start
    return Header(merged([*line[:start], *line[end:]]), line[start:end])


def figures_above(above: Lines, width: int) -> Header | None:
    """Finds a header of figures, which may be wrapped over several lines if it then has one for each column."""
    tails = (
        [word for line in above[-count:] for word in line] for count in range(1, min(len(above), MAX_HEADER_LINES) + 1)
    )
    found = [header for header in map(split_header, map(with_whole_figures, tails)) if heads.are_figures(header.names)]
    return next((header for header in found if len(header.names) == width), found[0] if found else None)


def terrains_above(above: Lines) -> Lines:
    def is_terrain(header: Header) -> bool:
        is_named = header.corner and not heads.names_dice(header.corner) and not heads.is_figure(header.corner)
        return bool(is_named) and heads.are_figures(header.names)

    found = list(takewhile(is_terrain, map(split_header, reversed(above))))
    return [[header.corner, *header.names] for header in reversed(found)] if found[1:] else []


def guesses(tables: list[Lines]) -> list[Layout]:
    """Keeps the likeliest layout of each guessed table."""
    found = [layout for table in joining.distinct(tables) for layout in layouts_of(table)[:1]]
    counts = [len(layout.cells[0]) - layout.has_dice for layout in found]
    labels = [ONE_COLUMN if count == 1 else TN("{n} column", "{n} columns", count) for count in counts]
    return [replace(layout, label=label, is_guess=True) for layout, label in zip(found, labels, strict=True)]


def as_columns(top: Lines, rows: Lines) -> list[Layout]:
    """Fits the rows under lines of heads, in each likely way."""
    count = max(map(len, top)) - 1
    width = max(count + 1, *map(len, rows))
    as_they_are = [padded(line, width, MISSING) for line in (*top, *rows)]
    if width == count + 1 or not joining.can_guess(rows):
        return layouts_of(as_they_are)
    found = joining.guess_results([row[1:] for row in rows], count)
    top = [padded(line, count + 1, MISSING) for line in top]
    tables = [[*top, *([row[0], *cells] for row, cells in zip(rows, guess, strict=True))] for guess in found]
    # If every row has as many words too many, it may be the header that has lost some.
    return guesses([*tables, as_they_are] if len({len(row) for row in rows}) == 1 else tables)


def as_one_column(header: Header, rows: Lines) -> Lines:
    """A sign between the dice and the result, as in "1-4 = Rain", goes with the dice."""
    start = 2 if all(row[2:] and row[1] in ("=", ":", "→", "-", "–", "—") for row in rows) else 1
    return [
        [header.corner, joined(header.names)],
        *([made_of(row[0], *row[:start]), joined(row[start:])] for row in rows),
    ]


def under_names(above: Lines, rows: Lines, width: int) -> list[Layout]:
    """Fits rows that have no figures above them. The last line there may name the columns, or be the title."""
    line, nothing = above[-1] if above else [], Header(NOTHING, [])
    header, is_even = split_header(line), all(len(row) == width + 1 for row in rows)
    are_codes = all(len(word) <= MAX_CODE_LENGTH for row in rows for word in row[1:])
    is_title = not line or bool(heads.TITLE_WORD.search(joined(line)))
    if not header.corner and line[1:] and (heads.NOT_DICE.fullmatch(line[0]) or (is_even and len(line) == width + 1)):
        header = Header(line[0], line[1:])
    if is_title or not (header.corner or ((is_even or are_codes) and len(line) == width > 1)):
        if is_even and are_codes and width > 1:
            return guesses([[[NOTHING, *[MISSING] * width], *rows], as_one_column(nothing, rows)])
        return layouts_of(as_one_column(nothing, rows))
    if len(header.names) < 2 or all(len(row) == 2 for row in rows):
        return layouts_of(as_one_column(header, rows))
    if is_even and len(header.names) == width:
        table = [[header.corner, *header.names], *rows]
        breaks_phrases = joining.break_costs([row[1:] for row in rows])
        return guesses([table, as_one_column(header, rows)]) if breaks_phrases else layouts_of(table)
    counts = {len(header.names), min(len(header.names), *(len(row) - 1 for row in rows))} - {1}
    tops = [[header.corner, *joining.split_row(header.names, count, joining.looks_cost)] for count in sorted(counts)]
    return guesses([*(each.cells for top in tops for each in as_columns([top], rows)[:2]), as_one_column(header, rows)])


def with_dice_rows(lines: Lines, starts: list[int]) -> list[Layout]:
    """Takes the lines on which the rows start."""
    rows = wrapped_rows(lines, starts)
    if all(row[2:] and row[-1] == row[0] for row in rows):
        rows_once = [[merged([row[0], row[-1]]), *row[1:-1]] for row in rows]
        header = figures_above([line for line in lines[: starts[0]] if line], len(rows[0]) - 1)
        rows = rows if header and len(header.names) == len(rows[0]) - 1 else rows_once
    above, width = (
        [line for line in lines[: starts[0]] if line],
        commonest(map(len, rows[-max(2, len(rows) - 2) :])) - 1,
    )
    header = figures_above(above, width)
    # A line of heads with no corner looks like a row, but is shorter.
    first = with_whole_figures(rows[0])
    is_header = len(first) <= width and all(map(heads.is_figure, first))
    if rows[2:] and is_header and not (header and len(header.names) == width):
        return with_dice_rows(lines, starts[1:])
    if above and len(above[-1]) == width + 1 and heads.names_dice(above[-1][-1]) and heads.is_figure(above[-1][0]):
        return layouts_of([above[-1], *(padded(row[: width + 1], width + 1, MISSING) for row in rows)])
    if terrains := terrains_above(above):
        return as_columns(terrains, rows)
    return as_columns([[header.corner, *header.names]], rows) if header else under_names(above, rows, width)


def with_labelled_rows(lines: Lines) -> Iterator[Lines]:
    """Yields each table of figures across the top, whose rows start with a label of a few words."""
    for index, line in enumerate(lines):
        header = split_header(line)
        if heads.follow_on(header.names):
            count = len(header.names)

            def fits(row: Line, count: int = count) -> bool:
                return count < len(row) <= count + MAX_LABEL_WORDS and not is_footnote(joined(row))

            if rows := list(takewhile(fits, lines[index + 1 : index + 1 + model.MAX_COLUMNS])):
                yield [[header.corner, *header.names], *([joined(row[:-count]), *row[-count:]] for row in rows)]


def longest_paragraph(lines: Lines) -> Lines:
    """Leaves out its title and its footnotes."""
    paragraphs = [list(run) for is_wide, run in groupby(lines, lambda line: len(line) > 1) if is_wide]
    rows = max(paragraphs, key=len, default=[])
    rows = rows[1:] if rows[2:] and heads.TITLE_WORD.search(joined(rows[0])) else rows
    rows = [*rows[:2], *takewhile(lambda row: len(row) == len(rows[1]) or not is_footnote(joined(row)), rows[2:])]
    return rows[1:] if rows[2:] and len(rows[0]) + 1 < len(rows[1]) == len(rows[-1]) else rows


def without_dice_rows(lines: Lines) -> list[Layout]:
    rows = longest_paragraph(lines)
    if len(rows) < 2:
        return []
    width = len(rows[-1])
    as_they_are = [[NOTHING, *rows[0]] if len(rows[0]) == width - 1 else rows[0], *rows[1:]]
    is_even = all(len(row) == width for row in as_they_are)
    found = layouts_of(as_they_are) if is_even else []
    if found and found[0].has_dice:
        return found
    if table := next(with_labelled_rows(lines), None):
        return layouts_of(table)
    if found and not joining.break_costs(as_they_are):
        return found
    if not joining.can_guess(rows):
        return guesses([[[row[0], joined(row[1:])] for row in rows]])
    tables = joining.guess_columns(rows, range(2, min(map(len, rows)) + 1))
    if is_even and as_they_are not in tables:
        tables.append(as_they_are)
    return guesses(tables)


def one_cell_a_line(lines: Lines) -> Lines:
    """Some pages copy as one cell on each line. Dice that follow on then come back at a fixed distance, the width."""
    cells = [joined(line) for line in lines if line]
    bands = [heads.band_of(cell) for cell in cells]
    # A candidate has its number of cells, its last head's place (negated, so that the earliest wins) and its width.
    candidates = []
    for width in range(2, model.MAX_COLUMNS + 3):
        rows_up_to: dict[int, int] = {}
        for place, band in enumerate(bands[: len(cells) - width + 1]):
            if band:
                follows = place - width in rows_up_to and heads.are_consecutive(bands[place - width], band)
                rows_up_to[place] = rows_up_to[place - width] + 1 if follows else 1
        candidates += [(count * width, -place, width) for place, count in rows_up_to.items() if count > 2]
    size, negated_place, width = max(candidates, default=(0, 0, 0))
    if 2 * size < len(cells) or not size:
        return []
    start = width - negated_place - size
    has_corner = start >= width and heads.names_dice(cells[start - width])
    # A header that has no corner is a cell short, and a single column then has no header at all.
    header = cells[start - width : start] if has_corner else [NOTHING, *cells[max(0, start - width + 1) : start]]
    rows = [cells[place : place + width] for place in range(start, start + size, width)]
    return [header, *rows] if len(header) == width and (has_corner or width > 2) else rows


def split_tables(lines: Lines) -> list[Lines]:
    """Another table starts at a header under some rows, if its own rows do not follow on from those."""
    starts, last_row = [0], None
    for index, (line, below) in enumerate(pairwise(lines)):
        is_header = line[1:] and (heads.names_dice(line[0]) or heads.column_kind_of(line) == "odds")
        if is_header and last_row is not None and below[1:] and heads.is_roll(below[0]) and below[0][0] not in "+-−":
            if not heads.are_consecutive(heads.band_of(lines[last_row][0]), heads.band_of(below[0])):
                has_title = index - 1 > last_row and lines[index - 1] and could_be_title(joined(lines[index - 1]))
                starts.append(index - bool(has_title))
                last_row = None
        elif not is_header and line[1:] and heads.is_roll(line[0]) and not modifier_in(joined(line)):
            last_row = index
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def find_layouts(words: Lines) -> list[Layout]:
    lines = [with_whole_figures(line) for line in words]
    is_narrow = 2 * sum(len(line) == 1 for line in lines) > sum(map(bool, lines))
    if is_narrow and (table := one_cell_a_line(lines)):
        return layouts_of(without_side_labels(table))
    ranged = [with_ranges(line) for line in lines]
    (score, starts), lines = max((find_rows(lines), lines), (find_rows(ranged), ranged), key=lambda pair: pair[0][0])
    if len(starts) < 2 or score < len(starts) - 1:
        return without_dice_rows(lines)
    return with_dice_rows(lines, with_rows_alike(lines, starts))
