"""Says what a chart's heads settle: whether they are dice, which dice, and what picks the column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules import bands
from rules.bands import DASHES, Band, add_on_d66, is_on_d66, odds_of
from rules.ruleset.doubts import MAX_HEAD_LENGTH, is_date

DICE_WORD = re.compile(
    r"\(?(?:die|dice|rolls?|dr|dés?|jet|modified|modifié|final|[0-9]{0,2}d(?:[0-9]{1,3}|%))(?![a-zé0-9])", re.IGNORECASE
)
# Numbers under one of these words are not dice, although they follow on as dice do.
NOT_DICE = re.compile(r"(game[ -])?(turn|tour|range|portée|distance|year|année|hexes)s?", re.IGNORECASE)
TITLE_WORD = re.compile(r"\b(tables?|charts?|tableaux?)\b", re.IGNORECASE)
NAMED_DICE = re.compile(r"(?<![a-z0-9])([1-9]?)d(4|6|8|10|12|20|66|100|%)(?![a-z0-9])", re.IGNORECASE)
NUMBERS = {
    "one": "1",
    "un": "1",
    "two": "2",
    "deux": "2",
    "three": "3",
    "trois": "3",
    "six": "6",
    "ten": "10",
    "dix": "10",
}
# Such as "one six-sided die", "two dice" or "un dé à dix faces".
DICE_IN_WORDS = re.compile(
    r"\b(?:(one|two|three|un|deux|trois|[1-3]) )?"
    r"(?:(six|ten|6|10)[- ]sided di|dés? à (six|dix|6|10) faces|(?<=two |eux )(?:dice|dés)\b)"
)
OR_LESS = re.compile(r"^(.+?) ?\(?(?:or|and|&|ou|et) (?:less|lower|worse|below|under|moins|-)\)?$", re.IGNORECASE)
OR_MORE = re.compile(
    r"^(.+?) ?\(?(?:or|and|&|ou|et) (?:more|higher|better|greater|above|over|up|plus|\+)\)?$", re.IGNORECASE
)
MODIFIED = re.compile(r"modifi|final|adjusted|net\b", re.IGNORECASE)
FOOTNOTE_MARKS = "*†‡"
remembered = lru_cache(maxsize=1024)  # Each way of reading a chart asks about the same heads again.


class Dice(NamedTuple):
    notation: str
    low: int
    high: int
    zero: bool = False


D66 = Dice("d66", 11, 66)
COMMON_DICE = (Dice("1d6", 1, 6), Dice("2d6", 2, 12), Dice("1d10", 1, 10), Dice("1d10", 0, 9, zero=True))
# Rows that run exactly from one of these dice's lowest roll to its highest settle the dice.
TELLING_DICE = (
    *COMMON_DICE,
    Dice("3d6", 3, 18),
    Dice("1d20", 1, 20),
    Dice("1d100", 1, 100),
    Dice("1d100", 0, 99, True),
    D66,
)
OTHER_DICE = (Dice("1d8", 1, 8), Dice("1d12", 1, 12), Dice("2d10", 2, 20))


@remembered
def tidy_head(head: str) -> str:
    """Rewrites a figure such as "7 or above" the way the file has it. Any other head stays as it is."""
    if len(head) > MAX_HEAD_LENGTH or is_date(head) or bands.is_band(head) or bands.is_odds(head):
        return head
    plain = head.translate(DASHES).rstrip(f"{FOOTNOTE_MARKS} .):")
    plain = OR_MORE.sub(r"\1+", OR_LESS.sub(r"<=\1", plain))
    plain = re.sub(r"(?<=\d) ?(?:\.\.\.|…|--) ?(?=\d)", "-", plain)
    plain = re.sub(r"^(\d+) (?:or|ou|&) (\d+)$", r"\1,\2", plain)
    # In a differential, "-6,5" is −6 and −5, and "+6,8" is +6 to +8.
    plain = re.sub(r"^-(\d+), ?(\d+)$", r"-\1,-\2", plain)
    plain = plain if bands.is_band(plain) else re.sub(r"^([-+]\d+), ?([-+]?\d+)$", r"\1 to \2", plain)
    plain = re.sub(r"^(\d+)[.,]0+$", r"\1", plain)
    return plain if bands.is_band(plain) or bands.is_odds(plain) else head


@remembered
def band_of(head: str) -> Band | None:
    is_readable = len(head) <= MAX_HEAD_LENGTH and not is_date(head) and bands.is_band(tidy_head(head))
    return Band.read(tidy_head(head)) if is_readable else None


@remembered
def is_odds(head: str) -> bool:
    return len(head) <= MAX_HEAD_LENGTH and not is_date(head) and bands.is_odds(tidy_head(head))


def is_roll(head: str) -> bool:
    """A date is given the benefit of the doubt, so that it stays in its place, where it is marked for retyping."""
    return bool(band_of(head)) or is_date(head, head=True)


def is_figure(head: str) -> bool:
    return is_roll(head) or is_odds(head)


def are_figures(heads: Sequence[str]) -> bool:
    return len(heads) > 1 and all(map(is_figure, heads))


def names_dice(words: str) -> bool:
    return bool(DICE_WORD.match(words)) and len(words) < MAX_HEAD_LENGTH and not TITLE_WORD.search(words)


def are_consecutive(one: Band | None, other: Band | None) -> bool:
    def follows(lower: Band, upper: Band) -> bool:
        if lower.high is None:
            return False
        return upper.low == lower.high + 1 or (lower.high > 10 and upper.low == add_on_d66(lower.high, 1))

    return bool(one and other and (follows(one, other) or follows(other, one)))


def sorted_bands(heads: Sequence[str]) -> list[Band]:
    """On percentile dice, 00 after 99 is 100."""
    has_99 = any(head.endswith("99") for head in heads) and any(
        head in ("01", "1") or head[:3] == "01-" for head in heads
    )
    found = (Band(100, 100) if head == "00" and has_99 else band_of(head) for head in heads)
    return sorted(filter(None, found), key=lambda band: band.start)


def count_consecutive(heads: Sequence[str]) -> int:
    dates = sum(is_date(head, head=True) for head in heads)
    return min(len(heads) - 1, sum(are_consecutive(*pair) for pair in pairwise(sorted_bands(heads))) + 2 * dates)


def follow_on(heads: Sequence[str]) -> bool:
    return len(heads) > 1 and all(map(is_roll, heads)) and count_consecutive(heads) == len(heads) - 1


def could_be_dice(heads: Sequence[str]) -> bool:
    """Allows for a few slips, which the rule set's reader then names."""
    return len(heads) > 1 and 2 * count_consecutive(heads) >= len(heads) - 1 and column_kind_of(heads) != "odds"


