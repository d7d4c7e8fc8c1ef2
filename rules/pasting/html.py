"""Turns the HTML that a web page, a word processor or a spreadsheet copies into lines, with tabs between the cells."""

import csv
import io
from html.parser import HTMLParser

from rules.ruleset import model
from rules.text import Refusal, T

MAX_LENGTH, MAX_CELLS = 1_000_000, 30_000
TOO_MUCH = T("That is more than a table can hold. Paste one table at a time.")
BREAKS = {"br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
UNSEEN = {"script", "style", "title"}
# The number of a footnote must not become a digit of the figure before it.
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def span_of(attributes: dict[str, str | None], name: str) -> int:
    written = (attributes.get(name) or "").strip()
    return min(int(written), model.MAX_ROWS) or 1 if written.isdecimal() and len(written) < 9 else 1


class TableText(HTMLParser):
    """A cell that spans several is repeated in each, unless it takes its whole line, as a title or a footnote does."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = []
        self.text: list[str] = []
        # Each cell of the table is a list of its texts, which the places that it spans share.
        self.rows: list[dict[int, list[str]]] = []
        self.row, self.cell_count = -1, 0
        self.in_cell = self.is_unseen = self.is_raised = False

    def end_text(self) -> None:
        if words := " ".join("".join(self.text).split()):
            self.lines.append([words])
        self.text = []

    def end_table(self) -> None:
        self.text, self.in_cell = [] if self.in_cell else self.text, False
        self.end_text()
        for row in filter(None, self.rows[: self.row + 1]):
            cells = [" ".join("".join(row.get(column, ())).split()) for column in range(max(row) + 1)]
            self.lines.append(cells[:1] if len({id(cell) for cell in row.values()}) == 1 else cells)
        self.lines.append([])
        self.rows, self.row = [], -1

    def start_cell(self, attributes: dict[str, str | None]) -> None:
        if not self.in_cell:
            self.end_text()
        self.text, self.in_cell, self.row = [], True, max(self.row, 0)
        height, width = span_of(attributes, "rowspan"), span_of(attributes, "colspan")
        self.cell_count += height * width
        self.rows += [{} for _ in range(self.row + height - len(self.rows))]
        taken = self.rows[self.row]
        if self.cell_count > MAX_CELLS or len(taken) > 3 * model.MAX_COLUMNS:
            raise Refusal(TOO_MUCH)
        first = next(column for column in range(len(taken) + 1) if column not in taken)
        for row in self.rows[self.row : self.row + height]:
            row.update(dict.fromkeys(range(first, first + width), self.text))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_unseen, self.is_raised = tag in UNSEEN, self.is_raised or tag == "sup"
        if tag == "table":
            self.end_table()
        elif tag == "tr":
            self.row += 1
        elif tag in ("td", "th"):
            self.start_cell(dict(attrs))
        elif tag in BREAKS:
            self.text.append(" ") if self.in_cell else self.end_text()

    def handle_endtag(self, tag: str) -> None:
        self.is_unseen, self.is_raised = False, self.is_raised and tag not in ("sup", "td", "th")
        if tag == "table":
            self.end_table()
        elif tag in BREAKS:
            self.text.append(" ") if self.in_cell else self.end_text()

    def handle_data(self, data: str) -> None:
        if not self.is_unseen:
            self.text.append(data.translate(RAISED) if self.is_raised else data)


def with_tabs(lines: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(line if any(line) else [] for line in lines)
    return text.getvalue()


def text_of(html: str) -> str:
    """Returns a blank if the HTML has no table of at least two lines of two cells."""
    if len(html) > MAX_LENGTH:
        raise Refusal(TOO_MUCH)
    parser = TableText()
    parser.feed(html)
    parser.close()
    parser.end_table()
    return with_tabs(parser.lines).strip("\n") if sum(len(line) > 1 for line in parser.lines) > 1 else ""
