"""Declares the phases of a battle. Turn 0 is everything before the sides take turns."""

from rules.marmitages.terms import Side
from rules.sequence import Step, TurnSequence
from rules.text import T, Term

LAST_TURN = 999


class Phase(Term):
    SET_UP = "set_up", T("Terrain and set-up")
    DEPLOYMENT = "deployment", T("Armies and deployment")
    BOMBARDMENT = "bombardment", T("Preliminary bombardment")
    # A side's turn has the side's own value.
    BLUE = "blue"
    RED = "red"


OPENING_STEPS = [Step(phase, phase.label) for phase in (Phase.SET_UP, Phase.DEPLOYMENT, Phase.BOMBARDMENT)]
SIDE_STEPS = [Step(side, T("Moves and assaults"), side) for side in Side]
SEQUENCE = TurnSequence(range(LAST_TURN + 1), OPENING_STEPS + SIDE_STEPS)
