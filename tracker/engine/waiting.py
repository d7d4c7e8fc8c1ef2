"""Keeps up with whose move it is, so that the home page knows since when, and alerts know whom to call."""

from tracker.engine import log
from tracker.engine.board import Viewpoint
from tracker.engine.course import Wait
from tracker.engine.late import changes_turn
from tracker.engine.play import Play
from tracker.engine.topics import Topic, topic_names
from tracker.models import Clock, Entry, EntryKind


def own_waits(play: Play) -> list[Wait]:
    """Returns whom the game itself waits for, apart from any request or hand-over."""
    return play.kind.course.awaited(Viewpoint(play, ""))


def hand_to(play: Play, side: str) -> None:
    """Hands the move to a side. If the game already waits for that side, it knows by itself when the wait is over."""
    waits = own_waits(play)
    asked = any(wait.role == side and wait.what for wait in waits) or {wait.role for wait in waits} == {side}
    play.game.handed_to = "" if asked else side
    play.called.add(side)
    play.topics.add(Topic.STATUS)


def is_team_mate_finishing(play: Play, entry: Entry) -> bool:
    """Says whether one commander has handed over, and another of the same side has made this entry."""
    hand_over = log.hand_overs(play.game).only("role", "device").first()
    if hand_over is None or hand_over.role != entry.role or play.seat.is_look:
        return False
    team_mates = play.seat.visits.exclude(pk__in=play.seat.visits_of_player(entry.device))
    return team_mates.filter(device=hand_over.device).exists()


def is_hand_over_spent(play: Play, entry: Entry) -> bool:
    """A hand-over ends when the game catches up with it or asks another side something, or another side plays on."""
    holder, waits = play.game.handed_to, own_waits(play)
    if entry.role != holder and entry.role in play.kind.sides and not is_team_mate_finishing(play, entry):
        return True
    return {wait.role for wait in waits} == {holder} or any(wait.what and wait.role != holder for wait in waits)


def update_awaited(play: Play, entry: Entry) -> None:
    game, course = play.game, play.kind.course
    if entry.owner:
        return
    is_new_turn = any(map(changes_turn, log.clock_changes(entry.changes)))
    is_change = entry.kind in (EntryKind.CHANGE, EntryKind.UNDO)
    if game.handed_to and is_change and (is_new_turn or is_hand_over_spent(play, entry)):
        game.handed_to = ""
        play.topics.add(Topic.STATUS)
    touched = play.topics | {change["track"] for change in entry.changes}
    if not touched & topic_names([Clock, Topic.REQUEST, Topic.STATUS, *course.reads]):
        return
    roles = dict.fromkeys(str(wait.role) for wait in course.status(Viewpoint(play, "")).waits)
    play.called |= roles.keys() - game.awaited.keys()
    # The end of the game, or a turn that no side began, is news even to a side that was already waited for.
    if is_new_turn and (play.clock.finished or play.role not in play.kind.sides):
        play.called |= set(roles or map(str, play.kind.sides))
    awaited = {role: entry.at.isoformat() if role in play.called else game.awaited[role] for role in roles}
    if awaited != game.awaited or Topic.STATUS in play.topics:
        game.awaited = awaited
        game.save(update_fields=["awaited", "handed_to"])
