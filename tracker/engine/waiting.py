"""Keeps up with whose move it is, so that the home page knows since when, and alerts know whom to call."""

from tracker.engine.board import Viewpoint
from tracker.engine.course import Wait
from tracker.engine.play import Play
from tracker.engine.topics import Topic, topic_names
from tracker.models import Clock, Entry, EntryKind


def own_waits(play: Play) -> list[Wait]:
    """Returns whom the game itself waits for, apart from any request or hand-over."""
    return [] if play.clock.finished else play.kind.course.waits(Viewpoint(play, ""))


def hand_to(play: Play, side: str) -> None:
    """Hands the move to a side. If the game already waits for that side, it knows by itself when the wait is over."""
    waits = own_waits(play)
    asked = any(wait.role == side and wait.what for wait in waits) or {wait.role for wait in waits} == {side}
    play.game.handed_to = "" if asked else side
    play.called.add(side)
    play.topics.add(Topic.STATUS)


def is_hand_over_spent(play: Play, entry: Entry) -> bool:
    """A hand-over ends when the game catches up with it or asks another side something, or another side plays on."""
    holder, waits = play.game.handed_to, own_waits(play)
    if entry.role != holder and entry.role in play.kind.sides:
        return True
    return {wait.role for wait in waits} == {holder} or any(wait.what and wait.role != holder for wait in waits)


def update_awaited(play: Play, entry: Entry) -> None:
    game, course = play.game, play.kind.course
    if entry.owner:
        return
    if game.handed_to and entry.kind in (EntryKind.CHANGE, EntryKind.UNDO) and is_hand_over_spent(play, entry):
        game.handed_to = ""
        play.topics.add(Topic.STATUS)
    touched = play.topics | {change["track"] for change in entry.changes}
    if not touched & topic_names([Clock, Topic.REQUEST, Topic.STATUS, *course.reads]):
        return
    roles = dict.fromkeys(str(wait.role) for wait in course.status(Viewpoint(play, "")).waits)
    play.called |= roles.keys() - game.awaited.keys()
    awaited = {role: entry.at.isoformat() if role in play.called else game.awaited[role] for role in roles}
    if awaited != game.awaited or Topic.STATUS in play.topics:
        game.awaited = awaited
        game.save(update_fields=["awaited", "handed_to"])
