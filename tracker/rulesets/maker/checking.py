"""Reads a draft step by step, so that each error stands beside its cause and the rest can still be previewed."""

from dataclasses import dataclass, field

from rules.ruleset import file, pasting
from rules.ruleset.draft import Part
from rules.ruleset.file import Document
from rules.ruleset.form import USUAL_SIDES, MakerForm
from rules.ruleset.keys import write_keys
from rules.ruleset.layout import UNKNOWN
from rules.ruleset.model import FORMAT
from rules.ruleset.sections import NAME_STEP, STEPS, TABLES_STEP
from rules.ruleset.table_section import TABLES
from rules.text import Refusal, T, Text, join

MAX_NAMED = 12
# A table is checked against these keys alone, since reading the whole file again for each one would be slow.
TABLES_NEED = ("format", "title", "sides", "counters")


@dataclass
class Checked:
    sound: Document  # This is a rule set made of the sections that have no problem.
    # A problem is filed under its step's name, or its table's number.
    problems: dict[str, Text] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # This has each table's name in the file, by its number.
    source: str = ""  # The main button sends this file. It is blank while anything is wrong.

    def accepts(self, step: str, document: Document) -> bool:
        try:
            file.read(document)
        except Refusal as refusal:
            self.problems.setdefault(step, refusal.reason)
            return False
        return True

    def take(self, step: str, more: Document) -> None:
        if self.accepts(step, self.sound | more):
            self.sound |= more

    def finish(self, document: Document) -> None:
        try:
            file.parse(source := file.write(document))
        except Refusal as refusal:
            self.problems.setdefault(TABLES_STEP.name, refusal.reason)
        self.source = "" if self.problems else source


def doubts_in(table: Part) -> list[pasting.Doubt]:
    doubts = pasting.doubts(table.cells, bool(table.get("dice")))
    return [doubt for doubt in doubts if doubt.cell == UNKNOWN or not table.get("dates")]


def first_few(places: list[Text]) -> Text:
    return join([*places[:MAX_NAMED], "…"] if len(places) > MAX_NAMED else places, "; ")


def to_retype(table: Part) -> Text | None:
    """Names the cells that the player has to retype, or returns None if there are none."""
    doubts = doubts_in(table)
    if not doubts:
        return None
    if dates := [join([each.place, T("“{text}”", text=each.cell)], ": ") for each in doubts if each.cell != UNKNOWN]:
        problem = T(
            "a spreadsheet has turned these into dates or times. Retype them as the chart prints them: {places}.",
            places=first_few(dates),
        )
    else:
        problem = T(
            "some cells were missing, so their neighbours may be out of place. Check them against the chart: {places}.",
            places=first_few([doubt.place for doubt in doubts]),
        )
    return T("{field}: {problem}", field=T("Table “{name}”", name=table.get("title")[:80]), problem=problem)


def check_tables(checked: Checked, form: MakerForm, base: Document) -> Document:
    """Each table is read by itself, without the others. The sound ones join the rule set, and are returned."""
    sound_tables, without_tables = {}, {key: base[key] for key in TABLES_NEED if key in base} | {"turns": 1}
    for name, part in TABLES.named_rows(form.draft, base.get("tables", ())):
        checked.names[part.number] = name
        table = TABLES.write_table(part, form)
        if problem := to_retype(part):
            checked.problems[part.number] = problem
        elif checked.accepts(part.number, without_tables | {"tables": {name: table}}):
            sound_tables[name] = table
    if tables := base.get("tables", {}) | sound_tables:
        checked.take(TABLES_STEP.name, {"tables": tables})
    return sound_tables


def check_whole_game(form: MakerForm) -> Checked:
    checked = Checked({"format": FORMAT, "title": "…", "sides": [str(side) for side in USUAL_SIDES], "turns": 1})
    for step in STEPS:
        # The later steps name the sides, so they would only repeat an error in the first.
        if step is not TABLES_STEP and NAME_STEP.name not in checked.problems:
            checked.take(step.name, write_keys(step.keys, form.draft, form))
    check_tables(checked, form, checked.sound)
    checked.finish(checked.sound)
    return checked


def check_added_tables(form: MakerForm, game: Document) -> Checked:
    checked = Checked(dict(game))
    checked.finish({"tables": check_tables(checked, form, game)})
    return checked


def check_text(source: str) -> Checked:
    try:
        file.read(document := file.parse(source))
    except Refusal as refusal:
        return Checked({}, {"source": refusal.reason})
    return Checked(document, source=source)
