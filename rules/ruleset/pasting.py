"""Proposes a table from text pasted out of a spreadsheet, a web page or a PDF, and marks the cells that are in doubt.

`cutting.py` splits the text into cells in several ways, and `layout.py` looks for a chart in each of those cuts.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from rules.ruleset import grids, layout, model
from rules.ruleset.cutting import Cut, possible_cuts, without_odd_characters
from rules.ruleset.grids import Cells, transposed
from rules.ruleset.guessing import DICE_WORD, band_of, column_kind_of, count_consecutive, dice_for, is_date, tidy_head
from rules.ruleset.layout import TITLE_WORD, UNKNOWN, filled
from rules.text import Refusal, T, Text, field_refusal

MAX_PASTED, MAX_LINE_LENGTH, MAX_LINES, MAX_NOTES, MAX_TITLE_LENGTH = 100_000, 15_000, 8000, 20, 80
# A cut may hold the largest table, and the spacers and words around it.
MAX_CUT_LINES, MAX_CUT_WIDTH, MAX_CUT_CELLS = 3 * model.MAX_ROWS, 3 * model.MAX_COLUMNS, 9000
# A footnote may hold several definitions, such as "DR = Defender retreats; EX: Exchange".
BETWEEN_DEFINITIONS = re.compile(r"(?<=[.;,:]) (?=\S{1,12} ?[=:] )")
DEFINITION = re.compile(r"(?P<cell>\S{1,12}?) ?(?:=|:| [-–—]) (?P<meaning>.{1,200}?)[.;,]?")


@dataclass(frozen=True)
class Proposal:
    cells: Cells  # The header comes first, with its corner, and then the rows. All have the same length.
    title: str = ""
    dice: str = ""  # The dice are blank for a table that is only for reference.
    zero: bool = False
    columns: str = ""
    notes: Sequence[str] = ()
    results: dict[str, str] = field(default_factory=dict)  # These are the meanings that the footnotes give, by cell.

    @property
    def grid(self) -> str:
        return grid_of(self.cells, bool(self.dice), self.columns)

    @property
    def heads(self) -> list[str]:
        return [row[0] for row in self.cells[1:]]

    @property
    def has_columns_of_figures(self) -> bool:
        return self.columns not in ("", "choice")


@dataclass(frozen=True)
class Doubt:
    """A cell that the player has to retype. Row 0 is the header, and column 0 the rows' own heads."""

    row: int
    column: int
    cell: str

    @property
    def place(self) -> Text:
        if not self.row:
            return T("the head of column {column}", column=self.column)
        if not self.column:
            return T("the head of row {row}", row=self.row)
        return T("row {row}, column {column}", row=self.row, column=self.column)


def doubts(cells: Cells, rolled: bool) -> list[Doubt]:
    return [
        Doubt(row, column, cell)
        for row, line in enumerate(cells)
        for column, cell in enumerate(line)
        if cell == UNKNOWN or is_date(cell, head=rolled and not (row and column))
    ]


def grid_of(cells: Cells, rolled: bool, columns: str) -> str:
    """Writes the cells as the file's `grid`. A row or a column that is wholly blank is left out."""
    lines = transposed([column for column in transposed(cells) if any(column)])
    rows = [[cell or grids.BLANK for cell in line] for line in lines[1:] if any(line)]
    if not rows:
        return ""
    corner, names = lines[0][0], [name or grids.BLANK for name in lines[0][1:]]
    if not rolled:
        return grids.write_grid([corner, *names] if corner else names, rows)
    if columns:
        return grids.write_grid(names, rows)
    # One column needs no header, unless its first row is mistyped and would be taken for one.
    return grids.write_grid([] if band_of(rows[0][0]) else ["Result"], rows)


def sentences(lines: Cells) -> list[str]:
    return [" ".join(filled(line)) for line in lines]


def is_dice_label(line: str) -> bool:
    return bool(DICE_WORD.match(line)) and len(line) < 40 and not TITLE_WORD.search(line)


