"""What a mission's card remembers of each step. It is kept among the mission's lines, as a message with more values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.text import T, Text, Value, decode
from tracker.games.typhoon.models import Mission

KEY = "{headline}"


@dataclass(frozen=True)
class Step:
    headline: Value
    # What led up to the headline, in the same step.
    about: Sequence[Value]
    dice: Sequence[Value]
    # By unit key: why it left the mission, or blank as it takes off.
    fates: Mapping[str, Value]

    @property
    def text(self) -> Text:
        return T(KEY, headline=self.headline, about=self.about, dice=self.dice, fates=list(self.fates.items()))


def step_in(line: Value) -> Step | None:
    match dict(line.values) if isinstance(line, Text) and line.key == KEY else None:
        case {"headline": headline, "about": tuple(about), "dice": tuple(dice), "fates": tuple(fates)}:
            pairs = (fate for fate in fates if isinstance(fate, tuple) and len(fate) == 2)
            return Step(headline, about, dice, {str(key): words for key, words in pairs})
    return None


def read(mission: Mission) -> tuple[list[Step], list[Value]]:
    """The steps so far, and their working."""
    lines = [(line, step_in(line)) for line in map(decode, mission.lines)]
    return [step for _, step in lines if step], [line for line, step in lines if not step]
