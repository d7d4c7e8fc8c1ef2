"""Declares a table that has no dice, and is only there to be read."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.text import Text


@dataclass(frozen=True, eq=False)
class Reference:
    key: str
    title: Text
    columns: Sequence[str]
    cells: Sequence[Sequence[str]]  # A row's own head is its first cell, so that it can be changed like the others.
    notes: Sequence[Text] = ()
    house: frozenset[tuple[int, int]] = frozenset()  # These cells, given by row and column, are not as printed.
