"""Holds the Soviet replacement tables (14.3), and the boxes that lost units climb."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rules.table import Factor, Table
from rules.text import Refusal, Standing, T, Term, Text, Value
from rules.typhoon import turns
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import D10, Weather
from rules.typhoon.turns import Event


class Letter(Term):
    ARMOR = "A", T("A type A step, or a draw from the armor pool")
    MANDATE = "M", T("Moscow Panic, or a mandated attack")
    NKVD = "N", T("An NKVD step")
    RESERVE = "R", T("A draw from the special pool, or one garrison hex released")
    SUPPLY = "S", T("One stack gets general supply")
    AIR = "V", T("An air step, or the Moscow air units released for the turn")


class Option(Term):
    TYPE_A_STEP = "type_a_step", T("Take a type A step")
    ARMOR_POOL = "armor_pool", T("Draw from the armor pool")
    PANIC = "panic", T("Panic result played")
    NKVD_STEP = "nkvd_step", T("Take an NKVD step")
    SPECIAL_POOL = "special_pool", T("Draw from the special pool")
    GARRISON = "garrison", T("Release a garrison hex")
    STACK_SUPPLIED = "stack_supplied", T("Stack supplied")
    AIR_STEP = "air_step", T("Take an air step")
    MOSCOW_AIR = "moscow_air", T("Release the Moscow air units")
    PASS = "pass", T("Pass")


OPTIONS = {
    Letter.ARMOR: (Option.TYPE_A_STEP, Option.ARMOR_POOL),
    Letter.MANDATE: (Option.PANIC,),
    Letter.NKVD: (Option.NKVD_STEP,),
    Letter.RESERVE: (Option.SPECIAL_POOL, Option.GARRISON),
    Letter.SUPPLY: (Option.STACK_SUPPLIED,),
    Letter.AIR: (Option.AIR_STEP, Option.MOSCOW_AIR),
}

# fmt: off
TABLES = {
    4: {
        # strongpoints, infantry, letters
        1:  (4, 1, "SN"),
        2:  (3, 1, "SA"),
        3:  (3, 1, "SR"),
        4:  (3, 1, "SV"),
        5:  (2, 2, "VR"),
        6:  (1, 2, "RA"),
        7:  (1, 2, "RN"),
        8:  (1, 3, "VR"),
        9:  (1, 3, "AR"),
        10: (0, 4, "AR"),
        11: (0, 3, "RN"),
    },
    5: {
        0:  (6, 2, "SV"),
        1:  (8, 2, "SN"),
        2:  (5, 3, "SR"),
        3:  (6, 2, "VA"),
        4:  (5, 3, "VS"),
        5:  (3, 4, "VRN"),
        6:  (2, 4, "AS"),
        7:  (2, 4, "VRN"),
        8:  (2, 5, "AR"),
        9:  (1, 6, "AR"),
        10: (2, 7, "MR"),
        11: (1, 6, "ARN"),
    },
}
# fmt: on


@dataclass(frozen=True)
class Replacements:
    strongpoints: int
    infantry: int
    letters: tuple[Letter, ...]
    working: Text

    @property
    def text(self) -> Text:
        return in_words((self.strongpoints, self.infantry, "".join(self.letters)))


def in_words(cell: tuple[int, int, str]) -> Text:
    values: dict[str, Value] = {"strongpoints": cell[0], "infantry": cell[1], "letters": list(cell[2]) or "–"}
    return T("strongpoints {strongpoints}, infantry {infantry}, letters {letters}", **values)


def spelled(cell: tuple[int, int, str]) -> str:
    return f"{cell[0]}/{cell[1]}/{cell[2] or '-'}"


def typed_cell(typed: str) -> tuple[int, int, str]:
    """Reads a cell such as "3/1/SA", whatever its case and whatever stands between its parts."""
    parts = re.sub(r"[\s/,;·−‐-—-]+", " ", typed.upper()).strip()
    match = re.fullmatch(rf"([0-9]{{1,2}}) ([0-9]{{1,2}})((?: ?[{''.join(Letter)}]){{0,6}})", parts)
    if not match:
        words = T(
            "“{text}” is not a replacement result. Type strongpoints/infantry/letters, as in 3/1/SA. The letters are {letters}.",
            text=typed[:30],
            letters=[letter.value for letter in Letter],
        )
        raise Refusal(words)
    return int(match[1]), int(match[2]), match[3].replace(" ", "")


class Front(NamedTuple):
    weather: Weather
    mandated: int


@lru_cache(maxsize=64)
def printed(scenario: int, settings: Settings = DEFAULTS) -> Table[tuple[int, int, str]]:
    def under(weather: Weather) -> Factor:
        return Factor("", weather.label, 1, when=lambda front: front.weather is weather)

    drms = [under(weather) for weather in Weather if weather.wet]
    if scenario == 5:
        sign, standing = (1, Standing.HOUSE) if settings.mandated_adds else (-1, Standing.PRINTED)
        drms.append(Factor("mandated", T("mandated attacks owed"), sign, most=99, standing=standing))
    title = T("Soviet replacements, scenario {number}", number=scenario)
    rows, variant = TABLES[scenario], str(scenario)
    return Table(
        "replacements", title, D10, rows, factors=drms, words=in_words, variant=variant, spell=spelled, read=typed_cell
    )


def table(scenario: int, settings: Settings = DEFAULTS) -> Table[tuple[int, int, str]]:
    """Returns the scenario's table with the cells that the players have changed."""
    return settings.table(printed(scenario, settings))


def resolve(scenario: int, die: int, weather: Weather, mandated: int, settings: Settings = DEFAULTS) -> Replacements:
    lookup = table(scenario, settings).look_up(facts=Front(weather, mandated))
    strongpoints, infantry, letters = lookup.result(die)
    return Replacements(strongpoints, infantry, tuple(map(Letter, letters)), lookup.addition(die))


class Mandate(Term):
    NOTHING = "nothing", T("The cards give it no effect this early")
    PANIC = "panic", T("A Moscow Panic result (19.4)")
    ATTACK = "attack", T("One more mandated attack")


def mandate(turn: int, settings: Settings = DEFAULTS) -> Mandate:
    """Says what the letter M means on this turn."""
    if turn > turns.turn_of(Event.PANIC_ENDS, settings):
        return Mandate.ATTACK
    return Mandate.PANIC if turn >= turns.turn_of(Event.PANIC_STARTS, settings) else Mandate.NOTHING


class Box(Term):
    ELIMINATED = "eliminated", T("Eliminated")
    CADRE = "cadre", T("Cadre")
    ACTIVE = "active", T("Active")


class Points(Term):
    INFANTRY = "infantry", T("Infantry")
    TYPE_A = "type_a", T("Type A")
    NKVD = "nkvd", T("NKVD")
    AIR = "air", T("Air")


class UnitClass(Term):
    ORDINARY = "ordinary", T("Costs 1 infantry")
    COSTLY = "costly", T("Costs 2 infantry")
    TYPE_A = "type_a", T("Armor or artillery")
    NKVD = "nkvd", T("NKVD")


# Leaving the Cadre box costs this. The cards name the points for armor, artillery and NKVD, but not how many.
CADRE_COSTS: dict[UnitClass, tuple[Points, int | None]] = {
    UnitClass.ORDINARY: (Points.INFANTRY, 1),
    UnitClass.COSTLY: (Points.INFANTRY, 2),
    UnitClass.TYPE_A: (Points.TYPE_A, None),
    UnitClass.NKVD: (Points.NKVD, None),
}
