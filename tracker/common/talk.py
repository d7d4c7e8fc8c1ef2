"""Has chat, notes and free rolls, none of which can be undone."""

from django.conf import settings

from rules.dice import parse_throw
from rules.text import Refusal, T, Term, field_refusal, join
from tracker.engine import COMMON, Context, IfLate, Play, Topic, Viewpoint
from tracker.files import intake
from tracker.forms.fields import Pick, Words, form_of
from tracker.models import TABLE, TEAM, EntryKind

MAX_MESSAGE_LENGTH = settings.LIMITS["TEXT"]
RollForm = form_of(handful=Words(T("Dice to roll"), 40), reason=Words(T("Reason"), 200, ""))


class Audience(Term):
    CHAT = "chat", T("Chat")
    TEAM = "team", T("My side only")
    NOTE = "note", T("Note")
    PRIVATE = "private", T("Private note")


MessageForm = form_of(text=Words(T("Message"), MAX_MESSAGE_LENGTH, ""), to=Pick(T("Kind"), Audience, Audience.CHAT))


def without_own_link(play: Play, text: str) -> str:
    """Public words cannot be taken back, and the link of a side or of the game master would give its seat away."""
    return text if play.role == TABLE else text.replace(play.seat.token, "sw_…")


@COMMON.action(MessageForm, while_paused=True, if_late=IfLate.GO_ON)
def write(play: Play, text: str, to: Audience) -> None:
    if not (text or play.tap.file):
        raise field_refusal(T("Message"), T("this is needed."))
    if to is Audience.PRIVATE and play.role not in play.kind.sides:
        raise Refusal(T("Only a side has private notes."))
    if to is Audience.TEAM:
        play.require_team()
    is_note = to in (Audience.NOTE, Audience.PRIVATE)
    play.entry_kind = EntryKind.NOTE if is_note else EntryKind.CHAT
    owner = {Audience.PRIVATE: play.role, Audience.TEAM: play.role + TEAM}.get(to, "")
    text = text if owner else without_own_link(play, text)
    play.say(join([text]) if text else T("Sent a file"), secret=owner)
    if is_note:
        play.topics.add(Topic.NOTES)


@COMMON.panel("panels/file-parts.html")
def file_parts(view: Viewpoint) -> Context:
    """This panel watches nothing. It holds what the scripts need to send a file, and to show a picture."""
    return {"max_bytes": intake.max_file_bytes(), "too_large": intake.too_large()}


def roll_handful(play: Play, handful: str, reason: str, secret: str = "") -> None:
    throw, purpose = parse_throw(handful), join([handful])
    total = throw.bonus
    for sign, dice in throw.handfuls:
        total += sign * sum(play.roll(dice.sides, purpose, secret=secret) for _ in range(dice.count))
    play.entry_kind = EntryKind.ROLL
    play.say(T("Rolled {dice}: {total}", dice=str(throw), total=total), secret=secret)
    if reason:
        play.say(T("Reason: {reason}", reason=reason), secret=secret)


@COMMON.action(RollForm)
def roll_dice(play: Play, handful: str, reason: str) -> None:
    roll_handful(play, handful, reason)
