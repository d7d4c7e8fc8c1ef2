"""Has the actions and the panel of a rule set's decks. No public line, count or chance depends on what a hand holds."""

from rules.ruleset.model import MAX_CARDS, MAX_DEALT
from rules.ruleset.pieces import DECKS, Deck
from rules.text import TN, Refusal, T, Text, decode, is_called, join, not_one_of
from tracker.kit import Context, Form, GameKind, Key, Pick, Play, Topic, Viewpoint, Whole, Words, form_of
from tracker.rulesets.kind import PARTS, TABS, SectionTab, items_of, rules_of
from tracker.rulesets.models import Card, FaceUp, GroupInDeck, HandSize, Pile
from tracker.rulesets.playing import piles
from tracker.rulesets.playing.chances import bars_of
from tracker.rulesets.playing.cup_contents import added_words
from tracker.rulesets.playing.piles import deck_named
from tracker.rulesets.playing.results import lead_with

REAL_CARD = Whole(T("Card"), 0, MAX_CARDS, None)


def deck_form(kind: GameKind) -> type[Form]:
    return form_of(deck=Pick(T("Deck"), {name: deck.label for name, deck in items_of(kind, DECKS).items()}))


def own_side_field(kind: GameKind) -> Pick:
    return Pick(T("Side"), kind.sides, None)


def acting_side(play: Play, side: str | None) -> str:
    """A seat that is no side's has to name one."""
    if not (side := side or play.seat_side):
        raise Refusal(T("Say whose hand the card goes to."))
    play.require(side)
    return side


def tell(play: Play, *words: Text) -> None:
    """Gives the entry its public line, which summaries have too."""
    play.summary = join(words, " · ") if words[1:] else words[0]
    lead_with(play, play.summary)


@PARTS.action(
    lambda kind: form_of(
        deck_form(kind), side=own_side_field(kind), count=Whole(T("How many"), 1, MAX_DEALT, 1), real=REAL_CARD
    )
)
def draw_card(play: Play, deck: str, side: str | None, count: int, real: int | None) -> None:
    source, told = deck_named(play, deck), []
    play.require(source.side)
    side = acting_side(play, source.side or side)
    for _ in range(count):
        told += piles.reshuffle_if_empty(play, source)
        piles.put_in_hand(play, source, side, piles.pick_card(play, source, real))
    tell(
        play, piles.draw_words(play, source, side, count), *told, *([] if real is None else [T("It was a real card.")])
    )


def lay_down(play: Play, deck: Deck, kind: int, pile: Pile, words: Text) -> list[Text]:
    play.add(Card(deck=deck.name, kind=kind, pile=pile))
    piles.lay_face_up(play, deck, kind, words)
    return [words, T("It leaves the game.")] if pile == Pile.REMOVED else [words]


def pile_once_played(deck: Deck, kind: int) -> Pile:
    return Pile.REMOVED if deck.cards[kind].remove else Pile.DISCARDS


@PARTS.action(lambda kind: form_of(deck_form(kind), real=REAL_CARD))
def turn_up_card(play: Play, deck: str, real: int | None) -> None:
    """Plays a card straight from the draw pile, as a deck of events is used."""
    source = deck_named(play, deck)
    play.require(source.side)
    reshuffled = piles.reshuffle_if_empty(play, source)
    kind = piles.pick_card(play, source, real)
    words = T("Turned up from {deck}: {card}", deck=source.label, card=source.cards[kind].name)
    tell(play, *lay_down(play, source, kind, pile_once_played(source, kind), words), *reshuffled)
    play.say(*filter(None, [source.cards[kind].text]), *([] if real is None else [T("It was a real card.")]))


def held_card(play: Play, key: str) -> tuple[Card, Deck, dict[str, Text]]:
    """Returns a card of the player's own hand, its deck, and the names that its lines in the log take."""
    row = play.mine(Card, key)
    if not row.owner:
        raise Refusal(T("That card is not in your hand."))
    play.require(row.owner)
    deck = deck_named(play, row.deck)
    return row, deck, {"side": play.name_of(row.owner), "card": deck.cards[row.kind].name}


