"""Declares a handful of dice, each of which hits on a number. It has no grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.bands import Band
from rules.conditions import Condition
from rules.dice import Handful
from rules.table import Factor, die_modifiers
from rules.text import TN, T, Text, Value, join, signed
from rules.working import Modifier, limited_net, sum_chances


@dataclass(frozen=True, eq=False)
class Hits:
    name: str
    title: Text
    dice: Handful  # The players can change how many are rolled, and the number that they need.
    number: int
    or_less: bool = False
    zero: bool = False  # A die's highest face counts as 0.
    factors: Sequence[Factor] = ()  # Their modifiers count for each die.
    limit: int | None = None
    notes: Sequence[Value] = ()
    conditions: Sequence[Condition] = ()

    @property
    def faces(self) -> list[int]:
        """Returns what each face counts for, in the order of the faces."""
        return [*range(1, self.dice.sides), 0 if self.zero else self.dice.sides]

    def band(self, number: int) -> Band:
        return Band(None, number) if self.or_less else Band(number, None)

    def volley(self, count: int, number: int, facts: object) -> "Volley":
        return Volley(self, count, self.band(number), die_modifiers(self.factors, facts))


@dataclass(frozen=True)
class Volley:
    """Holds the dice that are about to be rolled, and what they need."""

    table: Hits
    count: int
    needs: Band
    modifiers: tuple[Modifier, ...]

    @property
    def drm(self) -> int:
        return limited_net(self.modifiers, self.table.limit)

    def hits(self, faces: Sequence[int]) -> int:
        """Takes what each die counts for."""
        return sum(face + self.drm in self.needs for face in faces)

    def chances(self) -> dict[int, Fraction]:
        return sum_chances([[self.hits([face]) for face in self.table.faces]] * self.count)

    @property
    def text(self) -> Text:
        words = TN("{n} die, hitting on {needs}", "{n} dice, hitting on {needs}", self.count, needs=self.needs.text)
        return join([words, T("Modifier {drm}", drm=signed(self.drm))], " · ") if self.drm else words


def hit_words(hits: int) -> Text:
    return TN("{n} hit", "{n} hits", hits) if hits else T("No hit")
