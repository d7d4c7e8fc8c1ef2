"""Guesses a chart's dice and its kind of column from its heads, and spots what a spreadsheet has turned into a date."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rules.table import DASHES, Band, odds_of

MAX_HEAD_LENGTH = 40
MONTH = (
    r"(?:jan(?:v|uary|vier)?|feb(?:ruary)?|f[ée]v(?:r|rier)?|mar(?:s|ch)?|apr(?:il)?|avr(?:il)?|ma[yi]|june?|juin|july?|juil(?:l|let)?"
    r"|aug(?:ust)?|ao[uû]t?|sep(?:t|tember|tembre)?|oct(?:ober|obre)?|nov(?:ember|embre)?|d[ée]c(?:ember|embre)?)\.?"
)
TIME = r"\d{1,3}:\d\d:\d\d(?:\.\d+)?(?: ?[ap]m)?|\d{1,2}:\d\d ?[ap]m|0\d:\d\d|\d{1,2}:0\d|\d+ days?, [\d:]+"
DAY = (
    rf"\d{{1,2}}(?:st|nd|rd|th|er)?[-/. ]{{0,2}}{MONTH}(?:[-/, ]{{1,2}}\d{{2,4}})?|{MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{1,2}([-/.])\d{1,2}\1(?:19|20)\d\d|\d{1,2}/\d{1,2}/[2-9]\d|\d\d\.\d\d\.\d\d|(?:19|20)\d\d[-/.]\d{1,2}[-/.]\d{1,2}|0\d/\d\d|\d\d/0\d"
)
DATE = re.compile(rf"(?:{DAY})(?:[ t][\d:.]{{4,15}}z?(?: ?[ap]m)?)?|{TIME}", re.IGNORECASE)
# A date or a time that has lost its format shows the number that it is stored as.
SERIAL = re.compile(r"[34]\d{4}(?:[.,]0+)?|0[.,]\d{5,}")
DICE_WORD = re.compile(
    r"\(?(?:die|dice|rolls?|dr|dés?|jet|modified|modifié|final|[0-9]{0,2}d(?:[0-9]{1,3}|%))(?![a-zé0-9])", re.IGNORECASE
)
OR_LESS = re.compile(r"^(.+?) ?\(?(?:or|and|&|ou|et) (?:less|lower|worse|below|under|moins)\)?$", re.I)
OR_MORE = re.compile(r"^(.+?) ?\(?(?:or|and|&|ou|et) (?:more|higher|better|greater|above|over|up|plus)\)?$", re.I)
remembered = lru_cache(maxsize=1024)  # Each way of cutting a chart asks about the same heads again.


def is_date(cell: str, head: bool = False) -> bool:
    return len(cell) <= MAX_HEAD_LENGTH and bool(DATE.fullmatch(cell) or (head and SERIAL.fullmatch(cell)))


@remembered
def band_of(head: str) -> Band | None:
    try:
        return None if len(head) > MAX_HEAD_LENGTH or is_date(head) else Band.read(head)
    except ValueError:
        return None


@remembered
def is_odds(head: str) -> bool:
    try:
        return len(head) <= MAX_HEAD_LENGTH and not is_date(head) and bool(odds_of(head))
    except ValueError:
        return False


@remembered
def tidy_head(head: str) -> str:
    """Rewrites a figure such as "7 or above" the way the file has it. Any other head stays as it is."""
    if len(head) > MAX_HEAD_LENGTH or band_of(head) or is_odds(head) or is_date(head):
        return head
    plain = head.translate(DASHES).rstrip("*†‡ ")
    plain = OR_MORE.sub(r"\1+", OR_LESS.sub(r"<=\1", plain))
    # "-6,5" is −6 and −5.
    plain = re.sub(r"^-(\d+), ?(\d+)$", r"-\1,-\2", plain)
    plain = re.sub(r"^(\d+)[.,]0+$", r"\1", plain)
    return plain if band_of(plain) or is_odds(plain) else head


@remembered
def is_figure(head: str) -> bool:
    return bool(band_of(tidy_head(head)) or is_odds(tidy_head(head)) or is_date(head, head=True))


def are_consecutive(one: Band | None, other: Band | None) -> bool:
    if one is None or other is None:
        return False
    return any(lower.high is not None and upper.low == lower.high + 1 for lower, upper in ((one, other), (other, one)))


def count_consecutive(heads: Sequence[str]) -> int:
    """Counts the heads that follow on from another, as a die's rows do. A date is given the benefit of the doubt."""
    bands = sorted(filter(None, (band_of(tidy_head(head)) for head in heads)), key=lambda each: each.start)
    dates = sum(is_date(head, head=True) for head in heads)
    return min(len(heads) - 1, sum(are_consecutive(*pair) for pair in pairwise(bands)) + 2 * dates)


def column_kind_of(heads: Sequence[str], caption: str = "") -> str:
    known = [tidy_head(head) for head in heads if not is_date(head, head=True)]
    bands = sorted(filter(None, map(band_of, known)), key=lambda band: band.start)
    apart = all(lower.high is not None and lower.high < upper.start for lower, upper in pairwise(bands))
    to_one = any(re.search(r"\d ?(?:[-–:/]|to) ?1\+?$", head) for head in known)
    if all(map(is_odds, known)) and (to_one or (len(known) < len(heads) and not bands) or ":" in "".join(known)):
        return "odds"
    if len(bands) < len(known) or not apart:
        return "choice"
    signed = any(re.match(r"[<>=≤≥ ]*[-+−–]", head) for head in known)
    return "differential" if signed or re.search("diff[eé]ren", caption, re.IGNORECASE) else "strength"


def dice_for(heads: Sequence[str], caption: str) -> tuple[str, bool]:
    """Returns the dice, and whether a ten-sided die is read from 0. The words in `caption` may name the dice."""
    bands = filter(None, map(band_of, heads))
    ends = [end for band in bands for end in (band.low, band.high) if end is not None] or [1, 6]
    low, high = min(ends), max(ends)
    if named := re.search(r"(?<![a-z0-9])([1-9]?)d(4|6|8|10|12|20|100|%)(?![a-z0-9])", caption, re.IGNORECASE):
        dice = f"{named[1] or 1}d{named[2].replace('%', '100')}"
    elif high > 30:
        dice = "1d100"
    elif high in (17, 18) and low >= 3:
        dice = "3d6"
    elif high > 16:
        dice = "2d10" if low == 2 else "1d20"
    elif high > 11 or (high > 8 and (low >= 2 or re.search(r"\b(dice|dés)\b", caption, re.IGNORECASE))):
        dice = "2d6"
    else:
        dice = "1d10" if high > 9 or (low, high) == (0, 9) else "1d6"
    return dice, dice == "1d10" and low <= 0 and high == 9
