"""Gives the chances of a draw, from a cup or a deck."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from rules.text import T, Text
from tracker.kit import Bar

MAX_BARS = 12


def bars_of(unseen: Counter[int], names: Mapping[int, Text]) -> list[Bar]:
    """Kinds that have the same name are one outcome. Among many, those that are equally likely share a bar."""
    counts: Counter[Text] = Counter()
    for kind, count in unseen.items():
        counts[names[kind]] += count
    total = counts.total()
    if len(counts) <= MAX_BARS:
        return [Bar(name, Fraction(count, total)) for name, count in counts.items()]
    alike: dict[int, list[Text]] = {}
    for name, count in counts.most_common():
        alike.setdefault(count, []).append(name)
    return [
        Bar(T("each: {markers}", markers=each) if each[1:] else each[0], Fraction(count, total))
        for count, each in alike.items()
    ]
