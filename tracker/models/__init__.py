from tracker.models.games import GM, HOST, SPECTATOR, TABLE, Console, Game, Presence, Seat, Visit, new_token
from tracker.models.log import Change, Die, Draft, Entry, EntryKind, Line, Request, UndoRequest
from tracker.models.tracks import Clock, Counter, Reminder, Row, SettingValue, Track, term, texts
