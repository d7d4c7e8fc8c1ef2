"""Builds what a declared table gives by itself: its grids, its strip, its answer and its chart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from rules.conditions import When
from rules.settings import BaseSettings
from rules.table import Factor, Heading, Lookup, Table
from rules.text import Refusal, Standing, T, Text, Value, cited, join, signed
from tracker.engine import table_forms
from tracker.engine.charts import Answer, Bar, Chart, DataOf, Face, Grid, H, Spot, ToneOf, WordsOf
from tracker.engine.slices import FaceOf, Slices, addend_of, face_values
from tracker.engine.table_forms import FIGURE_FIELDS, fields_of, has_strip, look_up
from tracker.forms.fields import Field, Form, form_of

MAX_MARK_LENGTH = 12


def head_of(table: Table[Any], column: int) -> Value:
    head: Value = table.columns[column]
    return signed(head) if isinstance(head, int) and table.heading is Heading.DIFFERENTIAL else head


def column_words(lookup: Lookup[Any]) -> list[Text]:
    return [T("Column {column}", column=head_of(lookup.table, lookup.column))] if lookup.table.picks_column else []


def column_working(lookup: Lookup[Any]) -> list[Text]:
    """Says how the column was reached, so that the other side can check it."""
    shifts = [T("{reason}: column shift {drm}", reason=each.reason, drm=signed(each.value)) for each in lookup.shifts]
    if len(lookup.given) == 2:
        return [T("{attack} against {defense}", attack=lookup.given[0], defense=lookup.given[1]), *shifts]
    if shifts and not lookup.given and lookup.table.picks_column:
        return [T("From column {column}", column=head_of(lookup.table, lookup.start)), *shifts]
    return shifts


def column_heads(table: Table[Any]) -> list[Value]:
    return [head_of(table, column) for column in range(len(table.columns))] or [T("Result")]


def factor_pick(factor: Factor) -> str:
    """Returns what a tap on a factor's row enters. It ticks a checkbox, and leaves a counted factor alone."""
    if factor.picks is not None:
        return factor.picks
    return f"{factor.name}=true" if factor.name and factor.most == 1 else ""


def grids_of(table: Table[H], cell: WordsOf[H] | None = None, notes: Sequence[Value] = ()) -> list[Grid]:
    """Returns the table, and then its modifiers if it has any. `cell` replaces the table's own words for a result."""

    def cell_words(row: int, column: int) -> Value:
        words = (cell or table.words)(table.cells[row][column])
        return join([words]).marked(Standing.HOUSE) if (row, column) in table.house else words

    heads = column_heads(table)
    rows = [[band.text, *(cell_words(row, n) for n in range(len(heads)))] for row, band in enumerate(table.bands)]
    corner = T("Die") if table.dice.count == 1 else T("Dice")
    lines: list[list[Value]] = [[terrain, *line] for terrain, line in table.terrains.items()]
    first, *more = lines or [[corner, *heads]]
    results = Grid(cited(table.title, table.rule), first, rows, [*table.notes, *notes], more_heads=more)
    return [results, *modifier_grids(table.factors, table.limit)]


def modifier_grids(factors: Sequence[Factor], limit: int | None) -> list[Grid]:
    notes = [] if limit is None else [T("The net modifier stops at ±{limit}.", limit=limit)]
    effects, picks = [[each.label, each.effect] for each in factors], [factor_pick(each) for each in factors]
    return [Grid(T("Modifiers"), [T("Condition"), T("Effect")], effects, notes, picks)] if factors else []


def lit_factors(table: Table[Any], facts: object) -> list[Spot]:
    return [(1, row, None) for row, factor in enumerate(table.factors) if factor.count(facts)]


def shortened(result: object) -> str:
    """Returns a cell as it is written, cut to fit a face of the strip."""
    return str(result) if len(str(result)) <= MAX_MARK_LENGTH else f"{str(result)[: MAX_MARK_LENGTH - 1]}…"


def faces_of(lookup: Lookup[H], tone: ToneOf[H] = lambda _: "", mark: WordsOf[H] | None = None) -> list[Face]:
    """Returns the die strip of a table that takes one die. `mark` shortens words that are too long for a face."""
    table = lookup.table
    results = {number: lookup.result(value) for number, value in face_values(table).items()} if has_strip(table) else {}
    return [Face(n, table.words(each), [(mark or table.words)(each)], tone(each)) for n, each in results.items()]


