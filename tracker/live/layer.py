"""Has the channel layer for a single process, and lists the errors that the other layers can raise."""

import time
from contextlib import suppress

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 30
LAYER_ERRORS: tuple[type[Exception], ...] = (OSError,)
with suppress(ImportError):
    from redis import RedisError

    LAYER_ERRORS += (RedisError,)


class LocalLayer(InMemoryChannelLayer):
    """Drops expired messages only now and then, because Channels' own layer scans every channel for each message."""

    swept = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept > SWEEP_SECONDS:
            self.swept = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
