from tracker.models.games import GM, HOST, SPECTATOR, TABLE, Console, Game, Presence, Seat, Visit, new_token
from tracker.models.log import Entry, EntryKind, UndoRequest
from tracker.models.tracks import Clock, Counter, Reminder, Row, SettingValue, Track, term, texts

__all__ = [
    "GM",
    "HOST",
    "SPECTATOR",
    "TABLE",
    "Clock",
    "Console",
    "Counter",
    "Entry",
    "EntryKind",
    "Game",
    "Presence",
    "Reminder",
    "Row",
    "Seat",
    "SettingValue",
    "Track",
    "UndoRequest",
    "Visit",
    "new_token",
    "term",
    "texts",
]
