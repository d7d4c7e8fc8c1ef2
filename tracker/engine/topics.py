"""Names what a panel can watch, so that it is pushed again when that changes."""

from collections.abc import Iterable
from enum import StrEnum, auto

from tracker.models import Track


class Topic(StrEnum):
    """A panel can watch these as well as tracks."""

    ANY_ENTRY = auto()
    STATUS = auto()  # The header's status has changed, such as the phase or whom the game is waiting for.
    NEW_TURN = auto()  # The turn has changed, or the game has ended or been reopened.
    GAME = auto()  # The game is paused, archived or renamed.
    REQUEST = auto()
    NOTES = auto()
    ANNOUNCEMENT = auto()


Watched = type[Track] | str


def topic_names(watched: Iterable[Watched]) -> frozenset[str]:
    return frozenset(topic if isinstance(topic, str) else topic.track_name() for topic in watched)
