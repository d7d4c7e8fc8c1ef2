"""Does what the buttons of an open table ask: they change its grid, or make a condition of it."""

from rules.pasting import cutting, heads, html, reading
from rules.ruleset import grid_edits, grids, model
from rules.ruleset.condition_section import CONDITIONS
from rules.ruleset.draft import Part
from rules.ruleset.results import BLANK
from rules.ruleset.start_section import TURN_START
from rules.ruleset.table_section import RESULTS, result_names
from rules.text import Refusal, T
from tracker.rulesets.maker import pasted


def set_cells(table: Part, cells: grids.Cells) -> None:
    """A table that gets a second column needs to be told what picks it."""
    table.cells = cells
    if cells[0][2:] and not table.get("columns"):
        table.values["asks"] = f"{table.get('asks')} {pasted.COLUMNS}"


def swap(table: Part) -> None:
    cells = grid_edits.squared(grids.transposed(table.cells))
    table.cells = cells
    if table.get("dice") or pasted.DICE in table.get("asks"):
        dice = heads.settled_dice([row[0] for row in cells[1:]], cells[0][0], "")
        table.values |= {
            "dice": dice.notation if dice else "",
            "zero": "on" if dice and dice.zero else "",
            "columns": heads.column_kind_of(cells[0][1:]) if cells[0][2:] else "",
            "asks": f"{pasted.DICE} {pasted.COLUMNS}" if cells[0][2:] else pasted.DICE,
        }


def paste_block(table: Part, text: str, row: int, column: int) -> None:
    """A block from a spreadsheet has tabs between its cells. Lines that have none fill one column."""
    if len(text) > reading.MAX_PASTED:
        raise Refusal(html.TOO_MUCH)
    lines = cutting.without_odd_characters(text).rstrip("\n").split("\n")
    block = [[cutting.clean(cell) for cell in line] for line in cutting.quoted_cells(lines, "\t")]
    set_cells(table, grid_edits.with_block(table.cells, block, row, column))


def add_row(draft: Part, section: str, max_count: int, **values: str) -> Part:
    """The new row goes before the list's blank one."""
    rows = draft.used(section)
    if len(rows) >= max_count:
        raise Refusal(T("there are {count}, and at most {limit} fit.", count=len(rows) + 1, limit=max_count))
    row = draft.add(section, **values)
    draft.lists[section] = [*rows, row]
    return row


def add_condition(draft: Part, label: str, names: list[str]) -> dict[str, str]:
    """Returns what the form sends for each of its values."""
    if len(names) > model.MAX_VALUES or any(len(name) > model.MAX_VALUE_LENGTH for name in names):
        limits = {"count": model.MAX_VALUES, "length": model.MAX_VALUE_LENGTH}
        raise Refusal(T("A condition has at most {count} values, of {length} characters each.", **limits))
    condition = add_row(draft, CONDITIONS.name, CONDITIONS.max_count, label=label[: model.MAX_VALUE_LENGTH])
    return {name: f"{condition.number} {condition.add('values', name=name).number}" for name in names}


def remember_result(draft: Part, table: Part) -> None:
    """Makes a condition of the table's results, has each of them set it, and rolls the table as each turn starts."""
    RESULTS.add_spare_rows(table)
    if any(result.used("sets") for result in table.rows("results")):
        return
    in_order = [cell for row in table.cells[1:] for cell in row[1:]]
    names = sorted(result_names(table) - {"", BLANK}, key=lambda name: [*in_order, name].index(name))
    choices = add_condition(draft, table.get("title"), names)
    for result in table.rows("results"):
        if choice := choices.get(result.get("cell")):
            result.lists["sets"] = []
            result.add("sets", choice=choice)
    add_row(draft, TURN_START.name, TURN_START.max_count, task=f"roll {table.number}")
    if table.get("columns") == "choice":
        pick_by_condition(draft, table)


def pick_by_condition(draft: Part, table: Part) -> None:
    """Makes a condition of the table's columns, which then picks one."""
    if not table.get("column_from"):
        corner, *names = table.cells[0]
        is_named = corner and not heads.names_dice(corner) and corner != table.get("title")
        choices = add_condition(draft, corner if is_named else str(T("Season")), list(filter(None, names)))
        table.values["column_from"] = next(iter(choices.values()), "").partition(" ")[0]
