"""Guesses which words make one cell, where only spaces part them. The player is always asked about such a guess."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf

from rules.pasting.pieces import MISSING, Line, Lines, joined, padded

MAX_WORDS, MAX_WORDS_IN_ROW, MAX_WORDS_IN_CELL, MAX_GUESSES = 1200, 60, 8, 3
# A cost says how unlikely it is that a row's words from one place up to another make the cell of that column.
Cost = Callable[[Line, int, int, int], float]


def can_guess(rows: Lines) -> bool:
    return sum(map(len, rows)) <= MAX_WORDS and max(map(len, rows)) <= MAX_WORDS_IN_ROW


def shape_of(word: str) -> str:
    return "lower" if word[0].islower() else "upper" if word[0].isalpha() else "figure"


def break_cost(before: str, word: str) -> float:
    """Says how unlikely it is that a cell ends between two words, by their looks alone."""
    if before[-1] in ",;(&" or word[0] == "(" or (shape_of(word) == "lower" and shape_of(before) != "lower"):
        return 3
    if shape_of(word) == "lower":
        return 2
    # A number goes with its unit, as in "1 MP", and with its verb, as in "back 2".
    has_unit = before[-1].isdigit() and re.fullmatch("[MV]Ps?|P[MV]|SP|DRM", word)
    # A side's initial goes with the word after it, as in "D Elim".
    has_initial = len(before) == 1 and before.isupper() and word[1:].islower()
    return 1 if has_unit or has_initial or (shape_of(before) == "lower" and word[0].isdigit()) else 0


def break_costs(rows: Lines) -> float:
    """Takes rows that are already in cells."""
    return sum(break_cost(a.split()[-1], b) for row in rows for a, b in pairwise(row) if a and b)


def split_row(words: Line, count: int, cost: Cost) -> Line:
    """Returns the cheapest way to make `count` cells of the words."""
    if len(words) <= count:
        return padded(words, count, MISSING)
    best: dict[int, tuple[float, list[int]]] = {0: (0, [0])}
    for column in range(count):
        last_end = len(words) - (count - 1 - column)
        reached: dict[int, tuple[float, list[int]]] = {}
        for start, (so_far, breaks) in best.items():
            is_last = column == count - 1
            for end in [last_end] if is_last else range(start + 1, min(start + MAX_WORDS_IN_CELL, last_end) + 1):
                total = so_far + cost(words, start, end, column)
                if total < reached.get(end, (inf,))[0]:
                    reached[end] = total, [*breaks, end]
        best = reached
    return [joined(words[start:end]) for start, end in pairwise(best[len(words)][1])]


def looks_cost(words: Line, start: int, end: int, column: int) -> float:
    """Of two ways that look alike, it prefers a short first cell, and then cells of the same length."""
    length = end - start
    return (break_cost(words[start - 1], words[start]) if start else 0) + (length**2 + (0 if column else length)) / 1000


def phrases_in(rows: Lines) -> Counter[str]:
    spans = (
        (row, start, length) for row in rows for start in range(len(row)) for length in range(1, MAX_WORDS_IN_CELL + 1)
    )
    return Counter(" ".join(row[start : start + length]) for row, start, length in spans if start + length <= len(row))


def vocabulary_cost(cells: Lines) -> float:
    return sum(2 + cell.count(" ") for cell in {cell for row in cells for cell in row}) + break_costs(cells)


def refined(rows: Lines, cells: Lines, count: int, weight: float) -> Lines:
    """Splits each row again, in favour of the results that the other rows already have."""
    cells, used = list(cells), Counter[str](cell for row in cells for cell in row)

    def cost(words: Line, start: int, end: int, column: int) -> float:
        novelty = (1 + end - start) / (1 + 3 * used[" ".join(words[start:end])])
        return novelty + weight * looks_cost(words, start, end, column)

    for place in [*range(len(rows))] * 2:
        used.subtract(cells[place])
        cells[place] = split_row(rows[place], count, cost)
        used.update(cells[place])
    return cells


def guess_results(rows: Lines, count: int) -> list[Lines]:
    """Splits rows of results. A chart has few different results, so the guess that needs the fewest comes first."""
    seen, firsts, lasts = phrases_in(rows), {row[0] for row in rows if row}, {row[-1] for row in rows if row}

    def by_repeats(words: Line, start: int, end: int, column: int) -> float:
        return (1 + end - start) / max(1, seen[" ".join(words[start:end])]) + looks_cost(words, start, end, column)

    def by_ends(words: Line, start: int, end: int, column: int) -> float:
        return looks_cost(words, start, end, column) - (words[start] in firsts) - (words[end - 1] in lasts)

    first_tries = [[split_row(row, count, cost) for row in rows] for cost in (by_ends, by_repeats)]
    tries = [*first_tries, *(refined(rows, cells, count, weight) for cells in first_tries for weight in (1, 0.2))]
    return distinct(sorted(tries, key=vocabulary_cost))[:MAX_GUESSES]


def guess_columns(rows: Lines, counts: Sequence[int]) -> list[Lines]:
    """Splits the lines of a reference table, header first. The cells of a column usually start alike."""
    header, *body = rows
    guesses = []
    for count in counts:
        model = split_row(min(body, key=len), count, looks_cost)

        def cost(words: Line, start: int, end: int, column: int, model: Line = model) -> float:
            return looks_cost(words, start, end, column) + 1.5 * (shape_of(words[start]) != shape_of(model[column]))

        guesses.append([split_row(header, count, looks_cost), *(split_row(row, count, cost) for row in body)])
    # The most columns that break no phrase come first.
    return distinct(sorted(guesses, key=lambda cells: (break_costs(cells), -len(cells[0]))))[:MAX_GUESSES]


def distinct(guesses: Sequence[Lines]) -> list[Lines]:
    return list({tuple(map(tuple, cells)): cells for cells in guesses}.values())
