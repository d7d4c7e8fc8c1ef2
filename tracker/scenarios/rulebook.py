"""Checking a game against its owner's rulebook: the values that the cards leave open, and any table's cells."""

from collections.abc import Sequence

from django.http import QueryDict

from rules import mending
from rules.mending import MAX_CELL_LENGTH, Mend, Mendable, cell_words, spell
from rules.reference import Reference
from rules.settings import describe_settings, open_values
from rules.text import Refusal, Standing, T, Text, Value, join
from tracker.common.settings import agree_on, meaning_of, save_settings, settings_form
from tracker.engine import COMMON, Board, Context, GameKind, Play, Viewpoint
from tracker.engine.open_values import answer_words, forget, remember, set_value, value_words
from tracker.engine.tables import column_heads
from tracker.forms.fields import Pick, Whole, Words, form_of
from tracker.models import Basis, SettingValue


def name_field(kind: GameKind) -> Pick:
    about = describe_settings(kind.defaults)
    return Pick(T("Setting"), {name: about[name].label for name in open_values(kind.defaults)})


def agree_and_say(play: Play, words: Text) -> None:
    agree_on(play, [words])
    play.say(words)


@COMMON.action(lambda kind: form_of(name=name_field(kind), value=Words(T("New value"), 20)))
def check_value(play: Play, name: str, value: str) -> None:
    """Takes what the rulebook says of an open value. If that is the value in play, only its mark goes."""
    before, label = play.settings(play.kind.defaults), describe_settings(play.kind.defaults)[name].label
    given = settings_form(play.kind)({name: value}).values()[name]
    if given != getattr(before, name):
        save_settings(play, **{name: given})
    elif name not in before.checked:
        set_value(play, name, int(given))
        confirmed = value_words(given, getattr(play.kind.defaults, name))
        agree_and_say(play, T("Confirmed by the rulebook: “{name}”, {value}", name=label, value=confirmed))
    remember(play, {name: int(given)})


@COMMON.action(lambda kind: form_of(name=name_field(kind)))
def reopen_value(play: Play, name: str) -> None:
    """Puts a value back to Staffwork's own reading, with its mark."""
    save_settings(play, **{name: getattr(play.kind.defaults, name)})
    if row := play.first(SettingValue, name=name):
        play.remove(row)
        agree_and_say(play, T("Open again: “{name}”", name=describe_settings(play.kind.defaults)[name].label))
    forget(play, name)


def tables_of(board: Board) -> dict[str, Mendable]:
    return board.kind.editable_tables(board.settings(board.kind.defaults))


def heads_of(table: Mendable) -> Sequence[Value]:
    return table.columns if isinstance(table, Reference) else column_heads(table)


def cell_name(table: Mendable, line: int, column: int) -> Text:
    row = table.cells[line][0] if isinstance(table, Reference) else mending.totals(table)[line]
    if table.columns and (head := heads_of(table)[column]) != "":
        return T("{table}, row {row}, column {column}", table=table.title, row=row, column=head)
    return T("{table}, row {row}", table=table.title, row=row)


@COMMON.action(
    table=Words(T("Table"), 48),
    line=Whole(T("Row"), 0, 999),
    column=Whole(T("Column"), 0, 999, 0),
    result=Words(T("Result"), MAX_CELL_LENGTH),
)
def mend_cell(play: Play, table: str, line: int, column: int, result: str) -> None:
    """Giving a cell its printed result ends the house rule."""
    printed = tables_of(play).get(table)
    if printed is None:
        raise Refusal(T("This game has no table called “{name}”.", name=table))
    before = mending.cell_at(play.settings(play.kind.defaults).table(printed), line, column)
    after = mending.parse(printed, result)
    if after == before:
        return
    mend = Mend(table, line, column, spell(printed, after))
    row = play.first(SettingValue, name=mend.address) or play.add(SettingValue(name=mend.address))
    row.cell, as_printed = mend.result, after == mending.cell_at(printed, line, column)
    if as_printed:
        play.remove(row)
    old, new = cell_words(printed, before), cell_words(printed, after)
    words = T("{before} → {after} in {cell}", cell=cell_name(printed, line, column), before=old, after=new)
    agree_and_say(play, words.marked(Standing.PRINTED if as_printed else Standing.HOUSE))


def describe_rulebook_values(board: Board) -> list[Text]:
    about, tables, lines = describe_settings(board.kind.defaults), tables_of(board), []
    for row in board.all(SettingValue):
        if mend := row.mend:
            table = tables[mend.table]
            words = [cell_name(table, mend.line, mend.column), cell_words(table, mending.parse(table, mend.result))]
            lines.append(join(words, ": ").marked(Standing.HOUSE))
        elif row.basis == Basis.BY_HAND:
            lines.append(answer_words(board.kind.defaults, row.name, None))
        else:
            line = join([about[row.name].label, value_words(row.value, getattr(board.kind.defaults, row.name))], ": ")
            lines.append(line.marked(Standing.ASSUMED) if row.basis == Basis.MADE_UP else line)
    return lines


@COMMON.tool("scenarios/rulebook/walk.html")
def rulebook(view: Viewpoint, query: QueryDict) -> Context:
    """Asks for one open value at a time. It starts at the query's `at`, and skips the values that are checked."""
    defaults = view.kind.defaults
    current, about, names = view.settings(defaults), describe_settings(defaults), open_values(defaults)
    start = names.index(query.get("at", "")) if query.get("at") in names else 0
    waiting = [name for name in names[start:] + names[:start] if name not in current.checked]

    if not waiting:
        return {"total": len(names)}
    name, default = waiting[0], getattr(defaults, waiting[0])
    now, why = getattr(current, name), meaning_of(about[name].standing)
    asked = {"name": name, "about": about[name], "now": now, "words": value_words(now, default), "why": why}
    return {"asked": asked | {"flag": isinstance(default, bool)}, "later": waiting[1:], "total": len(names)}


@COMMON.tool("scenarios/rulebook/cells.html")
def cells(view: Viewpoint, query: QueryDict) -> Context:
    """Shows a table with a line for each total. The query's `cell` is the one that is being changed."""
    tables, current = tables_of(view), view.settings(view.kind.defaults)
    mended = {mend.table for mend in current.mends}
    context: Context = {"tables": [(key, table.title, key in mended) for key, table in tables.items()]}
    if (printed := tables.get(query.get("table", ""))) is None:
        return context
    table, columns = current.table(printed), range(len(printed.cells[0]))

    def cell(line: int, column: int) -> Context:
        now, was = mending.cell_at(table, line, column), mending.cell_at(printed, line, column)
        return {
            "place": f"{line}-{column}",
            "line": line,
            "column": column,
            "name": cell_name(printed, line, column),
            "words": cell_words(table, now),
            "spelled": spell(table, now),
            "printed": now != was and (spell(table, was), cell_words(table, was)),
        }

    lines = [(line, total) for line, total in enumerate(mending.totals(printed)) if mending.has_total(printed, total)]
    rows = [(total, [cell(line, column) for column in columns]) for line, total in lines]
    chosen = next((each for _, row in rows for each in row if each["place"] == query.get("cell")), None)
    choices = [(spelled, cell_words(table, result)) for spelled, result in mending.choices(printed).items()]
    grid = {"table": printed, "head": heads_of(printed), "rows": rows, "max_length": MAX_CELL_LENGTH}
    return context | grid | {"chosen": chosen, "choices": choices}
