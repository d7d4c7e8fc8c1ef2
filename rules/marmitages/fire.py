"""Works out what bombardment and interdiction cost, and what they do (rules 14 to 16)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.marmitages.settings import Settings
from rules.marmitages.terms import FACES, WORKS, Item, Place, Side
from rules.marmitages.terrain import Ground, effects
from rules.text import TN, Refusal, T, Term, Text, join
from rules.working import merge_chances, sum_chances, those_that_hold

MAX_POINTS = 30


class Guns(Term):
    HEAVY = "heavy", T("Heavy guns")
    LIGHT = "light", T("Light guns")


PRICES = {Guns.HEAVY: 3, Guns.LIGHT: 2}
ROLLING_PRICES = (3, 2, 1, 1)
LIGHT_HITS = 2


def check(guns: Guns, rolling: bool, settings: Settings) -> None:
    if guns is Guns.LIGHT and not settings.light_guns:
        raise Refusal(T("Rule {number} is not in play.", number=14))
    if rolling and not settings.rolling_barrage:
        raise Refusal(T("Rule {number} is not in play.", number=15))
    if rolling and guns is Guns.LIGHT:
        raise Refusal(T("Only heavy guns fire a rolling barrage."))


def steps_along(points: Sequence[int]) -> list[int]:
    """Says how far into its barrage each sector of a file is, from 0. A gap, or a fifth sector, starts a new one."""
    steps, run = [], 0
    for count in points:
        steps.append(run % len(ROLLING_PRICES))
        run = run + 1 if count else 0
    return steps


def prices_along(points: Sequence[int], guns: Guns, rolling: bool) -> list[int]:
    return [ROLLING_PRICES[step] if rolling else PRICES[guns] for step in steps_along(points)]


def prices(plan: Mapping[Place, int], side: Side, guns: Guns, rolling: bool) -> dict[Place, int]:
    """Returns the price of a die in each sector of a plan. A barrage rolls away from the side that fires it."""
    by_place: dict[Place, int] = {}
    for file in sorted({place.file for place in plan}):
        rows = [place.row for place in plan if place.file == file]
        line = sorted((Place(file, row) for row in range(min(rows), max(rows) + 1)), reverse=side is not Side.BLUE)
        along = prices_along([plan.get(place, 0) for place in line], guns, rolling)
        by_place |= {place: price for place, price in zip(line, along, strict=True) if place in plan}
    return by_place


def cost(plan: Mapping[Place, int], side: Side, guns: Guns, rolling: bool) -> int:
    return sum(plan[place] * price for place, price in prices(plan, side, guns, rolling).items())


def highest_hit(guns: Guns, settings: Settings) -> int:
    return LIGHT_HITS if guns is Guns.LIGHT else settings.heavy_hits


def hits_text(guns: Guns, settings: Settings) -> Text:
    words = T("{guns} hit on 1 to {number}", guns=guns, number=highest_hit(guns, settings))
    return words if guns is Guns.LIGHT else words.marked(settings.standing("heavy_hits"))


def damage(die: int, guns: Guns, settings: Settings) -> int:
    return die if die <= highest_hit(guns, settings) else 0


@dataclass(frozen=True)
class Target:
    ground: Ground
    works: tuple[Item, ...] = ()
    units: int = 0  # Only interdiction reaches units, so a bombardment leaves this at 0.
    crowded: bool = False


def count_items(items: Iterable[Item]) -> list[Text]:
    return [join([f"{count} ×", item]) for item, count in Counter(items).items()]


@dataclass(frozen=True)
class Effect:
    works_lost: tuple[Item, ...]
    churned: bool
    units_lost: int

    @property
    def text(self) -> Text:
        parts = those_that_hold(
            (self.works_lost, T("destroys {works}", works=count_items(self.works_lost))),
            (self.churned, T("churns the ground")),
            (self.units_lost, TN("kills {n} unit", "kills {n} units", self.units_lost)),
        )
        return join(parts or [T("no effect")], ", ")


def effect(points: int, target: Target, settings: Settings) -> Effect:
    """Works go first, and a work that holds soaks up the rest."""
    lost: list[Item] = []
    for work in sorted(target.works, key=WORKS.index):
        points -= getattr(settings, f"{work}_damage")
        if points < 0:
            return Effect(tuple(lost), False, 0)
        lost.append(work)
    doubled = target.crowded and settings.close_order and settings.shells_double
    kills = max(0, points - 1 if effects(target.ground, settings).shelters else points)
    return Effect(tuple(lost), points > 0, min(target.units, 2 * kills if doubled else kills))


def chances(dice: Sequence[Guns], target: Target, settings: Settings) -> dict[Effect, Fraction]:
    totals = sum_chances([damage(face, guns, settings) for face in FACES] for guns in dice)
    return merge_chances((effect(points, target, settings), chance) for points, chance in totals.items())
