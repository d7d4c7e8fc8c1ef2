"""Reads the lines around a chart: its title, its modifiers, what its results mean, and its footnotes."""

import math
import re
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.bands import DASHES
from rules.pasting import heads
from rules.ruleset import model

MAX_NOTES, MAX_TITLE_LENGTH, MAX_LABEL_LENGTH = 20, 80, 120
MAX_TIMES = 20  # A modifier that counts "for each" gets this limit, which the chart does not print.
BULLET = re.compile(r"^(?:#+|[-•°·]) (?=\D)|^#+ ")
# A footnote may hold several definitions, such as "DR = Defender retreats; EX: Exchange".
BETWEEN_DEFINITIONS = re.compile(r"(?<=[.;,:]) (?=\S{1,12} ?[=:] )|(?<!^) (?=\S{1,4} = )")
DEFINITION = re.compile(r"(?P<cell>\S{1,12}?)(?: ?[=:]| [-–—]| (?=\()|\t) ?(?P<meaning>.{1,400}?)[.;,]?")
DIE = r"(?P<die>[-+] ?[0-9]{1,2})(?: ?(?:drm|mjd|to the (?:die|dice|roll)(?: roll)?|au dé))?"
COLUMNS = r"(?:columns?|cols?\.?|colonnes?|shifts?)"
SHIFT = (
    rf"(?:(?:shifts?|d[ée]calage de|d[ée]calez?r?(?: de)?) |d[ée]calage d['’])?[-+]?(?P<count>[0-9]|one|two|three|une|deux|trois) ?(?:{COLUMNS} ){{0,2}}"
    r"(?:to the |à |vers la )?(?P<way>left|right|gauche|droite|(?<=[0-9])[LR])"
)
IN_WORDS = r"(?P<verb>add|subtract|ajoutez?r?|retirez?r?|soustrayez) (?P<amount>[0-9]{1,2})(?: (?:to|from) the (?:die|dice|roll)(?: roll)?)?"
SIGNED_SHIFT = rf"(?P<columns>[-+] ?[0-9]) ?{COLUMNS}(?: {COLUMNS})?"
# A figure that counts one of these is no modifier to the die.
OTHER_UNIT = re.compile(
    r"(mps?|pm|vps?|pv|sps?|mf|hex(es|s|agones?)?|steps?|pas|points?|pts?|movement|strength|dice|dés?|die)\b",
    re.IGNORECASE,
)
NAMES_SHIFT = re.compile(r"\b(shifts?|d[ée]calages?|(columns?|colonnes?) (left|right|à))\b", re.IGNORECASE)
LABEL = r"(?P<label>[^\W\d].*?)"
MODIFIER_FORMS = [
    re.compile(form, re.IGNORECASE)
    for effect in (SHIFT, SIGNED_SHIFT, DIE, IN_WORDS)
    for form in (rf"{effect}[:,]?[ \t](?P<label>.*[^\W\d].*?)\.?", rf"{LABEL} ?[:=,]?[ \t]{effect}(?P<each> each)?\.?")
]
COUNTS = {"one": 1, "une": 1, "two": 2, "deux": 2, "three": 3, "trois": 3}
FOR_EACH = re.compile(r"(per|for each|for every|each|par|pour chaque)\b", re.IGNORECASE)
SHIFTS_HEADING = re.compile(
    r"(columns? |odds )?shifts?( modifiers)? ?:?|d[ée]calages?( de colonnes?)? ?:?", re.IGNORECASE
)
DICE_HEADING = re.compile(r"(die |dice )?(roll )?(drms?|mjd|modifiers|modificateurs)\b.{0,32}", re.IGNORECASE)
BEFORE_SIGNED_FIGURE = re.compile(r"[,;]?\s+(?=[-+−–][0-9]{1,2}\s)")
AFTER_SIGNED_FIGURE = re.compile(r"(?<=\s[-+−–][0-9])[,;]?\s+")
MODIFIERS_OF = re.compile(r"(?:drms?|mjd|modifiers|modificateurs) (\(.{1,30}\)) ?:?", re.IGNORECASE)


class Modifier(NamedTuple):
    label: str
    die: int = 0
    shift: int = 0  # This counts to the right, as the chart is printed.
    most: int = 1


