"""Lets the players change a counter by hand, by an amount or to a new value."""

from rules.text import Refusal, T
from tracker.engine import COMMON, Context, Play, Viewpoint
from tracker.forms.fields import Whole, Words
from tracker.models import Counter


@COMMON.action(name=Words(T("Counter"), 32), delta=Whole(T("Amount"), -9999, 9999))
def count(play: Play, name: str, delta: int) -> None:
    """Takes an amount and not a new value, so that two people's taps add up in any order."""
    if name not in play.kind.counter_specs:
        raise Refusal(T("This game has no counter called “{name}”.", name=name))
    spec = play.kind.counter_specs[name]
    play.require(spec.side)
    if spec.secret and play.role != spec.side:
        side = play.name_of(spec.side)
        raise Refusal(T("That counter is secret. Open the secrets of {side} to change it.", side=side))
    if delta:
        play.say(play.bump(name, delta), secret=spec.owner)


@COMMON.action(
    name=Words(T("Counter"), 32), value=Whole(T("New value"), -9999, 9999), reason=Words(T("Reason"), 200, "")
)
def set_counter(play: Play, name: str, value: int, reason: str) -> None:
    count(play, name, value - play.count(name))
    play.named_keys |= {row.key for row in play.where(Counter, name=name)}
    if reason and play.lines:
        play.say(T("Reason: {reason}", reason=reason), secret=play.kind.counter_specs[name].owner)


@COMMON.panel("panels/counter-choice.html")
def counter_choice(view: Viewpoint) -> Context:
    return {"counters": [view.counter(spec.name) for spec in view.kind.counters if view.changes(spec)]}
