"""Proposes a table from text that was pasted out of a spreadsheet, a web page or a PDF. What it cannot know, it marks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest

from rules.ruleset import grids, model
from rules.ruleset.cutting import Cut, possible_cuts, without_odd_characters
from rules.ruleset.grids import Cells
from rules.ruleset.guessing import (
    DICE_WORD,
    band_of,
    column_kind_of,
    count_consecutive,
    dice_for,
    is_date,
    is_figure,
    tidy_head,
)
from rules.text import Refusal, T, Text, field_refusal

MAX_PASTED, MAX_LINE_LENGTH, MAX_LINES, MAX_NOTES, MAX_TITLE_LENGTH = 100_000, 15_000, 8000, 20, 80
# The cells of the largest table, and room for the words around it.
MAX_PIECES = 9000
# Stands where a cell is missing and nothing tells which.
UNKNOWN = "???"
NO_DICE = re.compile(r"(game )?(turn|tour|range|portée|distance|year|année|hexes)s?", re.IGNORECASE)
TITLE_WORD = re.compile(r"\b(table|chart|tableau)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Proposal:
    # The header, corner included, and then the rows. All are as wide.
    cells: Cells
    title: str = ""
    # Blank for a table that is only for reference.
    dice: str = ""
    zero: bool = False
    columns: str = ""
    notes: Sequence[str] = ()
    # What the footnotes say that a cell means.
    results: dict[str, str] = field(default_factory=dict)

    @property
    def grid(self) -> str:
        return grid_of(self.cells, bool(self.dice), self.columns)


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
    """As the file has it. A row or a column that is wholly blank is left out."""
    used = [column for column in zip(*cells, strict=True) if any(column)]
    lines = [list(line) for number, line in enumerate(zip(*used, strict=True)) if any(line) or not number]
    if len(lines) < 2:
        return ""
    corner, *head = lines[0]
    head, rows = [cell or grids.BLANK for cell in head], [[cell or grids.BLANK for cell in row] for row in lines[1:]]
    if not rolled:
        return grids.write_grid([corner, *head] if corner else head, rows)
    # With no header, a first row that is mistyped would be taken for one.
    return grids.write_grid(head if columns else [] if band_of(rows[0][0]) else ["Result"], rows)


def filled(line: Iterable[str]) -> list[str]:
    return [cell for cell in line if cell]


def usual(numbers: Iterable[int]) -> int:
    return max(Counter(numbers).items(), key=lambda each: each[::-1])[0]


def without_corners(names: list[str], loose: bool) -> list[str]:
    """The words for the dice, at either end. Split on spaces, they may be several."""
    start, end = 0, len(names)
    while start < end - 1 and (loose or not start) and (DICE_WORD.match(names[start]) or names[start] in ("de", "du")):
        start += 1
    while (
        end > start + 1
        and (loose or end == len(names))
        and (names[end - 1] in names[:start] or names[end - 1] == "Die")
    ):
        end -= 1
    names = names[start:end]
    # Whatever words stand before a run of figures are the corner too.
    first = next((place for place, name in enumerate(names) if is_figure(name)), 0)
    return names[first:] if len(names) - first > 1 and all(map(is_figure, names[first:])) else names


def as_row(line: list[str]) -> list[str] | None:
    """A line that starts with its dice. A label that runs down beside them is taken out."""
    cells = filled(line)
    if (
        len(cells) > 2
        and DICE_WORD.match(cells[0])
        and 2 * sum(map(is_figure, cells)) < len(cells)
        and band_of(cells[1])
    ):
        place = line.index(cells[0])
        line, cells = [*line[:place], "", *line[place + 1 :]], cells[1:]
    return line if len(line) > 1 and (band_of(tidy_head(cells[0])) or is_date(cells[0], head=True)) else None


def lead(line: list[str]) -> int:
    return next(place for place, cell in enumerate(line) if cell)


def names_figures(line: list[str], loose: bool) -> bool:
    names = without_corners(filled(line), loose)
    return len(names) > 1 and column_kind_of(names) != "choice"


def heads_them(rows: Cells, loose: bool) -> bool:
    first, second = rows[:2]
    short = len(first) < len(second) or len(filled(first)) < max(len(filled(row)) for row in rows)
    return names_figures(first, loose) and (short or lead(first) > lead(second))


def rows_in(cut: Cut) -> tuple[int, Cells]:
    """The best run of lines that start with their dice, and where it starts."""
    marked = [(place, as_row(line)) for place, line in enumerate(cut.lines)]
    runs = [list(run) for is_row, run in groupby(marked, lambda each: each[1] is not None) if is_row]
    if not runs:
        return 0, []
    run = max(runs, key=lambda run: (len(run) > 1) * sum(len(filled(row or ())) for _, row in run))
    start, rows = run[0][0], [row for _, row in run if row]
    # A header with no corner starts with a figure too.
    if len(rows) > 2 and heads_them(rows, cut.loose) and not (start and names_figures(cut.lines[start - 1], cut.loose)):
        start, rows = start + 1, rows[1:]
    # So may a footnote.
    width, seen = usual(len(filled(row)) for row in rows), set()
    for place, row in enumerate(rows):
        if (head := filled(row)[0]) in seen and len(filled(row)) != width:
            return start, rows[:place]
        seen.add(head)
    return start, rows


def is_header(line: list[str], width: int, loose: bool) -> bool:
    cells = filled(line)
    if (DICE_WORD.match(cells[0]) and len(cells) > 1) or names_figures(line, loose):
        return True
    return len(cells) > 1 and len(cells) - width in (0, 1) and not (loose and TITLE_WORD.search(" ".join(cells)))


def loose_columns(header: list[str], rows: Cells) -> tuple[list[str], Cells]:
    names, rows = without_corners(header, loose=True), [filled(row) for row in rows]
    if all(len(row) > 2 and row[-1] == row[0] for row in rows) and len(names) != usual(map(len, rows)) - 1:
        rows = [row[:-1] for row in rows]
    width = usual(map(len, rows)) - 1
    if len(names) == width + 1 and names == header and not is_figure(names[0]):
        names = names[1:]
    if len(names) < 2 or not (len(names) == width or column_kind_of(names) != "choice"):
        return [""], [[head, " ".join(rest)] for head, *rest in rows]
    width = max(len(names), max(map(len, rows)) - 1)
    return names + [UNKNOWN] * (width - len(names)), [
        row + [UNKNOWN] * (len(names) + 1 - len(row)) + [""] * (width - max(len(names), len(row) - 1)) for row in rows
    ]


def parted_columns(header: list[str], rows: Cells, asides: list[str]) -> tuple[list[str], Cells]:
    """Without spacers, the dice's second column, or remarks beside the chart, which join `asides`."""
    names, first = without_corners(filled(header), loose=False), usual(map(lead, rows))
    heads = [filled(row)[0] for row in rows]
    after = [row[lead(row) + 1 :] for row in rows]
    body = {place: list(column) for place, column in enumerate(zip_longest(*after, fillvalue=""), first + 1)}
    used = [place for place, column in body.items() if any(column)]
    if len(used) > 1 and body[used[-1]] == heads and len(names) != len(used):
        used.pop()
    over = {place: cell for place, cell in enumerate(header) if cell and place > first and cell in names}
    if len(names) == len(used) + 1 and len(over) < len(names) == len(filled(header)) and not is_figure(names[0]):
        names = names[1:]
    if len(names) != len(used) or (len(over) == len(names) and len(used) > 1 and abs(min(over) - used[0]) != 1):
        for place in [place for place in used if place not in over and 2 * len(filled(body[place])) < len(rows)]:
            if place > max(over, default=first + 1):
                asides += filled(body[place])
                used.remove(place)
        if len(over) == len(names):
            used = sorted({*used, *over})
            names = [over.get(place, UNKNOWN if len(used) > 1 else "") for place in used]
    columns = [body.get(place, [""] * len(rows)) for place in used]
    columns += [[UNKNOWN] * len(rows)] * (len(names) - len(columns))
    return names + [UNKNOWN] * (len(columns) - len(names)), [list(row) for row in zip(heads, *columns, strict=True)]


