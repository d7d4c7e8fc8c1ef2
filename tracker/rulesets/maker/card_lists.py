"""Reads a list of cards from a spreadsheet into a draft's decks."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rules.ruleset import model
from rules.ruleset.draft import Part
from rules.ruleset.pieces import MAX_NAME_LENGTH, page_if_long
from rules.text import TN, Refusal, T, Text
from tracker.forms import spreadsheets
from tracker.forms.columns import NO, YES, Column
from tracker.forms.fields import Flag, Whole, Words

COLUMNS = [
    Column(
        "name", Words(T("Name"), MAX_NAME_LENGTH), ("card", "card name", "title", "carte", "titre", "nom de la carte")
    ),
    Column("text", Words(T("Text"), model.MAX_CARD_TEXT_LENGTH, ""), ("card text", "effect", "description", "effet")),
    Column(
        "count",
        Whole(T("How many"), 0, model.MAX_CARDS, 1),
        ("copies", "quantity", "qty", "quantité", "exemplaires", "nombre"),
    ),
    Column("from_turn", Whole(T("From turn"), 1, model.MAX_TURNS, 1), ("turn", "tour", "enters")),
    Column("remove", Flag(T("Removed once played")), ("removed", "retirer", "retirée")),
    Column("group", Words(T("Group"), 40, ""), ("commitment", "era", "period", "période", "époque")),
    Column("deck", Words(T("Deck"), 60, ""), ("side", "faction", "camp")),
]
# A sheet's sum, or the fence around a block that was copied from a chat. "Total war" is a card.
NO_CARD = re.compile(r"(total|totaux)\s*:?|```\w*", re.IGNORECASE)
Card = dict[str, Any]


def other_values(titles: Sequence[str], cells: Sequence[str], places: Sequence[int]) -> Iterator[str]:
    """Yields what a card has in the columns that Staffwork does not know, such as "ops 4"."""
    for place, cell in enumerate(cells):
        title = titles[place] if place < len(titles) else ""
        if cell and place not in places and cell.casefold() not in set(NO) - {"0"}:
            yield title if title and cell.casefold() in set(YES) - {"1"} else f"{title} {cell}".strip()


def read_cards(text: str) -> tuple[list[Card], list[str]]:
    """Returns the cards, and the titles of the other columns, whose cells have joined each card's text."""
    text = spreadsheets.tidied(text)
    header = spreadsheets.find_header(text, COLUMNS)
    if header is None:
        raise Refusal(spreadsheets.no_header(COLUMNS))
    # A list that has only names may have commas in them.
    separator = header.separator if header.cell_count > 1 else "\t"
    rows = (row for row in spreadsheets.csv_rows(text, separator, strict=True) if row[0] >= header.line)
    _, titles = next(rows)
    with spreadsheets.on_line(header.line):
        places = spreadsheets.places_of(titles[: spreadsheets.MAX_COLUMNS], COLUMNS)
    cards, bad = [], {}
    for line, cells in islice((row for row in rows if row[1] != titles), model.MAX_CARDS + 1):
        cells = [*cells, *[""] * (len(titles) - len(cells))]
        if NO_CARD.fullmatch(cells[places["name"]] or next(filter(None, cells))):
            continue
        try:
            if any(cells[len(titles) :]):
                raise Refusal(spreadsheets.TOO_MANY_CELLS)
            for place, cell in enumerate(cells[: spreadsheets.MAX_COLUMNS]):
                spreadsheets.refuse_failed_formula(cell, spreadsheets.cell_name(place, line))
            card = spreadsheets.read_row({name: cells[place] for name, place in places.items()}, COLUMNS)
        except Refusal as refusal:
            bad[line] = refusal.reason
            continue
        others = ", ".join(other_values(titles, cells, list(places.values())))
        cards.append(card | {"text": " · ".join(filter(None, [card["text"], others]))})
    spreadsheets.refuse_lines(bad)
    if len(cards) > model.MAX_CARDS:
        raise Refusal(T("A rule set has at most {limit} cards.", limit=model.MAX_CARDS))
    if not (cards := [card for card in cards if card["count"]]):
        raise Refusal(T("There is no row under the names of the columns."))
    return cards, [title[:30] for place, title in enumerate(titles) if title and place not in places.values()]


def deck_to_join(draft: Part, label: str) -> Part | None:
    """Cards join the deck that their list names, or if it names none, the first that has no card yet."""
    decks = draft.used("decks")
    named = [deck for deck in decks if deck.get("label").casefold() == label.casefold()]
    return next(iter(named if label else [deck for deck in decks if not deck.used("cards")]), None)


def deck_for(draft: Part, label: str, usual_label: str) -> Part:
    if deck := deck_to_join(draft, label):
        return deck
    decks = draft.used("decks")
    deck = draft.add("decks", label=label or usual_label)
    draft.lists["decks"] = [*decks, deck]
    return deck


def starting_group(own: list[dict[str, Any]], cards: list[dict[str, Any]]) -> str:
    """If every card has a group, a deck starts with the list's first. One whose groups are its own starts with its first."""
    if not all(card["group"] for card in cards):
        return ""
    shared = {card["group"] for card in cards if card["deck"] == cards[0]["deck"]}
    return str((cards if any(card["group"] in shared for card in own) else own)[0]["group"])


def add_cards(draft: Part, text: str, usual_label: str) -> list[Text]:
    """Returns what the player should know of how the list was read."""
    cards, others = read_cards(text)
    labels = list(dict.fromkeys(card["deck"] for card in cards))
    if len(draft.used("decks")) + sum(not deck_to_join(draft, label) for label in labels) > model.MAX_DECKS:
        raise Refusal(T("A rule set has at most {limit} decks.", limit=model.MAX_DECKS))
    told, waiting = [], list[str]()
    for label in labels:
        deck, own = deck_for(draft, label, usual_label), [card for card in cards if card["deck"] == label]
        if len(deck.used("cards")) + len(own) > model.MAX_CARDS:
            raise Refusal(T("A rule set has at most {limit} cards.", limit=model.MAX_CARDS))
        deck.lists["cards"] = deck.used("cards")
        first_group = starting_group(own, cards)
        waiting += [card["group"] for card in own if card["group"] not in ("", first_group)]
        for number, card in enumerate(own, int(deck.next_number("cards"))):
            numbers = {name: str(card[name]) for name in ("count", "from_turn") if card[name] != 1}
            group, remove = "" if card["group"] == first_group else card["group"], "on" * card["remove"]
            deck.add("cards", str(number), name=card["name"], text=card["text"], group=group, remove=remove, **numbers)
        page_if_long(deck)
        count = sum(card["count"] for card in own)
        told.append(TN("{n} card went into “{deck}”.", "{n} cards went into “{deck}”.", count, deck=deck.get("label")))
    if waiting := list(dict.fromkeys(waiting)):
        told.append(T("These groups are set aside until a player brings them in: {names}.", names=waiting[:20]))
    if others:
        told.append(T("These columns were added to each card's text: {names}.", names=others[:20]))
    return told
