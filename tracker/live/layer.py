import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 30


class LocalLayer(InMemoryChannelLayer):
    """Channels' in-memory layer looks through every socket for stale messages on each message. Now and then will do."""

    swept = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self.swept > SWEEP_SECONDS:
            self.swept = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
