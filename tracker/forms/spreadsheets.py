"""Reads rows from a CSV file, or from cells pasted out of a spreadsheet, as English or French Excel writes them."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from string import ascii_uppercase
from typing import Any, NamedTuple

import charset_normalizer
from django.conf import settings
from django.core.exceptions import ValidationError

from rules.text import TN, Refusal, T, Text, field_refusal, join
from tracker.forms.columns import Column, Sheet, fold_spelling, spellings
from tracker.forms.fields import Words
from tracker.forms.workbooks import NO_VALUE

SEPARATORS = ";\t,|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
MAX_ROWS, MAX_COLUMNS, MAX_TITLE_ROWS, MAX_LINES = 500, 200, 30, 5000
TOO_MANY_CELLS = T("there are more cells than columns. A cell that holds a comma needs quotation marks.")
TOTAL = re.compile(r"\b(?:sub|sous)?tota(?:ls?|ux)\b", re.IGNORECASE)
# A spreadsheet shows one of these for a formula that failed, in English or in French.
ERROR = re.compile(r"#(?:REF!|N/A|DIV/0!|VALUE!|VALEUR!|NAME\?|NOM\?|NUM!|NOMBRE!|NULL?!|SPILL!|CALC!)|Err ?:[0-9]{3}")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(T("Line {line}: {problem}", line=line, problem=refusal.reason)) from None


def decode(data: bytes) -> str:
    # A list of names and figures is not prose. Judged as prose, sound UTF-8 can lose to Windows-1252 or be turned down,
    # so the sample is as small as can be and no score is too bad.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise Refusal(T("This file is not text that Staffwork can read. Save it as CSV, in UTF-8."))
    return str(match)


def tidied(text: str) -> str:
    """Takes out the invisible characters that programs leave in a file."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a"))


