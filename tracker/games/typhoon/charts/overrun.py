"""The overrun table."""

from fractions import Fraction
from typing import Any

from rules.text import Refusal, Standing, T, signed
from rules.typhoon import overrun
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES
from tracker.engine.charts import Answer, Chart, Grid, bars
from tracker.forms.fields import Flag, form_of
from tracker.games.typhoon.charts import shared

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


def answer_overrun(settings: Settings, die: int | None, **values: Any) -> Answer:
    try:
        attempt = overrun.prepare(overrun.Situation(**values), settings)
    except Refusal as refusal:
        return Answer({"allowed": False}, refusal.reason)
    failed = overrun.Result.FAILED
    odds = bars(
        map(attempt.result, FACES), lambda r: r, lambda r: {"result": r}, lambda r: "bad" if r is failed else "good"
    )
    data = {"allowed": True, "drm": attempt.drm}
    if die is None:
        ratio = Fraction(int(values["attack"] / values["defense"] * 10), 10)
        headline = T("Odds {odds} to 1, modifier {drm}", odds=ratio, drm=signed(attempt.drm))
        return Answer(data, headline, [m.text for m in attempt.modifiers], odds, attempt.warnings)
    result = attempt.result(die)
    lit = [(0, list(overrun.Result).index(result), 0)]
    return Answer({**data, "result": result}, result, [attempt.explain(die)], odds, attempt.warnings, lit)


def overrun_grids(settings: Settings) -> list[Grid]:
    rows = zip((T("{row} or less", row=1), "2–8", T("{row} or more", row=9)), overrun.Result, strict=True)
    notes = [
        T(
            "Add 2 for hills or woods, and 2 for a river. Subtract 1 if artillery is alone, and 1 if a defender was already overrun."
        ),
        T("Subtract 1 at odds of 9-1, or 2 at 12-1. The net modifier stops at ±3."),
        T("A unit under an Overrun marker has no zone of control and no support."),
        T(
            "The cards give no minimum odds. Later games of the series ask for {least}-1.", least=overrun.SERIES_MINIMUM
        ).marked(Standing.SERIES),
        T(
            "Banned in Mud, Snow, Arctic and storms, out of supply, across a major river, and against cities, marsh, swamp and fortifications."
        ),
    ]
    return [Grid(T("Overrun (7.8)"), [T("Die"), T("Result")], list(rows), notes)]  # type: ignore[arg-type]


CHART = Chart(
    "overrun",
    T("Overrun"),
    form_of(
        OverrunForm, weather=shared.WEATHER, storm=shared.STORM, lingering_mud=shared.LINGERING_MUD, die=shared.D10
    ),
    answer_overrun,
    overrun_grids,
    {"attack": "14", "defense": "2"},
)
