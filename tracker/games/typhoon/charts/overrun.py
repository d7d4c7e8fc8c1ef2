"""The overrun table."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.text import Refusal, T, signed
from rules.typhoon import overrun
from rules.typhoon.settings import Settings
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Flag, answer_from, form_of, grids_of, lit_factors

OverrunForm = form_of(
    **shared.STRENGTHS,
    terrain=shared.TERRAIN,
    settlement=shared.SETTLEMENT,
    woods=shared.WOODS,
    river=shared.RIVER,
    major_river=shared.MAJOR_RIVER,
    fortified=Flag(T("Fortified")),
    artillery_alone=Flag(T("Artillery alone")),
    overrun_marker=Flag(T("Already overrun")),
    supplied=shared.SUPPLIED,
    modifier=shared.FREE_MODIFIER,
)


MARKS = {
    overrun.Result.LOSS_AND_RETREAT: T("1 step, retreat"),
    overrun.Result.RETREAT: T("retreat"),
    overrun.Result.FAILED: T("failure"),
}


def tone(result: overrun.Result) -> str:
    return "bad" if result is overrun.Result.FAILED else "good"


def answer_overrun(settings: Settings, die: int | None, **values: Any) -> Answer:
    try:
        attempt = overrun.prepare(at := overrun.Situation(**values), settings)
    except Refusal as refusal:
        return Answer({"allowed": False}, refusal.reason)
    found = answer_from(attempt.lookup, die, lambda result: {"result": result}, tone, MARKS.__getitem__)
    ratio = Fraction(int(at.attack / at.defense * 10), 10)
    headline = found.headline if die else T("Odds {odds} to 1, modifier {drm}", odds=ratio, drm=signed(attempt.drm))
    lit = [*found.lit, *lit_factors(overrun.TABLE, at)]
    return replace(found, data={"allowed": True, **found.data}, headline=headline, remarks=attempt.warnings, lit=lit)


CHART = Chart(
    "overrun",
    T("Overrun"),
    form_of(
        OverrunForm, weather=shared.WEATHER, storm=shared.STORM, lingering_mud=shared.LINGERING_MUD, die=shared.D10
    ),
    answer_overrun,
    lambda settings: grids_of(overrun.table(settings)),
    {"attack": "14", "defense": "2"},
)
