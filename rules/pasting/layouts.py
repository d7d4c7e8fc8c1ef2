"""Lists the ways in which a squared-up table can be meant: which way round it is, and whether it has dice at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.bands import Band, add_on_d66
from rules.pasting import heads
from rules.pasting.pieces import MISSING, NOTHING, Line, Lines, Piece, filled, joined, made_of, merged
from rules.pasting.surroundings import modifier_in
from rules.ruleset.grids import terrain_lines, transposed
from rules.text import T, Text

NOTES_HEAD = re.compile(r"notes?|remarks?|remarques?|comments?|commentaires?", re.IGNORECASE)
DASH = re.compile(r"[-–—−]*")
DOWN, ACROSS, LAST = T("The dice are down the side"), T("The dice are across the top"), T("The dice are on the right")
IN_CELLS, NO_DICE = T("The dice are in the cells"), T("No dice: it is for reference")


@dataclass(frozen=True)
class Layout:
    """Holds a table with its heads on top and, if it has dice, with those down the side."""

    label: Text
    cells: Lines
    has_dice: bool = True
    is_sure: bool = False  # Nothing suggests that it might have no dice.
    is_guess: bool = False  # Which words make a cell was guessed.
    head_lines: int = 1
    remarks: Sequence[Piece] = ()  # These footnotes stood in the grid.
    columns: str = ""  # This says what picks the column, if the layout itself settles that.

    @property
    def rolls(self) -> list[str]:
        return [row[0] for row in self.cells[self.head_lines :]]

    @property
    def names(self) -> list[str]:
        return [name for name in self.cells[0][1:] if name and name is not MISSING]


def tidied(head: Piece) -> Piece:
    return head if head is MISSING else made_of(heads.tidy_head(head), head)


def blank_if_missing(line: Line) -> Line:
    return [NOTHING if cell is MISSING else cell for cell in line]


def as_reference(lines: Lines) -> Layout:
    return Layout(NO_DICE, [blank_if_missing(line) for line in lines], has_dice=False)


def rows_of_dice(lines: Lines) -> Lines:
    """Leaves out the footnotes and modifiers under the rows. A line with no dice goes on with the row above."""
    rows: Lines = []
    for place, line in enumerate(lines):
        head, count = line[0], len(filled(line))
        follows = not rows or heads.are_consecutive(heads.band_of(rows[-1][0]), heads.band_of(head))
        is_narrow = count <= 2 and (len(line) > 2 or not heads.is_roll(head) or modifier_in(joined(line)))
        if rows and (not head or (count == 1 and len(line) == 2 and not heads.is_roll(head))):
            more = [NOTHING, head] if head else line
            rows[-1] = [joined(pair) for pair in zip(rows[-1], more, strict=True)]
        elif (
            follows
            or not is_narrow
            or (line[-1] is not MISSING and count == 1 and heads.is_roll(head))
            or any(heads.is_roll(later[0]) and not modifier_in(joined(later)) for later in lines[place + 1 :])
        ):
            rows.append(line)
        else:
            break
    return rows


def split_off_notes(header: Line, rows: Lines) -> tuple[Line, Lines, list[Piece]]:
    """A last column that is headed "Notes", or has no head and is mostly blank, holds footnotes."""
    name, notes = header[-1], [row for row in rows if filled(row[-1:])]
    is_notes = NOTES_HEAD.fullmatch(name) or (not filled([name]) and 2 * len(notes) <= len(rows))
    if len(header) < 3 or not is_notes:
        return header, rows, []
    remarks = [made_of(f"{row[0]}: {row[-1]}", row[-1]) for row in notes]
    if name and name is not MISSING:
        remarks[:1] = [joined([name, *remarks[:1]], ", ")]
    header, rows, more = split_off_notes(header[:-1], [row[:-1] for row in rows])
    return header, rows, [*more, *remarks]


def with_dice_first(label: Text, lines: Lines) -> Layout | None:
    """Reads a table whose first column could be dice, and otherwise returns None."""
    terrains = terrain_lines([[tidied(cell) for cell in blank_if_missing(line)] for line in lines])
    has_header = not heads.is_roll(lines[0][0])
    header, rows = lines[0] if has_header else [NOTHING] * len(lines[0]), rows_of_dice(lines[terrains or has_header :])
    header, rows, remarks = (header, rows, []) if terrains or not has_header else split_off_notes(header, rows)
    corner, rolls, names = header[0], [row[0] for row in rows], filled(header[1:])
    is_combat = bool(terrains) or (len(names) > 1 and heads.column_kind_of(names) in ("odds", "differential"))
    is_named = heads.names_dice(corner)
    has_slips = (is_combat or is_named) and 2 * sum(map(heads.is_roll, rolls)) > len(rolls)
    if not rows or (heads.NOT_DICE.fullmatch(corner) and not is_combat):
        return None
    if not heads.could_be_dice(rolls) and not (has_slips and heads.column_kind_of(rolls) != "odds"):
        return None
    # Without a header, 1 to 6 may only be a numbered list.
    is_list = len(header) == 2 and all(re.fullmatch(r"\d+[.)]", roll) for roll in rolls)
    is_sure = is_combat or is_named or (not corner and not is_list and bool(heads.exact_dice(rolls)))
    top = lines[:terrains] or [[corner, *(name or (MISSING if header[2:] else NOTHING) for name in header[1:])]]
    marked = [head for head in (*rolls, *names) if head[-1:] in heads.FOOTNOTE_MARKS and tidied(head) != head]
    remarks += [Piece(", ".join(marked))] if marked else []
    is_percentile = any(roll.endswith("99") for roll in rolls) and heads.sorted_bands(rolls)[-1].high == 100
    rows = [[made_of("100", head) if head == "00" and is_percentile else tidied(head), *cells] for head, *cells in rows]
    cells = [*([line[0], *map(tidied, line[1:])] for line in top), *rows]
    return Layout(label, cells, is_sure=is_sure, head_lines=len(top), remarks=remarks)


def with_dice_across(lines: Lines, is_rival: bool) -> Layout | None:
    """With a rival reading, heads that are signed are a differential rather than dice."""
    rolls = lines[0][1:]
    if not heads.follow_on(rolls) or (is_rival and heads.column_kind_of(rolls) != "strength"):
        return None
    rows = [line for line in lines if len(filled(line)) > min(2, len(rolls) - 1)]
    layout = with_dice_first(ACROSS, transposed(rows)) if rows[1:] else None
    return layout and replace(layout, is_sure=layout.is_sure or bool(heads.exact_dice(rolls) and layout.names == []))


def with_dice_last(lines: Lines) -> Layout | None:
    *names, corner = lines[0]
    if not heads.names_dice(corner) and not (not corner and heads.are_figures(names)):
        return None
    return with_dice_first(LAST, [[line[-1], *line[:-1]] for line in lines])


def dice_covered(cells: Line) -> heads.Dice | None:
    """Returns the dice if these cells, apart from blank ones, share out all of their rolls."""
    ranges = [cell for cell in cells if not DASH.fullmatch(cell)]
    is_shared = heads.follow_on(ranges) or (len(ranges) == 1 and heads.band_of(ranges[0]))
    return heads.exact_dice(ranges) if is_shared else None


def with_dice_in_cells(lines: Lines) -> Layout | None:
    """Reads a table whose heads are the results, and whose rows each share the die's rolls out among them."""
    header, *rows = lines
    for start in range(1, len(header) - 1):
        covered = {dice_covered(row[start:]) for row in rows}
        if len(covered) == 1 and (dice := covered.pop()) and not heads.are_figures(header[start:]):
            break
    else:
        return None
    bands = [[heads.band_of(cell) for cell in row[start:]] for row in rows]
    ends = sorted({band.high for line in bands for band in line if band and band.high is not None})
    lows = [dice.low, *(add_on_d66(end, 1) if dice == heads.D66 else end + 1 for end in ends[:-1])]

    def result(line: list[Band | None], roll: int) -> Piece:
        return next((name for name, band in zip(header[start:], line, strict=True) if band and roll in band), MISSING)

    spans = [(Piece(f"{low}-{high}" if low < high else str(low)), low) for low, high in zip(lows, ends, strict=True)]
    unused = [name for place, name in enumerate(header[start:]) if not any(line[place] for line in bands)]
    corner = made_of(header[0], header[0], *(cell for row in rows for cell in row[start:]))
    cells = [
        [corner, *(row[0] for row in rows)],
        *([head, *(result(line, low) for line in bands)] for head, low in spans),
    ]
    beside = [
        joined([Piece(f"{row[0]}:"), *(joined(pair) for pair in zip(header[1:start], row[1:start], strict=True))])
        for row in rows
    ]
    return Layout(IN_CELLS, cells, is_sure=True, remarks=[*(beside if start > 1 else []), *unused], columns="choice")