def slices_of(table: Table[Any], face_of: FaceOf, values: Mapping[str, Any]) -> list[Slices]:
    """`values` has what the game gives, and those of the form's fields that are valid.

    A table gets no slices if one of its factors depends on anything but a condition.
    """
    if not has_strip(table) or not all(isinstance(f.when, When) if f.when else f.name for f in table.factors):
        return []
    if not table.given_by_game <= values.keys():
        return []
    if table.terrains:
        return terrain_slices(table, face_of, values)
    facts, figures = SimpleNamespace(**values), list(FIGURE_FIELDS.get(table.heading, ()))
    automatic = [(factor, factor.count(facts)) for factor in table.factors if not factor.is_input]
    die, shift = sum(f.die * count for f, count in automatic), sum(f.shift * count for f, count in automatic)
    addends = [addend_of(f) for f in table.factors if f.is_input and (not f.when or f.when(facts))]
    slices = Slices(table, face_of, addends, die, ruled=figures, shift=shift)
    if table.column_from:
        return [replace(slices, column=table.columns.index(table_forms.picked_head(table, values)))]
    given = [values[name] for name in figures if values.get(name) is not None]
    if not given:
        return [replace(slices, column=None if table.picks_column else 0, column_input="column")]
    return [replace(slices, column=table.column_for(*given) if len(given) == len(figures) else None)]


def terrain_slices(table: Table[Any], face_of: FaceOf, values: Mapping[str, Any]) -> list[Slices]:
    """A blank form gets the slices of every terrain, after those that keep its strip blank until one is picked."""
    ruled = [*FIGURE_FIELDS[table.heading], "terrain"]
    chosen = [values["terrain"]] if "terrain" in values else list(table.terrains)
    found = [
        replace(slices, ruled=ruled, entered=[f"terrain={terrain}"])
        for terrain in chosen
        for slices in slices_of(table.in_terrain[terrain], face_of, values)
    ]
    return found if "terrain" in values else [replace(found[0], column=None, column_input="", entered=[]), *found]


def answer_from(
    lookup: Lookup[H], die: int | None, data: DataOf[H], tone: ToneOf[H] = lambda _: "", mark: WordsOf[H] | None = None
) -> Answer:
    """Returns the chances, and the result if there is a roll. `data` gives what the API says of a result."""
    table, faces = lookup.table, faces_of(lookup, tone, mark)
    column = table.first_column + lookup.column if table.heading is not Heading.ALL else None
    odds = [Bar(table.words(each), chance, tone(each), data(each)) for each, chance in lookup.chances().items()]
    lit: list[Spot] = [(0, None, column)] if table.picks_column else []
    if die is None:
        modifier = [T("Modifier {drm}", drm=signed(lookup.drm))] if lookup.modifiers else []
        headline = join([*column_words(lookup), *modifier] or [T("Chances")], " · ")
        working = [*column_working(lookup), *(each.text for each in lookup.modifiers)]
        return Answer({"drm": lookup.drm}, headline, working, odds, lit=lit, faces=faces)
    result, working = lookup.result(die), [*column_working(lookup), *column_words(lookup), lookup.explain(die)]
    lit.append((0, lookup.line(die), column))
    return Answer({"drm": lookup.drm, **data(result)}, table.words(result), working, odds, lit=lit, faces=faces)


def chart_of(
    table: Table[H],
    data: DataOf[H] = lambda result: {"result": str(result)},
    tone: ToneOf[H] = lambda _: "",
    example: Mapping[str, str] | None = None,
    mark: WordsOf[H] | None = None,
    as_written: bool = False,
    tappable: bool = False,
    **facts: Field,
) -> Chart:
    """`facts` are what the table's conditions ask about, besides its own factors.

    With `as_written`, the grid and the strip show the cells themselves, and not their words. A `tappable` table
    takes a column in place of its figures, and says how far the figures are from the next one.
    """
    mark, cell = (shortened, str) if as_written else (mark, None)

    def answer(settings: BaseSettings, /, die: int | None, **values: Any) -> Answer:
        try:
            lookup = look_up(settings.table(table), values)
        except Refusal as refusal:
            return Answer({"allowed": False}, refusal.reason)
        basic = answer_from(lookup, table.total([die]) if die and has_strip(table) else die, data, tone, mark)
        column = {"column": lookup.table.columns[lookup.column]} if table.picks_column else {}
        lit = [*basic.lit, *lit_factors(table, SimpleNamespace(**values))]
        remarks = [words] if tappable and (words := lookup.next_column()) else []
        return replace(basic, data={"allowed": True, **column, **basic.data}, lit=lit, remarks=remarks)

    def face_of(result: H) -> Face:
        return Face(0, table.words(result), [(mark or table.words)(result)], tone(result))

    def grids(settings: BaseSettings) -> list[Grid]:
        return grids_of(settings.table(table), cell)

    def slices(settings: BaseSettings, values: Mapping[str, Any]) -> list[Slices]:
        return slices_of(settings.table(table), face_of, values)

    conditions = table_forms.condition_fields(table.conditions, table.conditions_used)
    base = table_forms.tappable_form(table) if tappable else Form
    form = form_of(base, **facts, **conditions, **fields_of(table), die=table_forms.die_field(table))
    return Chart(table.name, table.title, form, answer, grids, example or {}, slices=slices)
