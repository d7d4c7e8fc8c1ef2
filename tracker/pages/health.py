"""Tells a load balancer or a monitor whether this worker can serve games."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from tracker.live import push
from tracker.models import Game


def database_works() -> bool:
    from tracker.hosting import backups

    try:
        Game.objects.exists()
    except Error:
        return False
    return not backups.uses_sqlite() or backups.has_room()


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_works(), "push": push.layer_works()} if settings.HAS_SERVER else {}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
