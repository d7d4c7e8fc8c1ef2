"""Declares the optional rules, and the values that the supplement leaves open. See docs/marmitages-readings.md."""

from dataclasses import dataclass
from typing import Any

from rules.marmitages.terms import Item
from rules.settings import Ask, BaseSettings, Likely, describe_settings, numbers, setting
from rules.text import Standing, T, Text

ASSUMED, INFERRED, UNSTATED = Standing.ASSUMED, Standing.INFERRED, Standing.UNSTATED
OPTIONAL, MOVES, FIRE, VALUES = T("Optional rules"), T("Movement"), T("Artillery"), T("Combat values")
FOR_EACH = T("Points for the defender, for each one.")
LIKELY_DICE = (Likely(0, T("No die")), Likely(1, T("One die")), Likely(2, T("Two dice")))
ASK_DICE = Ask(T("In your rules, what does each side roll in an assault?"), LIKELY_DICE)


def rule(label: Text, explanation: Text, default: bool = True) -> Any:
    return setting(default, OPTIONAL, label, Standing.PRINTED, help=explanation)


def troops(item: Item, question: Text, weight: int) -> Any:
    return setting(None, VALUES, item.label, UNSTATED, 0, 20, weight=weight, ask=Ask(question, numbers(0, 1, 2, 3)))


def works(item: Item, question: Text, weight: int) -> Any:
    return setting(None, VALUES, item.label, UNSTATED, 0, 20, FOR_EACH, weight, Ask(question, numbers(0, 1, 2, 3)))


@dataclass(frozen=True)
class Settings(BaseSettings):
    attrition: bool = rule(
        T("13 · Attrition"), T("A sector defends at −1 for each assault that it has already faced this turn.")
    )
    light_guns: bool = rule(T("14 · Light guns"), T("A die costs 2 AP in place of 3, and hits only on 1 and 2."))
    rolling_barrage: bool = rule(
        T("15 · Rolling barrage"), T("Heavy fire along one file costs 3, 2, 1 and 1 AP a die, sector after sector.")
    )
    interdiction: bool = rule(
        T("16 · Interdiction"), T("Fire is placed in plain sight, falls after the enemy's turn, and kills units.")
    )
    fog_of_war: bool = rule(
        T("17 · Fog of war"), T("Lists and deployment stay secret until both sides are ready."), default=False
    )
    close_order: bool = rule(
        T("18 · Close order"), T("One more infantry unit fits in a full sector, which then takes double losses.")
    )
    infiltration: bool = rule(
        T("19 · Infiltration"), T("From 1916, assault troops alone slip diagonally between two enemy sectors.")
    )
    strategic_moves: bool = rule(
        T("20 · Strategic moves"), T("Units go twice as far while they keep clear of the enemy and of bad ground.")
    )
    built_up: bool = rule(
        T("21 · Built-up sectors"), T("Vehicles leave them freely until they are churned. Armor defends there at 1.")
    )
    dense: bool = rule(
        T("22 · Dense vegetation"), T("No vehicles. Others need a 4 or more to leave or attack, until it is churned.")
    )
    steep: bool = rule(T("23 · Steep ground"), T("As dense vegetation, churned or not. Mountain troops skip the test."))
    cyclists: bool = rule(T("24 · Cyclists"), T("Cavalry that never goes diagonally, and is lost as infantry is."))
    heavy_weapons: bool = rule(T("25 · Heavy weapons"), T("They move 1 sector, fight at 1d3, and never pursue."))
    tachankas: bool = rule(T("26 · Tachankas"), T("Cavalry that fights at 1d3, and is lost before anything else."))

    stacking: int = setting(4, MOVES, T("Units in a sector"), INFERRED, 1, 8, weight=65)
    cavalry_move: int = setting(2, MOVES, T("Sectors that cavalry moves"), ASSUMED, 1, 20, weight=40)
    armor_move: int = setting(1, MOVES, T("Sectors that armor moves"), ASSUMED, 1, 20, weight=38)
    nest_move: int = setting(0, MOVES, T("Sectors that a machine-gun nest moves"), ASSUMED, 0, 20, weight=36)
    ground_stops: bool = setting(True, MOVES, T("Difficult or churned ground ends a move"), ASSUMED, weight=70)
    vehicle_test: int = setting(4, MOVES, T("Lowest die for a vehicle to leave such ground"), ASSUMED, 1, 6, weight=25)
    group_test: bool = setting(False, MOVES, T("One test die for a group, not one for each unit"), ASSUMED, weight=20)

    heavy_hits: int = setting(3, FIRE, T("Highest die that hits, for heavy guns"), ASSUMED, 1, 6, weight=85)
    wire_damage: int = setting(1, FIRE, T("Damage that removes wire"), ASSUMED, 1, 20, weight=48)
    trenches_damage: int = setting(1, FIRE, T("Damage that removes a trench"), ASSUMED, 1, 20, weight=50)
    bunkers_damage: int = setting(1, FIRE, T("Damage that removes a bunker"), ASSUMED, 1, 20, weight=46)
    steep_shelters: bool = setting(False, FIRE, T("Steep ground shelters from interdiction"), INFERRED, weight=8)
    shells_double: bool = setting(True, FIRE, T("Close order doubles losses from interdiction"), INFERRED, weight=10)
    gas_is_artillery: bool = setting(
        False, FIRE, T("Gas and aviation count in the artillery's share"), ASSUMED, weight=5
    )

    assault_dice: int = setting(
        1, VALUES, T("Six-sided dice that each side adds"), ASSUMED, 0, 3, weight=100, ask=ASK_DICE
    )
    infantry_value: int = setting(1, VALUES, Item.INFANTRY.label, ASSUMED, 0, 20, weight=95)
    cavalry_value: int = setting(1, VALUES, Item.CAVALRY.label, ASSUMED, 0, 20, weight=52)
    armor_value: int = setting(2, VALUES, Item.ARMOR.label, ASSUMED, 0, 20, weight=54)
    churned_value: int = setting(0, VALUES, T("Open ground once churned, for the defender"), ASSUMED, 0, 20, weight=30)
    tie_losses: int = setting(0, VALUES, T("Units that each side loses in a tie"), ASSUMED, 0, 5, weight=34)
    green_value: int | None = troops(Item.GREEN, T("In your rules, what is a green unit worth in an assault?"), 56)
    elite_value: int | None = troops(Item.ELITE, T("In your rules, what is an elite unit worth in an assault?"), 58)
    assault_value: int | None = troops(Item.ASSAULT, T("In your rules, what is a unit of assault troops worth?"), 60)
    wire_value: int | None = works(Item.WIRE, T("In your rules, what does wire add to the defense?"), 80)
    trenches_value: int | None = works(Item.TRENCHES, T("In your rules, what does a trench add to the defense?"), 90)
    bunkers_value: int | None = works(Item.BUNKERS, T("In your rules, what does a bunker add to the defense?"), 75)


DEFAULTS = Settings()
# This maps each optional rule's number to the name of its setting.
RULES = dict(enumerate((name for name, about in describe_settings(DEFAULTS).items() if about.group == OPTIONAL), 13))
# An optional rule brings each of these units. The pair is its number, and what the unit is taken for without it.
STAND_INS = {
    Item.CYCLISTS: (24, Item.INFANTRY),
    Item.HEAVY_WEAPONS: (25, Item.INFANTRY),
    Item.TACHANKAS: (26, Item.CAVALRY),
}


def plays_as(item: Item, settings: Settings) -> Item:
    if item in STAND_INS and not getattr(settings, RULES[STAND_INS[item][0]]):
        return STAND_INS[item][1]
    return item
