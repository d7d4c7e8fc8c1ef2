"""Gathers the models of every game, so that the rest of the code can import them from one place."""

from tracker.models.alerts import Alert, Call, Problem, Service, ServiceOrigin, Subscription
from tracker.models.events import NOBODY, Chair, Pairing, Player, Round
from tracker.models.files import Attachment, AttachmentPiece
from tracker.models.games import GM, HOST, REFEREE, SPECTATOR, TABLE, TEAM, new_token, visible
from tracker.models.games import Console, Game, Invitation, Permit, Presence, ReplacedLink, Seat, Visit
from tracker.models.log import Change, Die, Draft, Entry, EntryKind, Line, Request, Routine, SentFile
from tracker.models.saved import SavedItem
from tracker.models.scenarios import RememberedAnswer, SavedScenario, Scenario
from tracker.models.tracks import DRAW, Basis, Brief, Clock, Counter, Entrant, Reminder, SettingValue
from tracker.models.tracks import Row, Track, stored_roll, term, texts, texts_by_name
