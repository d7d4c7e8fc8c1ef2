"""Plays a rule set's cups, whose markers are drawn in the open or in secret.

Chances and refusals come only from what the player knows: the markers that they can see, and how many others are out.
A draw logs no die, whose face would tell where the hidden markers are missing from the list.
"""

from collections import Counter
from fractions import Fraction
from typing import cast

from rules.ruleset.sections import CUPS, Cup
from rules.text import Refusal, T, Text
from tracker.kit import Bar, Board, Context, Flag, GameKind, Key, Pick, Play, Viewpoint, Whole, form_of
from tracker.rulesets.kind import PARTS, TABS, SectionTab, items_of
from tracker.rulesets.models import Hand, Marker

MAX_BARS = 12


def cup_named(board: Board, name: str) -> Cup:
    return cast(Cup, items_of(board.kind, CUPS)[name])


def cup_field(kind: GameKind) -> Pick:
    return Pick(T("Cup"), {name: cup.label for name, cup in items_of(kind, CUPS).items()})


def markers_not_seen(board: Board, cup: Cup) -> Counter[int]:
    """Counts the markers of each kind that are not out, as far as this board knows."""
    out = Counter(row.kind for row in board.where(Marker, cup=cup.name))
    return Counter({kind: count for kind, (_, count) in enumerate(cup.markers)}) - out


def left_in(board: Board, cup: Cup) -> int:
    out = len(board.where(Marker, cup=cup.name, owner="")) + sum(hand.count for hand in board.where(Hand, cup=cup.name))
    return sum(count for _, count in cup.markers) - out


def add_to_hand(play: Play, cup: str, side: str, more: int) -> None:
    hand = play.first(Hand, cup=cup, side=side) or play.add(Hand(cup=cup, side=side))
    hand.count = max(0, hand.count + more)


def marker_name(board: Board, row: Marker) -> Text:
    return cup_named(board, row.cup).markers[row.kind][0]


def pick_marker(play: Play, cup: Cup, real: int | None) -> int:
    if left_in(play, cup) <= 0:
        raise Refusal(T("{cup} is empty.", cup=cup.label))
    if real is None:
        inside = list(markers_not_seen(play, cup).elements())
        return inside[play.dice.roll(len(inside), cup.label) - 1]
    play.refuse_if_strict()
    if not markers_not_seen(Viewpoint(play, play.role if play.role in play.kind.sides else ""), cup)[real]:
        raise Refusal(T("That marker is not in {cup}.", cup=cup.label))
    return real


@PARTS.action(
    lambda kind: form_of(cup=cup_field(kind), secret=Flag(T("In secret")), marker=Whole(T("Marker"), 0, 999, None))
)
def draw(play: Play, cup: str, secret: bool, marker: int | None) -> None:
    """If the player drew a real marker, `marker` is its place in the cup's list."""
    source, side = cup_named(play, cup), play.role if play.role in play.kind.sides else ""
    play.require(source.side)
    secret = secret if source.secret is None else source.secret
    if secret and not side:
        raise Refusal(T("Only a side draws in secret. Open its secrets first."))
    owner = side if secret else ""
    row = Marker(cup=cup, kind=pick_marker(play, source, marker), side=side or source.side, owner=owner)
    play.summary = result = T("Drawn from {cup}: {marker}", cup=source.label, marker=marker_name(play, row))
    if secret:
        play.summary = T("{side} draws from {cup}, in secret", side=play.name_of(side), cup=source.label)
        # The hand is added before the marker, so that its key does not count the hidden row.
        add_to_hand(play, cup, side, 1)
    play.add(row)
    play.undo_needs_consent = True
    play.say(play.summary)
    if marker is not None:
        play.say(T("It was a real marker."))
    if secret:
        play.say(result, secret=side)


@PARTS.action(marker=Key())
def show_marker(play: Play, marker: str) -> None:
    if (row := play.mine(Marker, marker)).owner:
        add_to_hand(play, row.cup, row.owner, -1)
        play.reveal(row)
        play.say(T("Shown from {cup}: {marker}", cup=cup_named(play, row.cup).label, marker=marker_name(play, row)))


@PARTS.action(marker=Key())
def return_marker(play: Play, marker: str) -> None:
    row = play.mine(Marker, marker)
    play.require(row.side)
    play.remove(row)
    cup = cup_named(play, row.cup).label
    if row.owner:
        add_to_hand(play, row.cup, row.owner, -1)
        play.say(T("{side} puts a marker back in {cup}, face down", side=play.name_of(row.owner), cup=cup))
    play.say(T("Back in {cup}: {marker}", cup=cup, marker=marker_name(play, row)), secret=row.owner)


@PARTS.action(lambda kind: form_of(cup=cup_field(kind)))
def refill(play: Play, cup: str) -> None:
    """Markers that are face down go back unseen, if their sides agree."""
    source, hands = cup_named(play, cup), [hand for hand in play.where(Hand, cup=cup) if hand.count]
    play.require(source.side)
    words = T("Every marker goes back in {cup}", cup=source.label)
    play.consent([hand.side for hand in hands], words, play.clock)
    if hands or play.first(Marker, cup=cup, owner=""):
        for row in (*play.where(Marker, cup=cup), *hands):
            play.remove(row)
        play.say(words)


def bars_of(cup: Cup, inside: Counter[int]) -> list[Bar]:
    """In a cup of many kinds of marker, those that are equally likely share a bar."""
    total = inside.total()
    if len(inside) <= MAX_BARS:
        return [Bar(cup.markers[kind][0], Fraction(count, total)) for kind, count in inside.items()]
    alike: dict[int, list[Text]] = {}
    for kind, count in inside.most_common():
        alike.setdefault(count, []).append(cup.markers[kind][0])
    return [
        Bar(T("each: {markers}", markers=names) if names[1:] else names[0], Fraction(count, total))
        for count, names in alike.items()
    ]


@PARTS.panel("rulesets/cups.html", Marker, Hand)
def cups(view: Viewpoint) -> Context:
    def card(cup: Cup) -> Context:
        inside, left = markers_not_seen(view, cup), left_in(view, cup)
        hidden_hands = [hand for hand in view.where(Hand, cup=cup.name) if hand.count and not view.sees(hand.side)]
        return {
            "cup": cup,
            "left": left,
            "bars": bars_of(cup, inside) if left > 0 else [],
            "real": [(kind, cup.markers[kind][0]) for kind in inside],
            "out": [
                {"row": row, "name": marker_name(view, row), "own": view.can(row.side) and row.owner in ("", view.role)}
                for row in reversed(view.where(Marker, cup=cup.name))
            ],
            "hands": [(view.name_of(hand.side), hand.count) for hand in hidden_hands],
            "draws": view.can(cup.side),
            "sided": view.role in view.kind.sides,
        }

    return {"cups": [card(cup) for cup in items_of(view.kind, CUPS).values()]}


TABS.append(SectionTab(CUPS, "victory"))
