"""Defines the chart of the overrun table."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.text import Refusal, T, signed
from rules.typhoon import overrun
from rules.typhoon.settings import Settings
from tracker.games.typhoon.charts import shared
from tracker.kit import Answer, Chart, Flag, Grid, answer_from, form_of, grids_of, lit_factors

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
        situation = overrun.Situation(**values)
        attempt = overrun.prepare(situation, settings)
    except Refusal as refusal:
        return Answer({"allowed": False}, refusal.reason)
    answer = answer_from(attempt.lookup, die, lambda result: {"result": result}, tone, MARKS.__getitem__)
    ratio = Fraction(int(situation.attack / situation.defense * 10), 10)
    headline = (
        answer.headline if die else T("Odds {odds} to 1, modifier {drm}", odds=ratio, drm=signed(attempt.lookup.drm))
    )
    lit = [*answer.lit, *lit_factors(overrun.TABLE, situation)]
    return replace(answer, data={"allowed": True, **answer.data}, headline=headline, remarks=attempt.warnings, lit=lit)


def overrun_grids(settings: Settings) -> list[Grid]:
    return grids_of(overrun.table(settings))


SKY_FIELDS = {"weather": shared.WEATHER, "storm": shared.STORM, "lingering_mud": shared.LINGERING_MUD}
ChartForm = form_of(OverrunForm, **SKY_FIELDS, die=shared.D10)
CHART = Chart("overrun", T("Overrun"), ChartForm, answer_overrun, overrun_grids, {"attack": "14", "defense": "2"})
