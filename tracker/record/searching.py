"""Searches the whole log, as a seat reads it and in its reader's language."""

from collections.abc import Iterator

from rules.text import plain, without_case_or_accents
from tracker.engine import log
from tracker.models import Seat
from tracker.record.logfiles import details_of, dice_words


def folded(words: str) -> str:
    """static/js/entries.js folds the entries that are on the screen in the same way."""
    return without_case_or_accents(words).replace("−", "-")


def entries_with(seat: Seat, sought: str) -> Iterator[log.EntryView]:
    """Yields the entries that hold every word, newest first."""
    words = folded(sought).split()
    for entry in log.read_each(log.entries(seat.game, seat.sight), seat.sight) if words else ():
        number = f"#{entry.roll}" if entry.roll else ""
        text = folded(" ".join(map(plain, [entry.who, number, entry.headline, *details_of(entry), *dice_words(entry)])))
        if all(word in text for word in words):
            yield entry
