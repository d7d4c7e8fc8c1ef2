"""Holds the two air operations sheets, and the aircraft offered for a roster."""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules.bands import Band
from rules.table import Factor, Lookup, Table
from rules.text import TC, Standing, T, Term, Text, join
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import D10, FACES, Side, Sky, Weather


class AirBox(Term):
    READY = "ready", TC("air box", "Ready")
    FLOWN = "flown", T("Flown")
    DAMAGED = "damaged", T("Damaged")
    DESTROYED = "destroyed", T("Destroyed")


class AirRole(Term):
    FIGHTER = "fighter", T("Fighter")
    BOMBER = "bomber", T("Bomber")


@dataclass(frozen=True)
class Aircraft:
    name: str
    side: Side
    role: AirRole
    rating: int
    support: int


# fmt: off
SHEETS = {
    #                               climbs on    Dry Mud Frost Snow Arctic   storm
    (Side.AXIS,   AirBox.FLOWN):   (7,          (0,  3,  1,    3,   1),      2),
    (Side.AXIS,   AirBox.DAMAGED): (5,          (0,  2,  0,    2,   0),      0),
    (Side.SOVIET, AirBox.FLOWN):   (8,          (0,  1,  1,    1,   1),      2),
    (Side.SOVIET, AirBox.DAMAGED): (4,          (0,  1,  0,    1,   0),      0),
}

# The ratings come from the later games of the series, since the cards list no counters.
AIRCRAFT = (
    Aircraft("Bf 109", Side.AXIS,   AirRole.FIGHTER, 4, 0),
    Aircraft("Bf 110", Side.AXIS,   AirRole.FIGHTER, 2, 1),
    Aircraft("Ju 87",  Side.AXIS,   AirRole.BOMBER,  1, 2),
    Aircraft("Ju 88",  Side.AXIS,   AirRole.BOMBER,  3, 1),
    Aircraft("He 111", Side.AXIS,   AirRole.BOMBER,  2, 1),
    Aircraft("Do 17",  Side.AXIS,   AirRole.BOMBER,  1, 1),
    Aircraft("Yak-1",  Side.SOVIET, AirRole.FIGHTER, 3, 0),
    Aircraft("MiG-3",  Side.SOVIET, AirRole.FIGHTER, 2, 0),
    Aircraft("I-16",   Side.SOVIET, AirRole.FIGHTER, 1, 0),
    Aircraft("I-153",  Side.SOVIET, AirRole.FIGHTER, 1, 0),
    Aircraft("Pe-2",   Side.SOVIET, AirRole.BOMBER,  2, 1),
    Aircraft("Il-2",   Side.SOVIET, AirRole.BOMBER,  1, 2),
    Aircraft("SB-2",   Side.SOVIET, AirRole.BOMBER,  1, 1),
    Aircraft("DB-3",   Side.SOVIET, AirRole.BOMBER,  1, 1),
    Aircraft("Su-2",   Side.SOVIET, AirRole.BOMBER,  1, 1),
    Aircraft("TB-3",   Side.SOVIET, AirRole.BOMBER,  1, 1),
)

# This maps a type's letters to its maker's name, in English, French and German spellings.
MAKERS = {
    "Bf":  "messerschmitt?|me",
    "Ju":  "junkers?",
    "He":  "heinkel",
    "Do":  "dornier",
    "Yak": "[yij]ako[vw]le[vw]|[ij]ak",
    "MiG": r"miko[yiïj]an(?:\W*go?ure[vw]it?s?ch)?",
    "I":   "polikarpo[vw]",
    "Pe":  "petl[yij]ako[vw]",
    "Il":  "il[yij]o?u(?:s|c|sc)hine?",
    "SB":  "to?upole[vw]",
    "DB":  "il[yij]o?u(?:s|c|sc)hine?",
    "Su":  "so?u[kc]ho[iïjy]",
    "TB":  "to?upole[vw]",
}
# fmt: on

