"""Lists every chart on the cards, grouped as the index shows them."""

from dataclasses import replace

from rules.text import T
from rules.typhoon import surrender
from tracker.games.typhoon.charts import air, combat, movement, overrun, replacements, turn, victory
from tracker.kit import Shelf, chart_of

SURRENDER = chart_of(
    surrender.TABLE,
    data=lambda gives_up: {"surrenders": gives_up},
    tone=lambda gives_up: "good" if gives_up else "",
    mark=lambda gives_up: T("gives up") if gives_up else T("holds"),
)
CHARTS = (
    *Shelf(T("Combat"), "combat").holding(replace(combat.CHART, played_at="combat"), overrun.CHART, SURRENDER),
    *Shelf(T("Movement"), "map").holding(*movement.CHARTS),
    *Shelf(T("Campaign"), "turn").holding(*turn.CHARTS, replacements.CHART, victory.CHART),
    *Shelf(T("Air"), "air").holding(*air.CHARTS),
)
