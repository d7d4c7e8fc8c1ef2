"""Reads a draft section by section, so that each error stands beside its cause and the rest can still be previewed."""

from dataclasses import dataclass, field

from rules.ruleset import file, pasting
from rules.ruleset.file import Document
from rules.ruleset.model import FORMAT
from rules.text import Refusal, T, Text, join
from tracker.web.making.draft import Part
from tracker.web.making.writing import USUAL_SIDES, Writer, given

MOST_NAMED = 12


@dataclass
class Checked:
    # The sections that are sound, as a rule set.
    sound: Document
    # By section, or by a table's number.
    problems: dict[str, Text] = field(default_factory=dict)
    # Each table's name in the file, by its number.
    names: dict[str, str] = field(default_factory=dict)
    # What the main button sends. Blank while anything is wrong.
    source: str = ""

    def accepts(self, section: str, document: Document) -> bool:
        try:
            file.read(document)
        except Refusal as refusal:
            self.problems.setdefault(section, refusal.reason)
            return False
        return True

    def take(self, section: str, more: Document) -> None:
        if self.accepts(section, self.sound | more):
            self.sound |= more

    def finish(self, document: Document) -> None:
        try:
            file.parse(source := file.write(document))
        except Refusal as refusal:
            self.problems.setdefault("tables", refusal.reason)
        self.source = "" if self.problems else source


def doubts_in(table: Part) -> list[pasting.Doubt]:
    found = pasting.doubts(table.cells, bool(table.get("dice")))
    return [each for each in found if each.cell == pasting.UNKNOWN or not table.get("dates")]


def to_retype(table: Part) -> Text | None:
    found = doubts_in(table)
    dates = [join([each.place, T("“{text}”", text=each.cell)], ": ") for each in found if each.cell != pasting.UNKNOWN]
    missing = [each.place for each in found if each.cell == pasting.UNKNOWN]

    def some(places: list[Text]) -> Text:
        return join([*places[:MOST_NAMED], *(["…"] if places[MOST_NAMED:] else [])], "; ")

    if dates:
        problem = T(
            "a spreadsheet has turned these into dates or times. Retype them as the chart prints them: {places}.",
            places=some(dates),
        )
    elif missing:
        problem = T(
            "some cells were missing, so their neighbours may be out of place. Check them against the chart: {places}.",
            places=some(missing),
        )
    else:
        return None
    return T("{field}: {problem}", field=T("Table “{name}”", name=table.get("title")[:80]), problem=problem)


def check_tables(checked: Checked, writer: Writer, base: Document) -> Document:
    """The sound ones join the rule set, and are returned."""
    found, bare = {}, {key: base[key] for key in ("format", "title", "sides", "counters") if key in base} | {"turns": 1}
    for name, part in writer.named_tables(base.get("tables", ())):
        checked.names[part.number] = name
        if problem := to_retype(part):
            checked.problems[part.number] = problem
        elif checked.accepts(part.number, bare | {"tables": {name: (table := writer.table(part))}}):
            found[name] = table
    checked.take("tables", given(tables=base.get("tables", {}) | found))
    return found


def whole_game(writer: Writer) -> Checked:
    checked = Checked({"format": FORMAT, "title": "…", "sides": [str(side) for side in USUAL_SIDES], "turns": 1})
    checked.take("name", writer.frame())
    for section, more in (("counters", writer.counters()), ("course", writer.course()), ("pieces", writer.pieces())):
        # They name the sides, so they would only repeat the first error.
        if "name" not in checked.problems:
            checked.take(section, more)
    check_tables(checked, writer, checked.sound)
    checked.finish(checked.sound)
    return checked


def more_tables(writer: Writer, game: Document) -> Checked:
    checked = Checked(dict(game))
    checked.finish({"tables": check_tables(checked, writer, game)})
    return checked


def as_typed(source: str) -> Checked:
    try:
        file.read(document := file.parse(source))
    except Refusal as refusal:
        return Checked({}, {"source": refusal.reason})
    return Checked(document, source=source)
