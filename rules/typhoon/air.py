"""Covers air initiative (11.2.3), air combat (11.2), anti-aircraft fire (11.3) and the bombing of Moscow (19.5.4)."""

from dataclasses import dataclass

from rules.table import Factor, Heading, Table
from rules.text import TC, Standing, T, Term, Text
from rules.typhoon.readiness import AirBox
from rules.typhoon.terms import D10, Side

SERIES_MISSION_SIZE = 3


class Mission(Term):
    SUPPORT = "support", T("Close air support")
    INTERDICTION = "interdiction", TC("air mission", "Interdiction")
    BOMBING = "bombing", T("Bombing Moscow")


class Hit(Term):
    """The hits are in order, from the mildest to the worst."""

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
WHERE = T("An aborting unit goes to the Flown box, and a damaged or destroyed one to the box of that name.")
WHO_FIRES = T("The column is the firer's rating less the target's. Fighters fire at the same time, and bombers never.")
EXCEPTIONS = T(
    "A differential beyond ±3 uses the last column. Local tactical advantage is an exception to simultaneous fire (11.2.3f)."
)
SHOT_NOTES = [WHO_FIRES, EXCEPTIONS, WHERE]
SHOTS: Table[Hit] = Table(
    "air-combat", T("Air combat"), D10, COMBAT, DIFFERENTIALS, Heading.DIFFERENTIAL, rule="11.2", notes=SHOT_NOTES
)


def differential(firer: int, target: int) -> int:
    return DIFFERENTIALS[SHOTS.look_up(firer, target).column]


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

    @property
    def code(self) -> str:
        return f"{self.side}-advantage" if self.advantage else str(self.side or "none")


PAIRING = T(
    "The side with the initiative pairs the units. With the advantage, its unhit fighters shoot again, unanswered."
)
INITIATIVE: Table[Initiative] = Table(
    "air-initiative",
    T("Air initiative"),
    D10,
    {
        "1": Initiative(Side.AXIS, advantage=True),
        "2-5": Initiative(Side.AXIS),
        "6-7": Initiative(None),
        "8-9": Initiative(Side.SOVIET),
        "10": Initiative(Side.SOVIET, advantage=True),
    },
    rule="11.2.3",
    spell=lambda result: result.code,
    notes=[T("Fighters that go home are placed in the Flown box."), PAIRING.marked(Standing.SERIES)],
)


@dataclass(frozen=True)
class Guns:
    """`side` is the one that fires."""

    side: Side
    aa_units: int = 0
    hqs: int = 0
    ju87: bool = False
    unsupplied: bool = False
    out_of_command: bool = False


def soviet(guns: Guns) -> bool:
    return guns.side is Side.SOVIET


NO_FLAK = T(
    "Nobody fires if the target hex and its six neighbours hold no enemy, only Soviet units that are neither AA "
    "nor of division size, or only Axis units that have no zone of control."
)
ROLL_FOR_EACH = T("Roll once for each unit still on the mission. Any result ends its mission.").marked(Standing.SERIES)
FLAK_NOTES = [NO_FLAK, ROLL_FOR_EACH, WHERE]
FLAK_ROWS = {"<=7": MISS, "8-9": ABORT, "10-11": DAMAGE, "12+": KILL}
FLAK_FACTORS = [
    Factor("aa_units", T("AA units firing"), 1, T("AA units"), most=99),
    Factor("hqs", T("Soviet HQs firing"), 1, T("headquarters"), soviet, most=99),
    Factor("ju87", T("Against a Ju 87"), -1, T("against a Ju 87"), soviet),
    Factor("unsupplied", T("A firer is out of supply"), -1, T("a firer is out of supply")),
    Factor("out_of_command", T("A Soviet firer is out of command"), -1, T("a firer is out of command"), soviet),
]
FLAK: Table[Hit] = Table(
    "anti-aircraft", T("Anti-aircraft fire"), D10, FLAK_ROWS, factors=FLAK_FACTORS, rule="11.3", notes=FLAK_NOTES
)


class Bombing(Term):
    REPLACEMENT_LOST = "replacement_lost", T("The Soviets lose a replacement step of any kind")
    VICTORY_POINT = "victory_point", T("The Axis gains 1 VP")
    SUPPLY_LOST = "supply_lost", T("The Soviets lose their Moscow supply unit")
    NONE = "none", T("No effect")


RAIDS = {"1": Bombing.REPLACEMENT_LOST, "2-3": Bombing.VICTORY_POINT, "4-5": Bombing.SUPPLY_LOST, "6+": Bombing.NONE}
RAID_NOTES = [T("Moscow can be bombed only in scenario 5.")]
BOMBING: Table[Bombing] = Table("moscow-bombing", T("Bombing Moscow"), D10, RAIDS, rule="19.5.4", notes=RAID_NOTES)
