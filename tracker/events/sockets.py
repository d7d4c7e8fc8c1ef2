"""The socket of a console or of its wall."""

import json
from contextlib import suppress
from typing import Any

from tracker.events.stamps import heartbeat_for
from tracker.hosting.pool import in_pool
from tracker.live import push
from tracker.live.layer import LAYER_ERRORS
from tracker.live.sockets import Socket


class ConsoleSocket(Socket):
    """It says only which games changed. The page then asks for their cards, several at a time."""

    group = ""

    async def connect(self) -> None:
        await (self.accept() if self.from_own_page() else self.close())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Answers a heartbeat and rejoins the group, since a layer forgets its members after a day or a restart."""
        route = self.scope["url_route"]["kwargs"]
        console_and_stamps = await in_pool(heartbeat_for, route["token"], route["wall"])
        if console_and_stamps is None:
            await self.dismiss()
            return
        console_id, stamps = console_and_stamps
        self.group = push.console_group(console_id)
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.send(json.dumps(stamps))

    async def changed(self, event: dict[str, Any]) -> None:
        await self.send(json.dumps({"changed": event["game"]}))

    async def disconnect(self, code: int) -> None:
        if self.group:
            with suppress(*LAYER_ERRORS):
                await self.channel_layer.group_discard(self.group, self.channel_name)
