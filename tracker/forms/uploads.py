"""Finds the text of a spreadsheet in a request: a workbook's sheet, a CSV file, or pasted cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from rules.text import Refusal, T, Text
from tracker.forms import spreadsheets, workbooks
from tracker.forms.columns import Column


@dataclass(frozen=True)
class Upload:
    text: str
    # If a workbook has several sheets, `tab` is the one that was read, and `rivals` also name the columns.
    tab: str = ""
    rivals: Sequence[str] = ()

    @property
    def notes(self) -> list[Text]:
        notes = [T("Read from the sheet “{name}”.", name=self.tab)] if self.tab else []
        if self.rivals:
            notes.append(T("Sheets left out: {names}. To load one, paste its cells here.", names=self.rivals))
        return notes

    @contextmanager
    def naming_its_tab(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            if not self.tab:
                raise
            raise Refusal(T("Sheet “{name}”: {problem}", name=self.tab, problem=refusal.reason)) from None


def from_workbook(data: bytes, columns: Sequence[Column], room: int) -> Upload:
    """Picks the first of the sheets that name the most columns. One that is hidden, or has no rows, comes last."""
    tabs, ranked = workbooks.tabs(data, room), []
    for tab in tabs:
        if header := spreadsheets.find_header(tab.text, columns):
            has_no_rows = len(tab.text.rstrip().splitlines()) <= header.line
            ranked.append(((has_no_rows, tab.hidden, -header.known_columns), tab))
    if not ranked:
        raise Refusal(spreadsheets.no_header(columns))
    best, *others = (tab for _, tab in sorted(ranked, key=lambda pair: pair[0]))
    if len(best.text) > room:
        raise Refusal(workbooks.TOO_LARGE)
    return Upload(best.text, best.name if len(tabs) > 1 else "", [tab.name for tab in others])


def from_request(request: HttpRequest, columns: Sequence[Column]) -> Upload:
    """Takes the chosen file, or else the pasted cells. The limit on a request's size is the only one on a file's."""
    file: Any = request.FILES.get("file")
    if not file:
        return Upload(request.POST.get("cells", ""))
    if workbooks.is_workbook(data := file.read()):
        return from_workbook(data, columns, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return Upload(spreadsheets.decode(data))
