"""Reads rows from a CSV file, or from cells pasted out of a spreadsheet, as English or French Excel writes them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import translation

from rules.text import TN, Refusal, T, Text, Value, join, plain
from tracker.fields import Field, Flag, Pick, Words

SEPARATORS = ";\t,|"
LARGEST, MOST_ROWS, MOST_COLUMNS, MOST_TITLE_ROWS = 200_000, 500, 200, 30
YES, NO = ("yes", "y", "true", "1", "x", "oui", "o", "vrai"), ("no", "n", "false", "0", "non", "faux", "-")


@dataclass(frozen=True)
class Column:
    """A header is its name, its field's label in any language, or one of its aliases."""

    name: str
    field: Field
    aliases: Sequence[str] = ()
    # More words for the choices of a `Pick`.
    synonyms: Mapping[Any, Sequence[str]] | None = None

    @property
    def label(self) -> Text:
        return cast(Text, self.field.label)

    def is_called(self, header: str) -> bool:
        return folded(header) in spellings(self.label) | {folded(word) for word in (self.name, *self.aliases)}

    def read(self, cell: str) -> Any:
        if cell and isinstance(self.field, Flag):
            if cell.casefold() not in YES + NO:
                raise Refusal(T("“{text}” is not one of: {known}.", text=cell[:30], known=[T("yes"), T("no")]))
            return cell.casefold() in YES
        if cell and isinstance(self.field, Pick):
            for value, label in self.field.among.items():
                if folded(cell) in spellings(label) | {
                    folded(word) for word in (value, *(self.synonyms or {}).get(value, ()))
                }:
                    return value
            raise Refusal(T("“{text}” is not one of: {known}.", text=cell[:30], known=list(self.field.among.values())))
        return self.field.clean(cell)


def folded(words: str) -> str:
    """Without case, accents, punctuation or plurals."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c))
    return "".join(word.removesuffix("s") for word in re.split(r"[\W_]+", letters))


@cache
def spellings(label: Text) -> frozenset[str]:
    found = set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            found.add(folded(plain(label)))
    return frozenset(found)


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[Column]
    # Each row's line in the file, and its values by column name.
    rows: Sequence[tuple[int, dict[str, Any]]]
    ignored: Sequence[str]
    totals: Sequence[int]

    def shown(self) -> list[tuple[int, list[Value]]]:
        def words(value: Any) -> Value:
            return T("yes") if value is True else "" if value is None or value is False else value

        return [(line, [words(values[column.name]) for column in self.columns]) for line, values in self.rows]


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(T("Line {line}: {problem}", line=line, problem=refusal.reason)) from None


def decode(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal(T("This is a workbook. Save it as CSV, or copy its cells and paste them here."))
    marks = ((codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"), (codecs.BOM_UTF8, "utf-8-sig"))
    for encoding in [name for mark, name in marks if data.startswith(mark)] or ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text
    raise Refusal(T("This file is not text that Staffwork can read. Save it as CSV, in UTF-8."))


def sent(request: HttpRequest) -> str:
    """The chosen file, or else the pasted cells."""
    file: Any = request.FILES.get("file")
    if file and file.size > LARGEST:
        raise Refusal(T("This file is larger than {limit} kB.", limit=LARGEST // 1000))
    return decode(file.read()) if file else request.POST.get("cells", "")


def records(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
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


def named(cells: Iterable[str], columns: Sequence[Column]) -> list[Column | None]:
    return [next((column for column in columns if column.is_called(cell)), None) for cell in cells]


def find_header(text: str, columns: Sequence[Column]) -> tuple[str, int]:
    """The separator and the line that name the most columns, the needed ones among them."""
    needed, found = [column for column in columns if column.field.needed], []
    for separator in SEPARATORS:
        for _, (line, cells) in zip(range(MOST_TITLE_ROWS), records(text, separator, False), strict=False):
            known = [column for column in named(cells[:50], columns) if column]
            if all(column in known for column in needed):
                found.append((-len(known), line, -len(cells), SEPARATORS.index(separator)))
    if not found:
        labels = [column.label for column in columns]
        words = T(
            "No row names the columns. It needs {needed}; the possible ones are: {all}.",
            needed=[c.label for c in needed],
            all=labels,
        )
        raise Refusal(words)
    _, line, _, index = min(found)
    return SEPARATORS[index], line


def read_row(cells: Sequence[str], header: Sequence[Column | None], columns: Sequence[Column]) -> dict[str, Any]:
    given = {column.name: cell for column, cell in zip(header, cells, strict=False) if column}
    values = {}
    for column in columns:
        try:
            values[column.name] = column.read(given.get(column.name, ""))
        except (ValidationError, Refusal) as error:
            problem = error.reason if isinstance(error, Refusal) else error.messages[0]
            raise Refusal(T("{field}: {problem}", field=column.label, problem=problem)) from None
    return values


def read(text: str, columns: Sequence[Column]) -> Sheet:
    """All the rows, or a refusal that explains the first bad line and names the others."""
    if len(text) > LARGEST:
        raise Refusal(T("This file is larger than {limit} kB.", limit=LARGEST // 1000))
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a"))
    separator, start = find_header(text, columns)
    (_, titles), *body = [record for record in records(text, separator, True) if record[0] >= start] or [(0, [])]
    width = max((place for place, title in enumerate(titles, 1) if title), default=0)
    if width > MOST_COLUMNS:
        raise Refusal(T("Line {line}: at most {limit} columns fit here.", line=start, limit=MOST_COLUMNS))
    # Past the last title come the player's own remarks, or else what a decimal comma has cut off.
    header = named(titles[:width], columns)
    remarks = len(titles) > width
    for column in columns:
        if header.count(column) > 1:
            raise Refusal(T("Line {line}: two columns are read as {name}. Keep one.", line=start, name=column.label))
    totals = [line for line, cells in body if folded(next(filter(None, cells))) in ("total", "totaux")]
    skipped = set(totals)
    body = [(line, cells) for line, cells in body if cells != titles and line not in skipped]
    if len(body) > MOST_ROWS:
        with on_line(body[MOST_ROWS][0]):
            raise Refusal(T("at most {limit} rows fit here.", limit=MOST_ROWS))
    rows, bad = [], {}
    for line, cells in body:
        try:
            extra = [cell for cell in cells[width:] if cell]
            if extra and (not remarks or (separator == "," and extra[0].isdigit())):
                raise Refusal(T("there are more cells than columns. A cell that holds a comma needs quotation marks."))
            rows.append((line, read_row(cells, header, columns)))
        except Refusal as refusal:
            bad[line] = refusal.reason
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
    if not rows:
        raise Refusal(T("There is no row under the names of the columns."))
    ignored = [title[:30] for title, column in zip(titles, header, strict=False) if title and not column]
    return Sheet([column for column in columns if column in header], rows, ignored[:20], totals)


class Cells(Words):
    def __init__(self, columns: Sequence[Column]) -> None:
        super().__init__(T("Spreadsheet"), LARGEST)
        self.columns = columns

    def clean(self, value: Any) -> Any:
        # Not stripped: a leading tab is an empty cell, and a leading blank line still counts.
        try:
            return read(str(value or ""), self.columns)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from None