def sentences(lines: Cells) -> list[str]:
    return [" ".join(filled(line)) for line in lines]


def captioned(cells: Cells, above: list[str], below: list[str]) -> Proposal:
    """A line that only labels the dice or the columns is dropped."""
    above = [
        line.strip("#* ")
        for line in above
        if not (DICE_WORD.match(line) and len(line) < 40 and not TITLE_WORD.search(line))
    ]
    short = [line for line in above if 0 < len(line) <= MAX_TITLE_LENGTH]
    title = next((line for line in short if TITLE_WORD.search(line)), short[0] if short else "")
    return Proposal(cells, title, notes=filled([*(line for line in above if line != title), *below]))


def with_dice(cut: Cut) -> Proposal | None:
    start, rows = rows_in(cut)
    if len(rows) < 2:
        return None
    above, below = cut.lines[:start], sentences(cut.lines[start + len(rows) :])
    width = usual(len(filled(row)) for row in rows) - 1
    # The word for the dice may have a line to itself, under the columns' heads.
    if len(above) > 1 and names_figures(above[-2], cut.loose) and all(map(DICE_WORD.match, filled(above[-1]))):
        above = [*above[:-2], above[-1], above[-2]]
    parted = above and not cut.loose and len(filled(above[-1])) > 1
    header = above.pop() if parted or (above and is_header(above[-1], width, cut.loose)) else []
    if header and NO_DICE.fullmatch(filled(header)[0]) and not names_figures(header, cut.loose):
        return None
    names, rows = loose_columns(header, rows) if cut.loose else parted_columns(header, rows, below)
    if not names:
        return None
    percentile = any(row[0].endswith("99") for row in rows)
    rows = [["100" if head == "00" and percentile else tidy_head(head), *cells] for head, *cells in rows]
    corners = [cell for cell in filled(header) if cell not in names]
    caption = " ".join([*corners, *sentences(above)])
    dice, zero = dice_for([row[0] for row in rows], caption)
    kind = column_kind_of([name for name in names if name != UNKNOWN] or ["?"], caption) if len(names) > 1 else ""
    found = captioned([["", *map(tidy_head, names)], *rows], sentences(above), below)
    return replace(found, dice=dice, zero=zero, columns=kind)


