"""Describes an attack, and what the combat effects chart does to its strengths and its die. `at` is its `Situation`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import Any

from rules.table import FREE, Factor, die_modifiers
from rules.text import Standing, T, Text, Value, cited
from rules.typhoon.allowed import underfoot
from rules.typhoon.terms import Settlement, Side, Terrain, Weather
from rules.working import Modifier, modifiers_that_hold, net, those_that_hold

ZERO = Fraction(0)


@dataclass(frozen=True)
class Group:
    """A group's attackers are all halved alike. `armor` is a part of `strength`."""

    strength: Fraction
    armor: Fraction = ZERO
    major_river: bool = False
    from_swamp: bool = False


@dataclass(frozen=True)
class Situation:
    groups: tuple[Group, ...]
    defense: Fraction
    defender: Side = Side.SOVIET
    weather: Weather = Weather.DRY
    lingering_mud: bool = False
    terrain: Terrain = Terrain.CLEAR
    settlement: Settlement = Settlement.NONE
    woods: bool = False
    river: bool = False
    lake: bool = False
    strongpoint: bool = False
    fortified_line: bool = False
    attack_artillery: Fraction = ZERO
    defense_artillery: Fraction = ZERO
    attack_siege: Fraction = ZERO
    defense_siege: Fraction = ZERO
    attack_air: int = 0
    defense_air: int = 0
    attack_supply: bool = True
    defender_supplied: bool = True
    defense_artillery_supplied: bool = False  # The guns are in supply although a defending unit is not.
    combined_arms: bool = False
    panzer_divisions: int = 0
    mandated: bool = False
    modifier: int = 0
    # The players may give a column that they worked out themselves. It stands in for every strength.
    odds: str = ""
    # They may also give their own net modifier. It stands in for the `CONDITIONS` that `covers` names, with spaces
    # between them, and the others add to it.
    net: int | None = None
    covers: str = ""

    @property
    def fortified(self) -> bool:
        return self.strongpoint or self.fortified_line

    @property
    def has_artillery(self) -> bool:
        return any((self.attack_artillery, self.defense_artillery, self.attack_siege, self.defense_siege))


def halved(strength: Fraction, reason: Value, working: list[Text]) -> Fraction:
    half = Fraction(floor(strength / 2))
    if strength:
        words = T("{strength} halved to {half}: {reason}", strength=strength, half=half, reason=reason)
        working.append(words if half * 2 == strength else words.marked(Standing.SERIES))
    return half


def ground_strength(at: Situation, working: list[Text]) -> Fraction:
    """Units with the same halvings are added up first, so that only one fraction is dropped."""
    alike: dict[tuple[bool, bool], list[Group]] = {}
    for group in at.groups:
        alike.setdefault((group.major_river, group.from_swamp and not at.weather.frozen), []).append(group)
    total = ZERO
    for (major_river, from_swamp), groups in alike.items():
        strength, armor = sum((g.strength for g in groups), ZERO), sum((g.armor for g in groups), ZERO)
        if at.settlement.urban:
            strength += halved(armor, T("armor against a city"), working) - armor
        if major_river:
            strength = halved(strength, T("across a major river"), working)
        if from_swamp:
            strength = halved(strength, T("out of a swamp"), working)
        total += strength
    return total


def support(at: Situation, attacking: bool, working: list[Text]) -> Fraction:
    guns, siege = (at.attack_artillery, at.attack_siege) if attacking else (at.defense_artillery, at.defense_siege)
    if not (at.attack_supply if attacking else at.defender_supplied or at.defense_artillery_supplied):
        why = T("No artillery support without attack supply") if attacking else T("Unsupplied artillery cannot fire")
        if guns or siege:
            working.append(why)
        return ZERO
    if at.weather in (Weather.MUD, Weather.ARCTIC):
        guns = halved(guns, T("artillery in {weather}", weather=at.weather), working)
    elif attacking and underfoot(at.weather, at.woods, at.lingering_mud) is Weather.MUD:
        guns = halved(guns, T("artillery into woods in lingering mud"), working)
    return guns + siege


def is_foul_weather(at: Situation) -> bool:
    return at.weather in (Weather.MUD, Weather.SNOW, Weather.ARCTIC)


def against_combined_arms(at: Situation) -> list[Value]:
    return those_that_hold(
        (is_foul_weather(at), at.weather),
        (at.terrain is Terrain.HILLS, at.terrain),
        (at.woods, T("Woods")),
        (at.settlement.urban, at.settlement),
        (at.fortified, T("fortifications")),
        (any(group.major_river for group in at.groups), T("Major river")),
    )


def is_held_in(settlement: Settlement, by: Side | None = None) -> Callable[[Situation], bool]:
    return lambda at: at.settlement is settlement and by in (None, at.defender)


