"""Hands HTML to the open sockets.

Sockets are addressed one by one from their `Presence` rows rather than through groups. That tells the writer which
roles and languages to render, and leaves nothing in the channel layer to expire or to be lost in a restart.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tracker.engine import queries
from tracker.engine.queries import Reader
from tracker.hosting.pool import STOPPING
from tracker.live.layer import LAYER_ERRORS
from tracker.models import Game, Presence, Seat

logger = logging.getLogger(__name__)

Message = tuple[str, dict[str, Any]]
RENEWAL = timedelta(minutes=5)
PATIENCE_SECONDS = 2


def lapsed_before() -> datetime:
    return timezone.now() - 2 * RENEWAL


def present_in(game: Game) -> QuerySet[Presence]:
    return Presence.objects.filter(game=game, renewed__gt=lapsed_before())


def open_sockets(game: Game) -> dict[str, Reader]:
    return queries.sockets_of(game, lapsed_before())


def messages_for(sockets: Mapping[str, Reader], html: Callable[[Reader], str]) -> list[Message]:
    return [(channel, {"type": "show", "html": text}) for channel, reader in sockets.items() if (text := html(reader))]


def console_group(console_id: int) -> str:
    return f"console.{console_id}"


async def deliver(messages: Sequence[Message], group: Message | None = None) -> None:
    """A failed push loses nothing: the change is stored, and each screen's heartbeat notices that it is behind."""
    layer = get_channel_layer()
    assert layer is not None
    sends = [layer.send(*message) for message in messages] + ([layer.group_send(*group)] if group else [])
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            failures = [result for result in await asyncio.gather(*sends, return_exceptions=True) if result]
    except TimeoutError as error:
        failures = [error]
    if failures:
        logger.warning("A push failed; screens will catch up by themselves: %r", failures[0])


def send(game: Game, messages: Sequence[Message], *, public: bool = True) -> None:
    """Sends the messages, and tells the game's console if the change is public."""
    group = None
    if public and game.console_id:
        group = (console_group(game.console_id), {"type": "changed", "game": game.pk})
    # A stopping server's event loop is waiting for this thread, and the screens will catch up by themselves.
    if (messages or group) and not STOPPING.is_set():
        async_to_sync(deliver)(messages, group)


def tell_console(console_id: int) -> None:
    """Says that something other than a game has changed, such as the players or the round."""
    if not STOPPING.is_set():
        async_to_sync(deliver)([], (console_group(console_id), {"type": "changed", "game": None}))


def cut_off(seat: Seat, devices: Sequence[str] | None = None) -> None:
    """Closes a seat's sockets, and those of its looks. They get nothing more, even if the message is lost."""
    sockets = Presence.objects.filter(Q(seat=seat) | Q(seat__lender=seat))
    if devices is not None:
        sockets = sockets.filter(device__in=devices)
    channels = sockets.exclude(language="").values_list("channel", flat=True)
    messages: list[Message] = [(channel, {"type": "dismiss"}) for channel in channels]
    sockets.delete()
    transaction.on_commit(partial(send, seat.game, messages, public=False), robust=True)


def layer_works() -> bool:

    async def probe() -> None:
        layer = get_channel_layer()
        assert layer is not None
        await asyncio.wait_for(layer.group_send("health", {"type": "nobody.listens"}), PATIENCE_SECONDS)

    try:
        async_to_sync(probe)()
    except LAYER_ERRORS:
        return False
    return True