def turned(cut: Cut) -> Cut | None:
    """A chart that has its dice across the top, with them down the side."""
    for start, line in enumerate(cut.lines):
        heads = without_corners(filled(line), cut.loose)
        if len(heads) < 2 or not all(map(is_figure, heads)) or count_consecutive(heads) < len(heads) - 1:
            continue
        if NO_DICE.fullmatch(filled(line)[0]) or column_kind_of(heads) in ("differential", "odds"):
            return None
        rows, places = [], [place for place, cell in enumerate(line) if cell in heads]
        for row in cut.lines[start + 1 :]:
            if len(row) < len(heads) or len(filled(row)) < 2 or (cut.loose and len(row) > len(heads) + 3):
                break
            if cut.loose or not places[0]:
                rows.append([" ".join(row[: -len(heads)]), *row[-len(heads) :]])
            else:
                rows.append(
                    [" ".join(filled(row[: places[0]])), *("".join(row[place : place + 1]) for place in places)]
                )
        corner = " ".join(["Die", *(cell for cell in filled(line) if cell not in heads)])
        block = [list(column) for column in zip([corner, *heads], *rows, strict=False)]
        block[0] = [cell or "Result" for cell in block[0]]
        return Cut([*cut.lines[:start], *block, *cut.lines[start + 1 + len(rows) :]]) if rows else None
    return None


def for_reference(cut: Cut) -> Proposal | None:
    counts = [len(filled(line)) for line in cut.lines]
    width = usual([count for count in counts if count > 1] or [0])
    fitting = [count > 1 and (not cut.loose or width - 1 <= count <= width) for count in counts]
    runs = [[place for place, _ in run] for fits, run in groupby(enumerate(fitting), lambda each: each[1]) if fits]
    run = max(runs, key=len, default=[])
    if len(run) < 2:
        return None
    head, *rows = cut.lines[run[0] : run[-1] + 1]
    head = ["", *head] if len(head) == usual(map(len, rows)) - 1 else head
    columns = [column for column in zip_longest(head, *rows, fillvalue=UNKNOWN if cut.loose else "") if any(column)]
    cells = [list(line) for line in zip(*columns, strict=True)]
    return captioned(cells, sentences(cut.lines[: run[0]]), sentences(cut.lines[run[-1] + 1 :]))


def merit(found: Proposal) -> tuple[int, bool, bool]:
    head, *rows = found.cells
    whole = not any(UNKNOWN in row for row in rows) and head.count(UNKNOWN) in (0, len(head) - 1)
    return count_consecutive([row[0] for row in rows]), found.columns not in ("", "choice"), whole


