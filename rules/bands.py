"""Reads the heads of a table's rows and columns: runs of numbers, and odds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import inf

from rules.text import T, Value, join

DASHES = str.maketrans("−–—‑", "----")
NUMBER = "[+-]?[0-9]{1,4}"
DECIMAL = "([0-9]{1,3}(?:[.,][0-9]{1,2})?)"
ODDS = rf"(?:<=|>=|[≤≥])?{DECIMAL}(?:[-:/]|to|contre){DECIMAL}[+-]?"


@dataclass(frozen=True)
class Band:
    """A band is a run of numbers, written as on a card: "3", "2-5", "2,3", "<=0", "7+" or "7 or more"."""

    low: int | None
    high: int | None

    @classmethod
    def read(cls, written: str | int) -> Band:
        # Two numbers with only a space between them are a list.
        text = "".join(re.sub(r"(?<=[0-9])\s+(?=[0-9])", ",", str(written)).translate(DASHES).casefold().split())
        if match := re.fullmatch(rf"(?:<=|≤|=<)({NUMBER})|({NUMBER})(?:-|or(?:less|lower|fewer)|(?:ou|et)moins)", text):
            return cls(None, int(match[1] or match[2]))
        if match := re.fullmatch(rf"(?:>=|≥)({NUMBER})|({NUMBER})(?:\+|or(?:more|higher|greater)|(?:ou|et)plus)", text):
            return cls(int(match[1] or match[2]), None)
        if match := re.fullmatch(rf"([<>])({NUMBER})", text):
            return cls(None, int(match[2]) - 1) if match[1] == "<" else cls(int(match[2]) + 1, None)
        if match := re.fullmatch(rf"({NUMBER})(?:(?:-|\.\.|to|à)({NUMBER}))?", text):
            # On percentile dice, 00 is 100.
            ends = [100 if end == "00" and match[1] != "00" else int(end) for end in match.groups(match[1])]
            return cls(min(ends), max(ends))
        if re.fullmatch(rf"{NUMBER}(?:[,/]{NUMBER})+", text):
            numbers = sorted(map(int, re.split("[,/]", text)))
            if all(upper == lower + 1 for lower, upper in pairwise(numbers)):
                return cls(numbers[0], numbers[-1])
        raise ValueError(f"{written!r} is not a number, a range or an open end")

    @property
    def start(self) -> float:
        return -inf if self.low is None else self.low

    @property
    def ends(self) -> list[int]:
        return [end for end in (self.low, self.high) if end is not None]

    def __contains__(self, number: int) -> bool:
        return self.start <= number and (self.high is None or number <= self.high)

    @property
    def text(self) -> Value:
        if self.low is None:
            return T("{row} or less", row=self.high or 0)
        if self.high is None:
            return T("{row} or more", row=self.low)
        return self.low if self.low == self.high else join([self.low, self.high], "–")


def odds_of(written: str) -> Fraction:
    """Returns the least odds of a column, from a head such as "3-1", "1.5:1", "6:1+", "<=1-3" or "5-1, 6-1"."""
    text = "".join(written.translate(DASHES).casefold().split())
    match = re.fullmatch(ODDS, text) or re.fullmatch(rf"{ODDS}(?:[,/&]|to|à){ODDS}", text)
    figures = [Fraction(each.replace(",", ".")) for each in match.groups()] if match else []
    if not (figures and all(figures)):
        raise ValueError(f"{written!r} is not odds")
    return min(attack / defense for attack, defense in zip(figures[::2], figures[1::2], strict=True))


def nearest_band(bands: Sequence[Band], number: int) -> int:
    """Returns the index of the band that holds a number, or of the end one if the number is past it."""

    def distance(band: Band) -> int:
        return max(0 if band.low is None else band.low - number, 0 if band.high is None else number - band.high)

    return min(range(len(bands)), key=lambda index: distance(bands[index]))


def is_band(written: str) -> bool:
    try:
        Band.read(written)
    except ValueError:
        return False
    return True


def is_odds(written: str) -> bool:
    try:
        odds_of(written)
    except ValueError:
        return False
    return True


def is_on_d66(number: int) -> bool:
    """Two dice that are read as tens and units give a number that ends in 1 to 6."""
    return 1 <= number % 10 <= 6


def add_on_d66(number: int, steps: int) -> int:
    """Counts along the numbers that d66 can show, so that one more than 16 is 21."""
    tens, units = divmod(number // 10 * 6 + number % 10 - 1 + steps, 6)
    return tens * 10 + units + 1
