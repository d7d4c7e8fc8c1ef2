"""Words and free rolls. They stand outside undo."""

from django.conf import settings

from rules.dice import parse_throw
from rules.text import Refusal, T, Term, join
from tracker.engine.kinds import COMMON
from tracker.engine.outline import News
from tracker.engine.play import Play
from tracker.forms.fields import Pick, Words
from tracker.models import EntryKind

LONGEST = settings.LIMITS["TEXT"]


class Audience(Term):
    CHAT = "chat", T("Chat")
    NOTE = "note", T("Note")
    PRIVATE = "private", T("Private note")


@COMMON.action(while_paused=True, text=Words(T("Message"), LONGEST), to=Pick(T("Kind"), Audience, Audience.CHAT))
def write(play: Play, text: str, to: Audience) -> None:
    if to is Audience.PRIVATE and play.role not in play.kind.sides:
        raise Refusal(T("Only a side has private notes."))
    play.entry_kind = EntryKind.CHAT if to is Audience.CHAT else EntryKind.NOTE
    play.say(join([text]), secret=play.role if to is Audience.PRIVATE else "")
    if to is not Audience.CHAT:
        play.topics.add(News.NOTES)


def throw(play: Play, handful: str, reason: str, secret: str = "") -> None:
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
    throw(play, handful, reason)
