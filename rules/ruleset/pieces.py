"""Declares the sections that hold a game's pieces: boxes of units, cups of markers, decks of cards and objectives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.ruleset import model
from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import OWN_KEY, SIDE, FlagKey, Item, NamesKey, NumberKey, SideKey, TextKey, YesOrNoKey
from rules.ruleset.lists import NamedSection, Section
from rules.ruleset.values import REQUIRED, Values
from rules.text import T, Text, wordings

MAX_NAME_LENGTH, CARDS_SHOWN = 80, 10
FROM_TURN = NumberKey("from_turn", T("From turn"), limits=(1, model.MAX_TURNS), default=1, hint="1", tucked=True)


@dataclass(frozen=True)
class Box:
    name: str
    label: Text
    side: str
    units: Sequence[str]


def gather_boxes(top: Item, items: list[Item]) -> dict[str, Box]:
    top.source.at_most(sum(len(item["units"]) for item in items), model.MAX_UNITS, "boxes.units")
    return {item.key: item.built for item in items}


UNITS = NamesKey(
    "units",
    T("Units that start in it"),
    max_count=model.MAX_UNITS,
    max_length=model.MAX_UNIT_LENGTH,
    hint=T("One on each line"),
    tucked=True,
)
BOXES = NamedSection(
    "boxes",
    T("Boxes"),
    keys=[TextKey("label", T("Holding box"), default=OWN_KEY, max_length=60, hint=T("Reserve")), SIDE, UNITS],
    max_count=model.MAX_BOXES,
    build=lambda item: Box(item.key, **item.values),
    gather=gather_boxes,
    called=lambda name: T("Box “{name}”", name=name),
    usual_key="box",
)


@dataclass(frozen=True)
class MarkerRule:
    name: Text
    count: int
    from_turn: int
    until_turn: int

    def is_in_play(self, turn: int) -> bool:
        return self.from_turn <= turn <= self.until_turn


@dataclass(frozen=True)
class Cup:
    name: str
    label: Text
    side: str  # Only this side may draw from it, unless this is blank.
    secret: bool | None  # This says whether a draw is secret. None leaves that to the player.
    markers: Sequence[MarkerRule]  # A game knows each kind of marker by its place in this list.


def build_marker(item: Item) -> MarkerRule:
    item.source.whole("until_turn", item["from_turn"], model.MAX_TURNS, None)
    return MarkerRule(**item.values)


def gather_markers(cup: Item, items: list[Item]) -> list[MarkerRule]:
    """Markers that are listed twice are one kind."""
    counts: dict[MarkerRule, int] = {}
    for item in items:
        kind = replace(item.built, count=0)
        counts[kind] = counts.get(kind, 0) + item["count"]
    cup.source.at_most(sum(counts.values()), model.MAX_MARKERS, "markers")
    return [replace(kind, count=count) for kind, count in counts.items()]


MARKERS = Section(
    "markers",
    T("Markers"),
    keys=[
        TextKey("name", T("Marker"), max_length=MAX_NAME_LENGTH),
        NumberKey("count", T("How many"), limits=(1, model.MAX_MARKERS), default=1, hint="1"),
        replace(FROM_TURN, tucked=False),
        NumberKey("until_turn", T("Until turn"), default=model.MAX_TURNS),
    ],
    max_count=model.MAX_MARKERS,
    build=build_marker,
    gather=gather_markers,
    shorthand="name",
    default=REQUIRED,
    tucked=True,
)
DRAWS = {"no": T("Always open"), "yes": T("Always secret")}
SECRET = YesOrNoKey("secret", T("Its draws"), among=DRAWS, hint=T("The player chooses"), tucked=True)
CUPS = NamedSection(
    "cups",
    T("Cups"),
    keys=[TextKey("label", T("Cup"), default=OWN_KEY, max_length=60, hint=T("Activation")), SIDE, SECRET, MARKERS],
    max_count=model.MAX_CUPS,
    build=lambda item: Cup(item.key, **item.values),
    called=lambda name: T("Cup “{name}”", name=name),
    usual_key="cup",
)


@dataclass(frozen=True)
class CardRule:
    name: Text
    count: int
    text: Text | None
    from_turn: int
    group: Text | None  # The cards of a group stay out of the deck until the players bring it in.
    remove: bool  # The card leaves the game once it is played.


@dataclass(frozen=True)
class Deck:
    name: str
    label: Text
    side: str  # Only this side draws from it, unless this is blank.
    cards: Sequence[CardRule]  # A game knows each kind of card by its place in this list.

    @property
    def groups(self) -> dict[str, Text]:
        return {wordings(card.group)[0]: card.group for card in self.cards if card.group}


def gather_decks(top: Item, items: list[Item]) -> dict[str, Deck]:
    if (count := sum(card.count for item in items for card in item["cards"])) > model.MAX_CARDS:
        words = T("they have {count} cards in all, and at most {limit} fit.", count=count, limit=model.MAX_CARDS)
        raise top.source.wrong(words, "decks")
    return {item.key: item.built for item in items}


class CardsSection(Section):
    """The maker draws a long list of cards a few at a time, from the place that the deck's `first_shown` gives."""

    widget = "cards"

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        super().to_form(item, row, form)
        page_if_long(row)


