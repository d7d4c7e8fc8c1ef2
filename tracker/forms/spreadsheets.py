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
TOTAL = re.compile(r"\b(?:sub|sous)?tota(?:ls?|ux)\b", re.IGNORECASE)
# What a spreadsheet shows for a formula that failed, in English and in French.
ERROR = re.compile(r"#(?:REF!|N/A|DIV/0!|VALUE!|VALEUR!|NAME\?|NOM\?|NUM!|NOMBRE!|NULL?!|SPILL!|CALC!)|Err ?:[0-9]{3}")


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(T("Line {line}: {problem}", line=line, problem=refusal.reason)) from None


def decode(data: bytes) -> str:
    # A list of names and figures is not prose. Judged as prose, sound UTF-8 can lose to Windows-1252 or be turned down, so
    # the sample is as small as can be and no score is too bad.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise Refusal(T("This file is not text that Staffwork can read. Save it as CSV, in UTF-8."))
    return str(match)


def csv_rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with the line that it starts on."""
    reader, line = (
        csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict),
        1,
    )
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
    line: int
    # How many of its cells name a column.
    known: int


def implied_header(text: str, columns: Sequence[Column]) -> Header | None:
    """It stands on line 0, if the first row has a cell for each column and starts as the first should."""
    for separator in SEPARATORS if all(column.in_order for column in columns) else ():
        _, cells = next(csv_rows(text, separator, False), (0, []))
        with suppress(ValidationError, Refusal):
            if len(cells) >= len(columns) and columns[0].read(cells[0]) is not None:
                return Header(separator, 0, 0)
    return None


def find_header(text: str, columns: Sequence[Column]) -> Header | None:
    """The separator and the line that name the most columns, the needed ones among them."""
    needed, found = [column for column in columns if column.field.required], []
    for separator in SEPARATORS:
        for line, cells in islice(csv_rows(text, separator, False), MAX_TITLE_ROWS):
            known = [column for column in columns_named((cell[:200] for cell in cells[:50]), columns) if column]
            if all(column in known for column in needed):
                found.append((-len(known), line, -len(cells), SEPARATORS.index(separator)))
    if not found:
        return implied_header(text, columns)
    most, line, _, index = min(found)
    return Header(SEPARATORS[index], line, -most)


def no_header(columns: Sequence[Column]) -> Text:
    return T(
        "No row names the columns. It needs {needed}; the possible ones are: {all}.",
        needed=[column.label for column in columns if column.field.required],
        all=[column.label for column in columns],
    )


def places_of(titles: Sequence[str], columns: Sequence[Column]) -> dict[str, int]:
    """Where each column is, by its name. A header that is the column's own label wins over its aliases."""
    header, places = columns_named(titles, columns), {}
    for column in columns:
        found = [place for place, each in enumerate(header) if each is column]
        found = [place for place in found if fold_spelling(titles[place]) in spellings(column.label)] or found
        if len(found) > 1:
            first, second = (titles[place][:30] for place in found[:2])
            words = T(
                "two columns are read as {name}: “{first}” and “{second}”. Rename or remove one.",
                name=column.label,
                first=first,
                second=second,
            )
            raise Refusal(words)
        if found:
            places[column.name] = found[0]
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


def refuse_errors(cells: Sequence[str], line: int, places: Iterable[int]) -> None:
    """A formula that failed, or was never worked out, must not pass for a name or a blank."""
    for place in (place for place in places if place < len(cells)):
        name = f"{ascii_uppercase[place // 26 - 1] if place >= 26 else ''}{ascii_uppercase[place % 26]}{line}"
        if cells[place] == NO_VALUE:
            words = T(
                "cell {cell} is a formula with no stored value. Open the file in a spreadsheet, and save it again.",
                cell=name,
            )
            raise Refusal(words)
        if ERROR.fullmatch(cells[place]):
            raise Refusal(T("cell {cell} holds the error {error}. Mend its formula.", cell=name, error=cells[place]))


def refuse_any_error(text: str) -> None:
    """For a workbook's sheet that is read whole."""
    for line, cells in csv_rows(text, "\t", False):
        with on_line(line):
            refuse_errors(cells, line, range(MAX_COLUMNS))


def refuse_lines(bad: Mapping[int, Text]) -> None:
    """Explains the first bad line, and names the others."""
    if bad:
        first, *others = bad
        more = TN(
            "Line {lines} is wrong too.",
            "Lines {lines} are wrong too.",
            len(others),
            lines=[*others[:20], *["…"] * (len(others) > 20)],
        )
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


