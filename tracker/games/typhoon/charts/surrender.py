"""The surrender table."""

from rules.text import T, Value
from rules.typhoon import surrender
from rules.typhoon.settings import Settings
from rules.typhoon.terms import FACES
from rules.working import addition
from tracker.engine.charts import Answer, Chart, Grid, bars
from tracker.forms.fields import Flag, form_of
from tracker.games.typhoon.charts import shared

SurrenderForm = form_of(in_command=Flag(T("In command range of a Soviet HQ")))


def answer_surrender(settings: Settings, die: int | None, in_command: bool) -> Answer:
    odds = bars(
        (surrender.surrenders(face, in_command) for face in FACES), surrender.verdict, lambda s: {"surrenders": s}
    )
    if die is None:
        return Answer({}, T("Chances"), bars=odds)
    gives_up, total = surrender.surrenders(die, in_command), addition(die, surrender.modifiers(in_command))
    working = [T("Die {total}", total=total)]
    return Answer({"surrenders": gives_up}, surrender.verdict(gives_up), working, odds, lit=[(0, int(not gives_up), 0)])


def surrender_grids(settings: Settings) -> list[Grid]:
    rows: list[list[Value]] = [["1–3", surrender.verdict(True)], [T("{row} or more", row=4), surrender.verdict(False)]]
    return [Grid(T("Surrender"), [T("Die"), T("Result")], rows, [T("Add 1 in command range of a Soviet HQ.")])]


CHART = Chart("surrender", T("Surrender"), form_of(SurrenderForm, die=shared.D10), answer_surrender, surrender_grids)
