"""Defines the columns that a list may have, how each reads a cell, and the sheet that they make."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from rules.text import Refusal, T, Text, Value, not_one_of, plain
from tracker.forms.fields import Field, Flag, Number, Pick, Whole

POINTS = re.compile(r"(?<=[0-9½]) ?(?:pts?|points?)\.?$", re.IGNORECASE)
YES, NO = ("yes", "y", "true", "1", "x", "oui", "o", "vrai"), ("no", "n", "false", "0", "non", "faux", "-")


@dataclass(frozen=True)
class Column:
    """A sheet may call a column by its name, by its field's label in any language, or by one of its aliases."""

    name: str
    field: Field
    aliases: Sequence[str] = ()
    synonyms: Mapping[Any, Sequence[str]] | None = None  # These are more words for the choices of a `Pick`.
    padding: str = ""  # This regular expression matches words around a choice that change nothing.
    counts: bool = False  # A row is left out when this column holds 0, or is required and blank.
    in_order: bool = False  # If this is set on every column, a sheet that has them in their order needs no header.
    # This revises the sheet once it has been read, for a column whose meaning shows only in the whole sheet.
    interpret: "Callable[[Sheet], Sheet] | None" = None
    fills_down: bool = False  # A blank cell repeats the one above it, which is how merged cells are saved.
    # This regular expression matches the column's cell at the start of a line that was typed with only spaces.
    starts_line: str = ""
    # Some words for a choice also fill in other columns. This maps them to those columns' values.
    implies: Mapping[str, Mapping[str, Any]] | None = None

    @property
    def label(self) -> Text:
        return cast(Text, self.field.label)

    @cached_property
    def names(self) -> frozenset[str]:
        return spellings(self.label) | {fold_spelling(word) for word in (self.name, *self.aliases)}

    def tidy(self, cell: str) -> str:
        """Takes the "pts" off a number. A lone dash is how people leave one blank."""
        if not isinstance(self.field, Number):
            return cell
        return "" if cell in ("-", "–", "—", "−") else POINTS.sub("", cell)

    def readings(self, cell: str) -> set[str]:
        """Returns the cell's folded spelling, both with and without its `padding`."""
        return {fold_spelling(cell), fold_spelling(re.sub(self.padding, "", cell, flags=re.IGNORECASE))}

    def implied_by(self, cell: str) -> Mapping[str, Any]:
        implies = self.implies or {}
        return next((values for words, values in implies.items() if fold_spelling(words) in self.readings(cell)), {})

    def is_zero(self, cell: str) -> bool:
        with suppress(ValidationError):
            return self.counts and self.field.clean(cell) == 0
        return False

    def read(self, cell: str) -> Any:
        if self.counts and self.field.required and not cell:
            return 0
        # On the keypad "3+4" is a sum, but in a sheet it may as well be two turns.
        if isinstance(self.field, Whole) and re.search(r"[0-9] ?\+", cell):
            raise Refusal(T("“{text}” is not a number.", text=cell[:30]))
        if cell and isinstance(self.field, Flag):
            if cell.casefold() not in YES + NO:
                raise Refusal(not_one_of(cell, [T("yes"), T("no")]))
            return cell.casefold() in YES
        if cell and isinstance(self.field, Pick):
            typed = self.readings(cell)
            for value, label in self.field.among.items():
                words = (value, *(self.synonyms or {}).get(value, ()))
                if typed & (spellings(label) | {fold_spelling(word) for word in words}):
                    return value
            raise Refusal(not_one_of(cell, self.field.among.values()))
        return self.field.clean(cell)


def fold_spelling(words: str) -> str:
    """Removes case, accents, punctuation and plurals, so that two spellings can be compared."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c))
    return "".join(word.removesuffix("s") for word in re.split(r"[\W_]+", letters))


@cache
def spellings(label: Text) -> frozenset[str]:
    folded = set()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            folded.add(fold_spelling(plain(label)))
    return frozenset(folded)


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[Column]
    rows: Sequence[tuple[int, dict[str, Any]]]  # Each row has its line in the file, and its values by column name.
    ignored: Sequence[str]
    totals: Mapping[int, Mapping[str, str]]  # These lines were left out as totals. Each has its cells by column name.
    empty: Sequence[int]  # These lines were left out because their count is 0 or blank.
    titles: Mapping[str, str]  # This has the title over each column that was read, by column name.
    text: str  # The text holds only the cells that were read. It gives the same rows, and is short enough to post.
    notes: Sequence[Text] = ()
    unsplit: bool = False  # If the lines were typed with only spaces, the last column holds all that follows the first.

    @property
    def remarks(self) -> list[Text]:
        """Tells what was left out, and what was taken one way when it could be another."""
        left_out = (
            (self.ignored, T("Columns left out: {names}.", names=self.ignored)),
            (self.totals, T("Lines left out as totals: {lines}.", lines=list(self.totals))),
            (self.empty, T("Lines left out, as their number is 0 or blank: {lines}.", lines=self.empty)),
        )
        return [*self.notes, *(words for any_there, words in left_out if any_there)]

    def shown(self) -> list[tuple[int, list[Value]]]:
        def words(value: Any) -> Value:
            if value is True:
                return T("yes")
            return "" if value is None or value is False else value

        return [(line, [words(values[column.name]) for column in self.columns]) for line, values in self.rows]