@PARTS.action(card=Key())
def play_card(play: Play, card: str) -> None:
    row, deck, names = held_card(play, card)
    piles.take_from_hand(play, deck, row.owner, row)
    tell(play, *lay_down(play, deck, row.kind, pile_once_played(deck, row.kind), T("{side} plays {card}", **names)))
    play.say(*filter(None, [deck.cards[row.kind].text]))


@PARTS.action(card=Key())
def discard_card(play: Play, card: str) -> None:
    """A card that is discarded stays in the game, even if playing it would remove it."""
    row, deck, names = held_card(play, card)
    piles.take_from_hand(play, deck, row.owner, row)
    tell(play, *lay_down(play, deck, row.kind, Pile.DISCARDS, T("{side} discards {card}", **names)))


@PARTS.action(card=Key())
def show_card(play: Play, card: str) -> None:
    """The card stays in its hand."""
    row, deck, names = held_card(play, card)
    piles.lay_face_up(play, deck, row.kind, words := T("{side} shows {card}", **names))
    tell(play, words)


@PARTS.action(card=Key())
def return_card(play: Play, card: str) -> None:
    row, deck, names = held_card(play, card)
    piles.take_from_hand(play, deck, row.owner, row)
    play.say(T("{side} shuffles a card back into {deck}", side=names["side"], deck=deck.label))
    play.say(T("Out of your hand: {card}", card=names["card"]), secret=row.owner)


def hand_over(play: Play, deck: Deck, giver: str, taker: str, row: Card | None, kind: int) -> None:
    since = piles.latest_turn(play, deck, play.clock.turn)
    piles.take_from_hand(play, deck, giver, row)
    piles.put_in_hand(play, deck, taker, kind, since)
    play.say(T("Out of your hand: {card}", card=deck.cards[kind].name), secret=giver)
    play.undo_needs_consent = True


@PARTS.action(lambda kind: form_of(card=Key(), to=Pick(T("Side"), kind.sides)))
def pass_card(play: Play, card: str, to: str) -> None:
    row, deck, names = held_card(play, card)
    if to != row.owner:
        hand_over(play, deck, row.owner, to, row, row.kind)
        tell(play, T("{side} passes a card to {other}", side=names["side"], other=play.name_of(to)))


@PARTS.action(lambda kind: form_of(deck_form(kind), holder=Pick(T("Side"), kind.sides), side=own_side_field(kind)))
def take_card(play: Play, deck: str, holder: str, side: str | None) -> None:
    """Takes a card at random from the holder's hand. That shows it to the taker, so the holder is asked first."""
    source, side = deck_named(play, deck), acting_side(play, side)
    if holder == side or not piles.hand_size(play, source, holder):
        raise Refusal(T("{side} has no card to take.", side=play.name_of(holder)))
    words = T("{side} takes a card at random from {other}", side=play.name_of(side), other=play.name_of(holder))
    play.consent([holder], words, play.first(HandSize, deck=deck, side=holder))
    # A game that was imported from one side's export knows only the size of the other hands.
    hand = play.where(Card, deck=deck, owner=holder)
    kinds = [row.kind for row in hand] or list(piles.not_seen(play, source).elements()) or [0]
    place = play.dice.roll(len(kinds), source.label) - 1
    hand_over(play, source, holder, side, hand[place] if hand else None, kinds[place])
    tell(play, words)


@PARTS.action(
    lambda kind: form_of(card=Key(), to=Pick(T("Pile"), dict.fromkeys(Pile, T("Pile"))), side=own_side_field(kind))
)
def move_card(play: Play, card: str, to: Pile, side: str | None) -> None:
    """Moves a card that is face up: into a hand, out of the game, or back among the discards."""
    row = play.mine(Card, card)
    deck = deck_named(play, row.deck)
    rule = deck.cards[row.kind]
    play.require(deck.side)
    if row.owner or to == row.pile:
        return
    if to == Pile.HAND:
        side = acting_side(play, deck.side or side)
        play.remove(row)
        piles.put_in_hand(play, deck, side, row.kind, rule.from_turn)
        tell(play, T("{side} picks up {card}", side=play.name_of(side), card=rule.name))
        return
    row.pile = to
    is_removed = to == Pile.REMOVED
    play.say(
        T("Out of the game: {card}", card=rule.name)
        if is_removed
        else T("Back among the discards: {card}", card=rule.name)
    )


