"""Builds the working that a result shows, and works out its chances."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from rules.text import T, Text, Value, join, signed

H = TypeVar("H", bound=Hashable)
V = TypeVar("V")


@dataclass(frozen=True)
class Modifier:
    value: int
    reason: Text

    @property
    def text(self) -> Text:
        return join([signed(self.value), self.reason])


def those_that_hold(*rows: tuple[object, V]) -> list[V]:
    """Takes rows of (condition, item), and returns the items whose condition holds."""
    return [item for holds, item in rows if holds]


def modifiers_that_hold(*modifiers: tuple[object, int, Text]) -> tuple[Modifier, ...]:
    """Takes rows of (condition, value, reason), and returns a modifier for each that holds and is not 0."""
    return tuple(Modifier(value, reason) for holds, value, reason in modifiers if holds and value)


def net(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def limited_net(modifiers: Iterable[Modifier], limit: int | None) -> int:
    return net(modifiers) if limit is None else clamp(net(modifiers), -limit, limit)


def addition(start: int, modifiers: Sequence[Modifier], total: int | None = None) -> Text:
    """Writes out a sum, as in "7 + 1 hills − 2 air support = 6". `total` is for dice that do not add as usual."""
    parts: list[Value] = [start]
    for modifier in modifiers:
        parts += [f"{'+' if modifier.value > 0 else '−'} {abs(modifier.value)}", modifier.reason]
    return join([*parts, "=", start + net(modifiers) if total is None else total] if modifiers else parts)


def clamp(number: int, low: int, high: int) -> int:
    return max(low, min(high, number))


def chances(outcomes: Iterable[H]) -> dict[H, Fraction]:
    """Returns the exact chance of each outcome, given one for every equally likely roll."""
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def merge_chances(weighted: Iterable[tuple[H, Fraction]]) -> dict[H, Fraction]:
    """Adds up the chances of equal outcomes, which keep the order in which they first appear."""
    merged: dict[H, Fraction] = {}
    for outcome, chance in weighted:
        merged[outcome] = merged.get(outcome, Fraction(0)) + chance
    return merged


def sum_chances(dice: Iterable[Sequence[int]]) -> dict[int, Fraction]:
    """Returns the exact chance of each sum, from the lowest up, given what each face of each die is worth."""
    ways = Counter({0: 1})
    for faces in dice:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in faces:
                ways[total + face] += count
    rolls = ways.total()
    return {total: Fraction(ways[total], rolls) for total in sorted(ways)}


def percent(chance: Fraction) -> Text:
    """Never shows 0% for what can happen, nor 100% for what can fail."""
    number = round(chance * 100)
    if number == 0 < chance or (chance < 1 and number == 100):
        return T("{number}%", number="<1" if number == 0 else ">99")
    return T("{number}%", number=number)