def with_title_and_notes(cells: Cells, above: list[str], below: list[str]) -> Proposal:
    """Takes the title from the lines above the chart. The other lines around it become its footnotes."""
    above = [line.strip("#* ") for line in above if not is_dice_label(line)]
    short = [line for line in above if 0 < len(line) <= MAX_TITLE_LENGTH]
    title = next((line for line in short if TITLE_WORD.search(line)), short[0] if short else "")
    return Proposal(cells, title, notes=filled([*(line for line in above if line != title), *below]))


def with_tidy_heads(rows: Cells) -> Cells:
    is_percentile = any(row[0].endswith("99") for row in rows)
    return [["100" if head == "00" and is_percentile else tidy_head(head), *cells] for head, *cells in rows]


def as_dice_table(cut: Cut) -> Proposal | None:
    """Reads the cut as a chart that has its dice down the side, or returns None."""
    start, rows = layout.find_rows(cut)
    if len(rows) < 2:
        return None
    above, header = layout.split_off_header(cut.lines[:start], layout.usual_width(rows), cut.loose)
    below = cut.lines[start + len(rows) :]
    if header and layout.NOT_DICE.fullmatch(filled(header)[0]) and not layout.is_header_of_figures(header, cut.loose):
        return None
    names, rows, remarks = layout.match_by_count(header, rows) if cut.loose else layout.match_by_place(header, rows)
    if not names:
        return None
    cells = [["", *map(tidy_head, names)], *with_tidy_heads(rows)]
    proposal = with_title_and_notes(cells, sentences(above), [*sentences(below), *remarks])

    # The corner and the lines above the chart may name the dice, or the kind of column.
    caption = " ".join([*(cell for cell in filled(header) if cell not in names), *sentences(above)])
    dice, zero = dice_for(proposal.heads, caption)
    known_names = [name for name in names if name != UNKNOWN] or ["?"]
    return replace(proposal, dice=dice, zero=zero, columns=column_kind_of(known_names, caption) if names[1:] else "")


def as_reference_table(cut: Cut) -> Proposal | None:
    """Reads the longest run of lines that have several cells as a table with no dice, or returns None."""
    counts = [len(filled(line)) for line in cut.lines]
    width = layout.commonest([count for count in counts if count > 1] or [0])
    # In a loose cut a sentence has several cells too, so a row must be about as wide as the others.
    runs = layout.runs_of(count > 1 and (not cut.loose or count in (width - 1, width)) for count in counts)
    if not runs:
        return None
    run = max(runs, key=len)
    header, *rows = (cut.lines[index] for index in run)
    if len(header) == layout.commonest(map(len, rows)) - 1:
        header = ["", *header]
    columns = [column for column in zip_longest(header, *rows, fillvalue=UNKNOWN if cut.loose else "") if any(column)]
    above, below = cut.lines[: run[0]], cut.lines[run[-1] + 1 :]
    return with_title_and_notes(transposed(columns), sentences(above), sentences(below))


def merit(proposal: Proposal) -> tuple[int, bool, bool]:
    """Ranks a table by how many rows follow on, then by having columns of figures, then by lacking no cell."""
    header, *rows = proposal.cells
    is_complete = not any(UNKNOWN in row for row in rows) and header.count(UNKNOWN) in (0, len(header) - 1)
    return count_consecutive(proposal.heads), proposal.has_columns_of_figures, is_complete


def look_like_dice(heads: list[str]) -> bool:
    """Says whether most of the heads follow on, and are neither odds nor a differential."""
    is_differential = sum(head[0] == "+" for head in heads) > 1
    return 2 * count_consecutive(heads) >= len(heads) - 1 and column_kind_of(heads) != "odds" and not is_differential


