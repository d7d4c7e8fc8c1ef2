"""Reads a draft step by step, so that each error stands beside its cause and the rest can still be previewed."""

from dataclasses import dataclass, field, replace

from rules.ruleset import file
from rules.ruleset.doubts import UNKNOWN, Doubt, doubts
from rules.ruleset.draft import Part
from rules.ruleset.file import Document
from rules.ruleset.form import USUAL_SIDES, MakerForm
from rules.ruleset.keys import write_keys
from rules.ruleset.model import FORMAT
from rules.ruleset.sections import NAME_STEP, START_STEP, TABLES_STEP, steps_before_tables
from rules.ruleset.table_section import TABLES
from rules.text import Refusal, T, Text, field_refusal, join
from tracker.rulesets.maker import pasted

MAX_NAMED = 12
# A table is checked against these keys alone, and can name what the last two hold.
TABLES_NEED = ("format", "title", "sides", "turns", "counters", "conditions")


@dataclass
class Checked:
    sound: Document  # This is a rule set made of the sections that have no problem.
    # A problem is filed under its step's name, or its table's number.
    problems: dict[str, Text] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # This has each table's name in the file, by its number.
    source: str = ""  # The main button sends this file. It is blank while anything is wrong.

    def take(self, step: str, more: Document) -> None:
        try:
            file.read_items(self.sound | more, is_from_form=True)
        except Refusal as refusal:
            self.problems.setdefault(step, refusal.reason)
        else:
            self.sound |= more

    def finish(self, document: Document) -> None:
        try:
            file.parse(source := file.write(document))
        except Refusal as refusal:
            self.problems.setdefault(TABLES_STEP.name, refusal.reason)
        self.source = "" if self.problems else source


def doubts_in(table: Part) -> list[Doubt]:
    found = doubts(table.cells, bool(table.get("dice")))
    return [doubt for doubt in found if doubt.cell == UNKNOWN or not table.get("dates")]


def first_few(places: list[Text]) -> Text:
    return join([*places[:MAX_NAMED], "…"] if len(places) > MAX_NAMED else places, "; ")


def to_retype(found: list[Doubt]) -> Text | None:
    if dates := [join([each.place, T("“{text}”", text=each.cell)], ": ") for each in found if each.cell != UNKNOWN]:
        return T(
            "a spreadsheet has turned these into dates or times. Retype them as the chart prints them: {places}.",
            places=first_few(dates),
        )
    missing = T(
        "some cells were missing, so their neighbours may be out of place. Check them against the chart: {places}.",
        places=first_few([doubt.place for doubt in found]),
    )
    return missing if found else None


def unsettled(table: Part) -> Text | None:
    """Gives the table's open question, or else names the cells that the player has to retype."""
    question, cells = pasted.open_question(table), to_retype(doubts_in(table))
    problem = pasted.QUESTIONS[question] if question and (question == pasted.LAYOUT or not cells) else cells
    return problem and field_refusal(T("Table “{name}”", name=table.get("title")[:80]), problem).reason


def forget_unsound(tables: Document) -> None:
    """While a table has a problem, the results that go on to it are previewed without it."""
    for table in tables.values():
        for result in (*table.get("results", {}).values(), *table.get("marks", {}).values()):
            if isinstance(result, dict) and result.get("then") not in tables:
                result.pop("then", None)


def check_tables(checked: Checked, form: MakerForm, base: Document) -> Document:
    """Each table is read by itself, without the others. The sound ones join the rule set, and are returned."""
    top = file.read_items({key: base[key] for key in TABLES_NEED if key in base}, is_from_form=True)
    sound_tables = {}
    for name, part in TABLES.named_rows(form.draft, form):
        checked.names[part.number] = name
        try:
            if problem := unsettled(part):
                raise Refusal(problem)
            TABLES.read_item(top, name, table := TABLES.write_table(part, form))
            sound_tables[name] = table
        except Refusal as refusal:
            checked.problems[part.number] = refusal.reason
    if tables := base.get("tables", {}) | sound_tables:
        forget_unsound(tables)
        checked.take(TABLES_STEP.name, {"tables": tables})
    return sound_tables


def check_whole_game(form: MakerForm) -> Checked:
    """A step that names what an earlier one holds would only repeat that one's error, so it is checked without it."""
    checked = Checked({"format": FORMAT, "title": "…", "sides": [str(side) for side in USUAL_SIDES], "turns": 1})
    for step in steps_before_tables():
        if NAME_STEP.name not in checked.problems:
            checked.take(step.name, write_keys(step.keys, form.draft, form))
    unsound = {name: list[Part]() for name in TABLES_NEED[-2:] if name not in checked.sound}
    check_tables(checked, MakerForm(replace(form.draft, lists=form.draft.lists | unsound)), checked.sound)
    if not checked.problems:
        checked.take(START_STEP.name, write_keys(START_STEP.keys, form.draft, form))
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
