"""Every chart on the cards, in the order of the reference pages."""

from tracker.games.typhoon.charts import air, combat, movement, overrun, replacements, surrender, turn, victory

CHARTS = (
    combat.CHART,
    overrun.CHART,
    surrender.CHART,
    *movement.CHARTS,
    *turn.CHARTS,
    replacements.CHART,
    victory.CHART,
    *air.CHARTS,
)