def dice_tables_in(cuts: list[Cut]) -> list[Proposal]:
    """Returns the tables that the first of three readings finds: upright, turned, or upright with gaps in the dice."""
    upright = list(filter(None, map(as_dice_table, cuts)))
    if convincing := [table for table in upright if look_like_dice(table.heads)]:
        return convincing
    turned_cuts = filter(None, map(layout.with_dice_down_the_side, cuts))
    if turned := list(filter(None, map(as_dice_table, turned_cuts))):
        return turned
    # Rows with gaps are still dice if the columns are figures, or if the heads read as odds, as dates do.
    # The file's reader then names the gap.
    return [table for table in upright if table.has_columns_of_figures or column_kind_of(table.heads) == "odds"]


def best_table(cuts: list[Cut]) -> Proposal:
    if dice_tables := dice_tables_in(cuts):
        return max(dice_tables, key=merit)
    tables = list(filter(None, map(as_reference_table, cuts)))
    if not tables:
        raise Refusal(T("Staffwork sees no table there. It needs at least two lines of two cells."))
    # A cut that leaves most lines as footnotes has probably split on the wrong character.
    return next((table for table in tables if len(table.cells) > len(table.notes)), tables[0])


def trim_to_size(cut: Cut) -> Text | None:
    """Shortens the cut's widest lines in place. Returns the problem if it is still too large to work on."""
    if len(cut.lines) > MAX_CUT_LINES:
        return model.TOO_MANY_ROWS
    for line in cut.lines:
        while len(line) > MAX_CUT_WIDTH and not line[-1]:
            line.pop()
        if len(line) > MAX_CUT_WIDTH and not cut.loose:
            return model.TOO_MANY_COLUMNS
        line[MAX_CUT_WIDTH:] = filled([" ".join(line[MAX_CUT_WIDTH:])])
    if sum(len(filled(line)) for line in cut.lines) > MAX_CUT_CELLS:
        return T("at most {limit} cells fit here.", limit=model.MAX_ROWS * model.MAX_COLUMNS)
    return None


def cuts_that_fit(text: str) -> list[Cut]:
    """Checks each cut's size before any work that grows with rows times columns."""
    cuts, problems = [], []
    for cut in possible_cuts(text):
        if problem := trim_to_size(cut):
            problems.append(problem)
        # Once a surer cut has proved too large, a loose one would only misread the same table.
        elif cut.lines and not (problems and cut.loose):
            cuts.append(cut)
    if problems and not cuts:
        raise field_refusal(T("What was pasted"), problems[0])
    return cuts


def with_results_explained(proposal: Proposal) -> Proposal:
    """Moves a definition such as "DR = Defender retreats" from the footnotes to its result."""
    unexplained = {cell for row in proposal.cells[1:] for cell in row[1:]}
    results, notes = {}, []
    for note in proposal.notes:
        left_over = []
        for clause in BETWEEN_DEFINITIONS.split(note) if proposal.dice else [note]:
            match = DEFINITION.fullmatch(clause)
            # A meaning that holds another definition stays a footnote.
            if match and match["cell"] in unexplained and not re.search(r"\S ?[=:] ", match["meaning"]):
                results[match["cell"]] = match["meaning"]
                unexplained.remove(match["cell"])
            else:
                left_over.append(clause)
        if left_over:
            notes.append(" ".join(left_over))
    return replace(proposal, results=results, notes=joined_to_fit(notes))


def joined_to_fit(notes: list[str]) -> list[str]:
    """Runs footnotes together if there are too many, so that none is lost."""
    size = math.ceil(len(notes) / MAX_NOTES) or 1
    return [" ".join(notes[start : start + size]) for start in range(0, len(notes), size)]


def propose(text: str) -> Proposal:
    lines = text[: MAX_PASTED + 1].splitlines()
    if len(text) > MAX_PASTED or len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise Refusal(T("That is more than a table can hold. Paste one table at a time."))
    proposal = best_table(cuts_that_fit(without_odd_characters(text)))
    if len(proposal.heads) > model.MAX_ROWS:
        raise field_refusal(T("What was pasted"), model.TOO_MANY_ROWS)
    if len(proposal.cells[0]) - 1 > model.MAX_COLUMNS:
        raise field_refusal(T("What was pasted"), model.TOO_MANY_COLUMNS)
    return with_results_explained(proposal)
