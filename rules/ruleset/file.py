"""Reads a rule set's file, and writes one. Nothing in it is ever run."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, cast

import tomli_w

from rules.ruleset import model, tables
from rules.ruleset.model import Box, Cup, Event, Reference, Rolled, RuleSet, Tally
from rules.ruleset.sections import NEEDED, Section
from rules.sequence import Step, TurnSequence
from rules.text import Refusal, T, Term, Text, join

Document = dict[str, Any]
KEYS = ("format", "title", "blurb", "sides", "turns", "phases", "events", "counters", "tables", "boxes", "cups")
# The other seats, as the product stores them and as it calls them in each language.
TAKEN_SIDES = (
    "table",
    "gm",
    "spectator",
    "host",
    "referee",
    "game_master",
    "tablette",
    "arbitre",
    "spectateur",
    "juge",
)
LONGEST_SIDE, LONGEST_COUNTER, MOST_DOTS = 11, 32, 200


def parse(source: str) -> Document:
    if len(source) > model.MOST_CHARACTERS:
        raise Refusal(
            T(
                "A rule set has at most {limit} characters, and this has {count}.",
                limit=model.MOST_CHARACTERS,
                count=len(source),
            )
        )
    # The parser's time grows with the square of a dotted key's length.
    for number, line in enumerate(source.split("\n"), 1):
        if line.count(".") > MOST_DOTS:
            raise Refusal(T("Line {line}: it has more than {limit} dots.", line=number, limit=MOST_DOTS))
    try:
        # A file copied from a web page has these where TOML wants plain spaces.
        return tomllib.loads(re.sub("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]", " ", source))
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at line ")
        line = place.partition(",")[0] or str(source.count("\n") + 1)
        raise Refusal(
            T("This is not a rule set in TOML: it breaks at line {line} ({cause}).", line=line, cause=cause[:80])
        ) from None


def write(document: Mapping[str, Any]) -> str:
    return tomli_w.dumps(document, multiline_strings=True)


def slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))


def spellings(text: Text) -> list[str]:
    return [str(words) for _, words in text.values]


class Sides:
    def __init__(self, top: Section) -> None:
        labels = [top.as_text(each, "sides", 30) for each in top.items("sides", 6, NEEDED)]
        if len(labels) < 2:
            raise top.wrong(T("a game has two to six."), "sides")
        # Each side's stored name, by everything that the file may call it.
        self.known: dict[str, str] = {}
        members: dict[str, tuple[str, Text]] = {}
        for number, label in enumerate(labels, 1):
            names = spellings(label)
            if any(slug(name) in TAKEN_SIDES or name.casefold() in self.known for name in names):
                raise top.wrong(
                    T("“{name}” is taken, by another side or by a seat. Choose another.", name=names[0]), "sides"
                )
            value = slug(names[0])[:LONGEST_SIDE].strip("_")
            if (
                not value[:1].isalpha()
                or value in (*TAKEN_SIDES, *self.known.values())
                or re.fullmatch(r"side\d|.*_team", value)
            ):
                value = f"side{number}"
            self.known |= {name.casefold(): value for name in names}
            members[f"SIDE_{number}"] = value, label
        self.terms: list[Term] = list(cast(Any, Term)("Side", members))

    def of(self, section: Section) -> str:
        name = section.string("side", "")
        if name and name.casefold() not in self.known and name not in self.terms:
            raise section.wrong(T("“{text}” is not one of: {known}.", text=name[:30], known=self.terms), "side")
        return str(self.known.get(name.casefold(), name))


def turns_of(top: Section) -> tuple[range, dict[int, Text], list[Event]]:
    labels: dict[int, Text] = {}
    if isinstance(top.values.get("turns"), list):
        labels = {n: top.as_text(each, "turns", 40) for n, each in enumerate(top.items("turns", model.MOST_TURNS), 1)}
    turns = range(1, 1 + (len(labels) or top.whole("turns", 1, model.MOST_TURNS)))
    sections = [
        Section(each, T("Event {number}", number=number), ("turn", "text"))
        for number, each in enumerate(top.items("events", model.MOST_EVENTS), 1)
    ]
    return turns, labels, [Event(each.whole("turn", 1, turns[-1]), each.text("text")) for each in sections]


def phases_of(top: Section, sides: Sides) -> list[Step]:
    steps = []
    for number, each in enumerate(top.items("phases", model.MOST_PHASES), 1):
        named = each if isinstance(each, dict) and not each.keys() <= {"en", "fr"} else {"name": each}
        section = Section(named, T("Phase {number}", number=number), ("name", "side"))
        steps.append(Step(f"phase{number}", section.text("name", longest=60), sides.of(section)))
    return steps or [Step("phase1", T("In play"))]


def counters_of(top: Section, sides: Sides) -> tuple[list[Tally], dict[str, Text]]:
    """With the labels of those that each side has, by name."""
    found: dict[str, Tally] = {}
    shared = {}
    for name, values in top.named("counters", model.MOST_COUNTERS, LONGEST_COUNTER):
        section = Section(
            values, T("Counter “{name}”", name=name), ("label", "side", "each", "secret", "start", "least", "most")
        )
        label, side, each, secret = (
            section.text("label", join([name]), 60),
            sides.of(section),
            section.flag("each"),
            section.flag("secret"),
        )
        low = section.whole("least", -9999, 0, 0)
        high = section.whole("most", 1, 9999, 9999)
        if (each and side) or (secret and not (each or side)):
            raise section.wrong(T("give it either a side or each = true. A secret counter needs one of them."))
        owners = (
            [(f"{term}_{name}", join([label, term], " · "), str(term)) for term in sides.terms]
            if each
            else [(name, label, side)]
        )
        for key, words, owner in owners:
            if len(key) > LONGEST_COUNTER:
                raise section.wrong(T("with its side's, that name is too long. Shorten it."))
            if key in found or key in (model.ATTACKER, model.DEFENDER):
                raise section.wrong(T("that name is taken. Choose another."))
            found[key] = Tally(
                key, words, owner if secret else side, owner, secret, section.whole("start", low, high, 0), low, high
            )
        if each:
            shared[name] = label
    top.at_most(len(found), model.MOST_COUNTERS, "counters")
    return list(found.values()), shared


def box_of(name: str, values: object, sides: Sides) -> Box:
    section = Section(values, T("Box “{name}”", name=name), ("label", "side", "units"))
    units = [section.words(unit, "units", model.LONGEST_UNIT) for unit in section.items("units", model.MOST_UNITS)]
    return Box(name, section.text("label", join([name]), 60), sides.of(section), units)


def cup_of(name: str, values: object, sides: Sides) -> Cup:
    section = Section(values, T("Cup “{name}”", name=name), ("label", "side", "secret", "markers"))
    markers: dict[Text, int] = {}
    for each in section.items("markers", model.MOST_MARKERS, NEEDED):
        named = each if isinstance(each, dict) and not each.keys() <= {"en", "fr"} else {"name": each}
        marker = Section(named, section.at("markers"), ("name", "count"))
        label = marker.text("name", longest=80)
        markers[label] = markers.get(label, 0) + marker.whole("count", 1, model.MOST_MARKERS, 1)
    if not markers:
        raise section.wrong(T("this is needed."), "markers")
    section.at_most(sum(markers.values()), model.MOST_MARKERS, "markers")
    return Cup(
        name,
        section.text("label", join([name]), 60),
        sides.of(section),
        list(markers.items()),
        section.flag("secret", None),
    )


def check_form_names(top: Section, found: Mapping[str, Rolled | Reference]) -> None:
    """A page calls a table's form by the table's name, and each of its fields `<table>-<field>`."""
    taken: set[str] = set()
    for name, each in found.items():
        if isinstance(each, Rolled):
            fields = ("attack", "defense", "strength", "column", *(factor.name for factor in each.table.factors))
            own = {name, *(f"{name}-{field}" for field in fields)}
            if own & taken:
                raise top.wrong(T("that name is taken. Choose another."), f"tables.{name}")
            taken |= own


def with_tables(document: Document, added: Sequence[str]) -> Document:
    """Each of `added` is a file that holds only tables."""
    found = dict(Section(document, T("Rule set"), ()).group("tables", model.MOST_TABLES))
    for source in added:
        more = Section(parse(source), T("Rule set"), ("tables",))
        for name, values in more.group("tables", model.MOST_TABLES).items():
            if name in found:
                raise more.wrong(T("that name is taken. Choose another."), f"tables.{name}")
            found[name] = values
    return document | {"tables": found} if added else document


def read(document: Document) -> RuleSet:
    """A refusal names the place and the cause."""
    if type(version := document.get("format")) is int and model.FORMAT < version < 1000:
        raise Refusal(
            T(
                "This rule set has format {found}, and this Staffwork reads format {known}.",
                found=version,
                known=model.FORMAT,
            )
        )
    top = Section(document, T("Rule set"), KEYS)
    top.whole("format", model.FORMAT, model.FORMAT)
    title, sides = top.text("title", longest=80), Sides(top)
    turns, labels, events = turns_of(top)
    counters, shared = counters_of(top, sides)
    names = [each.name for each in counters]
    found = {
        name: tables.read_table(name, values, names, shared)
        for name, values in top.named("tables", model.MOST_TABLES, tables.LONGEST_NAME)
    }
    if (cells := sum(map(tables.size_of, found.values()))) > model.MOST_CELLS:
        raise top.wrong(
            T("they have {count} cells in all, and at most {limit} fit.", count=cells, limit=model.MOST_CELLS), "tables"
        )
    check_form_names(top, found)
    boxes = {name: box_of(name, values, sides) for name, values in top.named("boxes", model.MOST_BOXES, 32)}
    top.at_most(sum(len(box.units) for box in boxes.values()), model.MOST_UNITS, "boxes.units")
    cups = {name: cup_of(name, values, sides) for name, values in top.named("cups", model.MOST_CUPS, 32)}
    sequence = TurnSequence(turns, phases_of(top, sides))
    return RuleSet(
        title, top.text("blurb", None), sides.terms, sequence, labels, events, counters, found, boxes, cups, shared
    )
