"""Every chart on the cards, in the order of the reference pages."""

from rules.typhoon import surrender
from tracker.games.typhoon.charts import air, combat, movement, overrun, replacements, turn, victory
from tracker.kit import chart_of

CHARTS = (
    combat.CHART,
    overrun.CHART,
    chart_of(surrender.TABLE, lambda gives_up: {"surrenders": gives_up}),
    *movement.CHARTS,
    *turn.CHARTS,
    replacements.CHART,
    victory.CHART,
    *air.CHARTS,
)
