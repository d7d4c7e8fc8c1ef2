"""Tells a load balancer or a monitor whether this worker can serve games."""

import asyncio

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from tracker.live.layer import LAYER_ERRORS
from tracker.live.push import PATIENCE_SECONDS
from tracker.models import Game


def database_answers() -> bool:
    try:
        Game.objects.exists()
    except Error:
        return False
    return True


async def layer_answers() -> bool:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send("health", {"type": "nobody.listens"}), PATIENCE_SECONDS)
    except LAYER_ERRORS:
        return False
    return True


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    parts = {"database": database_answers(), "push": async_to_sync(layer_answers)()}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
