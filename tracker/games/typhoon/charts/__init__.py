"""Every chart on the cards, in the order of the reference pages."""

from tracker.games.typhoon.charts import air, ground, movement, turn

CHARTS = (*ground.CHARTS, *movement.CHARTS, *turn.CHARTS, *air.CHARTS)
