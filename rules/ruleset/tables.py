"""Reads one table of a rule set into the same `Table` that the built-in games declare."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple
from functools import partial
from itertools import pairwise

from rules.dice import Handful
from rules.ruleset import grids, model
from rules.ruleset.model import ATTACKER, DEFENDER, Move, Reference, Rolled
from rules.ruleset.sections import Section, is_plain
from rules.table import Band, Factor, Heading, Table, odds_of
from rules.text import Refusal, T, Text, Value, join

KEYS = ("title", "dice", "zero", "columns", "below", "limit", "grid", "modifiers", "results", "notes")
LONGEST_NAME = 24
# Their rolls would have the names of other actions.
TAKEN_TABLES = ("back", "dice", "in-secret")
# The fields that a roll already has, and names that would hide a part of the form from the page's scripts.
TAKEN_MODIFIERS = (
    *(
        "attack",
        "defense",
        "strength",
        "column",
        "die",
        "dice",
        "modifier",
        "shift",
        "side",
        "table",
        "play",
        "settings",
    ),
    *("tap", "why", "asks", "answers", "shared", "part", "version", "remember", "csrfmiddlewaretoken"),
    *("action", "method", "id", "elements", "dataset", "reset", "submit", "closest", "matches", "contains", "children"),
    *("remove", "hidden", "sent", "reachable", "attributes"),
)
CORNER = re.compile(r"(die|dice|roll|dr|dé|dés|jet|[0-9]*d[0-9%]+)\b.*", re.IGNORECASE)
# For whatever the file leaves out.
FREE_MODIFIER = Factor("modifier", T("Other die modifier"), 1, T("free modifier"), most=20, least=-20)
FREE_SHIFT = Factor("shift", T("Other column shifts"), shift=1, most=20, least=-20)


def in_row(section: Section, row: str, problem: Text) -> Refusal:
    return Refusal(
        T("{field}: {problem}", field=T("{table}, row {row}", table=section.where, row=row[:20]), problem=problem)
    )


def cells_of(section: Section) -> grids.Cells:
    grid = section.string("grid")
    if not is_plain(grid):
        raise section.wrong(T("it holds a character that cannot be shown."), "grid")
    lines = grids.split(grid)
    if not lines:
        raise section.wrong(T("it has no rows."), "grid")
    if len(lines) > model.MOST_ROWS + 1:
        raise section.wrong(T("at most {limit} rows fit here.", limit=model.MOST_ROWS), "grid")
    return lines


def check_size(section: Section, rows: Sequence[Sequence[str]], width: int) -> None:
    """`width` counts a row's cells after its head."""
    if not rows:
        raise section.wrong(T("it has no rows."), "grid")
    if width > model.MOST_COLUMNS:
        raise section.wrong(T("at most {limit} columns fit here.", limit=model.MOST_COLUMNS), "grid")
    for head, *cells in rows:
        if len(cells) != width:
            raise in_row(
                section,
                head,
                T("its cells come to {count}, and the columns to {columns}.", count=len(cells), columns=width),
            )
        if (longest := max(map(len, (head, *cells)))) > model.LONGEST_CELL:
            raise in_row(
                section,
                head,
                T("a cell has {count} characters, and {limit} fit.", count=longest, limit=model.LONGEST_CELL),
            )


def dice_of(section: Section) -> Handful:
    found = re.fullmatch(r"([0-9]{0,3})d([0-9]{1,3}|%)", "".join(section.string("dice").lower().split()))
    if not found:
        raise section.wrong(T("write them like 1d6, 2d6 or d10."), "dice")
    count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
    if not (1 <= count <= model.MOST_DICE and 2 <= sides <= 100 and count * sides <= model.MOST_FACES):
        words = T(
            "at most {count} dice, of 2 to 100 sides, and {faces} sides in all.",
            count=model.MOST_DICE,
            faces=model.MOST_FACES,
        )
        raise section.wrong(words, "dice")
    return Handful(count, sides)


def is_band(written: str) -> bool:
    try:
        Band.read(written)
    except ValueError:
        return False
    return True


