"""Works out what is in a cup. Markers enter and leave by turn, and the players can add and remove them.

A count that others see is made only from what is public: the markers that are face up, and how many are face down.
"""

from collections import Counter
from typing import cast

from rules.ruleset.model import MAX_MARKERS
from rules.ruleset.pieces import CUPS, MAX_NAME_LENGTH, Cup
from rules.text import Refusal, T, Text, is_called, join
from tracker.kit import Board, GameKind, OneLine, Pick, Play, Whole, form_of
from tracker.rulesets.kind import PARTS, items_of
from tracker.rulesets.models import MAX_KINDS, CupChange, Hand, Marker


def cup_named(board: Board, name: str) -> Cup:
    return cast(Cup, items_of(board.kind, CUPS)[name])


def cup_field(kind: GameKind) -> Pick:
    return Pick(T("Cup"), {name: cup.label for name, cup in items_of(kind, CUPS).items()})


def marker_names(board: Board, cup: Cup) -> dict[int, Text]:
    added = {row.kind: join([row.name]) for row in board.where(CupChange, cup=cup.name) if row.name}
    return {kind: marker.name for kind, marker in enumerate(cup.markers)} | added


def in_play(board: Board, cup: Cup, turn: int) -> Counter[int]:
    """What the players have changed stands until that marker's own turn comes to enter or to leave."""
    counts = Counter({kind: each.count for kind, each in enumerate(cup.markers) if each.is_in_play(turn)})
    for row in board.where(CupChange, cup=cup.name):
        rule = None if row.name else cup.markers[row.kind]
        if not rule or not (row.turn < rule.from_turn <= turn or row.turn <= rule.until_turn < turn):
            counts[row.kind] = row.count
    return +counts


def not_seen(board: Board, cup: Cup) -> Counter[int]:
    """Counts the markers of each kind that are in play and not out, as far as this board knows."""
    return in_play(board, cup, board.clock.turn) - Counter(row.kind for row in board.where(Marker, cup=cup.name))


def left_in(board: Board, cup: Cup) -> tuple[int, int]:
    """Returns the fewest and the most that the cup can hold. They differ if one face down may have left the game."""
    face_up = Counter(row.kind for row in board.where(Marker, cup=cup.name, owner=""))
    unseen, hands = (in_play(board, cup, board.clock.turn) - face_up).total(), board.where(Hand, cup=cup.name)
    fewest = unseen - sum(hand.count for hand in hands)
    return max(0, fewest), max(0, fewest + sum(hand.maybe_gone for hand in hands))


def note_leaving(play: Play, cup: Cup, count: int) -> None:
    for hand in play.where(Hand, cup=cup.name):
        hand.maybe_gone = min(hand.count, hand.maybe_gone + count)


def added_words(name: Text, place: Text) -> Text:
    return T("Added to {place}: {name}", place=place, name=name)


def removed_words(name: Text, cup: Cup) -> Text:
    return T("Removed from {place}: {name}", place=cup.label, name=name)


def turn_changed(play: Play, before: int) -> None:
    for cup in items_of(play.kind, CUPS).values():
        was, now, names = in_play(play, cup, before), in_play(play, cup, play.clock.turn), marker_names(play, cup)
        note_leaving(play, cup, (was - now).total())
        play.say(
            *(added_words(names[kind], cup.label) for kind in now - was),
            *(removed_words(names[kind], cup) for kind in was - now),
        )


def set_count(play: Play, cup: Cup, kind: int, count: int, name: str = "") -> None:
    row = play.first(CupChange, cup=cup.name, kind=kind) or play.add(CupChange(cup=cup.name, kind=kind, name=name))
    row.count, row.turn = count, play.clock.turn


@PARTS.action(lambda kind: form_of(cup=cup_field(kind), called=OneLine(T("Marker"), MAX_NAME_LENGTH)))
def add_marker(play: Play, cup: str, called: str) -> None:
    """Adds one more of a marker that the cup has or has had, or else a new one."""
    target = cup_named(play, cup)
    play.require(target.side)
    names, counts = marker_names(play, target), in_play(play, target, play.clock.turn)
    alike = [kind for kind, name in names.items() if is_called(name, called)]
    kind = max(alike, key=counts.__getitem__, default=max(names) + 1)
    if counts.total() >= MAX_MARKERS or kind >= MAX_KINDS:
        raise Refusal(T("A cup holds at most {limit} markers.", limit=MAX_MARKERS))
    set_count(play, target, kind, counts[kind] + 1, "" if alike else called)
    play.say(added_words(names.get(kind, join([called])), target.label))


@PARTS.action(lambda kind: form_of(cup=cup_field(kind), marker=Whole(T("Marker"), 0, MAX_KINDS)))
def remove_marker(play: Play, cup: str, marker: int) -> None:
    """`marker` is its place in the cup's list. One that is face up goes only if the cup has no other like it."""
    source = cup_named(play, cup)
    play.require(source.side)
    if not (count := in_play(play, source, play.clock.turn)[marker]):
        raise Refusal(T("That marker is not in {cup}.", cup=source.label))
    set_count(play, source, marker, count - 1)
    face_up = play.where(Marker, cup=cup, kind=marker, owner="")
    if len(face_up) >= count:
        play.remove(face_up[-1])
    else:
        note_leaving(play, source, 1)
    play.say(removed_words(marker_names(play, source)[marker], source))
