"""Lets the game master be a referee, who plays neither side and sees the secrets of both."""

from rules.text import Refusal, T, Text, join
from tracker.common.talk import MAX_MESSAGE_LENGTH, RollForm, roll_handful
from tracker.engine import COMMON, GameKind, IfLate, Play, Topic
from tracker.engine.play import UNTIL_ANSWERED, ConsentNeeded, has_own_seat
from tracker.forms.fields import Form, Pick, Words, form_of
from tracker.models import GM, TABLE, EntryKind
from tracker.seats import seating

REFEREE_REQUEST = T("Let the game master referee, and see every secret")


def appoint(play: Play) -> Text:
    seating.refuse_if_strict(play.game)
    play.game.refereed = True
    play.game.save(update_fields=["refereed"])
    play.topics.add(Topic.GAME)
    return T("The game master referees this game, and sees the secrets of every side.")


@COMMON.action(gm_only=True, while_paused=True)
def referee(play: Play) -> None:
    """This is permanent, since what has been seen stays seen. It needs no consent while no player has sat down."""
    seating.refuse_if_strict(play.game)
    if play.game.refereed:
        return
    players = play.game.seated_visits().filter(seat__role__in=(*play.kind.sides, TABLE))
    if own := players.filter(device=play.tap.device).exclude(seat__role=TABLE).first():
        words = T("A referee plays neither side, and this device has sat as {side}.", side=play.name_of(own.seat.role))
        raise Refusal(words)
    if not play.agreed and (players.exists() or any(has_own_seat(play.game, side, ()) for side in play.kind.sides)):
        raise ConsentNeeded(play.kind.sides, REFEREE_REQUEST, about=UNTIL_ANSWERED, uncovers=play.kind.sides)
    side_devices = players.filter(seat__role__in=play.kind.sides).values_list("device", flat=True)
    seating.unseat(seating.seat_of(play.game, GM), list(side_devices))
    play.entry_kind = EntryKind.ALERT
    play.say(appoint(play))


def check_refereed(play: Play) -> None:
    if not play.game.refereed:
        raise Refusal(T("Only a referee can do that."))


def whisper_form(kind: GameKind) -> type[Form]:
    return form_of(side=Pick(T("Side"), kind.sides), text=Words(T("Message"), MAX_MESSAGE_LENGTH))


@COMMON.action(whisper_form, gm_only=True, while_paused=True, if_late=IfLate.GO_ON)
def whisper(play: Play, side: str, text: str) -> None:
    check_refereed(play)
    play.entry_kind = EntryKind.ANNOUNCEMENT
    play.topics.add(Topic.ANNOUNCEMENT)
    play.say(T("For {side} alone: {text}", side=play.name_of(side), text=join([text])), secret=side)


@COMMON.action(RollForm, gm_only=True, while_paused=True)
def roll_in_secret(play: Play, handful: str, reason: str) -> None:
    check_refereed(play)
    roll_handful(play, handful, reason, secret=GM)
