"""Every chart on the cards, as the index groups them."""

from dataclasses import replace

from rules.text import T
from rules.typhoon import surrender
from tracker.games.typhoon.charts import air, combat, movement, overrun, replacements, turn, victory
from tracker.kit import Shelf, chart_of

CHARTS = (
    *Shelf(T("Combat"), "combat").holding(
        replace(combat.CHART, played_at="combat"),
        overrun.CHART,
        chart_of(
            surrender.TABLE,
            lambda gives_up: {"surrenders": gives_up},
            lambda gives_up: "good" * gives_up,
            mark=lambda gives_up: T("gives up") if gives_up else T("holds"),
        ),
    ),
    *Shelf(T("Movement"), "map").holding(*movement.CHARTS),
    *Shelf(T("Campaign"), "turn").holding(*turn.CHARTS, replacements.CHART, victory.CHART),
    *Shelf(T("Air"), "air").holding(*air.CHARTS),
)
