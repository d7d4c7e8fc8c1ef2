"""Declares a rule set's file, section by section. Its reader, its writer, its checks and the maker all come from this.

docs/architecture.md says what else a new section takes, and docs/rule-set-format.md is the players' reference.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.ruleset import keys, model
from rules.ruleset.condition_section import CONDITIONS
from rules.ruleset.form import USUAL_COUNTER_KEY
from rules.ruleset.keys import OWN_KEY, SIDE, FlagKey, Item, Key, NumberKey, TextKey
from rules.ruleset.lists import NamedSection, Section
from rules.ruleset.model import CounterRule, Event
from rules.ruleset.pieces import BOXES, CUPS, DECKS, OBJECTIVES
from rules.ruleset.results import TAKEN_COUNTERS
from rules.ruleset.start_section import TURN_START
from rules.ruleset.table_section import TABLES
from rules.sequence import Step
from rules.text import T, Text, join

MAX_COUNTER_LENGTH = 32
TITLE = TextKey("title", T("Name of the game"), max_length=80, stand_in=T("My game"))
BLURB = TextKey("blurb", T("A line for the home page"), default=None)
SIDES = keys.SidesKey("sides", T("Sides"))
TURNS = keys.TurnsKey("turns", T("Turns"))

PHASES = Section(
    "phases",
    T("Phases"),
    keys=[TextKey("name", T("Phase {number}"), max_length=60), SIDE],
    max_count=model.MAX_PHASES,
    build=lambda item: Step(f"phase{item.key}", item["name"], item["side"]),
    called=lambda number: T("Phase {number}", number=number),
    shorthand="name",
)
EVENTS = Section(
    "events",
    T("Events"),
    keys=[NumberKey("turn", T("Turn")), TextKey("text", T("What happens"), hint=T("Reinforcements arrive"))],
    max_count=model.MAX_EVENTS,
    build=lambda item: Event(item.source.whole("turn", 1, len(item.top["turns"])), item["text"]),
    called=lambda number: T("Event {number}", number=number),
)


class Counters(NamedTuple):
    rules: list[CounterRule]
    # These are the labels of the counters that each side has one of, by their names in the file.
    each_side_has: Mapping[str, Text]


def build_counters(item: Item) -> list[CounterRule]:
    """An item makes one counter, or one for each side."""
    side, secret, low, high = item["side"], item["secret"], item["least"], item["most"]
    if (item["each"] and side) or (secret and not (item["each"] or side)):
        if item.is_from_form:
            raise item.source.wrong(T("a secret counter belongs to a side, or there is one for each side."))
        raise item.source.wrong(T("give it either a side or each = true. A secret counter needs one of them."))
    start = item.source.whole("start", low, high, 0)
    if not item["each"]:
        return [CounterRule(item.key, item["label"], side, side, secret, start, low, high)]
    counters = []
    for term in item.top["sides"].terms:
        label, owner = join([item["label"], term], " · "), str(term) if secret else ""
        counters.append(CounterRule(f"{term}_{item.key}", label, owner, str(term), secret, start, low, high))
    return counters


def gather_counters(top: Item, items: list[Item]) -> Counters:
    by_name: dict[str, CounterRule] = {}
    for item in items:
        for counter in item.built:
            if len(counter.name) > MAX_COUNTER_LENGTH:
                raise item.source.wrong(T("with its side's, that name is too long. Shorten it."))
            if counter.name in (*by_name, *TAKEN_COUNTERS):
                raise item.source.wrong(T("that name is taken. Choose another."))
            by_name[counter.name] = counter
    top.source.at_most(len(by_name), model.MAX_COUNTERS, "counters")
    return Counters(list(by_name.values()), {item.key: item["label"] for item in items if item["each"]})


COUNTERS = NamedSection(
    "counters",
    T("Counters"),
    keys=[
        TextKey("label", T("Counter"), default=OWN_KEY, max_length=60, hint=T("Victory points")),
        replace(SIDE, offers_each=True),
        keys.EachSideKey("each"),
        NumberKey("start", T("Starts at"), default=0, hint="0", signed=True, tucked=True),
        NumberKey("least", T("Lowest"), limits=(-9999, 0), default=0, hint="0", signed=True, tucked=True),
        NumberKey("most", T("Highest"), limits=(1, 9999), default=9999, hint="9999", tucked=True),
        FlagKey("secret", T("Secret"), icon="lock", tucked=True),
    ],
    max_count=model.MAX_COUNTERS,
    build=build_counters,
    gather=gather_counters,
    called=lambda name: T("Counter “{name}”", name=name),
    max_key_length=MAX_COUNTER_LENGTH,
    usual_key=USUAL_COUNTER_KEY,
    taken=TAKEN_COUNTERS,
)


@dataclass(frozen=True)
class MakerStep:
    """One card of the maker. Its keys are checked together, and a refusal shows at the foot of the card."""

    name: str
    title: Text
    keys: Sequence[Key]
    # This names its template in templates/rulesets/maker/steps/. The usual one lists the rows of each section.
    template: str = "rows"
    folded_help: Text | None = None  # A step that has these words starts folded, and they say what it is for.


NAME_STEP = MakerStep("name", T("Name and sides"), [TITLE, BLURB, SIDES], "name")
TABLES_STEP = MakerStep("tables", T("Tables"), [TABLES], "tables")
START_HELP = T("“Start the turn” does these in one tap, in order.")
START_STEP = MakerStep("start", T("Start of the turn"), [TURN_START], folded_help=START_HELP)
CONDITIONS_HELP = T(
    "A condition, such as the weather, lasts until something sets it. Give its values turns, and it follows the turn instead, like the month."
)
PIECES_HELP = T("A box holds named units, such as reserves. A cup holds markers to draw.")
DECKS_HELP = T("Each side has a secret hand. Cards that are set aside with a group wait until a player brings it in.")
OBJECTIVES_HELP = T("A place gives its victory points to the side that holds it.")
STEPS = [
    NAME_STEP,
    TABLES_STEP,
    MakerStep("course", T("Turns"), [TURNS, PHASES, EVENTS], "course"),
    MakerStep("counters", T("Counters"), [COUNTERS]),
    MakerStep("conditions", T("Weather and other conditions"), [CONDITIONS], folded_help=CONDITIONS_HELP),
    MakerStep("pieces", T("Boxes and cups"), [BOXES, CUPS], folded_help=PIECES_HELP),
    MakerStep("decks", T("Decks of cards"), [DECKS], "decks", DECKS_HELP),
    MakerStep("objectives", T("Objectives"), [OBJECTIVES], folded_help=OBJECTIVES_HELP),
    START_STEP,
]


def steps_before_tables() -> list[MakerStep]:
    """Tables name what these steps hold, and the start of the turn names the tables."""
    return [step for step in STEPS if step not in (TABLES_STEP, START_STEP)]


def file_keys() -> list[Key]:
    """Returns every key of the file, in reading order."""
    return [*(key for step in steps_before_tables() for key in step.keys), TABLES, TURN_START]
