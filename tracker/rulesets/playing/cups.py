"""Plays a rule set's cups, whose markers are drawn in the open or in secret.

Chances and refusals come only from what the player knows: the markers that they can see, and how many others are out.
A draw logs no die, whose face would tell where the hidden markers are missing from the list.
"""

from rules.rolls import Roll
from rules.ruleset.pieces import CUPS, Cup
from rules.text import TN, Refusal, T, Text, join
from tracker.kit import Board, Context, Flag, Key, Play, Topic, Viewpoint, Whole, form_of
from tracker.rulesets.kind import PARTS, TABS, SectionTab, items_of
from tracker.rulesets.models import CupChange, Hand, Marker
from tracker.rulesets.playing import cup_contents
from tracker.rulesets.playing.chances import bars_of
from tracker.rulesets.playing.cup_contents import cup_field, cup_named, in_play, left_in, marker_names, not_seen


def add_to_hand(play: Play, cup: str, side: str, more: int) -> None:
    hand = play.first(Hand, cup=cup, side=side) or play.add(Hand(cup=cup, side=side))
    hand.count = max(0, hand.count + more)
    hand.maybe_gone = min(hand.maybe_gone, hand.count)


def marker_name(board: Board, row: Marker) -> Text:
    return marker_names(board, cup_named(board, row.cup)).get(row.kind, join(["?"]))


def pick_marker(play: Play, cup: Cup, real: int | None) -> int | None:
    """Returns None if the cup is empty, and only a face-down marker could have told so."""
    known = not_seen(Viewpoint(play, play.seat_side), cup)
    if not known or left_in(play, cup) == (0, 0):
        raise Refusal(T("{cup} is empty.", cup=cup.label))
    if real is None:
        inside = list(not_seen(play, cup).elements())
        return inside[play.dice.roll(len(inside), cup.label) - 1] if inside else None
    play.refuse_if_strict()
    if not known[real]:
        raise Refusal(T("That marker is not in {cup}.", cup=cup.label))
    return real


@PARTS.action(
    lambda kind: form_of(cup=cup_field(kind), secret=Flag(T("In secret")), marker=Whole(T("Marker"), 0, 999, None))
)
def draw(play: Play, cup: str, secret: bool, marker: int | None) -> None:
    """If the player drew a real marker, `marker` is its place in the cup's list."""
    source, side = cup_named(play, cup), play.seat_side
    play.require(source.side)
    secret = secret if source.secret is None else source.secret
    if secret and not side:
        raise Refusal(T("Only a side draws in secret. Open its secrets first."))
    owner = side if secret else ""
    if (kind := pick_marker(play, source, marker)) is None:
        play.say(T("{cup} is empty.", cup=source.label))
        return
    row = Marker(cup=cup, kind=kind, side=side or source.side, owner=owner)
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


def put_all_back(play: Play, cup: str) -> None:
    for row in (*play.where(Marker, cup=cup), *play.where(Hand, cup=cup)):
        play.remove(row)


@PARTS.action(lambda kind: form_of(cup=cup_field(kind)))
def refill(play: Play, cup: str) -> None:
    """Markers that are face down go back unseen, if their sides agree."""
    source, holders = cup_named(play, cup), [hand.side for hand in play.where(Hand, cup=cup) if hand.count]
    play.require(source.side)
    words = T("Every marker goes back in {cup}", cup=source.label)
    play.consent(holders, words, play.clock)
    if holders or play.first(Marker, cup=cup, owner=""):
        put_all_back(play, cup)
        play.say(words)


def refill_for_turn(play: Play, cup: str) -> Roll:
    """Returns the briefing's tile. The rule set calls for this, so nobody is asked."""
    source = cup_named(play, cup)
    put_all_back(play, cup)
    count = TN("{n} marker", "{n} markers", max(left_in(play, source)))
    return Roll(source.label, count, notes=[T("Every marker goes back in {cup}", cup=source.label)])


def cup_card(view: Viewpoint, cup: Cup) -> Context:
    inside, names, (fewest, most) = not_seen(view, cup), marker_names(view, cup), left_in(view, cup)
    hidden_hands = [hand for hand in view.where(Hand, cup=cup.name) if hand.count and not view.sees(hand.side)]
    out = [
        {"row": row, "name": marker_name(view, row), "own": view.can(row.side) and row.owner in ("", view.role)}
        for row in reversed(view.where(Marker, cup=cup.name))
    ]
    return {
        "cup": cup,
        "left": most if fewest == most else join([fewest, most], "–"),
        "bars": bars_of(inside, names) if most else [],
        "real": [(kind, names[kind]) for kind in inside],
        "in_play": [(kind, names[kind]) for kind in in_play(view, cup, view.clock.turn)],
        "names": list(dict.fromkeys(names.values())),
        "out": out,
        "hands": [(view.name_of(hand.side), hand.count) for hand in hidden_hands],
        "draws": view.can(cup.side),
        "sided": view.role in view.kind.sides,
    }


@PARTS.panel("rulesets/cups.html", Marker, Hand, CupChange, Topic.NEW_TURN)
def cups(view: Viewpoint) -> Context:
    return {"cups": [cup_card(view, cup) for cup in items_of(view.kind, CUPS).values()]}


TABS.append(SectionTab(CUPS, "cup", turn_changed=cup_contents.turn_changed))
