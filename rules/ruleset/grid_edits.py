"""Edits the maker's grid at one cell: its row, its column, or the cell itself."""

from rules.ruleset import model
from rules.ruleset.doubts import UNKNOWN
from rules.ruleset.grids import Cells, transposed
from rules.text import Refusal, T, field_refusal

PARTS = {"row": T("Row"), "column": T("Column"), "cell": T("Cell")}
EDITS = ("insert", "delete", "join", "back", "forward")


def one_cell(first: str, second: str) -> str:
    return " ".join(dict.fromkeys(cell for cell in (first, second) if cell not in ("", UNKNOWN)))


def edit_lines(lines: Cells, edit: str, place: int) -> Cells:
    """A new line goes after the one at `place`, which joins with the next. At least two lines stay."""
    before, line, after = lines[:place], lines[place], lines[place + 1 :]
    if edit == "insert":
        return [*before, line, [""] * len(line), *after]
    if edit == "delete" and lines[2:]:
        return [*before, *after]
    if edit == "join" and after and lines[2:]:
        return [*before, [one_cell(*pair) for pair in zip(line, after[0], strict=True)], *after[1:]]
    if edit == "back" and before:
        return [*before[:-1], line, before[-1], *after]
    if edit == "forward" and after:
        return [*before, after[0], line, *after[1:]]
    return lines


def edit_cell(line: list[str], edit: str, place: int) -> list[str]:
    """A new cell pushes the rest of its row to the right, into the place of a missing one if there is any."""
    if edit == "insert":
        return [*line[:place], "", *(line[place:-1] if line[-1] in ("", UNKNOWN) else line[place:])]
    if edit in ("delete", "join"):
        kept = [one_cell(*[*line[place : place + 2], ""][:2])] if edit == "join" else []
        return [*line[:place], *kept, *line[place + 1 + len(kept) :]]
    return [cell for [cell] in edit_lines([[cell] for cell in line], edit, place)]


def squared(lines: Cells) -> Cells:
    width = max(map(len, lines))
    if len(lines) > model.MAX_ROWS + model.MAX_TERRAINS:
        raise field_refusal(T("Table"), model.TOO_MANY_ROWS)
    if width > model.MAX_COLUMNS + 1:
        raise field_refusal(T("Table"), model.TOO_MANY_COLUMNS)
    return [[*line, *[""] * (width - len(line))] for line in lines]


def edited(cells: Cells, part: str, edit: str, row: int, column: int) -> Cells:
    if part not in PARTS or edit not in EDITS or row >= len(cells) or column >= len(cells[0]):
        raise Refusal(T("Tap a cell first."))
    if part == "row":
        return squared(edit_lines(cells, edit, row))
    if part == "column":
        return squared(transposed(edit_lines(transposed(cells), edit, column)))
    lines = squared([*cells[:row], edit_cell(cells[row], edit, column), *cells[row + 1 :]])
    # A last column goes once its cells have all moved out of it.
    is_left_empty = cells[row][-1] and lines[0][2:] and all(line[-1] in ("", UNKNOWN) for line in lines)
    return [line[:-1] for line in lines] if is_left_empty else lines


def with_block(cells: Cells, block: Cells, row: int, column: int) -> Cells:
    """Writes a block of cells over the grid from that cell on. The grid grows to take it."""
    if not block or row >= len(cells) or column >= len(cells[0]):
        return cells
    block = squared(block)
    lines = squared([*cells, *[[]] * (row + len(block) - len(cells))])
    for line, new in zip(lines[row:], block, strict=False):
        line[column : column + len(new)] = new
    return squared(lines)
