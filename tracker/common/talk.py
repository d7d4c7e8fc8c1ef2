"""Words and free rolls. They stand outside undo."""

from django.conf import settings

from rules.dice import parse_throw
from rules.text import Refusal, T, Term, join
from tracker.engine import COMMON, IfLate, Play, Topic
from tracker.forms.fields import Pick, Words
from tracker.models import TEAM, EntryKind

MAX_MESSAGE_LENGTH = settings.LIMITS["TEXT"]


class Audience(Term):
    CHAT = "chat", T("Chat")
    TEAM = "team", T("My side only")
    NOTE = "note", T("Note")
    PRIVATE = "private", T("Private note")


@COMMON.action(
    while_paused=True,
    if_late=IfLate.GO_ON,
    text=Words(T("Message"), MAX_MESSAGE_LENGTH),
    to=Pick(T("Kind"), Audience, Audience.CHAT),
)
def write(play: Play, text: str, to: Audience) -> None:
    if to is Audience.PRIVATE and play.role not in play.kind.sides:
        raise Refusal(T("Only a side has private notes."))
    if to is Audience.TEAM:
        play.require_team()
    noted = to in (Audience.NOTE, Audience.PRIVATE)
    play.entry_kind = EntryKind.NOTE if noted else EntryKind.CHAT
    play.say(join([text]), secret={Audience.PRIVATE: play.role, Audience.TEAM: play.role + TEAM}.get(to, ""))
    if noted:
        play.topics.add(Topic.NOTES)


def roll_handful(play: Play, handful: str, reason: str, secret: str = "") -> None:
    asked, purpose = parse_throw(handful), join([handful])
    faces = [
        sign * play.roll(each.sides, purpose, secret=secret) for sign, each in asked.handfuls for _ in range(each.count)
    ]
    play.entry_kind = EntryKind.ROLL
    play.say(T("Rolled {dice}: {total}", dice=str(asked), total=sum(faces) + asked.bonus), secret=secret)
    if reason:
        play.say(T("Reason: {reason}", reason=reason), secret=secret)


@COMMON.action(handful=Words(T("Dice to roll"), 40), reason=Words(T("Reason"), 200, ""))
def roll_dice(play: Play, handful: str, reason: str) -> None:
    roll_handful(play, handful, reason)
