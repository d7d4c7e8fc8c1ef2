"""Checks one table of a rule set, and builds the same `Table` that the built-in games declare."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple
from functools import partial
from itertools import pairwise

from rules.dice import Handful
from rules.ruleset import grids, model
from rules.ruleset.keys import Item
from rules.ruleset.model import ATTACKER, DEFENDER, MAX_DICE, MAX_FACES, DiceTable, Move, ReferenceTable
from rules.ruleset.values import Values, is_plain
from rules.table import Band, Factor, Heading, Table, odds_of
from rules.text import Refusal, T, Text, Value, field_refusal, join

MAX_NAME_LENGTH = 24
REFERENCE_KEYS = ("title", "grid", "notes")  # A table with no dice has only these keys.
TAKEN_TABLES = ("back", "dice", "in-secret")  # Their rolls would have the names of other actions.
# A modifier may not have the name of a field that a roll or any tap already has.
COLUMN_FIELDS = ("attack", "defense", "strength", "column")
ROLL_FIELDS = (*COLUMN_FIELDS, "die", "dice", "modifier", "shift", "side", "table", "play", "settings")
TAP_FIELDS = ("tap", "why", "asks", "answers", "shared", "part", "version", "remember", "csrfmiddlewaretoken")
# An input with one of these names would hide a part of its form from the page's scripts.
FORM_PROPERTIES = ("action", "method", "id", "elements", "dataset", "children", "hidden", "attributes")
FORM_METHODS = ("reset", "submit", "closest", "matches", "contains", "remove")
SET_BY_SCRIPTS = ("sent", "reachable")
TAKEN_MODIFIERS = (*ROLL_FIELDS, *TAP_FIELDS, *FORM_PROPERTIES, *FORM_METHODS, *SET_BY_SCRIPTS)
CORNER = re.compile(r"(die|dice|roll|dr|dé|dés|jet|[0-9]*d[0-9%]+)\b.*", re.IGNORECASE)
# Players use these two for any modifier or shift that the file leaves out.
FREE_MODIFIER = Factor("modifier", T("Other die modifier"), 1, T("free modifier"), most=20, least=-20)
FREE_SHIFT = Factor("shift", T("Other column shifts"), shift=1, most=20, least=-20)


def in_row(source: Values, row: str, problem: Text) -> Refusal:
    return field_refusal(T("{table}, row {row}", table=source.where, row=row[:20]), problem)


def cells_of(source: Values) -> grids.Cells:
    grid = source.string("grid")
    if not is_plain(grid):
        raise source.wrong(T("it holds a character that cannot be shown."), "grid")
    lines = grids.split_grid(grid)
    if not lines:
        raise source.wrong(T("it has no rows."), "grid")
    if len(lines) > model.MAX_ROWS + 1:
        raise source.wrong(model.TOO_MANY_ROWS, "grid")
    return lines


def check_size(source: Values, rows: Sequence[Sequence[str]], width: int) -> None:
    """`width` counts a row's cells after its head."""
    if not rows:
        raise source.wrong(T("it has no rows."), "grid")
    if width > model.MAX_COLUMNS:
        raise source.wrong(model.TOO_MANY_COLUMNS, "grid")
    for head, *cells in rows:
        if len(cells) != width:
            problem = T("its cells come to {count}, and the columns to {columns}.", count=len(cells), columns=width)
            raise in_row(source, head, problem)
        if (longest := max(map(len, (head, *cells)))) > model.MAX_CELL_LENGTH:
            problem = T("a cell has {count} characters, and {limit} fit.", count=longest, limit=model.MAX_CELL_LENGTH)
            raise in_row(source, head, problem)


def dice_of(source: Values) -> Handful:
    match = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,3}|%)", "".join(source.string("dice").lower().split()))
    if not match:
        raise source.wrong(T("write them like 1d6, 2d6 or d10."), "dice")
    count, sides = int(match[1] or 1), int(match[2].replace("%", "100"))
    if not (1 <= count <= MAX_DICE and 2 <= sides <= 100 and count * sides <= MAX_FACES):
        words = T("at most {count} dice, of 2 to 100 sides, and {faces} sides in all.", count=MAX_DICE, faces=MAX_FACES)
        raise source.wrong(words, "dice")
    return Handful(count, sides)


def is_band(written: str) -> bool:
    """Says whether this is a number or a range of them, such as 3, 2-5 or 7+."""
    try:
        Band.read(written)
    except ValueError:
        return False
    return True


