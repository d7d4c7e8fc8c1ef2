"""What an army costs, and advice on how its points are spent. Advice never refuses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from rules.marmitages.settings import DEFAULTS, STAND_INS, Settings, plays_as
from rules.marmitages.terms import POOLS, WORKS, Item
from rules.text import Standing, T, Term, Text, Value, join

# fmt: off
PRICES: dict[Item, int | Fraction] = {
    Item.GREEN:         Fraction(1, 2),
    Item.INFANTRY:      1,
    Item.ELITE:         2,
    Item.ASSAULT:       3,
    Item.CAVALRY:       1,
    Item.CYCLISTS:      1,
    Item.MACHINE_GUNS:  2,
    Item.HEAVY_WEAPONS: 2,
    Item.TACHANKAS:     2,
    Item.ARMOR:         2,
    Item.ARTILLERY:     1,
    Item.GAS:           2,
    Item.AVIATION:      2,
    Item.WIRE:          1,
    Item.TRENCHES:      2,
    Item.BUNKERS:       3,
}
# fmt: on
USUAL_BUDGETS, ARTILLERY_SHARE, WORKS_SHARE = (60, 120), (20, 40), 40


class Role(Term):
    ATTACKER = "attacker", T("Attacker")
    DEFENDER = "defender", T("Defender")
    MEETING = "meeting", T("Meeting battle")


# The supplement's example, and the middle of its range.
DEFAULT_BUDGETS = {Role.ATTACKER: 100, Role.DEFENDER: 50, Role.MEETING: 90}


def price_text(item: Item) -> Text:
    words = T("1 point for 2") if item is Item.GREEN else T("{points} pt", points=Fraction(PRICES[item]))
    return words.marked(Standing.INFERRED) if item is Item.CYCLISTS else words


def title(item: Item, name: str, mountain: bool) -> Text:
    words = join([name]) if name else item.label
    return T("{unit} (mountain)", unit=words) if mountain else words


@dataclass(frozen=True)
class Line:
    """A custom line has a name and a price of its own, and plays as its item."""

    item: Item
    count: int
    name: str = ""
    price: Fraction | None = None
    mountain: bool = False
    # The turn that it comes on as a reinforcement; 0 from the start.
    arrives: int = 0

    @property
    def plain(self) -> bool:
        return self == Line(self.item, self.count)

    @property
    def cost(self) -> Fraction:
        return Fraction(PRICES.get(self.item, 0) if self.price is None else self.price) * self.count

    @property
    def title(self) -> Text:
        return title(self.item, self.name, self.mountain)

    @property
    def text(self) -> Text:
        words = self.title
        if self.name and self.item is not Item.OTHER:
            words = T("{unit}, as {item}", unit=words, item=self.item)
        return T("{unit}, arriving on turn {turn}", unit=words, turn=self.arrives) if self.arrives else words


def cost(lines: Iterable[Line]) -> Fraction:
    """Green infantry comes in pairs, so the odd one costs a whole point."""
    pairs, rest = Fraction(0), Fraction(0)
    for line in lines:
        if line.item is Item.GREEN and line.price is None:
            pairs += line.cost
        else:
            rest += line.cost
    return ceil(pairs) + rest


@dataclass(frozen=True)
class Bill:
    total: Fraction
    works: Fraction
    # What counts against the budget: a defender's works come on top.
    spent: Fraction
    budget: int
    warnings: tuple[Text, ...]
    remarks: tuple[Text, ...]

    @property
    def text(self) -> Text:
        if self.spent == self.total:
            return T("{spent} of {budget} points", spent=self.spent, budget=self.budget)
        return T(
            "{spent} of {budget} points, and {works} of works", spent=self.spent, budget=self.budget, works=self.works
        )


def scale_warnings(larger_budget: int) -> list[Text]:
    low, high = USUAL_BUDGETS
    words = T("The larger side has {points} points; {low}–{high} is usual.", points=larger_budget, low=low, high=high)
    return [] if low <= larger_budget <= high else [words]


def balance_warnings(role: Role, budget: int, enemy_budget: int) -> list[Text]:
    ours = {Role.ATTACKER: (2, 1), Role.DEFENDER: (1, 2), Role.MEETING: (1, 1)}[role]
    if role is Role.MEETING or abs(budget * ours[1] - enemy_budget * ours[0]) <= 1:
        return []
    return [
        T(
            "The budgets are {ours} against {theirs}; the attacker usually has twice the defender's.",
            ours=budget,
            theirs=enemy_budget,
        )
    ]


def bill(
    lines: Sequence[Line], role: Role, budget: int, enemy_budget: int | None = None, settings: Settings = DEFAULTS
) -> Bill:
    def share(points: Fraction) -> Value:
        return T("{number}%", number=round(float(points * 100 / budget), 1))

    total, works = cost(lines), cost(line for line in lines if line.item in WORKS)
    guns = cost(line for line in lines if line.item in (POOLS if settings.gas_is_artillery else [Item.ARTILLERY]))
    spent = total - works if role is Role.DEFENDER else total
    enemy_budget = enemy_budget or {Role.ATTACKER: budget // 2, Role.DEFENDER: budget * 2}.get(role, budget)
    warnings = scale_warnings(max(budget, enemy_budget)) + balance_warnings(role, budget, enemy_budget)
    remarks = []
    if spent > budget:
        warnings.append(T("Points over the budget: {points}.", points=spent - budget))
    elif spent < budget:
        remarks.append(T("Points left to spend: {points}.", points=budget - spent))
    low, high = ARTILLERY_SHARE
    if total and role is not Role.MEETING and not low <= guns * 100 / budget <= high:
        warnings.append(
            T("Artillery is {share} of the budget; {low}–{high}% is usual.", share=share(guns), low=low, high=high)
        )
    if role is Role.DEFENDER and works * 100 / budget > WORKS_SHARE:
        warnings.append(
            T("Works are {share} of the budget; up to {high}% is usual.", share=share(works), high=WORKS_SHARE)
        )
    elif role is Role.DEFENDER:
        remarks.append(T("Works come on top of the budget, up to {points} points.", points=budget * WORKS_SHARE // 100))
    elif works:
        remarks.append(T("Only a defender gets works on top of the budget, so these count in it."))
    return Bill(
        total, works, spent, budget, (*warnings, *out_of_play(lines, settings)), (*remarks, *notes(lines, settings))
    )


def out_of_play(lines: Sequence[Line], settings: Settings) -> list[Text]:
    items = dict.fromkeys(line.item for line in lines if plays_as(line.item, settings) is not line.item)
    return [
        T(
            "{item}: rule {number} is not in play, so they count as {other}.",
            item=item,
            number=STAND_INS[item][0],
            other=STAND_INS[item][1],
        ).marked(Standing.ASSUMED)
        for item in items
    ]


def notes(lines: Sequence[Line], settings: Settings) -> list[Text]:
    listed = [line for line in lines if line.price is None]
    odd = sum(line.count for line in listed if line.item is Item.GREEN) % 2
    extras = any(line.item in (Item.GAS, Item.AVIATION) for line in lines) and not settings.gas_is_artillery
    remarks = (
        (odd, T("Green infantry comes in pairs: one more would be free.")),
        (
            any(line.item is Item.CYCLISTS for line in listed),
            T("Cyclists cost as much as cavalry.").marked(Standing.INFERRED),
        ),
        (
            any(line.mountain for line in listed),
            T("Mountain troops cost no extra, unless you give them a price.").marked(Standing.ASSUMED),
        ),
        (extras, T("Gas and aviation do not count as artillery.").marked(settings.standing("gas_is_artillery"))),
    )
    return [remark for holds, remark in remarks if holds]