def is_sound(found: Proposal) -> bool:
    """Most of its rows follow on, and they are not a differential's."""
    heads = [row[0] for row in found.cells[1:]]
    return (
        2 * count_consecutive(heads) >= len(heads) - 1
        and column_kind_of(heads) != "odds"
        and sum(head[0] == "+" for head in heads) < 2
    )


def check_size(cut: Cut) -> None:
    """Before any work that grows with rows times columns."""
    if len(cut.lines) > 3 * model.MAX_ROWS:
        raise Refusal(T("at most {limit} rows fit here.", limit=model.MAX_ROWS))
    for line in cut.lines:
        while len(line) > 3 * model.MAX_COLUMNS and not line[-1]:
            line.pop()
        if len(line) > 3 * model.MAX_COLUMNS and not cut.loose:
            raise Refusal(T("at most {limit} columns fit here.", limit=model.MAX_COLUMNS))
        line[3 * model.MAX_COLUMNS :] = filled([" ".join(line[3 * model.MAX_COLUMNS :])])
    if sum(len(filled(line)) for line in cut.lines) > MAX_PIECES:
        raise Refusal(T("at most {limit} cells fit here.", limit=model.MAX_ROWS * model.MAX_COLUMNS))


def readings(text: str) -> Iterator[Cut]:
    refused, any_fits = None, False
    for cut in possible_cuts(text):
        try:
            check_size(cut)
        except Refusal as refusal:
            refused = refused or refusal
            continue
        if cut.lines and not (refused and cut.loose):
            any_fits = True
            yield cut
    if refused and not any_fits:
        raise field_refusal(T("What was pasted"), refused.reason)


def best(text: str) -> Proposal | None:
    tried = list(readings(text))
    upright = [found for cut in tried if (found := with_dice(cut))]
    sound = [found for found in upright if is_sound(found)]
    sound = sound or [found for cut in filter(None, map(turned, tried)) if (found := with_dice(cut))]
    # Rows with gaps are still a die's, if they are all dates or the columns are figures. The file's reader names the gap.
    sound = sound or [
        found for found in upright if merit(found)[1] or column_kind_of([row[0] for row in found.cells[1:]]) == "odds"
    ]
    if sound:
        return max(sound, key=merit)
    plain = [found for cut in tried if (found := for_reference(cut))]
    return next((found for found in plain if len(found.cells) > len(found.notes)), plain[0] if plain else None)


def explained(found: Proposal) -> Proposal:
    """Moves "DR = Defender retreats" from the footnotes to its result."""
    known, results, notes = {cell for row in found.cells[1:] for cell in row[1:]}, {}, []
    for note in found.notes:
        rest = []
        for part in re.split(r"(?<=[.;,:]) (?=\S{1,12} ?[=:] )", note) if found.dice else [note]:
            meaning = re.fullmatch(r"(\S{1,12}?) ?(?:=|:| [-–—]) (.{1,200}?)[.;,]?", part)
            if (
                meaning
                and meaning[1] in known
                and meaning[1] not in results
                and not re.search(r"\S ?[=:] ", meaning[2])
            ):
                results[meaning[1]] = meaning[2]
            else:
                rest.append(part)
        notes += [" ".join(rest)] if rest else []
    # Too many lines are run together, so that none is lost.
    each = -(-len(notes) // MAX_NOTES) or 1
    return replace(found, results=results, notes=[" ".join(notes[n : n + each]) for n in range(0, len(notes), each)])


def propose(text: str) -> Proposal:
    lines = text[: MAX_PASTED + 1].splitlines()
    if len(text) > MAX_PASTED or len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for line in lines):
        raise Refusal(T("That is more than a table can hold. Paste one table at a time."))
    found = best(without_odd_characters(text))
    if found is None:
        raise Refusal(T("Staffwork sees no table there. It needs at least two lines of two cells."))
    for count, limit, words in (
        (len(found.cells) - 1, model.MAX_ROWS, T("at most {limit} rows fit here.", limit=model.MAX_ROWS)),
        (len(found.cells[0]) - 1, model.MAX_COLUMNS, T("at most {limit} columns fit here.", limit=model.MAX_COLUMNS)),
    ):
        if count > limit:
            raise field_refusal(T("What was pasted"), words)
    return explained(found)