def csv_rows(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """Yields the rows that are not blank, each with the number of the line that it starts on."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            if any(cells := [" ".join(cell.split()) for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise Refusal(T("Line {line}: a quotation mark is not closed, or is out of place.", line=line)) from None


def columns_named(cells: Iterable[str], columns: Sequence[Column]) -> list[Column | None]:
    return [next((column for column in columns if name in column.names), None) for name in map(fold_spelling, cells)]


class Header(NamedTuple):
    separator: str
    line: int = 0  # The line is 0 for a sheet that has its columns in their usual order, and does not name them.
    known_columns: int = 0
    cell_count: int = 0


def implied_header(text: str, columns: Sequence[Column]) -> Header | None:
    """A sheet needs no header if its first row has a cell for each column, and the first cell suits its column."""
    for separator in SEPARATORS:
        _, cells = next(csv_rows(text, separator), (0, []))
        with suppress(ValidationError, Refusal):
            if len(cells) >= len(columns) and columns[0].read(cells[0]) is not None:
                return Header(separator)
    return None


def possible_headers(text: str, columns: Sequence[Column]) -> Iterator[Header]:
    """Tries each separator on the first rows, and yields those that name every required column."""
    for separator in SEPARATORS:
        for line, cells in islice(csv_rows(text, separator), MAX_TITLE_ROWS):
            named = [column for column in columns_named((cell[:200] for cell in cells[:50]), columns) if column]
            if all(column in named for column in columns if column.field.required):
                yield Header(separator, line, len(named), len(cells))


def find_header(text: str, columns: Sequence[Column]) -> Header | None:
    """Returns the header that names the most columns. Of equals, the earliest wins, and then the widest."""
    if headers := list(possible_headers(text, columns)):
        return max(headers, key=lambda header: (header.known_columns, -header.line, header.cell_count))
    return implied_header(text, columns) if all(column.in_order for column in columns) else None


def no_header(columns: Sequence[Column]) -> Text:
    required = [column.label for column in columns if column.field.required]
    labels = [column.label for column in columns]
    return T("No row names the columns. It needs {needed}; the possible ones are: {all}.", needed=required, all=labels)


def places_of(titles: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """Returns each column's index among the titles, by its name. A column's own label wins over its aliases."""
    named, places = columns_named(titles, columns), {}
    for column in columns:
        matches = [place for place, each in enumerate(named) if each is column]
        matches = [place for place in matches if fold_spelling(titles[place]) in spellings(column.label)] or matches
        if len(matches) > 1:
            problem = T(
                "two columns are read as {name}: “{first}” and “{second}”. Rename or remove one.",
                name=column.label,
                first=titles[matches[0]][:30],
                second=titles[matches[1]][:30],
            )
            raise Refusal(problem)
        if matches:
            places[column.name] = matches[0]
    return places


def is_total(cells: Sequence[str], subject: str) -> bool:
    """`subject` is the cell that says what the row holds. Beside one, "Total war veterans" is only a name."""
    first = next(filter(None, cells))
    return fold_spelling(first) in ("total", "totaux") or bool(TOTAL.search(subject or first))


def read_row(given: Mapping[str, str], columns: Sequence[Column]) -> dict[str, Any]:
    values = {}
    for column in columns:
        try:
            values[column.name] = column.read(given.get(column.name, ""))
        except (ValidationError, Refusal) as error:
            problem = error.reason if isinstance(error, Refusal) else error.messages[0]
            raise field_refusal(column.label, problem) from None
    for column in columns:
        values |= column.implied_by(given.get(column.name, ""))
    return values


def cell_name(place: int, line: int) -> str:
    """Returns a name such as B7 or AC12, where place 0 is column A."""
    alphabets, letter = divmod(place, 26)
    prefix = ascii_uppercase[alphabets - 1] if alphabets else ""
    return f"{prefix}{ascii_uppercase[letter]}{line}"


def refuse_failed_formula(text: str, cell: str) -> None:
    """A formula that failed, or was never worked out, must not pass for a name or a blank."""
    if text == NO_VALUE:
        problem = T(
            "cell {cell} is a formula with no stored value. Open the file in a spreadsheet, and save it again.",
            cell=cell,
        )
        raise Refusal(problem)
    if ERROR.fullmatch(text):
        raise Refusal(T("cell {cell} holds the error {error}. Mend its formula.", cell=cell, error=text))


def refuse_any_error(text: str) -> None:
    """Checks the formulas of a workbook's sheet that is read whole, and not by its columns."""
    for line, cells in csv_rows(text, "\t"):
        with on_line(line):
            for place, cell in enumerate(cells[:MAX_COLUMNS]):
                refuse_failed_formula(cell, cell_name(place, line))


def refuse_lines(bad: Mapping[int, Text]) -> None:
    """Explains the first bad line, and names the others."""
    if bad:
        first, *others = bad
        listed: list[int | str] = [*others[:20], "…"] if len(others) > 20 else [*others]
        more = TN("Line {lines} is wrong too.", "Lines {lines} are wrong too.", len(others), lines=listed)
        with on_line(first):
            raise Refusal(join([bad[first], more]) if others else bad[first])


def as_csv_text(lines: Mapping[int, Sequence[str]]) -> str:
    """Each row stays on its line, so that a later refusal names the line in the player's file."""
    text, last = io.StringIO(), 0
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    for line in sorted(lines):
        text.write("\n" * (min(line, MAX_LINES) - last - 1))
        writer.writerow(lines[line])
        last = line
    return text.getvalue()


class Row(NamedTuple):
    line: int
    cells: list[str]
    given: dict[str, str]  # These are the cells that stand in known columns, tidied, by column name.
    is_total: bool


class SheetReader:
    """Reads the rows under a header. Each reader goes through its text once."""

    def __init__(self, header: Header, text: str, columns: Sequence[Column]) -> None:
        self.header, self.columns = header, columns
        lines = csv_rows(text, header.separator, strict=True)
        self.unread = ((line, cells) for line, cells in lines if line >= header.line)
        _, self.titles = next(self.unread, (0, [])) if header.line else (0, [column.name for column in columns])
        # The width leaves out any blank cells after the last title.
        self.width = max((count for count, title in enumerate(self.titles, 1) if title), default=0)
        if self.width > MAX_COLUMNS:
            raise Refusal(T("Line {line}: at most {limit} columns fit here.", line=header.line, limit=MAX_COLUMNS))
        with on_line(header.line):
            self.places = places_of(self.titles[: self.width], columns)
        self.present = [column for column in columns if column.name in self.places]

    def split_row(self, line: int, cells: list[str]) -> Row:
        last = self.width - 1
        if not self.header.line and self.header.separator == "," and cells[last:]:
            # Lines that were typed, with no header, have no quotation marks around their last cell.
            cells = [*cells[:last], ", ".join(filter(None, cells[last:]))]
        cells = cells + [""] * (self.width - len(cells))
        given = {column.name: column.tidy(cells[self.places[column.name]]) for column in self.present}
        subject = next(column.name for column in self.columns if column.field.required)
        return Row(line, cells, given, is_total(cells, given.get(subject, "")))

    def split_rows(self) -> Iterator[Row]:
        """Skips repeats of the header, and fills merged cells from above. Totals have an allowance of their own."""
        fills_down = [column.name for column in self.present if column.fills_down]
        above: dict[str, str] = {}
        total_count = 0
        rows = (self.split_row(line, cells) for line, cells in self.unread if cells != self.titles)
        for count, row in enumerate(rows, 1):
            if row.is_total:
                total_count += 1
            else:
                above |= {name: row.given[name] for name in fills_down if row.given[name]}
                row.given.update(above)
            if count - min(total_count, MAX_ROWS) > MAX_ROWS:
                with on_line(row.line):
                    raise Refusal(T("at most {limit} rows fit here.", limit=MAX_ROWS))
            yield row

    def refuse_bad_cells(self, row: Row) -> None:
        for place in self.places.values():
            refuse_failed_formula(row.cells[place], cell_name(place, row.line))
        # Past the last title come the player's own remarks, or else what a decimal comma has cut off.
        extra = [cell for cell in row.cells[self.width :] if cell]
        has_room_for_remarks = len(self.titles) > self.width
        if extra and (not has_room_for_remarks or (self.header.separator == "," and extra[0].isdigit())):
            raise Refusal(TOO_MANY_CELLS)

    def values_of(self, row: Row) -> dict[str, Any] | None:
        """Returns the row's clean values by column name, or None if its count is 0 or blank."""
        self.refuse_bad_cells(row)
        counting = [column for column in self.columns if column.counts]
        # A row of 0 may name anything. With a blank, a row that does not read is more likely a slip.
        if any(column.is_zero(row.given.get(column.name, "")) for column in counting):
            return None
        values = read_row(row.given, self.columns)
        return values if all(values[column.name] for column in counting) else None

    def read_values(self, rows: Iterable[Row]) -> tuple[list[tuple[int, dict[str, Any]]], list[int]]:
        counted, empty, bad = [], [], {}
        for row in rows:
            try:
                if values := self.values_of(row):
                    counted.append((row.line, values))
                else:
                    empty.append(row.line)
            except Refusal as refusal:
                bad[row.line] = refusal.reason
        refuse_lines(bad)
        if empty and not counted:
            with on_line(empty[0]):
                raise Refusal(T("its number is 0 or blank, and no other row has one."))
        if not counted:
            raise Refusal(T("There is no row under the names of the columns."))
        return counted, empty

    def read(self) -> Sheet:
        rows = list(self.split_rows())
        counted, empty = self.read_values(row for row in rows if not row.is_total)
        totals = {row.line: row.given for row in rows if row.is_total}
        titles = {name: self.titles[place] for name, place in self.places.items()}
        ignored = [title[:30] for place, title in enumerate(self.titles) if title and place not in self.places.values()]
        # The sheet's text has an extra first column to mark totals, since the cell that said so may be left out.
        lines = {row.line: ["Total" if row.is_total else "", *row.given.values()] for row in rows}
        text = as_csv_text({self.header.line: ["", *titles.values()]} | lines)
        sheet = Sheet(self.present, counted, ignored[:20], totals, empty, titles, text)
        for column in self.present:
            sheet = column.interpret(sheet) if column.interpret else sheet
        return sheet


def read_unsplit(text: str, columns: Sequence[Column]) -> Sheet:
    """Reads lines that were typed with only spaces, such as "3 Axis 2nd Panzer arrives".

    The start of a line fills the first column, if it suits it, and the rest of the line fills the last column.
    """
    first_and_rest = re.compile(rf"(?:({columns[0].starts_line})(?:[\s:;,.)|–—-]+|$))?(.*)", re.IGNORECASE)
    middle_cells, rows = [""] * (len(columns) - 2), {}
    for line, typed in enumerate(text.splitlines(), 1):
        if typed.strip() and (match := first_and_rest.fullmatch(" ".join(typed.split()))):
            rows[line] = [match[1] or "", *middle_cells, match[2]]
    first_cell = rows[min(rows)][0] if rows else ""
    if not columns[0].starts_line or not first_cell:
        raise Refusal(no_header(columns))
    return replace(SheetReader(Header(";"), as_csv_text(rows), columns).read(), text=text, unsplit=True)


def read(text: str, columns: Sequence[Column]) -> Sheet:
    """Reads all of the rows. One bad row refuses the whole sheet."""
    text = tidied(text)
    header = find_header(text, columns)
    return SheetReader(header, text, columns).read() if header else read_unsplit(text, columns)


class Cells(Words):
    value_type = Sheet

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(T("Spreadsheet"), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        self.columns = columns

    def clean(self, value: Any) -> Any:
        # The text is not stripped, since a leading tab is an empty cell and a leading blank line still counts.
        try:
            return read(str(value or ""), self.columns)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
