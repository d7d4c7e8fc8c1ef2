"""Reads players' names from typed lines, pasted cells or a spreadsheet's file."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from rules.text import Refusal, T, Text
from tracker.forms import spreadsheets, workbooks
from tracker.forms.columns import fold_spelling
from tracker.forms.spreadsheets import on_line

Row = tuple[int, list[str]]  # A row has the number of its line, and its cells.
Ask = Callable[[Text, Mapping[str, Text]], str]
MAX_ROWS = 1000
MAX_TITLE_ROWS = 5


def folded(titles: str) -> list[str]:
    return [fold_spelling(title) for title in titles.split(", ")]


# Of two titles in one list, the earlier is the surer.
WHOLE_NAME = folded("player, player name, full name, joueur, joueuse, nom du joueur, nom complet, nom et prénom")
WHOLE_NAME += folded("nom prénom, prénom nom, prénom et nom, participant, your name, votre nom, name, nom, pseudo")
FIRST_NAME = folded("first name, given name, forename, first, prénom")
LAST_NAME = folded("last name, surname, family name, last, nom de famille, nom, name")
# A number, a date, a tick or an e-mail address is no part of a name.
NOT_A_NAME = re.compile(r"[\W\d]*|\S+@\S+|x|yes|no|oui|non", re.IGNORECASE)
# This matches a sheet's sum, or the fence around a block that was copied from a chat.
TOTAL_OR_FENCE = re.compile(r"(total|totaux)\b[\W\d]*|```\w*", re.IGNORECASE)
# A list from an e-mail has a comma, or an address, after each name.
STRAY_ENDING = re.compile(r"(?: <[^<> @]+@[^<> ]+>)?,?$")
LIST_MARK = re.compile(r"(?:[0-9]{1,3} ?[.):–-]|[-–•*·]) +")


def column_titled(titles: Sequence[str], cells: Sequence[str]) -> int | None:
    named = [fold_spelling(cell[:60]) for cell in cells[: spreadsheets.MAX_COLUMNS]]
    return next((named.index(title) for title in titles if title in named), None)


def name_columns(cells: Sequence[str]) -> list[int]:
    """If this row is a header, returns the columns that make up a name."""
    first, last, whole = (column_titled(titles, cells) for titles in (FIRST_NAME, LAST_NAME, WHOLE_NAME))
    if first is not None and last is not None:
        return [first, last]
    return [column for column in (whole, first, last) if column is not None][:1]


def separator_of(text: str) -> str:
    """A comma belongs to a name, as in "Lee, Ann", unless a header or a spreadsheet's way of writing says otherwise."""
    heads = {mark: [cells for _, cells in islice(spreadsheets.csv_rows(text, mark), MAX_TITLE_ROWS)] for mark in "\t;,"}
    for mark, rows in heads.items():
        if any(len(cells) > 1 and name_columns(cells) for cells in rows):
            return mark
    lines = [line for line in text.splitlines()[:MAX_ROWS] if line.strip()]
    unquoted = [re.sub(r'"[^"]*"', '""', line) for line in lines]
    if mark := next((mark for mark in "\t;" if any(mark in line for line in unquoted)), ""):
        return mark
    has_quoted_cell = any(re.search(r'"",|,""', line) for line in unquoted)
    is_csv = len(lines) > 1 and all(re.search(r",(?! )", line) for line in unquoted)
    return "," if has_quoted_cell or is_csv else "\t"


def rows_in(text: str) -> list[Row]:
    separator = separator_of(text)
    rows: list[Row] = []
    for line, cells in islice(spreadsheets.csv_rows(text, separator, strict=True), MAX_ROWS + 1):
        if len(rows) == MAX_ROWS:
            with on_line(line):
                raise Refusal(T("at most {limit} rows fit here.", limit=MAX_ROWS))
        rows.append((line, cells[: spreadsheets.MAX_COLUMNS]))
    return rows


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def name_in(cells: Sequence[str], columns: Sequence[int]) -> str:
    return " ".join(filter(None, (cell_at(cells, column) for column in columns)))


def guess_columns(rows: Sequence[Row], ask: Ask) -> list[int]:
    """Finds the names in a list that has no header. Of two columns of words, the second may be a surname or a club."""
    width = max(len(cells) for _, cells in rows)
    wordy = [n for n in range(width) if any(not NOT_A_NAME.fullmatch(cell_at(cells, n)) for _, cells in rows)]
    if len(wordy) < 2:
        return wordy or [0]
    readings = {"first-column": wordy[:1], "both-columns": wordy[:2], "second-column": wordy[1:2]}
    example = next((cells for _, cells in rows if all(cell_at(cells, n) for n in wordy[:2])), rows[0][1])
    choices = {key: T("“{name}”", name=name_in(example, columns)[:60]) for key, columns in readings.items()}
    return readings[ask(T("This list has several columns and no header. Which is the player's name?"), choices)]


def filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def header_in(rows: Sequence[Row]) -> int | None:
    """Returns the header's index. In a single column, only a blank line can tell a title above it from a name."""
    for index, (line, cells) in reversed(list(enumerate(rows[:MAX_TITLE_ROWS]))):
        columns, above = name_columns(cells), [each for _, each in rows[:index]]
        is_under_titles = all(filled(each) < max(filled(cells), 2) for each in above)
        stands_apart = not index or filled(cells) > 1 or (index == 1 and line > rows[0][0] + 1)
        # A word such as "Player" that goes on down its column is a value, and no title.
        below = [each for _, each in rows[index + 1 : index + 2] if filled(each) > 1]
        goes_on = any(name_in(each, columns) == name_in(cells, columns) for each in below)
        if columns and is_under_titles and stands_apart and not goes_on:
            return index
    return None


def without_list_marks(names: Mapping[int, str]) -> dict[int, str]:
    is_list = all(LIST_MARK.match(name) for name in names.values())
    return {line: LIST_MARK.sub("", name, count=1) if is_list else name for line, name in names.items()}


def refuse_namesake(name: str, cells: Sequence[str], words_by_name: dict[str, list[str]]) -> None:
    """The same name with another club is another player, where the same row again is only a repeat."""
    words = [cell for cell in cells if not NOT_A_NAME.fullmatch(cell)]
    if len(words) > 1 and words_by_name.setdefault(name, words) != words:
        raise Refusal(T("{name} is in the list already. Give a namesake an initial.", name=name[:60]))


def read_names(text: str, ask: Ask) -> dict[int, str]:
    """Returns the names by their line."""
    rows = rows_in(spreadsheets.tidied(text))
    header = header_in(rows)
    titles = [] if header is None else rows[header][1]
    rows = rows if header is None else rows[header + 1 :]
    rows = [row for row in rows if row[1] != titles and not is_heading_or_total(row[1])]
    columns = name_columns(titles) or (guess_columns(rows, ask) if rows else [])
    names: dict[int, str] = {}
    words_by_name: dict[str, list[str]] = {}
    for line, cells in rows:
        with on_line(line):
            if len(titles) > 1 and any(cells[len(titles) :]):
                raise Refusal(spreadsheets.TOO_MANY_CELLS)
            for column in columns:
                spreadsheets.refuse_failed_formula(cell_at(cells, column), spreadsheets.cell_name(column, line))
            if name := STRAY_ENDING.sub("", name_in(cells, columns)):
                refuse_namesake(name, cells, words_by_name)
                names[line] = name
    if not names:
        raise Refusal(T("There is no name in that list. Write one on each line."))
    return without_list_marks(split_single_line(names, ask))


def is_heading_or_total(cells: Sequence[str]) -> bool:
    """A heading may come again, where two lists were pasted together. "Player 1" and "Total War Tom" are names."""
    first = next(filter(None, cells), "")
    return bool(TOTAL_OR_FENCE.fullmatch(first)) or (filled(cells) == 1 and fold_spelling(first[:60]) in WHOLE_NAME)


def split_single_line(names: Mapping[int, str], ask: Ask) -> Mapping[int, str]:
    """Somebody may type everybody on one line."""
    first = next(iter(names.values()))
    parts = [part.strip() for part in first.split(",") if part.strip()]
    if len(names) > 1 or len(parts) < 3:
        return names
    choices = {"one-line": T("One player"), "split-line": T("{count} players", count=len(parts))}
    answer = ask(T("Is “{text}” one player, or several?", text=first[:60]), choices)
    return names if answer == "one-line" else dict(enumerate(parts, 1))


def text_in(request: HttpRequest) -> str:
    """Takes the typed lines, or else the file. Of a workbook it takes the first sheet that has a header, or any rows."""
    file: Any = request.FILES.get("file")
    typed = request.POST.get("players", "")
    if not file:
        return typed
    if typed.strip():
        raise Refusal(T("There are both typed names and a file. Add one, and then the other."))
    if not workbooks.is_workbook(data := file.read()):
        return spreadsheets.decode(data)
    room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    tabs = [tab for tab in workbooks.tabs(data, room) if tab.text.strip()]

    def lacks_header(tab: workbooks.Tab) -> bool:
        return header_in(list(islice(spreadsheets.csv_rows(tab.text, "\t"), MAX_TITLE_ROWS))) is None

    text = min(tabs, key=lambda tab: (tab.hidden, lacks_header(tab))).text if tabs else ""
    if len(text) > room:
        raise Refusal(workbooks.TOO_LARGE)
    return text