def read_unsplit(text: str, columns: Sequence[Column]) -> Sheet:
    """Lines that were typed with only spaces, such as "3 Axis 2nd Panzer arrives"."""
    start = re.compile(rf"(?:({columns[0].starts_line})(?:[\s:;,.)|–—-]+|$))?(.*)", re.IGNORECASE)
    typed = {number: " ".join(line.split()) for number, line in enumerate(text.splitlines(), 1) if line.strip()}
    parts = {number: found.groups("") for number, line in typed.items() if (found := start.fullmatch(line))}
    if not (columns[0].starts_line and parts and parts[min(parts)][0]):
        raise Refusal(no_header(columns))
    between = [""] * (len(columns) - 2)
    split = as_csv_text({number: [first, *between, rest] for number, (first, rest) in parts.items()})
    return replace(read_with_header(Header(";", 0, 0), split, columns), text=text, unsplit=True)


def read(text: str, columns: Sequence[Column]) -> Sheet:
    """All the rows, or a refusal."""
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a"))
    header = find_header(text, columns)
    return read_with_header(header, text, columns) if header else read_unsplit(text, columns)


def read_with_header(header: Header, text: str, columns: Sequence[Column]) -> Sheet:
    separator, start, _ = header
    body = (record for record in csv_rows(text, separator, True) if record[0] >= start)
    _, titles = next(body, (0, [])) if start else (0, [column.name for column in columns])
    width = max((place for place, title in enumerate(titles, 1) if title), default=0)
    if width > MAX_COLUMNS:
        raise Refusal(T("Line {line}: at most {limit} columns fit here.", line=start, limit=MAX_COLUMNS))
    with on_line(start):
        places = places_of(titles[:width], columns)
    # Past the last title come the player's own remarks, or else what a decimal comma has cut off.
    remarks, subject = len(titles) > width, next(column.name for column in columns if column.field.required)
    headers = {name: titles[place] for name, place in places.items()}
    kept = {start: ["", *headers.values()]}
    totals: dict[int, dict[str, str]] = {}
    rows, empty, bad = [], [], {}
    present = [column for column in columns if column.name in places]
    above: dict[str, str] = {}
    for seen, (line, cells) in enumerate(record for record in body if record[1] != titles):
        if not start and separator == ",":
            # Lines that were typed, with no header, have no quotation marks around their last cell.
            cells[width - 1 :] = [", ".join(filter(None, cells[width - 1 :]))] if cells[width - 1 :] else []
        padded = cells + [""] * width
        given = {each.name: each.tidy(padded[places[each.name]]) for each in present}
        total = is_total(cells, given.get(subject, ""))
        if not total:
            above |= {each.name: given[each.name] for each in present if each.fills_down and given[each.name]}
            given |= above
        if seen - min(len(totals) + total, MAX_ROWS) >= MAX_ROWS:
            with on_line(line):
                raise Refusal(T("at most {limit} rows fit here.", limit=MAX_ROWS))
        kept[line] = ["Total" if total else "", *given.values()]
        if total:
            totals[line] = given
            continue
        try:
            refuse_errors(cells, line, places.values())
            extra = [cell for cell in cells[width:] if cell]
            if extra and (not remarks or (separator == "," and extra[0].isdigit())):
                raise Refusal(T("there are more cells than columns. A cell that holds a comma needs quotation marks."))
            # A row of 0 may name anything. With a blank, a row that does not read is more likely a slip.
            zero = any(column.is_zero(given.get(column.name, "")) for column in columns if column.counts)
            values = {} if zero else read_row(given, columns)
            if zero or any(column.counts and not values[column.name] for column in columns):
                empty.append(line)
            else:
                rows.append((line, values))
        except Refusal as refusal:
            bad[line] = refusal.reason
    refuse_lines(bad)
    if empty and not rows:
        with on_line(empty[0]):
            raise Refusal(T("its number is 0 or blank, and no other row has one."))
    if not rows:
        raise Refusal(T("There is no row under the names of the columns."))
    ignored = [title[:30] for place, title in enumerate(titles) if title and place not in places.values()]
    sheet = Sheet(present, rows, ignored[:20], totals, empty, headers, as_csv_text(kept))
    for column in present:
        sheet = column.interpret(sheet) if column.interpret else sheet
    return sheet


class Cells(Words):
    value_type = Sheet

    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(T("Spreadsheet"), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        self.columns = columns

    def clean(self, value: Any) -> Any:
        # Not stripped: a leading tab is an empty cell, and a leading blank line still counts.
        try:
            return read(str(value or ""), self.columns)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
