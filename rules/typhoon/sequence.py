"""Declares the order of a turn, as in the later games of the series."""

from rules.sequence import Step, TurnSequence
from rules.text import T, Term
from rules.typhoon.terms import Side
from rules.typhoon.turns import LAST_TURN


class Phase(Term):
    WEATHER = "weather", T("Weather")
    SUPPLY = "supply", T("Supply")
    REPLACEMENTS = "replacements", T("Replacements")
    REINFORCEMENTS = "reinforcements", T("Reinforcements and withdrawals")
    READINESS = "readiness", T("Air readiness")
    INTERDICTION = "interdiction", T("Axis interdiction")
    AXIS_MOVEMENT = "axis_movement", T("Axis movement")
    AXIS_DECLARATION = "axis_declaration", T("Axis attack declaration")
    SOVIET_REACTION = "soviet_reaction", T("Soviet reaction")
    AXIS_COMBAT = "axis_combat", T("Axis combat")
    AXIS_MOTORIZED = "axis_motorized", T("Axis motorized movement")
    AXIS_ENGINEERING = "axis_engineering", T("Axis engineering")
    SOVIET_MOTORIZED = "soviet_motorized", T("Soviet motorized movement")
    SOVIET_DECLARATION = "soviet_declaration", T("Soviet attack declaration")
    AXIS_REACTION = "axis_reaction", T("Axis reaction")
    SOVIET_COMBAT = "soviet_combat", T("Soviet combat")
    SOVIET_MOVEMENT = "soviet_movement", T("Soviet movement")
    SOVIET_ENGINEERING = "soviet_engineering", T("Soviet engineering")
    SURRENDER = "surrender", T("Soviet surrender")
    END = "end", T("End of turn")

    @property
    def mover(self) -> Side | None:
        """Returns the side whose phase it is, or None when it is both players'."""
        if self in (Phase.INTERDICTION, Phase.SURRENDER):
            return Side.AXIS if self is Phase.INTERDICTION else Side.SOVIET
        return next((side for side in Side if self.startswith(side)), None)


PHASES = tuple(Phase)
OPENING, AXIS_TURN, SOVIET_TURN = PHASES[:6], PHASES[6:12], PHASES[12:]
SEQUENCE = TurnSequence(range(1, LAST_TURN + 1), [Step(phase, phase.label, phase.mover or "") for phase in Phase])
