"""The players' own reminders for a turn."""

from rules.text import T
from tracker.engine.board import Viewpoint
from tracker.engine.kinds import COMMON, Context
from tracker.engine.outline import News
from tracker.engine.play import Play
from tracker.forms.fields import Flag, Key, Whole, Words
from tracker.models import Reminder


@COMMON.action(turn=Whole(T("Turn"), 0, 999), text=Words(T("Reminder"), 200), private=Flag(T("Private")))
def remind(play: Play, turn: int, text: str, private: bool) -> None:
    owner = play.role if private and play.role in play.kind.sides else ""
    play.add(Reminder(turn=turn, text=text, owner=owner))
    play.say(T("Reminder for turn {turn}: {text}", turn=turn, text=text), secret=owner)


@COMMON.action(reminder=Key())
def tick_reminder(play: Play, reminder: str) -> None:
    row = play.mine(Reminder, reminder)
    if not row.done:
        row.done = True
        play.say(T("Done: {text}", text=row.text), secret=row.owner)


@COMMON.panel("panels/reminders.html", Reminder, News.NEW_TURN)
def reminders(view: Viewpoint) -> Context:
    waiting = sorted(view.where(Reminder, done=False), key=lambda row: row.turn)
    return {"reminders": waiting, "turn": view.clock.turn, "sided": view.role in view.kind.sides}
