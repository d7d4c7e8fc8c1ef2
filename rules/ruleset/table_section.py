"""Declares the section `tables`, with the keys that only a table has: its grid, its results and their moves."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rules.bands import Band, is_band
from rules.reference import Reference
from rules.ruleset import grid_checks, grids, model, names, tables
from rules.ruleset.condition_section import CONDITIONS, SETS, WHEN
from rules.ruleset.doubts import UNKNOWN, doubts
from rules.ruleset.draft import Part
from rules.ruleset.form import MakerForm, choice_of_target
from rules.ruleset.keys import OWN_KEY, ChoiceKey, FlagKey, Item, Key, NumberKey, TextKey, TextsKey, write_keys
from rules.ruleset.lists import ItemKey, NamedSection
from rules.ruleset.results import BLANK, HIT, Effect, codes_in, number_in, without_marks
from rules.ruleset.values import Values
from rules.text import Refusal, T, Text, Value, not_one_of

MAX_MARK_LENGTH = 4


def is_handful(table: Part) -> bool:
    return bool(table.get("handful"))


def cells_in_form(item: Item) -> grids.Cells:
    return grids.cells_of_table(item.built if isinstance(item.built, Reference) else item.built.table)


def from_eleven(head: str) -> str:
    band = Band.read(head) if is_band(head) else None
    if band is None or band.low is not None or band.high is None or band.high < 11:
        return head
    return "11" if band.high == 11 else f"11-{band.high}"


class GridKey(Key):
    def read(self, item: Item) -> Any:
        return [] if "hits_on" in item.source.values else grid_checks.cells_of(item.source)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if not item[self.name]:
            row.values["handful"] = "on"
            return
        row.cells = cells = cells_in_form(item)
        if doubts(cells, rolled=not isinstance(item.built, Reference)):
            # The file's author meant these cells, so the maker does not ask for them to be retyped.
            row.values["dates"] = "on"
        # An odd cell, such as a line of dashes, can read differently once the grid has been written out again.
        try:
            again = TABLES.read_item(item.top, item.key, {**item.source.values, self.name: self.from_form(row, form)})
            form.loses_something |= cells_in_form(again) != cells
        except Refusal:
            form.loses_something = True

    def from_form(self, row: Part, form: MakerForm) -> Any:
        cells = row.cells
        if row.get("dice").lower() == "d66":
            # A first row that is open would make the file's "d66" one die of 66 sides.
            cells = [cells[0], *([from_eleven(head), *rest] for head, *rest in cells[1:])]
        return grids.grid_of(cells, bool(row.get("dice")), row.get("columns"))


class HitsOnKey(Key):
    """`tables.build_handful` checks it."""

    widget = "short"

    def read(self, item: Item) -> Any:
        return None


class ThenKey(ItemKey):
    """It may name a table that comes later in the file, so `tables.check_following` checks it."""

    def read(self, item: Item) -> Any:
        return item.source.string(self.name, "")


class MovesKey(Key):
    """The counters that a result moves. In the maker each is a row, with one of the form's targets and an amount."""

    def read(self, item: Item) -> Any:
        counters = item.top["counters"]
        return tables.moves_of(item.source, [each.name for each in counters.rules], counters.each_side_has)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        for move in item[self.name]:
            path = (move.whose, move.counter) if move.whose else (move.counter,)
            chosen = choice_of_target(form.targets, *path)
            row.add(self.name, counter=chosen, amount=str(move.amount))

    def from_form(self, row: Part, form: MakerForm) -> Any:
        moves: dict[str, Any] = {}
        for move in row.used(self.name):
            if target := form.targets.get(move.get("counter")):
                *whose, counter = target.path
                group = moves.setdefault(whose[0], {}) if whose else moves
                group[counter] = move.whole("amount") if move.get("amount") else 1
        return moves

    def add_spare_rows(self, row: Part) -> None:
        row.add_spare(self.name, model.MAX_COUNTERS)

    def max_rows(self) -> dict[str, int]:
        return {self.name: model.MAX_COUNTERS}


