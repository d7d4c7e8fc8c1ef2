"""A spreadsheet's "Price" may be that of each unit, or that of the whole line."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.core.exceptions import ValidationError

from rules.marmitages.budget import PRICES, Line, cost
from rules.text import Refusal, T
from tracker.kit import Sheet, fold_spelling, on_line, parse_number

MAX_PRICE = 999
AMBIGUOUS_HEADERS = ("price", "prix")


def at_list_price(row: Mapping[str, Any], total: Fraction) -> bool:
    """An odd number of green infantry may have been rounded up, or not."""
    line = Line(row["item"], row["count"])
    return line.item in PRICES and total in (line.cost, cost([line]))


def unit_price(line: int, row: Mapping[str, Any], total: Fraction | None) -> Fraction | None:
    if total is None:
        return None
    if at_list_price(row, total):
        return Fraction(PRICES[row["item"]])
    if total > MAX_PRICE * row["count"]:
        with on_line(line):
            raise Refusal(T("a unit costs at most {limit} points.", limit=MAX_PRICE))
    # A link holds six decimals. Rounding up could put a full list over its budget.
    return Fraction(total * 10**6 // row["count"], 10**6)


def holds_totals(sheet: Sheet) -> bool:
    """The evidence is the sheet's own totals and the rules' prices. Without any, a price is taken to be per unit."""
    priced = [row for _, row in sheet.rows if row["price"] is not None]
    sums = set()
    for cells in sheet.totals.values():
        with suppress(ValidationError):
            sums.add(parse_number(cells["price"]))
    if "line total" in sheet.titles or sum(row["price"] * row["count"] for row in priced) in sums:
        return False
    evidence = [row for row in priced if row["count"] > 1 and row["item"] in PRICES]
    per_unit = sum(row["price"] == PRICES[row["item"]] for row in evidence)
    per_line = sum(at_list_price(row, row["price"]) for row in evidence)
    if sum(row["price"] for row in priced) in sums:
        # A total under every column, Number included, may have added up prices of each.
        on_purpose = not any(cells["count"] for cells in sheet.totals.values())
        likely = all(row["price"] >= row["count"] * min(PRICES.values()) for row in evidence)
        return per_line > per_unit or (per_line == per_unit and on_purpose and likely)
    # A line with a name of its own is expected to have a price of its own.
    usual = [row for row in evidence if not row["name"] or at_list_price(row, row["price"])]
    return per_line > per_unit and 2 * per_line > len(usual) and any(not row["name"] for row in usual)


def interpret_prices(sheet: Sheet) -> Sheet:
    title = sheet.titles["price"]
    same_either_way = all(row["price"] is None or row["count"] == 1 for _, row in sheet.rows)
    if fold_spelling(title) not in AMBIGUOUS_HEADERS or same_either_way:
        return sheet
    if not holds_totals(sheet):
        note = T(
            "“{header}” is read as the price of each. If it is the whole line's, name that column “Line total”.",
            header=title,
        )
        return replace(sheet, notes=[*sheet.notes, note])
    note = T(
        "“{header}” is read as the total of each line. If it is one unit's price, name that column “Price of each”.",
        header=title,
    )
    rows = [(line, row | {"price": unit_price(line, row, row["price"])}) for line, row in sheet.rows]
    return replace(sheet, rows=rows, notes=[*sheet.notes, note])


def interpret_totals(sheet: Sheet) -> Sheet:
    """A line's total prices only a row that has no price of each."""
    rows = []
    for line, row in sheet.rows:
        price = unit_price(line, row, row["line total"]) if row["price"] is None else row["price"]
        rows.append((line, row | {"price": price}))
    return replace(sheet, rows=rows)
