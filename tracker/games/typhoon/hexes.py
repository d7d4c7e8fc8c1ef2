"""Reads and compares the names of hexes as players type them."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from rules.text import T
from tracker.kit import Play, Words, fold_spelling, form_of, names_in

MAX_NAME_LENGTH, MAX_HEXES = 20, 40
MAX_LIST_LENGTH = MAX_HEXES * len("P2814, ")
NUMBER = r"[A-Za-z]?[0-9]{4}"
Placed = TypeVar("Placed", bound=Any)  # This is any row that has a `hex`.


def split_names(typed: str) -> list[str]:
    """Returns each hex once. Hex numbers need nothing between them, and other names need commas."""
    if re.fullmatch(rf"(?:{NUMBER}[\s,;+]*)+", typed):
        return list(dict.fromkeys(name.upper() for name in re.findall(NUMBER, typed)))
    return list({fold_spelling(name): name for name in names_in(typed)}.values())


def confirm(play: Play, typed: str) -> None:
    """Asks about a hex number that has a figure too few or too many, such as the first of "P281N4040"."""
    for name in split_names(typed):
        figures_alone = re.fullmatch(r"[MNP0-9\s+]+", name.upper())
        malformed = [each for each in re.findall(r"[MNP]?[0-9]+", name.upper()) if not re.fullmatch(NUMBER, each)]
        if figures_alone and malformed:
            words = T("“{text}” is not a hex number, which has four figures.", text=malformed[0][:MAX_NAME_LENGTH])
            play.ask(words, {"as-typed": T("Keep it as typed")})


def checked_name(name: str) -> str:
    return str(form_of(hex=Words(T("Hex"), MAX_NAME_LENGTH, ""))({"hex": name}).values()["hex"])


def numbers_in(name: str) -> list[tuple[str, str]]:
    """Returns each hex number as a pair: the letter of its map, which may be blank, and its four figures."""
    return re.findall(r"(?:(?<![A-Z])([A-Z])[ .-]?)?([0-9]{4})", name.upper())


def same(one: str, other: str) -> bool:
    """Tells whether two names mean the same hexes, ignoring case, accents and spacing."""
    return (numbers_in(one) or fold_spelling(one)) == (numbers_in(other) or fold_spelling(other))


def overlap(one: str, other: str) -> bool:
    """Tells whether two names have a hex in common. A number with no letter is on every map."""
    return same(one, other) or any(
        number == other_number and (letter == other_letter or not letter or not other_letter)
        for letter, number in numbers_in(one)
        for other_letter, other_number in numbers_in(other)
    )


def closest_first(rows: Sequence[Placed], hex: str) -> list[Placed]:
    """Returns the rows that name these very hexes, and then those that have one in common with them."""
    return [row for row in rows if same(row.hex, hex)] + [row for row in rows if overlap(row.hex, hex)]
