"""The channel layer of a single process, and how the others can fail."""

import time
from contextlib import suppress

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 30
LAYER_ERRORS: tuple[type[Exception], ...] = (OSError,)
with suppress(ImportError):
    from redis import RedisError

    LAYER_ERRORS += (RedisError,)


class LocalLayer(InMemoryChannelLayer):
    """Channels' in-memory layer looks through every socket for stale messages on each message. Now and then will do."""

    swept = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept > SWEEP_SECONDS:
            self.swept = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
