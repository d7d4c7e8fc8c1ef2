"""The ways in which pasted text may part into lines of cells. `pasting.py` keeps the one that makes the best chart."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rules.ruleset import model
from rules.ruleset.grids import Cells
from rules.ruleset.guessing import DICE_WORD, MONTH, are_consecutive, band_of

RULE = re.compile(r"[\s|:+=_─-╿-]*")
BARS = str.maketrans("│┃║¦", "||||")
# Figures that hold a space, which must not part them.
SPACED = re.compile(
    r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|(?:(?:[<>]=?|[≤≥]) )?[-+−–]?\d[^ ]*(?:(?:(?<=,)| (?::|to|à)) [-+−–]?\d[^ ]*)*"
    rf"(?: (?:or|ou|et|and) (?:more|less|higher|lower|better|worse|greater|fewer|plus|moins)\b| (?:[AP]M|{MONTH})(?![^ ]))?(?![^ ])"
    r"|[^ ]+(?: [*†‡]+(?![^ ]))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cut:
    lines: Cells
    # Only spaces part the cells: one may have been split in two, and a blank one has left no trace.
    loose: bool = False


def without_odd_characters(text: str) -> str:
    text = "\n".join(text.splitlines()).translate(BARS)
    kinds = {letter: unicodedata.category(letter) for letter in set(text) - {"\t", "\n", "\N{ZERO WIDTH JOINER}"}}
    odd = {
        ord(letter): " " if kind == "Zs" else "" for letter, kind in kinds.items() if kind in ("Zs", "Cc", "Cf", "Cs")
    }
    return unicodedata.normalize("NFC", text.translate(odd))


def clean(cell: str) -> str:
    """Without Markdown's bold, a spreadsheet's guards against dates, or the dots of a spacer."""
    cell = " ".join(cell.replace("|", "/").split())
    if found := re.fullmatch(r"\*\*([^*]+)\*\*|=\"([^\"]+)\"|'(\d[^']*)", cell):
        return found[1] or found[2] or found[3]
    return "" if re.fullmatch(r"\.{3,}|…+", cell) else cell


def cleaned_lines(lines: Cells) -> Cells:
    cleaned = ([clean(cell) for cell in line] for line in lines)
    return [line for line in cleaned if any(line)]


def rows_from_single_cells(cells: list[str]) -> Cells:
    """Some pages copy as a cell on each line. The dice then come back at a fixed distance."""
    bands = [band_of(cell) for cell in cells]
    best = (0, 0, 0)
    for width in range(2, model.MAX_COLUMNS + 3):
        chain: dict[int, int] = {}
        for place, each in enumerate(bands[: len(cells) - width + 1]):
            if each:
                follows = place - width in chain and are_consecutive(bands[place - width], each)
                chain[place] = chain[place - width] + 1 if follows else 1
                if chain[place] > 2:
                    best = max(best, (chain[place] * width, -place, width))
    size, last, width = best
    if not size:
        return []
    end = width - last
    start = end - size
    cornered = start >= width and DICE_WORD.match(cells[start - width])
    top = start - width if cornered else start if width == 2 else max(0, start - width + 1)
    rows = [cells[place : place + width] for place in range(start, end, width)]
    return cleaned_lines(
        [*([cell] for cell in cells[:top]), cells[top:start], *rows, *([cell] for cell in cells[end:])]
    )


def possible_cuts(text: str) -> Iterator[Cut]:
    """The surest first."""
    lines = [line for line in text.split("\n") if not (RULE.fullmatch(line) and re.search(r"[-=_─-╿]{3}", line))]
    lines = [line for line in lines if line.strip() and not re.fullmatch(r"sep=.|```\w*", line)]
    for mark in "\t|;,":
        if sum(mark in line for line in lines) > 1:
            with suppress(csv.Error):
                quoted = csv.reader(io.StringIO("\n".join(lines)), delimiter=mark, skipinitialspace=True)
                yield Cut(cleaned_lines([line.split(mark) for line in lines] if mark == "|" else list(quoted)))
    yield Cut(cleaned_lines([re.split(r"\s{2,}|\t", line.strip()) for line in lines]), loose=True)
    plain = [" ".join(line.split()) for line in lines]
    yield Cut(cleaned_lines([SPACED.findall(line) for line in plain]), loose=True)
    # "2 - 3" is a range only if it is not row 2, a blank and a 3.
    yield Cut(
        cleaned_lines([SPACED.findall(re.sub(r"^(\d+) [-–] (\d+) ", r"\1-\2 ", line)) for line in plain]), loose=True
    )
    yield Cut(rows_from_single_cells([clean(line.strip("| ")) for line in plain]))
