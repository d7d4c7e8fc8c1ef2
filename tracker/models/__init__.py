from tracker.models.games import GM, HOST, SPECTATOR, TABLE, Console, Game, Presence, Seat, Visit, new_token
from tracker.models.log import Draft, Entry, EntryKind, Request, UndoRequest
from tracker.models.tracks import Clock, Counter, Reminder, Row, SettingValue, Track, term, texts

__all__ = [
    "GM",
    "HOST",
    "SPECTATOR",
    "TABLE",
    "Clock",
    "Console",
    "Counter",
    "Draft",
    "Entry",
    "EntryKind",
    "Game",
    "Presence",
    "Reminder",
    "Request",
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
