"""Air initiative (11.2.3), air combat (11.2), anti-aircraft fire (11.3) and the bombing of Moscow (19.5.4)."""

from dataclasses import dataclass

from rules.text import T, Term, Text
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import Side
from rules.working import Modifier, applying, clamp

SERIES_MISSION_SIZE = 3


class Mission(Term):
    SUPPORT = "support", T("Close air support")
    INTERDICTION = "interdiction", T("Interdiction")
    BOMBING = "bombing", T("Bombing Moscow")


class Hit(Term):
    """From the mildest to the worst."""

    NONE = "none", T("No effect")
    ABORTED = "aborted", T("Aborts")
    DAMAGED = "damaged", T("Damaged")
    DESTROYED = "destroyed", T("Destroyed")


BOX_AFTER = {Hit.ABORTED: AirBox.FLOWN, Hit.DAMAGED: AirBox.DAMAGED, Hit.DESTROYED: AirBox.DESTROYED}
MISS, ABORT, DAMAGE, KILL = Hit
DIFFERENTIALS = range(-3, 4)

# fmt: off
COMBAT = {
    #    -3     -2     -1      0       +1      +2      +3
    1:  (ABORT, ABORT, DAMAGE, DAMAGE, KILL,   KILL,   KILL),
    2:  (MISS,  ABORT, ABORT,  DAMAGE, DAMAGE, KILL,   KILL),
    3:  (MISS,  MISS,  ABORT,  ABORT,  DAMAGE, KILL,   KILL),
    4:  (MISS,  MISS,  MISS,   ABORT,  ABORT,  DAMAGE, KILL),
    5:  (MISS,  MISS,  MISS,   MISS,   ABORT,  DAMAGE, DAMAGE),
    6:  (MISS,  MISS,  MISS,   MISS,   MISS,   ABORT,  DAMAGE),
    7:  (MISS,  MISS,  MISS,   MISS,   MISS,   ABORT,  ABORT),
    8:  (MISS,  MISS,  MISS,   MISS,   MISS,   MISS,   ABORT),
    9:  (MISS,  MISS,  MISS,   MISS,   MISS,   MISS,   MISS),
    10: (MISS,  MISS,  MISS,   MISS,   MISS,   MISS,   MISS),
}
# fmt: on


def differential(firer: int, target: int) -> int:
    return clamp(firer - target, DIFFERENTIALS[0], DIFFERENTIALS[-1])


def shot(firer: int, target: int, die: int) -> Hit:
    return COMBAT[die][DIFFERENTIALS.index(differential(firer, target))]


def worst(*hits: Hit) -> Hit:
    return max(hits, key=list(Hit).index)


@dataclass(frozen=True)
class Initiative:
    side: Side | None
    advantage: bool = False

    @property
    def text(self) -> Text:
        if self.side is None:
            return T("No air combat: the fighters go home, and the bombers fly on")
        if self.advantage:
            return T("Initiative and local tactical advantage: {side}", side=self.side)
        return T("Initiative: {side}", side=self.side)


def initiative(die: int) -> Initiative:
    return Initiative(Side.AXIS if die <= 5 else None if die <= 7 else Side.SOVIET, die in (1, 10))


def flak_modifiers(
    side: Side,
    aa_units: int = 0,
    hqs: int = 0,
    ju87: bool = False,
    unsupplied: bool = False,
    out_of_command: bool = False,
) -> tuple[Modifier, ...]:
    """`side` is the one that fires."""
    soviet = side is Side.SOVIET
    # fmt: off
    return applying(
        (True,                      aa_units, T("AA units")),
        (soviet,                    hqs,      T("headquarters")),
        (soviet and ju87,           -1,       T("against a Ju 87")),
        (unsupplied,                -1,       T("a firer is out of supply")),
        (soviet and out_of_command, -1,       T("a firer is out of command")),
    )
    # fmt: on


def flak(total: int) -> Hit:
    return MISS if total <= 7 else ABORT if total <= 9 else DAMAGE if total <= 11 else KILL


NO_FLAK = T(
    "Nobody fires if the target hex and its six neighbours hold no enemy, only Soviet units that are neither AA "
    "nor of division size, or only Axis units that have no zone of control."
)


class Bombing(Term):
    REPLACEMENT_LOST = "replacement_lost", T("The Soviets lose a replacement step of any kind")
    VICTORY_POINT = "victory_point", T("The Axis gains 1 VP")
    SUPPLY_LOST = "supply_lost", T("The Soviets lose their Moscow supply unit")
    NONE = "none", T("No effect")


def bombing(die: int) -> Bombing:
    highest = ((1, Bombing.REPLACEMENT_LOST), (3, Bombing.VICTORY_POINT), (5, Bombing.SUPPLY_LOST))
    return next((result for high, result in highest if die <= high), Bombing.NONE)
