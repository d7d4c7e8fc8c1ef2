"""Reads a rule set's sides: the names that they are stored under, and whose a counter, a box or a cup is."""

import re
import unicodedata
from typing import Any, cast

from rules.ruleset.values import REQUIRED, Values
from rules.text import T, Term, Text, not_one_of, wordings

MAX_SIDES, MAX_SIDE_LENGTH = 6, 11
# No side may have the name of another seat. These lists are part of the file's format, so they never grow.
FRENCH_SEATS = ("tablette", "arbitre", "spectateur", "juge")
TAKEN_SIDES = ("table", "gm", "spectator", "host", "referee", "game_master", *FRENCH_SEATS)


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))


class Sides:
    def __init__(self, top: Values) -> None:
        labels = [top.as_text(each, "sides", 30) for each in top.items("sides", MAX_SIDES, REQUIRED)]
        if len(labels) < 2:
            raise top.wrong(T("a game has two to six."), "sides")
        # This has each side's stored name, under every name that the file may call it by.
        self.known: dict[str, str] = {}
        members: dict[str, tuple[str, Text]] = {}
        for number, label in enumerate(labels, 1):
            names = wordings(label)
            if any(slug(name) in TAKEN_SIDES or name.casefold() in self.known for name in names):
                problem = T("“{name}” is taken, by another side or by a seat. Choose another.", name=names[0])
                raise top.wrong(problem, "sides")
            stored = self.stored_name(names[0], number)
            self.known |= {name.casefold(): stored for name in names}
            members[f"SIDE_{number}"] = stored, label
        self.terms: list[Term] = list(cast(Any, Term)("Side", members))

    def stored_name(self, name: str, number: int) -> str:
        """Returns the name in plain letters, or else "side3" if that could be taken for another role."""
        plain = slug(name)[:MAX_SIDE_LENGTH].strip("_")
        is_taken = plain in (*TAKEN_SIDES, *self.known.values()) or re.fullmatch(r"side\d|.*_team", plain)
        return plain if plain[:1].isalpha() and not is_taken else f"side{number}"

    def named_in(self, values: Values, key: str) -> str:
        """Returns the stored name of the side that these values give under that key, or a blank if they give none."""
        name = values.string(key, "")
        if name and name.casefold() not in self.known and name not in self.terms:
            raise values.wrong(not_one_of(name, self.terms), key)
        return str(self.known.get(name.casefold(), name))
