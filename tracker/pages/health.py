"""Tells a load balancer or a monitor whether this worker can serve games."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe

from tracker.hosting import backups
from tracker.live import push
from tracker.models import Game


def database_works() -> bool:
    try:
        Game.objects.exists()
    except Error:
        return False
    return not backups.uses_sqlite() or backups.has_room()


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_works(), "push": push.layer_works()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


urlpatterns = [path("health", health, name="health"), path("health/", health, name="health-with-slash")]