@PARTS.action(deck_form)
def reshuffle(play: Play, deck: str) -> None:
    source = deck_named(play, deck)
    play.require(source.side)
    if count := piles.reshuffle(play, source):
        words = TN(
            "{n} discard is shuffled back into {deck}",
            "{n} discards are shuffled back into {deck}",
            count,
            deck=source.label,
        )
        play.say(words)


@PARTS.action(lambda kind: form_of(deck_form(kind), group=Words(T("Group"), 40)))
def bring_in_cards(play: Play, deck: str, group: str) -> None:
    target = deck_named(play, deck)
    play.require(target.side)
    name = next((name for name, label in target.groups.items() if is_called(label, group)), None)
    if name is None:
        raise Refusal(not_one_of(group, target.groups.values()))
    if not play.first(GroupInDeck, deck=deck, group=name):
        play.add(GroupInDeck(deck=deck, group=name))
        play.say(added_words(target.groups[name], target.label))


def deck_card(view: Viewpoint, deck: Deck) -> Context:
    """The newest card that this seat has seen is drawn large: its own latest draw, or else the one that is face up."""

    def cards_in(pile: Pile) -> list[Context]:
        rows = reversed(view.where(Card, deck=deck.name, pile=pile))
        return [{"row": row, "card": deck.cards[row.kind], "own": view.acts and row.owner == view.role} for row in rows]

    held, face_up, latest = cards_in(Pile.HAND), view.first(FaceUp, deck=deck.name), None
    if held and not (face_up and face_up.key > held[0]["row"].key):
        latest = held.pop(0)
    elif face_up:
        latest = {"card": deck.cards[face_up.kind], "caption": decode(face_up.caption)}
    unseen, left, discards = piles.not_seen(view, deck), piles.left_in(view, deck), cards_in(Pile.DISCARDS)
    sizes = {side: piles.hand_size(view, deck, side) for side in view.kind.sides}
    names, drawers = {kind: card.name for kind, card in enumerate(deck.cards)}, piles.sides_of(view, deck)
    brought_in = {row.group for row in view.where(GroupInDeck, deck=deck.name)}
    return {
        "deck": deck,
        "left": left,
        "latest": latest,
        "held": held,
        "hands": [(side, view.name_of(side), size) for side, size in sizes.items() if size or side in drawers],
        "draws_for": [(side, view.name_of(side)) for side in drawers if view.can(side)],
        "manages": view.can(deck.side),
        "is_for_hands": any(sizes.values()) or any(step.deal == deck.name for step in rules_of(view).turn_start),
        "can_draw": bool(left or discards),
        "face_up_piles": [(Pile.DISCARDS, discards), (Pile.REMOVED, cards_in(Pile.REMOVED))],
        "discards": discards,
        "groups": [(name, label) for name, label in deck.groups.items() if name not in brought_in],
        "real": [(kind, names[kind]) for kind in unseen] if left else [],
        "bars": bars_of(unseen, names) if left else [],
        "unseen": unseen.total(),
    }


@PARTS.panel("rulesets/decks.html", Card, HandSize, FaceUp, GroupInDeck, Topic.NEW_TURN)
def decks(view: Viewpoint) -> Context:
    """A side's own decks come first."""
    in_order = sorted(items_of(view.kind, DECKS).values(), key=lambda deck: deck.side not in ("", view.role))
    return {"decks": [deck_card(view, deck) for deck in in_order], "sided": view.role in view.kind.sides}


TABS.append(SectionTab(DECKS, "cards", turn_changed=piles.turn_changed))
