"""Cuts pasted text into lines of cells in every likely way. `pasting.py` keeps the cut that makes the best chart."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.ruleset import model
from rules.ruleset.grids import Cells, tidy_cell
from rules.ruleset.guessing import DICE_WORD, MONTH, are_consecutive, band_of

RULED_LINE = re.compile(r"[\s|:+=_─-╿-]*")
BARS = str.maketrans("│┃║¦", "||||")
# This matches a word, or a figure that has spaces in it, such as "2 : 1" or "7 or more".
WORD_OR_FIGURE = re.compile(
    r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|(?:(?:[<>]=?|[≤≥]) )?[-+−–]?\d[^ ]*(?:(?:(?<=,)| (?::|to|à)) [-+−–]?\d[^ ]*)*"
    rf"(?: (?:or|ou|et|and) (?:more|less|higher|lower|better|worse|greater|fewer|plus|moins)\b| (?:[AP]M|{MONTH})(?![^ ]))?(?![^ ])"
    r"|[^ ]+(?: [*†‡]+(?![^ ]))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cut:
    lines: Cells
    # In a loose cut only spaces separate the cells: one may have been split in two, and a blank one has left no trace.
    loose: bool = False


def without_odd_characters(text: str) -> str:
    text = "\n".join(text.splitlines()).translate(BARS)
    kinds = {letter: unicodedata.category(letter) for letter in set(text) - {"\t", "\n", "\N{ZERO WIDTH JOINER}"}}
    spaces = {ord(letter): " " for letter, kind in kinds.items() if kind == "Zs"}
    invisible = {ord(letter): "" for letter, kind in kinds.items() if kind in ("Cc", "Cf", "Cs")}
    return unicodedata.normalize("NFC", text.translate(spaces | invisible))


def clean(cell: str) -> str:
    """Removes Markdown's bold, a spreadsheet's guards against dates, and the dots of a spacer."""
    cell = tidy_cell(cell)
    if match := re.fullmatch(r"\*\*([^*]+)\*\*|=\"([^\"]+)\"|'(\d[^']*)", cell):
        return match[1] or match[2] or match[3]
    return "" if re.fullmatch(r"\.{3,}|…+", cell) else cell


def cleaned_lines(lines: Cells) -> Cells:
    cleaned = ([clean(cell) for cell in line] for line in lines)
    return [line for line in cleaned if any(line)]


def rows_from_single_cells(cells: list[str]) -> Cells:
    """Some pages copy as one cell on each line. Dice that follow on then come back at a fixed distance, the width."""
    bands = [band_of(cell) for cell in cells]
    # A candidate has its number of cells, its last head's place (negated, so that the earliest wins) and its width.
    candidates = []
    for width in range(2, model.MAX_COLUMNS + 3):
        rows_up_to: dict[int, int] = {}
        for place, band in enumerate(bands[: len(cells) - width + 1]):
            if band:
                follows = place - width in rows_up_to and are_consecutive(bands[place - width], band)
                rows_up_to[place] = rows_up_to[place - width] + 1 if follows else 1
        candidates += [(count * width, -place, width) for place, count in rows_up_to.items() if count > 2]
    if not candidates:
        return []
    size, negated_place, width = max(candidates)
    end = width - negated_place
    start = end - size
    # A header that has no corner is a cell short, and a single column then has no header at all.
    header_start = start if width == 2 else max(0, start - width + 1)
    if start >= width and DICE_WORD.match(cells[start - width]):
        header_start = start - width
    above, below = [[cell] for cell in cells[:header_start]], [[cell] for cell in cells[end:]]
    rows = [cells[place : place + width] for place in range(start, end, width)]
    return cleaned_lines([*above, cells[header_start:start], *rows, *below])


def possible_cuts(text: str) -> Iterator[Cut]:
    """Yields the surest cuts first."""
    lines = [line for line in text.split("\n") if not (RULED_LINE.fullmatch(line) and re.search(r"[-=_─-╿]{3}", line))]
    lines = [line for line in lines if line.strip() and not re.fullmatch(r"sep=.|```\w*", line)]
    for mark in "\t|;,":
        if sum(mark in line for line in lines) > 1:
            with suppress(csv.Error):
                quoted = csv.reader(io.StringIO("\n".join(lines)), delimiter=mark, skipinitialspace=True)
                yield Cut(cleaned_lines([line.split(mark) for line in lines] if mark == "|" else list(quoted)))
    yield Cut(cleaned_lines([re.split(r"\s{2,}|\t", line.strip()) for line in lines]), loose=True)
    plain = [" ".join(line.split()) for line in lines]
    yield Cut(cleaned_lines([WORD_OR_FIGURE.findall(line) for line in plain]), loose=True)
    # "2 - 3" may be row 2 with a blank and a 3, as above, or a range, as here.
    with_ranges = [re.sub(r"^(\d+) [-–] (\d+) ", r"\1-\2 ", line) for line in plain]
    yield Cut(cleaned_lines([WORD_OR_FIGURE.findall(line) for line in with_ranges]), loose=True)
    yield Cut(rows_from_single_cells([clean(line.strip("| ")) for line in plain]))