def unnumbered(lines: Lines) -> Iterator[Layout]:
    """Reads a table whose rows have lost their dice. A row may take several lines, such as one for each side."""
    header, *rows = lines
    labels, remarks = [row[0] for row in rows], []
    period = len(set(labels))
    is_header = heads.names_dice(header[0]) or heads.column_kind_of(filled(header[1:]) or ["?"]) == "odds"
    if is_header and heads.is_figure(header[0]):
        header = [NOTHING, *header]
    elif is_header and len(labels) > period and labels == labels[:period] * (len(labels) // period):
        remarks = [made_of(" / ".join(labels[:period]), *labels)] if period > 1 or labels[0] else []
        groups = (rows[start : start + period] for start in range(0, len(rows), period))
        rows = [
            [joined([dashed(cell) for cell in column], "/") for column in transposed(group)[1:]] for group in groups
        ]
    elif len(lines) in (6, 10, 11) and {line[0] for line in lines} & {line[1] for line in lines} and header[2:]:
        header, rows = [NOTHING, *[MISSING] * len(header)], lines
    else:
        return
    for first in (1, 0, 2) if len(rows) == 11 else (1, 0):
        cells = [[header[0], *map(tidied, header[1:])], *([Piece(str(n)), *row] for n, row in enumerate(rows, first))]
        yield Layout(T("Its rows count from {number}", number=first), cells, remarks=remarks)


def dashed(cell: Piece) -> Piece:
    """However a chart shows an empty result, the table has one dash."""
    return made_of("-", cell) if DASH.fullmatch(cell) else cell


def stacked(lines: Lines) -> Lines:
    """A long table may be printed in parts side by side, each under the same heads."""
    header, *rows = lines
    width = next((n for n in range(2, len(header)) if header == header[:n] * (len(header) // n)), 0)
    if not width or not heads.names_dice(header[0]):
        return lines
    parts = [row[start : start + width] for start in range(0, len(header), width) for row in rows]
    return [[merged(header[place::width]) for place in range(width)], *filter(filled, parts)]


def layouts_of(lines: Lines) -> list[Layout]:
    """Returns the one way to read the table if the text settles it, and otherwise the likely ones, the best first."""
    if len(lines) < 2 or len(lines[0]) < 2:
        return []
    lines = stacked(lines)
    down, last = with_dice_first(DOWN, lines), with_dice_last(lines)
    across = with_dice_across(lines, is_rival=bool(down or last))
    if down and across:
        dice, rival = heads.exact_dice(down.rolls), heads.exact_dice(across.rolls)
        if heads.names_dice(lines[0][0]) and dice and (not rival or dice == heads.D66):
            across = None
    found = [each for each in (down, last, across) if each]
    found.sort(key=lambda layout: not heads.exact_dice(layout.rolls))
    if not any(layout.is_sure for layout in found):
        found += filter(None, [with_dice_in_cells(lines) or with_dice_in_cells(transposed(lines))])
    found = found or list(unnumbered(lines))
    if not found and heads.names_dice(lines[0][0]) and lines[1][0]:
        # The rule set's reader will name the row that it cannot read.
        found = [Layout(DOWN, lines)]
    return found if any(layout.is_sure for layout in found) else [*found, as_reference(lines)]
