"""The tools that show a game's briefing and its schedule."""

from django.http import QueryDict

from tracker.common.reminders import reminder_lines
from tracker.engine import COMMON, Context, Viewpoint
from tracker.models import Brief
from tracker.models.tracks import MAX_BRIEFING_LENGTH


@COMMON.tool("scenarios/pane.html")
def scenario(view: Viewpoint, query: QueryDict) -> Context:
    has_secrets = any(map(view.sees, view.kind.sides))
    return {
        "brief": view.first(Brief),
        "deploys": view.kind.set_up.deploys,
        "has_secrets": has_secrets,
        "max_briefing": MAX_BRIEFING_LENGTH,
    }


@COMMON.tool("scenarios/schedule.html")
def schedule(view: Viewpoint, query: QueryDict) -> Context:
    return {"lines": reminder_lines(view)}
