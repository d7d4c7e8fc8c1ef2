"""Checks one table of a rule set, and builds the same `Table` that the built-in games declare."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from rules import dice as any_dice
from rules.bands import Band, is_band
from rules.conditions import ColumnFrom, Condition
from rules.dice import Handful
from rules.hits import Hits
from rules.mending import tidy_cell
from rules.reference import Reference
from rules.ruleset import grid_checks, model, names
from rules.ruleset.condition_section import when_words
from rules.ruleset.grid_checks import FIGURE_HEADINGS
from rules.ruleset.keys import Item
from rules.ruleset.model import MAX_DICE, MAX_FACES, RolledTable
from rules.ruleset.results import ATTACKER, DEFENDER, HIT, Move, Results
from rules.ruleset.values import Values
from rules.table import D66, Factor, Heading, Table
from rules.text import T, is_called, join, not_one_of

MAX_NAME_LENGTH = 24
# A table with no dice, and a handful of dice with no grid, have only these keys.
REFERENCE_KEYS = ("title", "grid", "notes")
HANDFUL_KEYS = ("title", "dice", "zero", "hits_on", "notes", "limit", "modifiers", "results")
# Players use these two for any modifier or shift that the file leaves out.
FREE_MODIFIER = Factor("modifier", T("Other die modifier"), 1, T("free modifier"), most=20, least=-20)
FREE_SHIFT = Factor("shift", T("Other column shifts"), shift=1, most=20, least=-20)


def notation_of(source: Values) -> str:
    return "".join(source.string("dice").lower().split())


def dice_of(source: Values) -> Handful:
    match = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,3}|%)", notation_of(source))
    if not match:
        raise source.wrong(T("write them like 1d6, 2d6 or d10."), "dice")
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= 100 and count * sides <= MAX_FACES):
        words = T("at most {count} dice, of 2 to 100 sides, and {faces} sides in all.", count=MAX_DICE, faces=MAX_FACES)
        raise source.wrong(words, "dice")
    return Handful(count, sides)


def moves_of(result: Values, counters: Collection[str], shared: Collection[str]) -> list[Move]:
    """`counters` are those that a result may move, and `shared` are those of which each side has its own."""
    known = [*counters, ATTACKER, DEFENDER]
    # The maker's refusals name no key.
    unnamed = dict.fromkeys([*known, *shared] if result.labels else (), "")
    given = Values(result.group("moves", model.MAX_COUNTERS), result.at("moves"), known, unnamed)
    moves = []
    for name, value in given.values.items():
        if name in counters:
            moves.append(Move(name, given.whole(name, -999, 999)))
            continue
        if not shared:
            raise given.wrong(T("this needs a counter that has each = true."), name)
        own = Values(value, given.at(name), shared, unnamed)
        moves += [Move(counter, own.whole(counter, -999, 999), name) for counter in own.values]
    return moves


def build_factor(item: Item) -> Factor:
    """A modifier that depends on a condition applies itself, and has no field unless it is a count."""
    when, conditions, counter = item["when"], item.top["conditions"], item["counter"]
    has_field = not when.values or item["most"] > 1 or counter
    if item.key in names.TAKEN_MODIFIERS or item.key != item.key.lower() or (has_field and item.key in conditions):
        raise item.source.wrong(T("that name is taken, or has a capital. Choose another."))
    if not item["die"] and not item["shift"]:
        raise item.source.wrong(T("it needs a die modifier or a column shift."))
    factor = Factor(item.key if has_field else "", item["label"], item["die"], shift=item["shift"], most=item["most"])
    if counter:
        factor = replace(factor, counter=counter.name, least=counter.low, most=max(2, counter.high))
    return replace(factor, when=when, note=when_words(when, conditions)) if when.values else factor


def refuse_modifiers(item: Item, fields: Collection[str]) -> None:
    """Refuses a modifier that has the name of a field which only this kind of table has."""
    for name in fields:
        if name in item["modifiers"]:
            raise item.source.wrong(T("that name is taken. Choose another."), f"modifiers.{name}")


def is_open_below(heading: Heading, columns: Sequence[str]) -> bool:
    """Says whether the first column's head shows that it takes all lower figures too."""
    first = next(filter(None, columns), "")
    if heading not in FIGURE_HEADINGS or first.startswith(("<", "≤")) or first.endswith("-"):
        return True
    return heading is not Heading.ODDS and Band.read(first).low is None


def column_from(item: Item, condition: Condition, columns: Sequence[str]) -> ColumnFrom:
    """A value picks the column of its own name, or else one whose head lists it, such as "Snow, Arctic"."""
    if item["columns"] != "choice":
        raise item.source.wrong(T("a condition can only pick a column that is a choice."))
    picked = {}
    for value, label in condition.values.items():
        heads = [head for head in columns if is_called(label, head)]
        heads += [head for head in columns if any(is_called(label, name) for name in re.split("[,/&]", head))]
        if not heads:
            problem = T("it has no column for {condition}: {value}.", condition=condition.label, value=label)
            raise item.source.wrong(problem)
        picked[value] = heads[0]
    return ColumnFrom(condition.name, picked)


