"""Cuts a paste into lines of cells, by the structure that it has. Only text that has none is cut into words."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.mending import tidy_cell
from rules.pasting.heads import is_figure
from rules.pasting.pieces import Line, Lines, Piece, commonest, joined
from rules.ruleset.doubts import MONTH

RULED_LINE = re.compile(r"[\s|:+=_─-╿-]*")
BARS = str.maketrans("│┃║¦", "||||")
# This matches a word, or a figure that has spaces in it, such as "2 : 1" or "7 or more".
WORD_OR_FIGURE = re.compile(
    r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|(?:(?:[<>]=?|[≤≥]) )?[-+−–]?\d[^ ]*(?:(?:(?<=,)| (?::|to|à)) [-+−–]?\d[^ ]*)*"
    r"(?: (?:or|ou|et|and) (?:more|less|higher|lower|better|worse|greater|fewer|plus|moins|[-+])"
    rf"| (?:[AP]M|{MONTH})(?![^ ]))?(?![^ ])|[^ ]+(?: [*†‡]+(?![^ ]))?",
    re.IGNORECASE,
)
# This starts a line whose dice, such as "3" or "1,2", have a space after them and not a comma.
ROW_OF_WORDS = re.compile(r"[0-9]+(?:[-–,][0-9]+)?[+.]? (?!or |ou |et |and |to |à |- [0-9])")
EMPHASIS = re.compile(r"(?<![\w*])\*\*([^*\s][^*]*)\*\*(?![\w*])|`([^`]+)`")


class Cut(NamedTuple):
    lines: Lines  # A blank line is an empty list.
    is_words: bool = False  # Only spaces parted the cells: one may be several words, and a blank one left no trace.


def without_odd_characters(text: str) -> str:
    text = "\n".join(text.splitlines()).translate(BARS)
    kinds = {letter: unicodedata.category(letter) for letter in set(text) - {"\t", "\n", "\N{ZERO WIDTH JOINER}"}}
    spaces = {ord(letter): " " for letter, kind in kinds.items() if kind == "Zs"}
    invisible = {ord(letter): "" for letter, kind in kinds.items() if kind in ("Cc", "Cf", "Cs")}
    return unicodedata.normalize("NFC", text.translate(spaces | invisible))


def clean(cell: str) -> str:
    """Removes Markdown's emphasis, a spreadsheet's guards against dates, and the dots of a spacer."""
    cell = EMPHASIS.sub(lambda match: match[1] or match[2], tidy_cell(cell))
    if match := re.fullmatch(r"=\"([^\"]+)\"|'(\d[^']*)", cell):
        return match[1] or match[2]
    return "" if re.fullmatch(r"\.{3,}|…+", cell) else cell


def as_pieces(lines: Iterable[Sequence[str]]) -> Lines:
    cut = ([Piece(clean(cell), [(row, place)]) for place, cell in enumerate(line)] for row, line in enumerate(lines))
    return [line if any(line) else [] for line in cut]


def quoted_cells(lines: list[str], separator: str) -> list[list[str]]:
    """A spreadsheet puts quotation marks round a cell that holds a line's end. In any other text they are plain."""
    try:
        return list(csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return [line.split(separator) for line in lines]


def is_even(lines: Sequence[Sequence[str]], share: float) -> bool:
    """Says whether that share of the lines, from the first that has several cells to the last, are equally wide."""
    widths = [len(line) for line in lines if any(line)]
    wide = [place for place, width in enumerate(widths) if width > 1]
    if len(wide) < 2:
        return False
    first, *others = widths[wide[0] : wide[-1] + 1]
    usual = commonest(others)
    return usual > 1 and others.count(usual) + (first in (usual, usual - 1)) >= share * (1 + len(others))


def holds_several_figures(cell: str) -> bool:
    return sum(map(is_figure, WORD_OR_FIGURE.findall(cell[:200]))) > 1


def between_commas(lines: list[str], separator: str) -> list[list[str]] | None:
    """Commas also stand in sentences, and in heads such as "2,3", so they part cells only if the lines agree."""
    cells, used = quoted_cells(lines, separator), [line for line in lines if separator in line]
    in_sentences = 2 * sum(f"{separator} " in line for line in used) > len(used)
    if sum(bool(ROW_OF_WORDS.match(line)) for line in used) > len(used) / 2 or (in_sentences and not is_even(cells, 1)):
        return None
    return (
        cells if is_even(cells, 0.6) and not any(holds_several_figures(line[0]) for line in cells if line[1:]) else None
    )


def between_gaps(lines: list[str]) -> list[list[str]] | None:
    """Runs of spaces part the cells if they line every row up, and no line of heads is left in one piece."""
    cells = [re.split(r"\s{2,}", line.strip()) for line in lines]
    if not is_even(cells, 1):
        return None
    first = next(place for place, line in enumerate(cells) if line[1:])
    heads = [cell for line in cells[max(0, first - 1) : first + 1] for cell in line]
    return None if any(map(holds_several_figures, heads)) else cells


def cut(text: str) -> Cut:
    lines = without_odd_characters(text).split("\n")
    lines = [line for line in lines if not (RULED_LINE.fullmatch(line) and re.search(r"[-=_─-╿]{3}", line))]
    lines = [line for line in lines if not re.fullmatch(r"sep=.|```\w*", line)]
    tabs, bars = (sum(mark in line.strip(" ") for line in lines) for mark in "\t|")
    if tabs > 1 and tabs >= bars and sum(sum(map(bool, line.split("\t"))) > 1 for line in lines) > 1:
        return Cut(as_pieces(quoted_cells(lines, "\t")))
    if bars > 1:
        return Cut(as_pieces(re.sub(r"^\s*\|(.*)\|\s*$", r"\1", line).split("|") for line in lines))
    if cells := between_commas(lines, ";") or between_commas(lines, ",") or between_gaps(lines):
        return Cut(as_pieces(cells))
    return Cut(as_pieces(clean(line).split() for line in lines), is_words=True)


def with_whole_figures(words: Line) -> Line:
    """Joins the words of a figure such as "7 or more"."""
    unread, found = [word for word in reversed(words) if word], []
    for match in WORD_OR_FIGURE.findall(" ".join(reversed(unread))):
        figure: Line = []
        while unread and len(" ".join(figure)) < len(match):
            figure.append(unread.pop())
        found += [joined(figure)] if figure else []
    return found
