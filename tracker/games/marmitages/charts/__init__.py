"""Every chart of the supplement, as the index groups them."""

from rules.text import T
from tracker.games.marmitages.charts import assault, fire, ground
from tracker.kit import Shelf

CHARTS = (
    *Shelf(T("Assault"), "combat").holding(*assault.CHARTS),
    *Shelf(T("Artillery"), "fire").holding(*fire.CHARTS),
    *Shelf(T("Ground and armies"), "map").holding(*ground.CHARTS),
)
