"""How a result shows its working and its chances."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from rules.text import T, Text, Value, join, signed

H = TypeVar("H", bound=Hashable)


@dataclass(frozen=True)
class Modifier:
    value: int
    reason: Text

    @property
    def text(self) -> Text:
        return join([signed(self.value), self.reason])


def modifiers_that_hold(*modifiers: tuple[object, int, Text]) -> tuple[Modifier, ...]:
    """The modifiers whose condition holds, from rows of (condition, value, reason)."""
    return tuple(Modifier(value, reason) for holds, value, reason in modifiers if holds and value)


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def addition(start: int, modifiers: Sequence[Modifier]) -> Text:
    """As "7 + 1 hills − 2 air support = 6"."""
    parts: list[Value] = [start]
    for modifier in modifiers:
        parts += [f"{'+' if modifier.value > 0 else '−'} {abs(modifier.value)}", modifier.reason]
    return join([*parts, "=", start + net(modifiers)] if modifiers else parts)


def clamp(number: int, low: int, high: int) -> int:
    return max(low, min(high, number))


def chances(outcomes: Iterable[H]) -> dict[H, Fraction]:
    """The exact chance of each outcome, given one for every equally likely roll."""
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def sum_chances(dice: Iterable[Sequence[int]]) -> dict[int, Fraction]:
    """The exact chance of each sum, from the lowest up, given what each face of each die is worth."""
    ways = Counter({0: 1})
    for faces in dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in faces:
                ways[total + face] += count
    rolls = ways.total()
    return {total: Fraction(ways[total], rolls) for total in sorted(ways)}


def percent(chance: Fraction) -> Text:
    """Never 0% for what can happen, nor 100% for what can fail."""
    number = round(chance * 100)
    if number == 0 < chance or (chance < 1 and number == 100):
        return T("{number}%", number="<1" if number == 0 else ">99")
    return T("{number}%", number=number)
