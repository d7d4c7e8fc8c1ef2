"""A program that takes a workbook on its input, and writes its sheets as JSON. `workbooks.py` runs it.

The library reads an error such as #REF! as a blank, and knows nothing of formats, so that +1 and 10% would come out as 1
and 0.1. Such cells are turned into the text that a spreadsheet shows for them.
"""

import csv
import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from itertools import islice
from typing import Any
from xml.etree import ElementTree

import xlrd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_UNPACKED, MOST_MEMORY, MOST_SHEETS = 50_000_000, 400_000_000, 50
OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0"
# Text by row and column, both from 0.
Shown = dict[tuple[int, int], str]


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MOST_MEMORY)):
            # macOS may refuse, and so does a system whose own limit is lower.
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def written(cell: object) -> str:
    if isinstance(cell, float):
        # A stored number is never in doubt, so it must not have the three decimals that could be thousands.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", f"{cell:.6f}".rstrip("0").rstrip("."))
    return " ".join(str(cell).split())


def as_shown(number: float, pattern: str) -> str | None:
    """None where the cell's number format changes nothing that matters."""
    positive = pattern.partition(";")[0]
    if "%" in positive:
        return f"{written(number * 100)}%"
    if number > 0 and re.match(r'(\[.*?\]|[\\"])*\+', positive):
        return f"+{written(number)}"
    if re.fullmatch("00+", positive) and number >= 0 and number.is_integer():
        return f"{int(number):0{len(positive)}d}"
    return None


def parsed(part: bytes) -> ElementTree.Element:
    """Its prefixes are kept, since the library knows the elements of an .ods file by them."""
    events = ElementTree.iterparse(io.BytesIO(part), ["start-ns"])
    for _, (prefix, uri) in events:
        with suppress(ValueError):
            ElementTree.register_namespace(prefix, uri)
    root: ElementTree.Element = events.root  # type: ignore[attr-defined]
    return root


def xlsx_patterns(styles: bytes) -> list[str]:
    """The number format of each style. Of the built-in ones, only 9 and 10 are percentages."""
    root = parsed(styles)
    codes = {"9": "0%", "10": "0%"} | {
        each.get("numFmtId", ""): each.get("formatCode", "") for each in root.iterfind(".//{*}numFmt")
    }
    return [codes.get(style.get("numFmtId", ""), "") for style in root.iterfind("{*}cellXfs/{*}xf")]


def xlsx_as_shown(part: bytes, patterns: list[str], no_value: str) -> bytes:
    root = parsed(part)
    for cell in root.iterfind(".//{*}c"):
        kind, value, style = cell.get("t", "n"), cell.findtext("{*}v"), int(cell.get("s", 0))
        shown = value if kind == "e" else None
        if kind == "n" and value:
            shown = as_shown(float(value), patterns[style] if style < len(patterns) else "")
        elif kind == "n" and cell.find("{*}f") is not None:
            shown = no_value
        if shown:
            cell.set("t", "str")
            cell[:] = [ElementTree.Element(cell.tag.removesuffix("c") + "v")]
            cell[0].text = shown
    return bytes(ElementTree.tostring(root))


def ods_as_shown(part: bytes, no_value: str) -> bytes:
    """Each cell of an .ods file holds the text that it shows, beside its value."""
    root = parsed(part)
    for cell in root.iterfind(".//{*}table-cell"):
        shown = "".join("".join(line.itertext()) for line in cell.iterfind("{*}p")).strip()
        names = {name.rpartition("}")[2]: name for name in cell.attrib}
        if "formula" in names and not shown and "value-type" not in names and cell.find("{*}p") is None:
            shown = no_value
        if re.fullmatch(r"#.*|Err ?:.*|\+.*|.*%|0[0-9]+", shown):
            for name in [name for name in cell.attrib if "value" in name.rpartition("}")[2]]:
                del cell.attrib[name]
            cell.attrib |= {f"{{{OFFICE}}}value-type": "string", f"{{{OFFICE}}}string-value": shown}
    return bytes(ElementTree.tostring(root))


def zip_as_shown(archive: zipfile.ZipFile, no_value: str) -> io.BytesIO:
    names = list(dict.fromkeys(archive.namelist()))
    patterns = xlsx_patterns(archive.read("xl/styles.xml")) if "xl/styles.xml" in names else []
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in names:
            part = archive.read(name)
            if re.search(r"worksheets/[^/]*\.xml$", name):
                part = xlsx_as_shown(part, patterns, no_value)
            elif name == "content.xml" and b"<" in part[:4]:
                part = ods_as_shown(part, no_value)
            copy.writestr(name, part)
    file.seek(0)
    return file


def xls_as_shown(data: bytes) -> dict[str, Shown]:
    """By the sheet's name. An .xls file cannot be rewritten, so a second library reads these cells."""
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    found: dict[str, Shown] = {}
    for sheet in book.sheets():
        cells = found[sheet.name] = {}
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    cells[row, column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype == xlrd.XL_CELL_NUMBER:
                    pattern = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    if shown := as_shown(cell.value, pattern or ""):
                        cells[row, column] = shown
    return found


def as_text(sheet: CalamineSheet, shown: Shown, room: int) -> str:
    """A line for each row, from row 1. It stops once it is longer than `room`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for number, values in enumerate(sheet.to_python(skip_empty_area=False)):
        row = [shown.get((number, column), value) for column, value in enumerate(values)] if shown else values
        width = max((place for place, cell in enumerate(row, 1) if cell != ""), default=0)
        # As in a CSV file saved from it, the closing empty cell leaves room for remarks beside the list.
        writer.writerow([*map(written, row[:width]), ""] if width else [])
        if text.tell() > room:
            break
    return text.getvalue()[: room + 1]


def opened(data: bytes, no_value: str) -> tuple[CalamineWorkbook, dict[str, Shown]]:
    if not data.startswith(b"PK"):
        return CalamineWorkbook.from_filelike(io.BytesIO(data)), xls_as_shown(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise MemoryError
        try:
            return CalamineWorkbook.from_filelike(zip_as_shown(archive, no_value)), {}
        except CalamineError:
            # The library calls an .ods file with too many cells an unknown format.
            if "content.xml" in archive.namelist() and re.search(rb'-repeated="[0-9]{4}', archive.read("content.xml")):
                raise MemoryError from None
            raise


def sheets(data: bytes, room: int, no_value: str) -> list[dict[str, Any]]:
    book, shown = opened(data, no_value)
    grids = (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    return [
        {
            "name": each.name[:40],
            "hidden": each.visible != SheetVisibleEnum.Visible,
            "text": as_text(book.get_sheet_by_name(each.name), shown.get(each.name, {}), room),
        }
        for each in islice(grids, MOST_SHEETS)
    ]


def answer(data: bytes, room: int, no_value: str) -> dict[str, Any]:
    try:
        return {"sheets": sheets(data, room, no_value)}
    except MemoryError:
        return {"problem": "large"}
    except PasswordError:
        return {"problem": "locked"}
    # A panic in the library is no `Exception`.
    except BaseException as error:
        return {"problem": "large" if "limit exceeded" in str(error) else "damaged"}


if __name__ == "__main__":
    limit_memory()
    json.dump(answer(sys.stdin.buffer.read(), int(sys.argv[1]), sys.argv[2]), sys.stdout)
