"""Works out where a deck's cards are, and moves them: its draw pile, the hands, its discards and its removed cards.

The draw pile is whatever is in play and nowhere else, so it has no order, and a draw is a roll among what is left.
That roll is not logged, since its face would tell which cards are missing from the list.
"""

from collections import Counter
from typing import cast

from rules.rolls import Roll
from rules.ruleset.pieces import DECKS, Deck
from rules.text import TN, Refusal, T, Text, encode, join, wordings
from tracker.kit import Board, Play, Viewpoint
from tracker.rulesets.kind import items_of
from tracker.rulesets.models import Card, FaceUp, GroupInDeck, HandSize, Pile
from tracker.rulesets.playing.cup_contents import added_words


def deck_named(board: Board, name: str) -> Deck:
    return cast(Deck, items_of(board.kind, DECKS)[name])


def sides_of(board: Board, deck: Deck) -> list[str]:
    return [deck.side] if deck.side else list(board.kind.sides)


def hand_size(board: Board, deck: Deck, side: str) -> int:
    return sum(hand.count for hand in board.where(HandSize, deck=deck.name, side=side))


def latest_turn(board: Board, deck: Deck, turn: int) -> int:
    """Setting the turn back takes out no card that a hand may hold, since the pile's count would show if one does."""
    return max([turn, *(hand.turn for hand in board.where(HandSize, deck=deck.name) if hand.count)])


def in_play(board: Board, deck: Deck, turn: int | None = None) -> Counter[int]:
    turn = latest_turn(board, deck, turn or board.clock.turn)
    groups = {row.group for row in board.where(GroupInDeck, deck=deck.name)}
    entered = (
        (kind, card) for kind, card in enumerate(deck.cards) if not card.group or wordings(card.group)[0] in groups
    )
    return Counter({kind: card.count for kind, card in entered if card.from_turn <= turn})


def not_seen(board: Board, deck: Deck) -> Counter[int]:
    """Counts the cards of each kind that are in the draw pile, or in a hand that this board cannot see."""
    return in_play(board, deck) - Counter(row.kind for row in board.where(Card, deck=deck.name))


def left_in(board: Board, deck: Deck) -> int:
    """Counts the draw pile from what is public alone."""
    face_up = Counter(row.kind for row in board.where(Card, deck=deck.name, owner=""))
    held = sum(hand.count for hand in board.where(HandSize, deck=deck.name))
    return max(0, (in_play(board, deck) - face_up).total() - held)


def reshuffle(play: Play, deck: Deck) -> int:
    """Returns how many discards went back."""
    discards = play.where(Card, deck=deck.name, pile=Pile.DISCARDS)
    for row in discards:
        play.remove(row)
    for shown in play.where(FaceUp, deck=deck.name):
        if any(row.kind == shown.kind for row in discards):
            play.remove(shown)
    return len(discards)


def reshuffle_if_empty(play: Play, deck: Deck) -> list[Text]:
    """Returns words for the log, if it did."""
    if left_in(play, deck) or not reshuffle(play, deck):
        return []
    return [T("{deck} ran out, so its discards were shuffled back in", deck=deck.label)]


def pick_card(play: Play, deck: Deck, real: int | None = None) -> int:
    """If the player drew a real card, `real` is its place in the deck's list."""
    if not left_in(play, deck):
        raise Refusal(T("{deck} has no card left to draw.", deck=deck.label))
    play.undo_needs_consent = True
    if real is None:
        pile = list(not_seen(play, deck).elements())
        return pile[play.dice.roll(len(pile), deck.label) - 1]
    play.refuse_if_strict()
    if not not_seen(Viewpoint(play, play.seat_side), deck)[real]:
        raise Refusal(T("That card is not in {deck}.", deck=deck.label))
    return real


def size_row(play: Play, deck: Deck, side: str) -> HandSize:
    return play.first(HandSize, deck=deck.name, side=side) or play.add(HandSize(deck=deck.name, side=side))


def put_in_hand(play: Play, deck: Deck, side: str, kind: int, since: int = 0) -> None:
    """Tells the side which card it has got. It is publicly known to have entered the game by the turn `since`."""
    hand = size_row(play, deck, side)
    hand.turn = max(latest_turn(play, deck, play.clock.turn), since)
    hand.count += 1
    # The row gets its key while it is public. A secret key would count the secret moves of whoever tapped.
    play.add(Card(deck=deck.name, kind=kind, pile=Pile.HAND)).owner = side
    play.say(T("Into your hand: {card}", card=deck.cards[kind].name), secret=side)


def take_from_hand(play: Play, deck: Deck, side: str, row: Card | None) -> None:
    hand = size_row(play, deck, side)
    hand.count = max(0, hand.count - 1)
    if row:
        play.remove(row)


def lay_face_up(play: Play, deck: Deck, kind: int, caption: Text) -> None:
    for earlier in play.where(FaceUp, deck=deck.name):
        play.remove(earlier)
    play.add(FaceUp(deck=deck.name, kind=kind, caption=encode([caption])))
    play.undo_needs_consent = True


def deal(play: Play, name: str, cards: int, up_to: bool) -> Roll:
    """Deals one card at a time to each side that uses the deck, until it runs out. Returns the briefing's tile."""
    deck, told = deck_named(play, name), []
    owed = {side: cards - hand_size(play, deck, side) if up_to else cards for side in sides_of(play, deck)}
    dealt: Counter[str] = Counter()
    for side in (side for lap in range(cards) for side in owed if lap < owed[side]):
        told += reshuffle_if_empty(play, deck)
        if not left_in(play, deck):
            told.append(T("{deck} has no card left to draw.", deck=deck.label))
            break
        put_in_hand(play, deck, side, pick_card(play, deck))
        dealt[side] += 1
    told = [*(draw_words(play, deck, side, count) for side, count in dealt.items()), *told]
    if not told:
        return Roll(deck.label, T("Every hand is full"))
    play.summary = join([play.summary, *told] if play.summary else told, " · ")
    return Roll(deck.label, TN("{n} card dealt", "{n} cards dealt", dealt.total()), notes=told)


def draw_words(board: Board, deck: Deck, side: str, count: int) -> Text:
    name = board.name_of(side)
    return TN(
        "{side} draws {n} card from {deck}", "{side} draws {n} cards from {deck}", count, side=name, deck=deck.label
    )


def turn_changed(play: Play, before: int) -> None:
    for deck in items_of(play.kind, DECKS).values():
        if entering := in_play(play, deck) - in_play(play, deck, before):
            play.say(added_words(join([deck.cards[kind].name for kind in entering], ", "), deck.label))