def page_if_long(deck: Part) -> None:
    deck.values["first_shown"] = "0" if len(deck.rows("cards")) > 2 * CARDS_SHOWN else ""


CARDS = CardsSection(
    "cards",
    T("Cards"),
    keys=[
        TextKey("name", T("Card"), max_length=MAX_NAME_LENGTH),
        NumberKey("count", T("How many"), limits=(1, model.MAX_CARDS), default=1, hint="1"),
        TextKey("text", T("Its text"), default=None, max_length=model.MAX_CARD_TEXT_LENGTH, shape="text", tucked=True),
        FROM_TURN,
        TextKey("group", T("Set aside with"), default=None, max_length=40, hint=T("no group"), tucked=True),
        FlagKey("remove", T("Removed once played"), tucked=True),
    ],
    max_count=model.MAX_CARDS,
    build=lambda item: CardRule(**item.values),
    shorthand="name",
    default=REQUIRED,
    tucked=True,
)
DECKS = NamedSection(
    "decks",
    T("Cards"),
    keys=[TextKey("label", T("Deck"), default=OWN_KEY, max_length=60, hint=T("Orders")), SIDE, CARDS],
    max_count=model.MAX_DECKS,
    build=lambda item: Deck(item.key, **item.values),
    gather=gather_decks,
    called=lambda name: T("Deck “{name}”", name=name),
    usual_key="deck",
)


@dataclass(frozen=True)
class Place:
    label: Text
    vp: int
    held: str  # This side holds it at the start, unless this is blank.


class ObjectivesSection(Section):
    """The file has its list one level down, as `objectives.places`."""

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        group = Values(source.values.get(self.name, {}), source.at(self.name), ["places"])
        return ((str(number), values) for number, values in enumerate(group.items("places", self.max_count), 1))

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {"places": places} if (places := super().from_form(row, form)) else {}


def gather_places(top: Item, items: list[Item]) -> dict[str, Place]:
    places: dict[str, Item] = {}
    for item in items:
        if (name := wordings(item["name"])[0]).casefold() in places:
            raise item.source.wrong(T("“{text}” is given more than once.", text=name))
        places[name.casefold()] = item
    return {wordings(item["name"])[0]: item.built for item in items}


OBJECTIVES = ObjectivesSection(
    "objectives",
    T("Victory"),
    keys=[
        TextKey("name", T("Objective"), max_length=MAX_NAME_LENGTH, hint=T("The mill")),
        NumberKey("vp", T("VP"), limits=(-999, 999), default=1, hint="1", signed=True),
        SideKey("held", T("Held at the start"), hint=T("Nobody")),
    ],
    max_count=model.MAX_PLACES,
    build=lambda item: Place(item["name"], item["vp"], item["held"]),
    gather=gather_places,
    called=lambda number: T("Objective {number}", number=number),
    shorthand="name",
)
