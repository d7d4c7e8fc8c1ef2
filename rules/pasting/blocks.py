"""Finds the tables in lines of cells, and squares one up: a line of heads, then rows that are all as wide."""

from itertools import pairwise

from rules.pasting import heads
from rules.pasting.pieces import MISSING, NOTHING, Line, Lines, commonest, filled, joined, merged, padded
from rules.pasting.surroundings import MAX_TITLE_LENGTH, is_footnote, modifier_in
from rules.ruleset.grids import transposed


def is_dice_header(line: Line) -> bool:
    cells = filled(line)
    return heads.names_dice(cells[0]) or (not heads.is_roll(line[0]) and heads.are_figures(cells[bool(line[0]) :]))


def starts_table(lines: Lines, block: list[int], index: int) -> bool:
    """Says whether the line at `index` starts another table, rather than going on with the lines of `block`."""
    before, line, between = lines[block[-1]], lines[index], lines[block[-1] + 1 : index]
    words = [joined(each) for each in between if each]
    if len(block) == 1:
        return not all(map(heads.names_dice, words))
    last, first = filled(before)[0], filled(line)[0]
    if heads.are_consecutive(heads.band_of(last), heads.band_of(first)):
        return False
    if not between:
        return heads.is_roll(last) and heads.names_dice(line[0]) and len(filled(line)) == len(filled(lines[block[0]]))
    if len(line) != len(before) or (heads.is_roll(last) and not heads.is_roll(first)):
        return True
    return heads.names_dice(first) or bool(words and (is_dice_header(line) or len(words) < len(between)))


def is_legend(block: Lines, table: Lines) -> bool:
    """Says whether a block only lists the modifiers of the table above it, or explains its results."""
    results = {cell for line in table for cell in line}
    explained = [line for line in block if filled(line)[0] in results or modifier_in(joined(line))]
    is_narrow = all(len(filled(line)) <= 2 for line in block) and not heads.names_dice(filled(block[0])[0])
    return is_narrow and 2 * len(explained) >= len(block) and not heads.follow_on([line[0] for line in block[1:]])


def find_blocks(lines: Lines) -> list[range]:
    """Returns the lines that each table takes."""
    blocks: list[list[int]] = []
    for index, line in enumerate(lines):
        if len(filled(line)) > 1 or (line[1:] and line[0] and heads.is_roll(line[0])):
            if not blocks or starts_table(lines, blocks[-1], index):
                blocks.append([])
            blocks[-1].append(index)
    tables: list[list[int]] = []
    for block in blocks:
        if block[1:] and not (tables and is_legend([lines[n] for n in block], [lines[n] for n in tables[-1]])):
            tables.append(block)
    return [range(block[0], block[-1] + 1) for block in tables]


def could_be_title(line: str) -> bool:
    return len(line) <= MAX_TITLE_LENGTH and not is_footnote(line) and not modifier_in(line)


def split_tables(lines: Lines) -> list[Lines]:
    """Gives each table the lines around it. A short line just above a table is its title, and not a footnote."""
    blocks, starts = find_blocks(lines), [0]
    for before, block in pairwise(blocks):
        above = [index for index in range(before.stop, block.start) if lines[index]]
        titles = [index for index in above[-2:] if could_be_title(joined(lines[index]))]
        named = [index for index in titles if heads.TITLE_WORD.search(joined(lines[index]))]
        starts.append([*named, *titles[-1:], block.start][0] if above[-1:] == titles[-1:] else block.start)
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def with_corner(line: Line, width: int) -> Line:
    """A line of heads that is a cell short has no corner, unless it starts with one."""
    cells = filled(line)
    has_corner = heads.names_dice(line[0]) or (not heads.is_figure(line[0]) and heads.are_figures(cells[1:]))
    is_short = len(line) == width - 1 or (len(cells) == width - 1 and not line[-1] and heads.is_odds(line[0]))
    is_row = heads.is_roll(line[0]) and not all(map(heads.is_figure, cells))
    return [NOTHING, *line][:width] if line[0] and is_short and not has_corner and not is_row else line


def without_spacers(lines: Lines) -> Lines:
    return transposed([column for column in transposed(lines) if filled(column)])


def with_heads_over_cells(lines: Lines) -> Lines:
    """A spacer in the header alone puts its heads over nothing. They then go with the columns in order."""
    header, *rows = lines
    used = [place for place, column in enumerate(transposed(rows)) if filled(column)]
    named = [place for place, head in enumerate(header) if filled([head])]
    if set(named) <= set(used) or set(used[1:]) <= set(named) or len(used) - len(named) not in (0, 1):
        return lines
    seated = dict(zip(reversed(used), reversed(filled(header)), strict=False))
    return without_spacers([[seated.get(place, NOTHING) for place in range(len(header))], *rows])


def with_one_header(lines: Lines) -> Lines:
    """Joins heads that take two lines. A caption that spans them all is left out, and so becomes a footnote."""
    top, below, *rows = lines
    spanning = set(filled(top[1:]))
    if not filled(below[1:]) and heads.names_dice(below[0]) and rows:
        return [[merged([top[0], below[0]]), *top[1:]], *rows]
    is_header = (not below[0] or below[0] == top[0]) and not heads.is_roll(top[0]) and all(below[1:]) and below[2:]
    if not (rows and is_header) or (len(spanning) > 1 and heads.are_figures(filled(top[1:]))):
        return lines
    if len(spanning) <= 1 or heads.are_figures(filled(below[1:])):
        return [[merged([top[0], below[0]]), *below[1:]], *rows]
    # A spreadsheet gives a merged cell's words to its first column alone.
    for place in range(2, len(top)):
        if not top[place] and below.count(below[place]) > 1:
            top[place] = top[place - 1]
    return [[merged(pair) for pair in zip(top, below, strict=True)], *rows]


def without_side_labels(lines: Lines) -> Lines:
    """A label such as "Die roll" may run down beside the dice, and the dice may be repeated on the right."""
    columns = transposed(lines)
    labels = set(filled(columns[0]))
    if columns[2:] and all(map(heads.names_dice, labels)) and heads.could_be_dice(filled(columns[1][1:])):
        columns = [[merged([*columns[0], columns[1][0]]), *columns[1][1:]], *columns[2:]]
    first, last = columns[0], columns[-1]
    if columns[2:] and first[1:] == last[1:] and (last[0] in ("", first[0]) or heads.names_dice(last[0])):
        columns = [[merged(pair) for pair in zip(first, last, strict=True)], *columns[1:-1]]
    return transposed(columns)


def squared(block: Lines) -> Lines:
    """A row that is short of cells is filled up with `MISSING`."""
    first, *others = [line for line in block if line]
    usual = commonest(len(line) for line in others if len(line) > 1 or len(others) == 1)
    lines = [with_corner(first, usual), *others]
    usual, width = max(usual, len(filled(lines[0]))), max(map(len, lines))
    lines = without_spacers([padded(padded(line, usual, MISSING), width) for line in lines])
    return without_side_labels(with_heads_over_cells(with_one_header(lines)))
