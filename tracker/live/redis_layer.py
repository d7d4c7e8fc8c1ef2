"""Has the channel layer for several workers, which needs the `cluster` extra."""

from typing import Any

from channels_redis.core import RedisChannelLayer
from redis.asyncio import BlockingConnectionPool

CONNECTIONS = 32


class RedisLayer(RedisChannelLayer):  # type: ignore[misc]
    def __init__(self, address: str) -> None:
        # All the sockets of a worker share one queue, which by default drops whatever comes after 100 messages.
        super().__init__(hosts=[address], capacity=20_000)
        self.address = address

    def create_pool(self, index: int) -> Any:
        """A push goes to all its sockets at once. The usual pool fails when it runs out, and this one waits."""
        # A worker waits up to 5 seconds at a time for a message, so the socket must wait longer than that.
        timeouts = {"socket_timeout": 15, "socket_connect_timeout": 2}
        return BlockingConnectionPool.from_url(self.address, max_connections=CONNECTIONS, **timeouts)