AIR = ("attack_air", "defense_air")
# These fields of a `Situation` can give a modifier.
CONDITIONS = (
    *("terrain", "settlement", "woods", "river", "strongpoint", "fortified_line"),
    *("attack_supply", "defender_supplied", "combined_arms", "panzer_divisions", "modifier", *AIR),
)
NO_BONUS, URBAN = T("No combined arms"), T("Armor halved, and no combined arms")
# This is the combat effects chart. A line with no modifier is applied by the halvings above, or by `prepare`.
# fmt: off
DEFENDER_UNSUPPLIED = Factor("", T("Defender out of supply"), -1, T("defender out of supply"), lambda at: not at.defender_supplied, note=T("Unsupplied artillery cannot fire"), picks="defender_supplied=false")
NO_ATTACK_SUPPLY = Factor("", T("No attack supply"), 2, T("no attack supply"), lambda at: not at.attack_supply, note=T("No artillery"), picks="attack_supply=false")
COMBINED_ARMS = Factor("combined_arms", cited(T("Combined arms"), "9.1"), -1, T("combined arms"), lambda at: not against_combined_arms(at), note=T("In Dry and Frost only"))
EFFECTS = (
    Factor("",                 T("Hills"),                   1,  T("hills"), lambda at: at.terrain is Terrain.HILLS, note=NO_BONUS, picks="terrain=hills"),
    Factor("woods",            T("Woods"),                   0,  note=NO_BONUS),
    Factor("",                 T("Town"),                    1,  T("town"), lambda at: is_held_in(Settlement.TOWN)(at) and is_foul_weather(at), note=T("In Mud, Snow and Arctic only"), picks="settlement=town"),
    Factor("",                 T("City"),                    1,  T("city"), is_held_in(Settlement.CITY), note=URBAN, picks="settlement=city"),
    Factor("",                 T("Major city, Axis"),        1,  T("major city"), is_held_in(Settlement.MAJOR_CITY, Side.AXIS), note=URBAN),
    Factor("",                 T("Major city, Soviet"),      2,  T("major city"), is_held_in(Settlement.MAJOR_CITY, Side.SOVIET), note=URBAN),
    Factor("strongpoint",      cited(T("Strongpoint"), "12.1"),     1, T("strongpoint"), note=NO_BONUS),
    Factor("fortified_line",   cited(T("Fortified line"), "12.2"),  1, T("fortified line"), note=NO_BONUS),
    Factor("",                 T("Out of a swamp"),          0,  when=lambda at: any(g.from_swamp for g in at.groups), note=T("Attackers halved, except in Snow and Arctic"), picks="from_swamp=true"),
    Factor("river",            T("River"),                   1,  T("river"), lambda at: not at.weather.frozen, note=T("Not in Snow and Arctic")),
    Factor("",                 cited(T("Major river"), "8.3.6b"),   0, when=lambda at: any(g.major_river for g in at.groups), note=T("Attackers halved, and no combined arms"), picks="major_river=true"),
    Factor("lake",             T("Sea or lake hexside"),     0,  note=T("No attack, except in Snow and Arctic"), picks=""),
    Factor("defense_air",      T("Defender's air"),          1,  T("defender's air support"), most=99),
    Factor("attack_air",       T("Attacker's air"),          -1, T("attacker's air support"), most=99),
    DEFENDER_UNSUPPLIED,
    NO_ATTACK_SUPPLY,
    Factor("panzer_divisions", cited(T("Panzer integrity"), "9.2"), -1, T("panzer integrity"), lambda at: at.defender is Side.SOVIET, most=99, note=T("A supplied panzer or qualifying motorized division")),
    COMBINED_ARMS,
    Factor("",                 T("Artillery"),               0,  when=lambda at: at.has_artillery, note=T("Halved in Mud and Arctic, siege guns excepted")),
    FREE,
)
# fmt: on


def covered_modifiers(at: Situation) -> tuple[Modifier, ...]:
    """Returns the modifiers that the players' own net modifier stands in for."""
    defaults: dict[str, Any] = {name: getattr(Situation, name) for name in CONDITIONS if name not in at.covers.split()}
    return die_modifiers(EFFECTS, replace(at, **defaults))


def is_overridden(at: Situation) -> bool:
    return at.net is not None and at.net != net(covered_modifiers(at))


def modifiers(at: Situation) -> tuple[Modifier, ...]:
    ticked = die_modifiers(EFFECTS, at)
    if not is_overridden(at):
        return ticked
    covered = covered_modifiers(at)
    added = [each for each in ticked if each not in covered]
    lapsed = [each for each in covered if each not in ticked]
    taken_back = [Modifier(-each.value, T("no longer {reason}", reason=each.reason)) for each in lapsed]
    return (*modifiers_that_hold((True, at.net or 0, T("tapped modifier"))), *added, *taken_back)


def without_effect(at: Situation) -> list[Text]:
    """Says what was ticked and does not count, so that nobody wonders."""
    blockers = against_combined_arms(at)
    replaced = [each.text for each in covered_modifiers(at)] if is_overridden(at) else []
    return those_that_hold(
        (replaced, T("The modifier that was tapped stands in for: {modifiers}", modifiers=replaced)),
        (at.odds and at.has_artillery, T("The odds were given by hand, so they must already count the artillery")),
        (at.combined_arms and blockers, T("No combined arms bonus: {reasons}", reasons=blockers)),
        (at.panzer_divisions and at.defender is Side.AXIS, T("Panzer integrity is for Axis attacks only")),
        (at.mandated and at.defender is Side.SOVIET, T("Only the Soviets make mandated attacks")),
        (at.weather.frozen and (at.river or at.lake), T("Frozen water has no effect")),
        (at.weather.frozen and any(g.from_swamp for g in at.groups), T("A frozen swamp halves nobody")),
        (at.settlement is Settlement.TOWN and not is_foul_weather(at), T("A town counts only in Mud, Snow and Arctic")),
    )
