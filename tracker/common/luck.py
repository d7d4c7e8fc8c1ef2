"""Compares each side's dice so far with what fair dice would give."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import sqrt

from django.http import QueryDict

from rules.text import T
from tracker.engine import COMMON, Context, Viewpoint, log

MAX_BARS = 20


def die_statistics(sides: int, faces: Counter[int]) -> Context:
    count = faces.total()
    fair, expected = Fraction(sides + 1, 2), Fraction(count, sides)
    chart_height = max(Fraction(max(faces.values())), expected)
    # The margin is two standard errors: fair dice stay this close to their mean about 19 times in 20.
    margin = 2 * sqrt((sides**2 - 1) / 12 / count)
    charted = range(1, sides + 1) if sides <= MAX_BARS else ()
    return {
        "sides": sides,
        "count": count,
        "mean": round(sum(faces.elements()) / count, 1),
        "fair": fair,
        "low": round(max(1, fair - margin), 1),
        "high": round(min(sides, fair + margin), 1),
        # SVG measures down from the top, so the line for fair dice and each bar's top edge are taken from 1.
        "level": 1 - expected / chart_height,
        "bars": [(face, faces[face], faces[face] / chart_height, 1 - faces[face] / chart_height) for face in charted],
    }


@COMMON.tool("parts/luck.html")
def luck(view: Viewpoint, query: QueryDict) -> Context:
    """This reads the whole log, so it is fetched when somebody looks at it, and is never pushed."""
    rolled: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    # Every roll sets `undo_needs_consent`, so this filter skips only entries that have no dice.
    entries = log.entries(view.game, "").filter(undo_needs_consent=True)
    for dice in entries.values_list("dice", flat=True).iterator(log.BATCH):
        for die in log.visible_parts(dice, ""):
            rolled[die["side"], die["sides"]][die["face"]] += 1
    spreads = []
    # The dice that belong to neither side come last.
    for side, sides in sorted(rolled, key=lambda key: (not key[0], key)):
        name = view.name_of(side) if side else T("For both sides")
        spreads.append(die_statistics(sides, rolled[side, sides]) | {"side": side, "name": name})
    return {"spreads": spreads}