def modifier_in(line: str) -> Modifier | None:
    """Reads a line such as "+1 Air support" or "River: shift 1 left"."""
    if len(line) > MAX_LABEL_LENGTH + 20:
        return None
    line = BULLET.sub("", line)
    match = next(filter(None, (form.fullmatch(line.translate(DASHES)) for form in MODIFIER_FORMS)), None)
    if not match or len(label := line[slice(*match.span("label"))]) > MAX_LABEL_LENGTH:
        return None
    found = match.groupdict()
    label, most = label[0].upper() + label[1:], MAX_TIMES if found.get("each") or FOR_EACH.match(label) else 1
    if "columns" in found:
        return Modifier(label, shift=shift, most=most) if (shift := int(found["columns"].replace(" ", ""))) else None
    if "die" in found or "verb" in found:
        sign = "" if "die" in found else "+" if found["verb"][0] in "aA" else "-"
        die = int(sign + (found.get("die") or found["amount"]).replace(" ", ""))
        is_label_last = match.start("label") > 0
        # A footer such as "Copyright 2019 - 2" has a dash, and no minus sign.
        has_dash = not is_label_last and " - " in line[len(label) : len(label) + 3]
        is_unclear = has_dash or NAMES_SHIFT.search(label) or (is_label_last and OTHER_UNIT.match(label))
        return Modifier(label, die=die, most=most) if die and not is_unclear else None
    count = COUNTS.get(found["count"].lower()) or int(found["count"])
    return Modifier(label, shift=-count if found["way"][0] in "lLgG" else count, most=most) if count else None


def modifiers_in(line: str) -> list[Modifier]:
    """A list in two columns puts several on one line. If any part of the line is unclear, none is returned."""
    for between in (BEFORE_SIGNED_FIGURE, AFTER_SIGNED_FIGURE):
        found = [modifier_in(part) for part in between.split(line)]
        if all(each and not re.search(r"(^|\s)[-+−–][0-9]", each.label) for each in found):
            return list(filter(None, found))
    return []


def is_footnote(line: str) -> bool:
    return line[0] in f"{heads.FOOTNOTE_MARKS}(" or bool(re.match(r"\S+ ?[=:] |[-+−]\d+ [^\W\d]", line))


def title_among(above: Sequence[str]) -> int | None:
    """Returns the place of the title among the lines above the chart."""
    short = [
        n for n, line in enumerate(above) if len(BULLET.sub("", line)) <= MAX_TITLE_LENGTH and not modifier_in(line)
    ]
    return next((n for n in short if heads.TITLE_WORD.search(above[n])), short[0] if short else None)


def as_title(line: str) -> str:
    return BULLET.sub("", line).strip("*: ")


@dataclass
class Footnotes:
    """Sorts the other lines around a chart, one at a time."""

    results: Collection[str]  # These are the chart's results, and the marks that they bear.
    takes_dice: bool
    takes_shifts: bool
    modifiers: list[Modifier] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    heading: str = ""  # Modifiers that are listed under a heading such as "DRM (Axis)" get its brackets.
    are_shifts: bool = False  # Under a heading such as "Column shifts", a bare figure is a shift.

    def is_definition(self, line: str) -> bool:
        """A line such as "M: morale check at +1" explains a result, although it ends like a modifier."""
        match = DEFINITION.fullmatch(BULLET.sub("", line))
        return bool(match and match["cell"] in self.results and match["cell"][0].isalpha())

    def add_modifiers(self, line: str) -> bool:
        """Returns whether the line was taken."""
        if match := MODIFIERS_OF.fullmatch(line):
            self.heading = match[1]
        if SHIFTS_HEADING.fullmatch(line) or DICE_HEADING.fullmatch(line):
            self.are_shifts = bool(SHIFTS_HEADING.fullmatch(line))
        found = modifiers_in(line) if self.takes_dice and not self.is_definition(line) else []
        if self.are_shifts and not re.search(r"\b(drm|mjd|die|dice|dé)\b", line, re.IGNORECASE):
            found = [each._replace(die=0, shift=each.shift or each.die) for each in found]
        has_room = len(self.modifiers) + len(found) <= model.MAX_MODIFIERS
        if not has_room or (any(each.shift for each in found) and not self.takes_shifts):
            return False
        self.modifiers += [
            each._replace(label=f"{each.label} {self.heading}".strip()[:MAX_LABEL_LENGTH]) for each in found
        ]
        return bool(found)

    def add_note(self, line: str) -> None:
        """A definition such as "DR = Defender retreats" goes to its result."""
        left_over = []
        for clause in BETWEEN_DEFINITIONS.split(BULLET.sub("", line)):
            match = DEFINITION.fullmatch(clause) or re.fullmatch(r"(?P<cell>[*†‡]+) ?(?P<meaning>.{1,400})", clause)
            if match and match["cell"] in self.results and match["cell"] not in self.meanings:
                self.meanings[match["cell"]] = match["meaning"]
            else:
                left_over.append(clause)
        self.notes += textwrap.wrap(" ".join(left_over).replace("\t", ": "), model.MAX_TEXT_LENGTH)

    @property
    def fitted_notes(self) -> list[str]:
        """Runs footnotes together if there are too many, so that none is lost."""
        size = math.ceil(len(self.notes) / MAX_NOTES) or 1
        return [" ".join(self.notes[start : start + size]) for start in range(0, len(self.notes), size)]