def check_rows(section: Section, heads: Sequence[str]) -> None:
    if len(heads) > model.MOST_ROWS:
        raise section.wrong(T("at most {limit} rows fit here.", limit=model.MOST_ROWS), "grid")
    for head in heads:
        if not is_band(head):
            raise in_row(section, head, T("a row starts with its dice, such as 3, 2-5, <=0 or 7+."))
        if any(abs(end or 0) > model.FARTHEST_ROW for end in astuple(Band.read(head))):
            words = T("it must be from {low} to {high}.", low=-model.FARTHEST_ROW, high=model.FARTHEST_ROW)
            raise in_row(section, head, words)
    for (lower, before), (upper, head) in pairwise(
        sorted(((Band.read(h), h) for h in heads), key=lambda each: each[0].start)
    ):
        if lower.high is None or upper.start <= lower.high:
            raise in_row(section, head, T("it overlaps row {row}.", row=before))
        if upper.start > lower.high + 1:
            raise in_row(
                section,
                head,
                T("there is a gap after row {row}: no row takes {total}.", row=before, total=lower.high + 1),
            )


def runs_down(section: Section, heading: Heading, columns: Sequence[str]) -> bool:
    """Refuses heads that are not of their kind, or not in order."""
    steps = []
    for column in columns:
        try:
            steps.append(odds_of(column) if heading is Heading.ODDS else Band.read(column).start)
        except ValueError:
            example = "3-1, 3:1" if heading is Heading.ODDS else "3, 2-5, <=0, 7+"
            raise section.wrong(
                T("column “{column}” is not written like {example}.", column=column[:20], example=example)
            ) from None
    down = steps[0] > steps[-1]
    for (lower, before), (upper, column) in pairwise(
        sorted(zip(steps, columns, strict=True), key=lambda each: each[0])
    ):
        high = lower if heading is Heading.ODDS else Band.read(before).high
        if high is None or upper <= high:
            raise section.wrong(T("column {column} overlaps column {other}.", column=column, other=before))
    if steps != sorted(steps, reverse=down):
        raise section.wrong(T("its columns are not in order."))
    return down


def one_column(section: Section, lines: grids.Cells) -> grids.Cells:
    """It needs no header, and its results may hold spaces."""
    first = lines[0][0]
    # A mistyped first row must not pass for a header.
    is_row = is_band(first) or (first[:1].isdigit() and not CORNER.fullmatch(first) and len(lines[0]) == len(lines[-1]))
    header = [] if len(lines[0]) > 1 and is_row else lines[0]
    rows = lines[1:] if header else lines
    # Rows that each have one more word than the first line, or several cells between bars, are columns.
    wider = len(lines) > 2 and len(lines[0]) > 1 and all(len(row) == len(lines[0]) + 1 for row in lines[1:])
    wider = wider and (bool(header) or is_band(lines[0][1]))
    if wider or ("|" in section.string("grid") and any(len(row) > 2 for row in rows)):
        kinds = [each.name.lower() for each in Heading]
        raise section.wrong(T("a table with several columns needs one of: {known}.", known=kinds), "columns")
    return [[head, " ".join(rest)] if rest else [head] for head, *rest in rows]


def factor(table: Section, name: str, values: object) -> Factor:
    section = Section(values, table.at(f"modifiers.{name}"), ("label", "die", "shift", "most"))
    if name in TAKEN_MODIFIERS or name != name.lower():
        raise section.wrong(T("that name is taken, or has a capital. Choose another."))
    die, shift = section.whole("die", -99, 99, 0), section.whole("shift", -20, 20, 0)
    if not die and not shift:
        raise section.wrong(T("it needs a die modifier or a column shift."))
    return Factor(
        name, section.text("label", join([name]), 120), die, shift=shift, most=section.whole("most", 1, 99, 1)
    )


def moves_of(result: Section, counters: Collection[str], shared: Collection[str]) -> list[Move]:
    given, moves = (
        Section(result.group("moves", model.MOST_COUNTERS), result.at("moves"), [*counters, ATTACKER, DEFENDER]),
        [],
    )
    for name, value in given.values.items():
        if name in counters:
            moves.append(Move(name, given.whole(name, -999, 999)))
            continue
        if not shared:
            raise given.wrong(T("this needs a counter that has each = true."), name)
        own = Section(value, given.at(name), shared)
        moves += [Move(counter, own.whole(counter, -999, 999), name) for counter in own.values]
    return moves


