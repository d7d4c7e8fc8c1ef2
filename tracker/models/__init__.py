from tracker.models.alerts import Alert, Problem, Service, Subscription
from tracker.models.games import (
    GM,
    HOST,
    REFEREE,
    SPECTATOR,
    TABLE,
    TEAM,
    Console,
    Game,
    Invitation,
    Permit,
    Presence,
    ReplacedLink,
    Seat,
    Visit,
    new_token,
    visible,
)
from tracker.models.log import Change, Die, Draft, Entry, EntryKind, Line, Request
from tracker.models.rulesets import MakerDraft, Owner, RuleSet
from tracker.models.scenarios import Keeper, RememberedAnswer, Scenario
from tracker.models.tracks import Basis, Brief, Clock, Counter, Entrant, Reminder, Row, SettingValue, Track, term, texts
