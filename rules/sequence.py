"""Declares a turn sequence: its turns, its phases, and whose each phase is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.text import Text


class Step(NamedTuple):
    """A step is one phase of a turn. With no side, it is everybody's."""

    name: str
    label: Text
    side: str = ""


class Moment(NamedTuple):
    turn: int
    phase: str


@dataclass(frozen=True)
class TurnSequence:
    turns: range
    steps: Sequence[Step]

    def __getitem__(self, phase: str) -> Step:
        return next(step for step in self.steps if step.name == phase)

    @property
    def phases(self) -> list[str]:
        return [step.name for step in self.steps]

    def after(self, phase: str) -> list[str]:
        return self.phases[self.phases.index(phase) + 1 :]

    def side_to_move(self, phase: str) -> str:
        """Returns the side of this phase, or of the next that has one, in the next turn if need be. Else a blank."""
        place = self.phases.index(phase)
        return next((step.side for step in (*self.steps[place:], *self.steps[:place]) if step.side), "")
