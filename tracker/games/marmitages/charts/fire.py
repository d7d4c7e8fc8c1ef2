"""What artillery costs, what it may do, and what its dice did."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.marmitages import fire
from rules.marmitages.fire import MAX_POINTS, Effect, Guns, Target
from rules.marmitages.settings import Settings
from rules.marmitages.terms import DIE, FACES, MAX_TABLE_SIZE, Item
from rules.marmitages.terrain import Ground, Terrain
from rules.text import Refusal, Standing, T, Text, Value, join
from tracker.games.marmitages.fields import GUNS, TERRAIN
from tracker.kit import Answer, Bar, Chart, Flag, Grid, InvalidQuery, Spot, Stepper, Wholes, form_of, picks_of

TARGET: dict[str, Any] = {
    "guns": GUNS,
    "works": Stepper(T("Works")),
    "units": Stepper(T("Units, under interdiction")),
    "terrain": TERRAIN,
}


def effect_data(effect: Effect) -> dict[str, Any]:
    return {"works_lost": len(effect.works_lost), "units_lost": effect.units_lost, "churned": effect.churned}


def effect_bars(odds: Mapping[Effect, Fraction]) -> list[Bar]:
    return [Bar(e.text, c, "good" if e.works_lost or e.units_lost else "", effect_data(e)) for e, c in odds.items()]


def answer_barrage(settings: Settings, points: tuple[int, ...], guns: Guns, rolling: bool) -> Answer:
    try:
        fire.check(guns, rolling, settings)
    except Refusal as refusal:
        raise InvalidQuery({"rolling" if rolling else "guns": [str(refusal)]}) from None
    prices = fire.prices_along(points, guns, rolling)
    cost = sum(count * price for count, price in zip(points, prices, strict=True))
    working = join([f"{count} × {price}" for count, price in zip(points, prices, strict=True)], " + ")
    row = len(Guns) if rolling else list(Guns).index(guns)
    lit: list[Spot] = [(0, row, step) for count, step in zip(points, fire.steps_along(points), strict=True) if count]
    return Answer({"cost": cost}, T("{points} AP", points=cost), [working], lit=lit)


def barrage_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [[guns, *[price] * 4] for guns, price in fire.PRICES.items()]
    inferred = [
        T("Heavy guns pay 3 AP a die."),
        T("A barrage rolls away from its own side. A gap or a fifth sector starts a new one."),
        T("Interdiction costs as much as bombardment, and is never a rolling barrage."),
    ]
    notes = [note.marked(Standing.INFERRED) for note in inferred]
    head: list[Value] = [T("Guns"), *(T("Sector {number}", number=number) for number in range(1, 5))]
    rows.append([T("Rolling barrage"), *fire.ROLLING_PRICES])
    picks = [*picks_of("guns", fire.PRICES), "rolling=true"]
    return [Grid(T("AP for each die, along one file"), head, rows, notes, picks)]


def target_from_form(works: int, units: int, terrain: Terrain) -> Target:
    return Target(Ground(terrain), (Item.WIRE,) * works, units)


def effect_words(effect: Effect) -> Value:
    parts = [T("works lost: {count}", count=len(effect.works_lost))] if effect.works_lost else []
    if effect.churned or not parts:
        parts.append(Effect((), effect.churned, effect.units_lost).text)
    return join(parts, ", ")


def answer_dice(settings: Settings, dice: tuple[int, ...], guns: Guns, **target: Any) -> Answer:
    damage = sum(fire.damage(die, guns, settings) for die in dice)
    effect = fire.effect(damage, target_from_form(**target), settings)
    lit: list[Spot] = [(0, list(Guns).index(guns), die - 1) for die in dice]
    headline = T("Damage {damage}: {effect}", damage=damage, effect=effect_words(effect))
    return Answer({"damage": damage, **effect_data(effect)}, headline, [fire.hits_text(guns, settings)], lit=lit)


def answer_odds(settings: Settings, points: int, guns: Guns, **target: Any) -> Answer:
    odds = fire.chances([guns] * points, target_from_form(**target), settings)
    bars = [Bar(effect_words(effect), chance, "", effect_data(effect)) for effect, chance in odds.items()]
    cost = points * fire.PRICES[guns]
    lit: list[Spot] = [(0, list(Guns).index(guns), None)]
    return Answer({"cost": cost}, T("{points} AP", points=cost), [fire.hits_text(guns, settings)], bars, lit=lit)


def works_note(settings: Settings) -> Text:
    damage = {"wire": settings.wire_damage, "trenches": settings.trenches_damage, "bunkers": settings.bunkers_damage}
    words = T("Each point of damage removes a work: wire, then trenches, then bunkers.")
    if set(damage.values()) != {1}:
        words = T("Damage removes wire for {wire}, then trenches for {trenches}, then bunkers for {bunkers}.", **damage)
    return words.marked(settings.standing("wire_damage", "trenches_damage", "bunkers_damage"))


def damage_grids(settings: Settings) -> list[Grid]:
    damage = {guns: [fire.damage(face, guns, settings) or "–" for face in FACES] for guns in Guns}
    rows = [[fire.hits_text(guns, settings), *damage[guns]] for guns in Guns]
    notes = [
        works_note(settings),
        T("What is left over churns the ground."),
        T("Under interdiction it also kills a unit a point. Built-up ground and dense vegetation absorb the first."),
    ]
    return [Grid(T("Damage by die"), [T("Guns"), *FACES], rows, notes)]


DICE_BY_SECTOR = Wholes(T("Dice for each sector along a file"), 0, 999, max_count=MAX_TABLE_SIZE)
BarrageForm = form_of(points=DICE_BY_SECTOR, guns=GUNS, rolling=Flag(T("Rolling barrage")))
OddsForm = form_of(points=Stepper(T("Dice"), 1, MAX_POINTS, Stepper.REQUIRED), **TARGET)
DamageForm = form_of(dice=Wholes(T("Dice"), 1, DIE, max_count=100), **TARGET)
BARRAGE_EXAMPLE = {"points": "2,2,3", "rolling": "true"}
DAMAGE_EXAMPLE = {"dice": "2,5,3", "works": "2", "units": "3"}
CHARTS = (
    Chart("barrage", T("Cost of a barrage"), BarrageForm, answer_barrage, barrage_grids, BARRAGE_EXAMPLE),
    Chart("fire-odds", T("Artillery chances"), OddsForm, answer_odds, damage_grids, {"points": "3", "works": "2"}),
    Chart("interdiction", T("Artillery damage"), DamageForm, answer_dice, damage_grids, DAMAGE_EXAMPLE),
)
