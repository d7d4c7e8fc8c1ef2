"""The overrun table (7.8)."""

from dataclasses import dataclass
from fractions import Fraction

from rules.text import Refusal, Standing, T, Term, Text, Value, signed
from rules.typhoon.allowed import Action, permission, underfoot
from rules.typhoon.settings import DEFAULTS, Settings
from rules.typhoon.terms import Settlement, Terrain, Weather
from rules.working import Modifier, addition, applying, clamp, net

LIMIT = 3
SERIES_MINIMUM = 5


class Result(Term):
    LOSS_AND_RETREAT = "loss_and_retreat", T("The defender loses 1 step and retreats")
    RETREAT = "retreat", T("The defender retreats 2 hexes")
    FAILED = "failed", T("The overrun fails")


@dataclass(frozen=True)
class Situation:
    attack: Fraction
    defense: Fraction
    weather: Weather = Weather.DRY
    storm: bool = False
    lingering_mud: bool = False
    terrain: Terrain = Terrain.CLEAR
    settlement: Settlement = Settlement.NONE
    woods: bool = False
    river: bool = False
    major_river: bool = False
    fortified: bool = False
    artillery_alone: bool = False
    overrun_marker: bool = False
    supplied: bool = True
    modifier: int = 0


@dataclass(frozen=True)
class Overrun:
    modifiers: tuple[Modifier, ...]
    warnings: tuple[Text, ...]

    @property
    def drm(self) -> int:
        return clamp(net(self.modifiers), -LIMIT, LIMIT)

    def result(self, die: int) -> Result:
        total = die + self.drm
        return Result.LOSS_AND_RETREAT if total <= 1 else Result.RETREAT if total <= 8 else Result.FAILED

    def explain(self, die: int) -> Text:
        total = addition(die, self.modifiers)
        if self.drm == net(self.modifiers):
            return T("Die {total}", total=total)
        return T("Die {total}, modifier limited to {drm}: {row}", total=total, drm=signed(self.drm), row=die + self.drm)


def prepare(at: Situation, settings: Settings = DEFAULTS) -> Overrun:
    """Raises a refusal that names everything that bans it."""
    muddy = underfoot(at.weather, at.woods, at.lingering_mud) is not at.weather
    ground: tuple[tuple[bool, Value], ...] = (
        (muddy, T("woods in lingering mud").marked(Standing.SERIES)),
        (at.terrain in (Terrain.MARSH, Terrain.SWAMP), at.terrain),
        (at.settlement.urban, at.settlement),
        (at.major_river, T("Major river")),
        (at.fortified, T("fortifications")),
    )
    sky = permission(Action.OVERRUN, at.weather, at.storm, at.supplied)
    if bans := [*sky.bans, *(cause for holds, cause in ground if holds)]:
        raise Refusal(T("No overrun: {reasons}.", reasons=bans))

    odds = at.attack / at.defense
    # fmt: off
    modifiers = applying(
        (at.terrain is Terrain.HILLS or at.woods, 2,           T("hills or woods")),
        (at.river,                                2,           T("river")),
        (at.artillery_alone,                      -1,          T("artillery alone")),
        (at.overrun_marker,                       -1,          T("already overrun")),
        (9 <= odds < 12,                          -1,          T("odds of 9-1")),
        (odds >= 12,                              -2,          T("odds of 12-1")),
        (True,                                    at.modifier, T("free modifier")),
    )
    # fmt: on
    least = settings.overrun_minimum or SERIES_MINIMUM
    low = T("The odds are below {least}-1, the minimum for an overrun.", least=least)
    return Overrun(modifiers, (low if settings.overrun_minimum else low.marked(Standing.SERIES),) * (odds < least))