def check_rows(source: Values, heads: Sequence[str]) -> None:
    if len(heads) > model.MAX_ROWS:
        raise source.wrong(model.TOO_MANY_ROWS, "grid")
    for head in heads:
        if not is_band(head):
            raise in_row(source, head, T("a row starts with its dice, such as 3, 2-5, <=0 or 7+."))
        if any(abs(end or 0) > model.MAX_ROW_NUMBER for end in astuple(Band.read(head))):
            words = T("it must be from {low} to {high}.", low=-model.MAX_ROW_NUMBER, high=model.MAX_ROW_NUMBER)
            raise in_row(source, head, words)
    for before, head in pairwise(sorted(heads, key=lambda head: Band.read(head).start)):
        end, start = Band.read(before).high, Band.read(head).start
        if end is None or start <= end:
            raise in_row(source, head, T("it overlaps row {row}.", row=before))
        if start > end + 1:
            problem = T("there is a gap after row {row}: no row takes {total}.", row=before, total=end + 1)
            raise in_row(source, head, problem)


def runs_down(source: Values, heading: Heading, columns: Sequence[str]) -> bool:
    """Says whether the columns go from high to low. It refuses heads that are not of their kind, or not in order."""
    starts = {}
    for column in columns:
        try:
            starts[column] = odds_of(column) if heading is Heading.ODDS else Band.read(column).start
        except ValueError:
            example = "3-1, 3:1" if heading is Heading.ODDS else "3, 2-5, <=0, 7+"
            problem = T("column “{column}” is not written like {example}.", column=column[:20], example=example)
            raise source.wrong(problem) from None
    rising = sorted(columns, key=lambda column: starts[column])
    for before, column in pairwise(rising):
        end = starts[before] if heading is Heading.ODDS else Band.read(before).high
        if end is None or starts[column] <= end:
            raise source.wrong(T("column {column} overlaps column {other}.", column=column, other=before))
    if list(columns) not in (rising, rising[::-1]):
        raise source.wrong(T("its columns are not in order."))
    return starts[columns[0]] > starts[columns[-1]]


def one_column(source: Values, lines: grids.Cells) -> grids.Cells:
    """Returns the rows of a table that has one column. It needs no header, and its results may hold spaces."""
    first = lines[0][0]
    # A mistyped first row must not pass for a header.
    is_row = is_band(first) or (first[:1].isdigit() and not CORNER.fullmatch(first) and len(lines[0]) == len(lines[-1]))
    header = [] if len(lines[0]) > 1 and is_row else lines[0]
    rows = lines[1:] if header else lines
    # Rows that each have one more word than the first line, or several cells between bars, are columns.
    wider = len(lines) > 2 and len(lines[0]) > 1 and all(len(row) == len(lines[0]) + 1 for row in lines[1:])
    wider = wider and (bool(header) or is_band(lines[0][1]))
    if wider or ("|" in source.string("grid") and any(len(row) > 2 for row in rows)):
        kinds = [each.name.lower() for each in Heading]
        raise source.wrong(T("a table with several columns needs one of: {known}.", known=kinds), "columns")
    return [[head, " ".join(rest)] if rest else [head] for head, *rest in rows]


def moves_of(result: Values, counters: Collection[str], shared: Collection[str]) -> list[Move]:
    """`counters` are those that a result may move, and `shared` are those of which each side has its own."""
    given = Values(result.group("moves", model.MAX_COUNTERS), result.at("moves"), [*counters, ATTACKER, DEFENDER])
    moves = []
    for name, value in given.values.items():
        if name in counters:
            moves.append(Move(name, given.whole(name, -999, 999)))
            continue
        if not shared:
            raise given.wrong(T("this needs a counter that has each = true."), name)
        own = Values(value, given.at(name), shared)
        moves += [Move(counter, own.whole(counter, -999, 999), name) for counter in own.values]
    return moves


def in_words(texts: Mapping[str, Text], cell: str) -> Value:
    return join([cell, texts[cell]], " · ") if cell in texts else cell


def size_of(table: DiceTable | ReferenceTable) -> int:
    return sum(map(len, table.table.cells if isinstance(table, DiceTable) else table.rows))


def build_factor(item: Item) -> Factor:
    if item.key in TAKEN_MODIFIERS or item.key != item.key.lower():
        raise item.source.wrong(T("that name is taken, or has a capital. Choose another."))
    if not item["die"] and not item["shift"]:
        raise item.source.wrong(T("it needs a die modifier or a column shift."))
    return Factor(item.key, item["label"], item["die"], shift=item["shift"], most=item["most"])