# A mark is like "F-2", "B Stuka" or "type 24". A bare number is a count, or another type after a missing comma.
MARK = re.compile(r"(?:\W*(?:(?:type?|tip|series?|série|model|mod|mk)\W*[0-9]+|[^\W\d_](?:[-/.]?\w)*+))*+\W*", re.I)
# A count such as "x3" is not a mark, and neither is anything that brings in a second type.
NO_MARK = re.compile(r"&|\b(?:(?:and|et|or|ou)\b|x[0-9]|[a-z]{2}-?[0-9]{3})", re.I)

ABOVE = {AirBox.FLOWN: AirBox.READY, AirBox.DAMAGED: AirBox.FLOWN}


@dataclass(frozen=True)
class Readiness:
    box: AirBox
    working: Text


def squeezed(name: str) -> str:
    return "".join(letter for letter in name.casefold() if letter.isalnum())


def designation(known: Aircraft) -> re.Pattern[str]:
    letters, number = re.split("[ -]", known.name)
    name = rf"(?:{MAKERS[letters]}|{letters})[\W_]*"
    return re.compile(rf"(?<![^\W\d_])(?:{name}){{1,2}}{number}(?![0-9])", re.I)


DESIGNATIONS = {known: designation(known) for known in AIRCRAFT}


def types_named(name: str) -> list[Aircraft]:
    return [known for known, pattern in DESIGNATIONS.items() if pattern.search(name)]


def type_and_mark(name: str) -> tuple[Aircraft | None, str]:
    name = name.strip()
    for known, pattern in DESIGNATIONS.items():
        if squeezed(known.name) == squeezed(name):
            return known, ""
        if match := pattern.match(name):
            mark = name[match.end() :]
            if MARK.fullmatch(mark) and not NO_MARK.search(mark) and not types_named(mark):
                return known, mark
    return None, ""


def aircraft(name: str) -> Aircraft | None:
    """Finds a type however it is spelled, with or without its maker and mark: "ju87", "Junkers Ju-87B"."""
    return type_and_mark(name)[0]


def usual_name(name: str) -> str:
    """The mark stays, since two marks of a type may have different counters."""
    known, mark = type_and_mark(name)
    return known.name + mark if known else name


class Field(NamedTuple):
    sky: Sky
    moscow: bool


def sheet(side: Side, box: AirBox) -> Table[AirBox]:
    highest, by_weather, storm = SHEETS[side, box]

    def under(weather: Weather, die: int) -> Factor:
        return Factor("", weather.label, die, when=lambda field: field.sky.weather is weather)

    factors = [*map(under, Weather, by_weather), Factor("", T("storm"), storm, when=lambda field: field.sky.storm)]
    if (side, box) == (Side.SOVIET, AirBox.FLOWN):
        factors.append(Factor("moscow", T("Moscow unit"), -1, when=lambda field: field.sky.weather is not Weather.DRY))
    title = T("Air readiness: {side}, {box} box", side=side, box=box)
    rows = {f"<={highest}": ABOVE[box], f"{highest + 1}+": box}
    return Table("air-readiness", title, D10, rows, factors=factors, variant=f"{side}-{box}")


TABLES = {key: sheet(*key) for key in SHEETS}


def look_up(side: Side, box: AirBox, sky: Sky, moscow: bool = False, settings: Settings = DEFAULTS) -> Lookup[AirBox]:
    return settings.table(TABLES[side, box]).look_up(facts=Field(sky, moscow))


def climbs(lookup: Lookup[AirBox], box: AirBox) -> Text:
    """Lists the dice that lift a unit out of a box, as in "1–4, 7"."""
    runs = [list(dice) for end, dice in groupby(FACES, lookup.result) if end is not box]
    words = join([Band(run[0], run[-1]).text for run in runs] or ["–"], ", ")
    return words.marked(Standing.HOUSE if lookup.table.house else Standing.PRINTED)


def resolve(
    side: Side, box: AirBox, sky: Sky, die: int, moscow: bool = False, settings: Settings = DEFAULTS
) -> Readiness:
    lookup = look_up(side, box, sky, moscow, settings)
    return Readiness(lookup.result(die), lookup.addition(die))
