"""Declares the section `tables`, with the keys that only a table has: its grid, its results and their moves."""

import zlib
from collections.abc import Collection, Iterator
from typing import Any

from rules.ruleset import grids, model, pasting, tables
from rules.ruleset.draft import Part, with_keys
from rules.ruleset.form import MakerForm
from rules.ruleset.keys import OWN_KEY, ChoiceKey, FlagKey, Item, Key, NumberKey, TextKey, TextsKey, write_keys
from rules.ruleset.layout import UNKNOWN
from rules.ruleset.lists import NamedSection
from rules.ruleset.model import DiceTable, ReferenceTable
from rules.ruleset.values import Values
from rules.text import Refusal, T


def cells_in_form(table: DiceTable | ReferenceTable) -> grids.Cells:
    if isinstance(table, ReferenceTable):
        return [list(table.head), *map(list, table.rows)]
    return [["", *(table.table.columns or [""])], *table.table.written_rows]


class GridKey(Key):
    def read(self, item: Item) -> Any:
        return tables.cells_of(item.source)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        row.cells = cells = cells_in_form(item.built)
        if pasting.doubts(cells, isinstance(item.built, DiceTable)):
            # The file's author meant these cells, so the maker does not ask for them to be retyped.
            row.values["dates"] = "on"
        # An odd cell, such as a line of dashes, can read differently once the grid has been written out again.
        try:
            again = TABLES.read_item(item.top, item.key, {**item.source.values, self.name: self.from_form(row, form)})
            form.loses_something |= cells_in_form(again.built) != cells
        except Refusal:
            form.loses_something = True

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return pasting.grid_of(row.cells, bool(row.get("dice")), row.get("columns"))


class MovesKey(Key):
    """The counters that a result moves. In the maker each is a row, with one of the form's targets and an amount."""

    def read(self, item: Item) -> Any:
        counters = item.top["counters"]
        return tables.moves_of(item.source, [each.name for each in counters.rules], counters.each_side_has)

    def to_form(self, item: Item, row: Part, form: MakerForm) -> None:
        for move in item[self.name]:
            path = (move.whose, move.counter) if move.whose else (move.counter,)
            chosen = next(value for value, target in form.targets.items() if target.path == path)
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


def add_result(table: Part, cell: str, **values: str) -> Part:
    """A result's row is numbered after its cell, so that its inputs stay put while the grid is retyped."""
    return table.add("results", str(zlib.crc32(cell.encode())), cell=cell, **values)


class ResultsSection(NamedSection):
    """Its items are named by the cells of the grid, which may hold anything."""

    def entries(self, source: Values) -> Iterator[tuple[str, Any]]:
        return iter(source.group(self.name, self.max_count).items())

    def add_row(self, row: Part, child: Item) -> Part:
        return add_result(row, child.key)

    def from_form(self, row: Part, form: MakerForm) -> Any:
        results = [(result.get("cell"), write_keys(self.keys, result, form)) for result in row.used(self.name)]
        return {cell: written for cell, written in results if written}

    def add_spare_rows(self, row: Part) -> None:
        """There is a row for each cell of the grid, besides those that already say something."""
        cells = {cell for line in row.cells[1:] for cell in line[1:]} - {"", grids.BLANK, UNKNOWN}
        row.lists[self.name] = [each for each in row.rows(self.name) if each.get("cell") in cells or not each.blank]
        listed = {each.get("cell") for each in row.rows(self.name)}
        for cell in sorted(cells - listed)[: self.max_count - len(listed)]:
            add_result(row, cell)
        for each in row.rows(self.name):
            self.by_name["moves"].add_spare_rows(each)


class TablesSection(NamedSection):
    def named_rows(self, draft: Part, taken: Collection[str] = ()) -> list[tuple[str, Part]]:
        return list(with_keys(draft.rows(self.name), "title", self.usual_key, {*self.taken, *taken}))

    def write_table(self, table: Part, form: MakerForm) -> dict[str, Any]:
        """Without dice, what was typed for them stays in the form and out of the file."""
        keys = [key for key in self.keys if table.get("dice") or key.name in tables.REFERENCE_KEYS]
        written = write_keys(keys, table, form)
        return written | {"grid": written.get("grid", "")}

    def from_form(self, row: Part, form: MakerForm) -> Any:
        return {name: self.write_table(table, form) for name, table in self.named_rows(row)}

    def add_spare_rows(self, row: Part) -> None:
        """A table is added by pasting it, and only the open one is drawn."""
        for table in row.rows(self.name):
            if table.number == row.get("open"):
                for key in self.keys:
                    key.add_spare_rows(table)


MODIFIERS = NamedSection(
    "modifiers",
    keys=[
        TextKey("label", T("Condition"), default=OWN_KEY, max_length=120, hint=T("Across a river")),
        NumberKey("die", T("Die"), limits=(-99, 99), default=0, hint="±0", signed=True),
        NumberKey("shift", T("Shift"), limits=(-20, 20), default=0, hint="±0", signed=True),
        NumberKey("most", T("Times"), limits=(1, 99), default=1, hint="1"),
    ],
    max_count=model.MAX_MODIFIERS,
    build=tables.build_factor,
    max_key_length=tables.MAX_NAME_LENGTH,
    usual_key="factor",
    taken=tables.TAKEN_MODIFIERS,
)
RESULTS = ResultsSection(
    "results",
    keys=[TextKey("text", default=None), MovesKey("moves")],
    max_count=model.MAX_RESULTS,
    build=lambda item: item.values,
    shorthand="text",
)
# The maker offers each kind of column by its name, with a few words on what picks the column.
COLUMN_KINDS = {
    "odds": (T("Odds"), T("attack over defense")),
    "differential": (T("Differential"), T("attack less defense")),
    "strength": (T("Strength"), T("one figure")),
    "choice": (T("Choice"), T("the player picks")),
}
BELOW_FIRST_COLUMN = {"refused": T("No attack"), "first": T("Use the first column")}
TABLES = TablesSection(
    "tables",
    T("Tables"),
    keys=[
        TextKey("title", T("Title"), default=OWN_KEY, max_length=80),
        Key("dice", T("Dice"), default=None),
        FlagKey("zero", T("Read 0 to 9")),
        ChoiceKey("columns", T("What picks the column"), choices=COLUMN_KINDS),
        GridKey("grid"),
        TextsKey("notes", T("Footnotes"), max_count=20, hint=T("One on each line")),
        ChoiceKey("below", T("Below the first column"), choices=BELOW_FIRST_COLUMN, hint=T("As its head says")),
        NumberKey("limit", T("Net limit"), limits=(0, 99), default=None, hint="±"),
        MODIFIERS,
        RESULTS,
    ],
    max_count=model.MAX_TABLES,
    build=tables.build_table,
    gather=tables.gather_tables,
    called=lambda key: T("Table “{name}”", name=key),
    max_key_length=tables.MAX_NAME_LENGTH,
    usual_key="chart",
    taken=tables.TAKEN_TABLES,
)