def exact_dice(heads: Sequence[str]) -> Dice | None:
    """Returns the dice whose rolls these heads cover from end to end. An open end could belong to any die."""
    found = sorted_bands(heads)
    fitting = (dice for dice in TELLING_DICE if found and (found[0].low, found[-1].high) == (dice.low, dice.high))
    return next((dice for dice in fitting if dice != D66 or all(is_on_d66(end) for b in found for end in b.ends)), None)


def dice_named_in(words: str) -> set[str]:
    found = NAMED_DICE.findall(words)
    for count, sides, french_sides in DICE_IN_WORDS.findall(words.lower()):
        faces = sides or french_sides or "6"
        found.append((NUMBERS.get(count, count), NUMBERS.get(faces, faces)))
    return {"d66" if sides == "66" else f"{count or 1}d{sides.replace('%', '100')}" for count, sides in found}


def settled_dice(heads: Sequence[str], caption: str, footnotes: str) -> Dice | None:
    """Returns the dice if the rows or the caption settle them, and nothing else in the paste says otherwise."""
    exact, named = exact_dice(heads), dice_named_in(caption)
    if len(named | dice_named_in(footnotes) | ({exact.notation} if exact else set())) != 1:
        return None
    if exact or not named:
        # Modified rolls may run past the die's own faces, as 0 to 9 does past a six-sided die.
        return exact if named or exact in COMMON_DICE[:2] or not MODIFIED.search(caption) else None
    # A ten-sided die that has a row for 0 may be read from 0, or may only be modified down to it.
    reaches_zero = any(end <= 0 for band in sorted_bands(heads) for end in band.ends)
    return None if reaches_zero and named <= {"1d10", "2d10", "1d100"} else Dice(named.pop(), 0, 0)


def likely_dice(heads: Sequence[str]) -> list[Dice]:
    """Returns the dice to ask about, the likeliest first. The common ones are always among them."""
    ends = [end for band in sorted_bands(heads) for end in band.ends] or [1, 6]

    def distance(dice: Dice) -> int:
        return abs(dice.low - min(ends)) + abs(dice.high - max(ends))

    near = [dice for dice in (*TELLING_DICE, *OTHER_DICE) if distance(dice) <= dice.high // 4]
    return sorted(dict.fromkeys([*COMMON_DICE, *near]), key=lambda dice: distance(dice) + (dice not in COMMON_DICE))


def column_kind_of(heads: Sequence[str], caption: str = "") -> str:
    """Returns what picks the column, or a blank if the heads do not say. Names may be a choice, or may all apply."""
    known = [tidy_head(head) for head in heads if not is_date(head, head=True)]
    found = sorted_bands(known)
    apart = len(found) == len(known) and all(a.high is not None and a.high < b.start for a, b in pairwise(found))
    to_one = any(re.search(r"\d ?(?:[-–:/]|to) ?1\+?$", head) for head in known)
    if all(map(is_odds, known)) and (to_one or (len(known) < len(heads) and not found) or ":" in "".join(known)):
        return "" if apart and found[2:] else "odds"
    if not apart:
        return ""
    signed = any(re.match(r"[<>=≤≥ ]*[-+−–]", head) for head in known)
    return "differential" if signed or re.search("diff[eé]ren", caption, re.IGNORECASE) else "strength"


def likely_kinds(heads: Sequence[str]) -> list[str]:
    figures = {"odds": all(map(is_odds, heads)), "strength": all(map(band_of, heads))}
    return [*(kind for kind, fits in figures.items() if fits), "choice", "all"]


def run_downwards(heads: Sequence[str], kind: str) -> bool:
    """Says whether the highest figures are printed on the left."""
    if kind == "odds":
        starts = [float(odds_of(tidy_head(head))) for head in heads if is_odds(head)]
    else:
        starts = [band.start for band in map(band_of, heads) if band and kind]
    return bool(starts) and starts[0] > starts[-1]