def build_dice_table(item: Item) -> RolledTable:
    source, conditions = item.source, item.top["conditions"]
    heading, dice = Heading[(item["columns"] or "choice").upper()], dice_of(source)
    row_lines = item["grid"][1:] if item["columns"] else item["grid"]
    is_d66 = notation_of(source) == "d66" and not item["zero"] and grid_checks.is_read_as_d66(row_lines)
    hundred = dice.sides == 100 and not item["zero"]
    grid = grid_checks.checked_grid(source, item["grid"], heading if item["columns"] else None, hundred, is_d66)
    refuse_modifiers(item, ["terrain"] if grid.terrains else [])
    if heading is Heading.ALL and any(factor.shift for factor in item["modifiers"].values()):
        raise source.wrong(T("it has no column to shift."))
    results = Results(item["results"], item["marks"], grid.columns if heading is Heading.ALL else ())
    free_factors = [FREE_MODIFIER, FREE_SHIFT] if heading in FIGURE_HEADINGS else [FREE_MODIFIER]
    is_open = all(is_open_below(heading, heads) for heads in grid.terrains.values() or [grid.columns])
    table: Table[str] = Table(
        item.key,
        item["title"],
        Handful(2, 6) if is_d66 else dice,
        {head: cells if grid.columns else cells[0] for head, *cells in grid.rows},
        grid.columns,
        heading,
        [*item["modifiers"].values(), *free_factors],
        item["limit"],
        worth=D66 if is_d66 else [[*range(1, dice.sides), 0]] * dice.count if item["zero"] else (),
        words=results.words,
        notes=[*results.footnotes, *item["notes"]],
        read=tidy_cell,
        floor=item["below"] == "first" if item["below"] else is_open,
        conditions=list(conditions.values()),
        column_from=column_from(item, conditions[item["column_from"]], grid.columns) if item["column_from"] else None,
        terrains=grid.terrains,
    )
    return RolledTable(table, results)


def build_handful(item: Item) -> RolledTable:
    source = item.source
    if grid_keys := source.values.keys() - set(HANDFUL_KEYS):
        raise source.wrong(T("dice that hit on a number have no “{key}”.", key=min(grid_keys)))
    dice, written = dice_of(source), source.words(source.values["hits_on"], "hits_on")
    band = Band.read(written) if is_band(written) else None
    if band is None or len(band.ends) != 1 or not 0 <= band.ends[0] <= any_dice.MAX_SIDES:
        raise source.wrong(T("write it like 5+ or <=2."), "hits_on")
    refuse_modifiers(item, names.HANDFUL_FIELDS)
    if any(factor.shift for factor in item["modifiers"].values()):
        raise source.wrong(T("it has no column to shift."))
    if others := item["results"].keys() - {HIT}:
        raise source.wrong(not_one_of(min(others), [HIT]), "results")
    results, factors = Results(item["results"], {}), [*item["modifiers"].values(), FREE_MODIFIER]
    notes, conditions = [*results.footnotes, *item["notes"]], list(item.top["conditions"].values())
    hits = Hits(item.key, item["title"], dice, band.ends[0], band.low is None, item["zero"])
    return RolledTable(replace(hits, factors=factors, limit=item["limit"], notes=notes, conditions=conditions), results)


def build_reference(item: Item) -> Reference:
    if dice_keys := item.source.values.keys() - set(REFERENCE_KEYS):
        raise item.source.wrong(T("a table with “{key}” needs dice.", key=min(dice_keys)))
    head, *rows = item["grid"]
    if rows and len(head) == len(rows[0]) - 1:
        head = ["", *head]
    grid_checks.check_size(item.source, rows and [head, *rows], len(head) - 1)
    return Reference(item.key, item["title"], head, rows, item["notes"])


def build_table(item: Item) -> RolledTable | Reference:
    if item.key in names.TAKEN_TABLES:
        raise item.source.wrong(T("that name is taken. Choose another."))
    if "hits_on" in item.source.values:
        return build_handful(item)
    return build_reference(item) if item["dice"] is None else build_dice_table(item)


def size_of(built: RolledTable | Reference) -> int:
    table = built.table if isinstance(built, RolledTable) else built
    return 0 if isinstance(table, Hits) else sum(map(len, table.cells))


def check_following(items: Sequence[Item]) -> None:
    """Refuses a result that goes on to anything but another table with dice, or round in a circle."""
    rolled = {item.key: item for item in items if isinstance(item.built, RolledTable)}
    for item in rolled.values():
        for name in item.built.results.following:
            if name not in rolled:
                raise item.source.wrong(T("a result goes on to “{name}”, which is no table with dice.", name=name[:30]))
    try:
        TopologicalSorter({name: item.built.results.following for name, item in rolled.items()}).prepare()
    except CycleError as error:
        circle = [rolled[name] for name in reversed(error.args[1])]
        titles = join([item["title"] for item in circle], " → ")
        raise circle[0].source.wrong(T("its results go round in a circle: {tables}.", tables=titles)) from None


def gather_tables(top: Item, items: list[Item]) -> dict[str, RolledTable | Reference]:
    if (cells := sum(size_of(item.built) for item in items)) > model.MAX_CELLS:
        words = T("they have {count} cells in all, and at most {limit} fit.", count=cells, limit=model.MAX_CELLS)
        raise top.source.wrong(words, "tables")
    # On a page, a table's form has the table's name as its id, and each field has `<table>-<field>`. None may clash.
    taken: set[str] = set()
    for item in items:
        if isinstance(item.built, RolledTable):
            fields = (*names.COLUMN_FIELDS, *(factor.name for factor in item.built.table.factors))
            ids = {item.key, *(f"{item.key}-{field}" for field in fields)}
            if ids & taken:
                raise top.source.wrong(T("that name is taken. Choose another."), f"tables.{item.key}")
            taken |= ids
    check_following(items)
    return {item.key: item.built for item in items}
