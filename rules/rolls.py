"""Records a roll. A result's card, its lines in the log and its one-line summary are all built from the record."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from rules.dice import MAX_SIDES
from rules.text import TN, Standing, T, Text, Value, check, decode, encode, join, with_labels

LIST_FIELDS = ("dice", "notes", "working")


@dataclass(frozen=True)
class Roll:
    # The title says what was rolled for, and the outcome what came of it.
    title: Value = ""
    outcome: Value = ""
    dice: Sequence[int] = ()
    # The card shows these under the outcome: first the circumstances, then what the players must not overlook.
    about: Value = ""
    notes: Sequence[Value] = ()
    working: Sequence[Value] = ()  # The log has these lines, and the card folds them away.
    standing: Standing = Standing.PRINTED  # The card marks the outcome with this, for a cell that is not as printed.
    # The summary uses these where they are given, in place of the title and the outcome.
    short_title: Value = ""
    short_outcome: Value = ""

    @property
    def headline(self) -> Text:
        return join([self.title, self.outcome], ": ")

    @property
    def marked_outcome(self) -> Value:
        return self.outcome if self.standing is Standing.PRINTED else join([self.outcome]).marked(self.standing)

    @property
    def summary(self) -> Text:
        """Returns the roll in one line, such as "P2814 3-1 +1, die 4: Axis 2, Soviet 1"."""
        what, outcome = self.short_title or self.title, self.short_outcome or self.outcome
        return T("{what}, {dice}: {outcome}", what=what, dice=dice_text(self.dice), outcome=outcome)

    def stored(self) -> dict[str, Any]:
        """Returns the roll as JSON data for a row, without the fields that are blank."""
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "standing"}
        data = {name: encode(with_labels(value)) for name, value in values.items() if value not in ("", (), [])}
        return data if self.standing is Standing.PRINTED else data | {"standing": self.standing.value}

    @classmethod
    def from_stored(cls, data: object) -> Self:
        """Raises ValueError for anything that `stored` cannot have written."""
        if not isinstance(data, dict) or not data.keys() <= {each.name for each in fields(cls)}:
            raise ValueError("not a stored roll")
        if not all(isinstance(data.get(name, []), list) for name in LIST_FIELDS):
            raise ValueError("not a stored roll")
        if not all(type(face) is int and 0 <= face <= MAX_SIDES for face in data.get("dice", [])):
            raise ValueError("not a die's face")
        values: dict[str, Any] = {name: decode(value) for name, value in data.items()}
        check(list(values.values()))
        values["standing"] = Standing(values.get("standing", Standing.PRINTED))
        return cls(**values)


def dice_text(faces: Sequence[object]) -> Text:
    return TN("die {faces}", "dice {faces}", len(faces), faces=" ".join(map(str, faces)))
