"""Declares a condition, such as the weather or the month, and what depends on one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.text import Text, is_called


@dataclass(frozen=True)
class Condition:
    name: str
    label: Text
    values: Mapping[str, Text]  # Each value has its label here. A condition that lasts starts with the first.
    by_turn: Sequence[str] = ()  # A condition that follows the turn has its value for each, from turn 1.

    @property
    def first(self) -> str:
        return self.by_turn[0] if self.by_turn else next(iter(self.values))

    def value_called(self, name: str) -> str | None:
        """Finds a value by its label in any language."""
        return next((value for value, label in self.values.items() if is_called(label, name)), None)


@dataclass(frozen=True)
class When:
    """Holds while each of these conditions has one of its listed values. The facts have them as attributes."""

    values: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def __call__(self, facts: object) -> bool:
        return all(getattr(facts, condition) in values for condition, values in self.values)


class ColumnFrom(NamedTuple):
    condition: str
    columns: Mapping[str, str]  # This has the head of the column that each of its values picks.