class CounterKey(Key):
    """Names a counter that everybody can see, since a modifier would give a secret one away."""

    widget = "pick"

    def read(self, item: Item) -> Any:
        name, counters = item.source.string(self.name, None), {each.name: each for each in item.top["counters"].rules}
        if name is not None and name not in counters:
            raise item.source.wrong(not_one_of(name, counters), self.name)
        if name and counters[name].secret:
            raise item.source.wrong(T("a secret counter cannot be a modifier."))
        return counters.get(name)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        if counter := item[self.name]:
            row.values[self.name] = choice_of_target(form.targets, counter.name)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return form.targets[row.get(self.name)].path[-1] if row.get(self.name) in self.choices(form) else ""

    def choices(self, form: MakerForm) -> Mapping[str, Value]:
        return {
            choice: T("For each point of: {counter}", counter=target.label)
            for choice, target in form.targets.items()
            if not target.path[1:]
        }


def add_result(table: Part, cell: str, section: str = "results", **values: str) -> Part:
    """A result's row is numbered after its cell, so that its inputs stay put while the grid is retyped."""
    return table.add(section, str(zlib.crc32(cell.encode())), cell=cell, **values)


def result_names(table: Part) -> set[str]:
    """Returns what a table's results can be called: its cells without their marks, and its columns of numbers."""
    if is_handful(table):
        return {HIT}
    lines, marks = table.cells, [row.get("cell") for row in table.rows("marks")]
    header, rows = lines[0], lines[grids.head_lines(lines) :]
    cells = {
        (head, without_marks(cell, marks)[0]) for row in rows for head, cell in zip(header[1:], row[1:], strict=True)
    }
    if table.get("columns") != "all":
        return {cell for _, cell in cells}
    return {name for head, cell in cells for name in ([head] if number_in(cell) is not None else codes_in(cell))}


class ResultsSection(NamedSection):
    """Its items are named by the cells of the grid, which may hold anything."""

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        return iter(source.group(self.name, self.max_count).items())

    def title_in(self, values: object) -> Text | None:
        return None

    def add_row(self, row: Part, child: Item) -> Part:
        return add_result(row, child.key, self.name)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        results = [(result.get("cell"), write_keys(self.keys, result, form)) for result in row.used(self.name)]
        return {cell: written for cell, written in results if written}

    def add_spare_rows(self, row: Part) -> None:
        """There is a row for each result of the grid, besides those that already say something."""
        cells = result_names(row) - {"", BLANK, UNKNOWN}
        row.lists[self.name] = [each for each in row.rows(self.name) if each.get("cell") in cells or not each.blank]
        listed = {each.get("cell") for each in row.rows(self.name)}
        for cell in sorted(cells - listed)[: self.max_count - len(listed)]:
            add_result(row, cell)
        self.add_spare_rows_inside(row)


class MarksSection(ResultsSection):
    """A mark counts even while it has no text, since it is then still left out of its cell's result."""

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        for mark, written in super().entries(source):
            if not 0 < len(mark) <= MAX_MARK_LENGTH or mark.isalnum() or mark != mark.strip():
                problem = T("a mark is a sign such as * or (a), of at most {limit} characters.", limit=MAX_MARK_LENGTH)
                raise source.wrong(problem, self.name)
            yield mark, written

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {mark.get("cell"): write_keys(self.keys, mark, form) for mark in row.rows(self.name)}

    def add_spare_rows(self, row: Part) -> None:
        self.add_spare_rows_inside(row)


class ModifiersSection(NamedSection):
    def taken_in(self, form: MakerForm) -> Collection[str]:
        return {*names.TAKEN_CONDITIONS, *form.conditions}