def in_words(texts: Mapping[str, Text], cell: str) -> Value:
    return join([cell, texts[cell]], " · ") if cell in texts else cell


def typed_cell(typed: str) -> str:
    return " ".join(typed.replace("|", "/").split())


def read_rolled(section: Section, name: str, counters: Collection[str], shared: Collection[str]) -> Rolled:
    dice, lines = dice_of(section), cells_of(section)
    kind = section.among("columns", [each.name.lower() for each in Heading], None)
    heading = Heading[kind.upper()] if kind else Heading.CHOICE
    columns, *rows = lines if kind else [[], *one_column(section, lines)]
    if rows and len(columns) == len(rows[0]) > 1 and CORNER.fullmatch(columns[0]):
        columns = columns[1:]
    if kind and not columns:
        raise section.wrong(T("its first line names the columns."), "grid")
    if dice.sides == 100 and not section.flag("zero"):
        rows = [["100" if head == "00" else head, *cells] for head, *cells in rows]
    check_size(section, rows, len(columns) or 1)
    check_rows(section, [row[0] for row in rows])
    if any(len(column) > 40 for column in columns) or len({column.lower() for column in columns}) < len(columns):
        raise section.wrong(T("each column needs a name of its own, of at most 40 characters."))
    if heading is not Heading.CHOICE and runs_down(section, heading, columns):
        columns, rows = columns[::-1], [[head, *cells[::-1]] for head, *cells in rows]

    texts, moves = {}, {}
    for cell, values in section.group("results", model.MOST_RESULTS).items():
        result = Section(
            values if isinstance(values, dict) else {"text": values}, section.at(f"results.{cell}"), ("text", "moves")
        )
        moves[cell] = moves_of(result, counters, shared)
        if text := result.text("text", None):
            texts[cell] = text
    factors = [factor(section, *each) for each in section.named("modifiers", model.MOST_MODIFIERS, LONGEST_NAME)]
    # A first column that is open below takes all that is lower.
    open_below = heading is Heading.CHOICE or columns[0].startswith(("<", "≤")) or columns[0].endswith("-")
    open_below = open_below or (heading is not Heading.ODDS and Band.read(columns[0]).low is None)
    table: Table[str] = Table(
        name,
        section.text("title", join([name]), 80),
        dice,
        {head: cells if columns else cells[0] for head, *cells in rows},
        columns,
        heading,
        [*factors, FREE_MODIFIER, *([] if heading is Heading.CHOICE else [FREE_SHIFT])],
        section.whole("limit", 0, 99, None),
        worth=[[*range(1, dice.sides), 0]] * dice.count if section.flag("zero") else (),
        words=partial(in_words, texts),
        notes=[*(in_words(texts, cell) for cell in texts), *notes_of(section)],
        read=typed_cell,
        floor=section.among("below", ("first", "refused"), "first" if open_below else "refused") == "first",
    )
    return Rolled(table, moves)


def notes_of(section: Section) -> list[Text]:
    return [section.as_text(note, "notes") for note in section.items("notes", 20)]


def read_reference(section: Section, name: str) -> Reference:
    for key in section.values.keys() - {"title", "grid", "notes"}:
        raise section.wrong(T("a table with “{key}” needs dice.", key=key))
    head, *rows = cells_of(section)
    head = ["", *head] if rows and len(head) == len(rows[0]) - 1 else head
    check_size(section, rows and [head, *rows], len(head) - 1)
    return Reference(name, section.text("title", join([name]), 80), head, rows, notes_of(section))


def read_table(
    name: str, values: object, counters: Collection[str] = (), shared: Collection[str] = ()
) -> Rolled | Reference:
    """`counters` are those that a result may move, and `shared` those of which each side has its own."""
    section = Section(values, T("Table “{name}”", name=name), KEYS)
    if name in TAKEN_TABLES:
        raise section.wrong(T("that name is taken. Choose another."))
    return read_rolled(section, name, counters, shared) if "dice" in section.values else read_reference(section, name)


def size_of(table: Rolled | Reference) -> int:
    return sum(map(len, table.table.cells if isinstance(table, Rolled) else table.rows))
