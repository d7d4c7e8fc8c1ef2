"""Writes the log as text for a forum, and as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from django.utils.formats import get_format

from rules.text import T, Text, Value, plain
from tracker.engine import log
from tracker.models import EntryKind, Game


def entry_views(game: Game, sight: str) -> Iterator[log.EntryView]:
    return log.read_each(log.entries(game, sight).reverse(), sight)


def dice_words(entry: log.EntryView) -> list[str]:
    server = [str(entry.server_dice_words)] if entry.server_dice else []
    real = [str(T("Real dice: {dice}", dice=entry.real_dice))] if entry.real_dice else []
    return server + real


def file_words(entry: log.EntryView) -> list[Text]:
    return [T("File: {name}", name=entry.file["name"])] if entry.file else []


def details_of(entry: log.EntryView) -> list[Value]:
    return [*entry.lines[1:], *file_words(entry)]


def as_text(game: Game) -> str:
    """The text holds only what is public, since it is meant to be posted."""
    lines, turn = [game.name], None
    for entry in entry_views(game, ""):
        if entry.kind == EntryKind.SYSTEM and entry.number > 1:
            continue
        if entry.turn != turn:
            turn = entry.turn
            lines += ["", f"== {T('Turn {turn}', turn=turn)} =="]
        head = f"{plain(entry.who)} · {plain(entry.headline)}" + (f" ({T('undone')})" if entry.undone else "")
        # Every further line is indented, so that no message can pass for an entry.
        whole = "\n".join([head, *map(plain, details_of(entry)), *dice_words(entry)])
        lines.append("\n    ".join(whole.splitlines()))
    return "\n".join(lines) + "\n"


def without_formula(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    A spreadsheet that expects the other separator splits our cells at it, so a formula there gets a space before it.
    """
    cell = re.sub(r'(?<=[,;])(?="*[-=+@])', " ", " ".join(cell.split()))
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def spreadsheet(rows: Iterable[Sequence[Value]]) -> str:
    """Returns CSV with a byte order mark, and semicolons where the comma is decimal, as the reader's Excel expects."""
    file = io.StringIO()
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([cell if isinstance(cell, int) else without_formula(plain(cell)) for cell in row] for row in rows)
    return "\ufeff" + file.getvalue()


def csv_row(entry: log.EntryView) -> list[Value]:
    details, dice = " | ".join(map(plain, details_of(entry))), " | ".join(dice_words(entry))
    flags: list[Value] = [T("yes") if flag else "" for flag in (entry.secret, entry.undone)]
    return [entry.number, f"{entry.at:%Y-%m-%d %H:%M:%S}", entry.turn, entry.who, entry.headline, details, dice, *flags]


def as_csv(game: Game, sight: str) -> str:
    columns = [T("Log entry"), T("Time (UTC)"), T("Turn"), T("Seat"), T("Event"), T("Details"), T("Dice")]
    flags = [T("secret"), T("undone")]
    headings = [heading[:1].upper() + heading[1:] for heading in map(str, columns + flags)]
    return spreadsheet(chain([headings], map(csv_row, entry_views(game, sight))))
