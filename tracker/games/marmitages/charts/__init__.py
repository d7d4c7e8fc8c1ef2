"""Every chart of the supplement, in the order of the reference pages."""

from tracker.games.marmitages.charts import assault, fire, ground

CHARTS = (*assault.CHARTS, *fire.CHARTS, *ground.CHARTS)