def columns_and_rows(item: Item, dice: Handful, heading: Heading) -> tuple[list[str], grids.Cells]:
    """Checks and returns the grid of a table with dice. Columns of figures are put in rising order."""
    source, lines = item.source, item["grid"]
    columns, *rows = lines if item["columns"] else [[], *one_column(source, lines)]
    if rows and len(columns) == len(rows[0]) > 1 and CORNER.fullmatch(columns[0]):
        columns = columns[1:]
    if item["columns"] and not columns:
        raise source.wrong(T("its first line names the columns."), "grid")
    if dice.sides == 100 and not item["zero"]:
        rows = [["100" if head == "00" else head, *cells] for head, *cells in rows]
    check_size(source, rows, len(columns) or 1)
    check_rows(source, [row[0] for row in rows])
    if any(len(column) > 40 for column in columns) or len({column.lower() for column in columns}) < len(columns):
        raise source.wrong(T("each column needs a name of its own, of at most 40 characters."))
    if heading is not Heading.CHOICE and runs_down(source, heading, columns):
        return columns[::-1], [[head, *cells[::-1]] for head, *cells in rows]
    return columns, rows


def is_open_below(heading: Heading, columns: Sequence[str]) -> bool:
    """Says whether the first column's head shows that it takes all lower figures too."""
    if heading is Heading.CHOICE or columns[0].startswith(("<", "≤")) or columns[0].endswith("-"):
        return True
    return heading is not Heading.ODDS and Band.read(columns[0]).low is None


def build_dice_table(item: Item) -> DiceTable:
    dice, heading = dice_of(item.source), Heading[(item["columns"] or "choice").upper()]
    columns, rows = columns_and_rows(item, dice, heading)
    texts = {cell: result["text"] for cell, result in item["results"].items() if result["text"]}
    free_factors = [FREE_MODIFIER] if heading is Heading.CHOICE else [FREE_MODIFIER, FREE_SHIFT]
    table: Table[str] = Table(
        item.key,
        item["title"],
        dice,
        {head: cells if columns else cells[0] for head, *cells in rows},
        columns,
        heading,
        [*item["modifiers"].values(), *free_factors],
        item["limit"],
        worth=[[*range(1, dice.sides), 0]] * dice.count if item["zero"] else (),
        words=partial(in_words, texts),
        notes=[*(in_words(texts, cell) for cell in texts), *item["notes"]],
        read=grids.tidy_cell,
        floor=item["below"] == "first" if item["below"] else is_open_below(heading, columns),
    )
    return DiceTable(table, {cell: result["moves"] for cell, result in item["results"].items()})


def build_reference_table(item: Item) -> ReferenceTable:
    if dice_keys := item.source.values.keys() - set(REFERENCE_KEYS):
        raise item.source.wrong(T("a table with “{key}” needs dice.", key=next(iter(dice_keys))))
    head, *rows = item["grid"]
    if rows and len(head) == len(rows[0]) - 1:
        head = ["", *head]
    check_size(item.source, rows and [head, *rows], len(head) - 1)
    return ReferenceTable(item.key, item["title"], head, rows, item["notes"])


def build_table(item: Item) -> DiceTable | ReferenceTable:
    if item.key in TAKEN_TABLES:
        raise item.source.wrong(T("that name is taken. Choose another."))
    return build_reference_table(item) if item["dice"] is None else build_dice_table(item)


def gather_tables(top: Item, items: list[Item]) -> dict[str, DiceTable | ReferenceTable]:
    if (cells := sum(size_of(item.built) for item in items)) > model.MAX_CELLS:
        words = T("they have {count} cells in all, and at most {limit} fit.", count=cells, limit=model.MAX_CELLS)
        raise top.source.wrong(words, "tables")
    # On a page, a table's form has the table's name as its id, and each field has `<table>-<field>`. None may clash.
    taken: set[str] = set()
    for item in items:
        if isinstance(item.built, DiceTable):
            fields = (*COLUMN_FIELDS, *(factor.name for factor in item.built.table.factors))
            ids = {item.key, *(f"{item.key}-{field}" for field in fields)}
            if ids & taken:
                raise top.source.wrong(T("that name is taken. Choose another."), f"tables.{item.key}")
            taken |= ids
    return {item.key: item.built for item in items}