class TablesSection(NamedSection):
    def taken_in(self, form: MakerForm) -> Collection[str]:
        return {*names.TAKEN_TABLES, *form.tables_in_play}

    def write_table(self, table: Part, form: MakerForm) -> dict[str, Any]:
        """What was typed for another kind of table stays in the form, and out of the file."""
        if is_handful(table):
            written = write_keys([key for key in self.keys if key.name in tables.HANDFUL_KEYS], table, form)
            return {"hits_on": "?"} | written
        keys = [key for key in self.keys if table.get("dice") or key.name in tables.REFERENCE_KEYS]
        written = write_keys(keys, table, form)
        if table.get("columns") != "choice":
            written.pop("column_from", None)
        return written | {"grid": written.get("grid", "")}

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {name: self.write_table(table, form) for name, table in self.named_rows(row, form)}

    def add_spare_rows(self, row: Part) -> None:
        """A table is added by pasting it, and only the open one is drawn."""
        for table in row.rows(self.name):
            if table.number == row.get("open"):
                for key in self.keys:
                    key.add_spare_rows(table)

    def choices(self, form: MakerForm) -> dict[str, Value]:
        """Offers the tables that can be rolled. The form sends a table that is already in play by its name."""
        rows = self.rows_by_number(form)
        drafted = {number: title for number, title in super().choices(form).items() if rows[number][1].get("dice")}
        return {name: title for name, title in form.tables_in_play.items() if title} | drafted

    def key_of(self, choice: str, form: MakerForm) -> str:
        return choice if form.tables_in_play.get(choice) else super().key_of(choice, form)


MODIFIERS = ModifiersSection(
    "modifiers",
    T("Modifiers"),
    keys=[
        TextKey("label", T("Modifier"), default=OWN_KEY, max_length=120, hint=T("Across a river")),
        NumberKey("die", T("Die"), limits=(-99, 99), default=0, hint="±0", signed=True),
        NumberKey("shift", T("Shift"), limits=(-20, 20), default=0, hint="±0", signed=True),
        NumberKey("most", T("Times"), limits=(1, 99), default=1, hint="1"),
        CounterKey("counter", T("Counter"), hint=T("+ For each point of…"), tucked=True),
        WHEN,
    ],
    max_count=model.MAX_MODIFIERS,
    build=tables.build_factor,
    max_key_length=tables.MAX_NAME_LENGTH,
    usual_key="factor",
)
RESULTS = ResultsSection(
    "results",
    T("Results"),
    keys=[
        TextKey("text", default=None),
        MovesKey("moves"),
        SETS,
        ThenKey("then", T("Then roll on"), section=lambda: TABLES, hint=T("+ Go on to another table")),
    ],
    max_count=model.MAX_RESULTS,
    build=lambda item: Effect(**item.values),
    shorthand="text",
)
MARKS = MarksSection(
    "marks", T("Marks"), keys=RESULTS.keys, max_count=model.MAX_MARKS, build=RESULTS.build, shorthand="text"
)
# The maker offers each kind of column by its name, with a few words on what picks the column.
COLUMN_KINDS = {
    "odds": (T("Odds"), T("attack over defense")),
    "differential": (T("Differential"), T("attack less defense")),
    "strength": (T("Strength"), T("one figure")),
    "choice": (T("Choice"), T("the player picks")),
    "all": (T("All apply"), T("the whole row counts")),
}
BELOW_FIRST_COLUMN = {"refused": T("No attack"), "first": T("Use the first column")}
TABLES: TablesSection = TablesSection(
    "tables",
    T("Tables"),
    keys=[
        TextKey("title", T("Title"), default=OWN_KEY, max_length=80),
        Key("dice", T("Dice"), default=None),
        FlagKey("zero", T("Read 0 to 9")),
        ChoiceKey("columns", T("What picks the column"), among=COLUMN_KINDS),
        ItemKey("column_from", T("Picked by"), section=lambda: CONDITIONS, hint=T("The player")),
        HitsOnKey("hits_on", T("Hits on"), hint="5+"),
        GridKey("grid"),
        TextsKey("notes", T("Footnotes"), max_count=20, hint=T("One on each line")),
        ChoiceKey("below", T("Below the first column"), among=BELOW_FIRST_COLUMN, hint=T("As its head says")),
        NumberKey("limit", T("Net limit"), limits=(0, 99), default=None, hint="±"),
        MODIFIERS,
        RESULTS,
        MARKS,
    ],
    max_count=model.MAX_TABLES,
    build=tables.build_table,
    gather=tables.gather_tables,
    called=lambda name: T("Table “{name}”", name=name),
    max_key_length=tables.MAX_NAME_LENGTH,
    usual_key="chart",
)
