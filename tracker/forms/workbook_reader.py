"""This program takes a workbook on its input, and writes its sheets as JSON. `workbooks.py` runs it.

The library reads an error such as #REF! as a blank, and knows nothing of formats, so that +1 and 10% would come out as 1
and 0.1. Such cells are turned into the text that a spreadsheet shows for them.
"""

import csv
import io
import json
import re
import sys
import zipfile
from itertools import islice
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

import python_calamine as calamine
import xlrd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

MAX_UNPACKED, MAX_SHEETS = 50_000_000, 50
Shown = dict[tuple[int, int], str]  # This maps a cell's row and column, both from 0, to the text that it shows.


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # A stored number is never in doubt, so it must not have the three decimals that could be thousands.
        return re.sub(r"\.[0-9]{3}$", r"\g<0>0", f"{cell:.6f}".rstrip("0").rstrip("."))
    return " ".join(str(cell).split())


def as_shown(number: float, pattern: str) -> str | None:
    """Returns the number as its format shows it, or None if the format changes nothing that matters."""
    positive = pattern.partition(";")[0]
    if "%" in positive:
        # In quotation marks or after a backslash, the sign is only printed.
        scales = "%" in re.sub(r'"[^"]*"|\\.', "", positive)
        return f"{cell_text(number * 100 if scales else number)}%"
    if number > 0 and re.match(r'(\[.*?\]|[\\"])*\+', positive):
        return f"+{cell_text(number)}"
    if re.fullmatch("00+", positive) and number >= 0 and number.is_integer():
        return f"{int(number):0{len(positive)}d}"
    return None


def parse_xml(part: bytes) -> Element:
    """Names stay as they are written, prefix and all, since the library knows an .ods file's elements by them."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(part, True)
    return builder.close()


def elements_named(parent: Element, name: str) -> list[Element]:
    """Finds the elements of that name at any depth, whatever their prefix."""
    return [each for each in parent.iter() if each.tag.rpartition(":")[2] == name]


def xlsx_patterns(styles: bytes) -> list[str]:
    """Returns the number format of each style. Of the built-in ones, only 9 and 10 are percentages."""
    root = parse_xml(styles)
    codes = {"9": "0%", "10": "0%"}
    codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in elements_named(root, "numFmt")}
    return [codes.get(style.get("numFmtId", ""), "") for group in elements_named(root, "cellXfs") for style in group]


def xlsx_as_shown(part: bytes, patterns: list[str], no_value: str) -> bytes:
    root = parse_xml(part)
    for cell in elements_named(root, "c"):
        kind, style = cell.get("t", "n"), int(cell.get("s", 0))
        value = "".join(each.text or "" for each in elements_named(cell, "v"))
        shown = value if kind == "e" else None
        if kind == "n" and value:
            shown = as_shown(float(value), patterns[style] if style < len(patterns) else "")
        elif kind == "n" and elements_named(cell, "f"):
            shown = no_value
        if shown:
            cell.set("t", "str")
            cell[:] = [Element(cell.tag.removesuffix("c") + "v")]
            cell[0].text = shown
    return bytes(ElementTree.tostring(root))


def ods_as_shown(part: bytes, no_value: str) -> bytes:
    """Each cell of an .ods file holds the text that it shows, beside its value."""
    root = parse_xml(part)
    for cell in root.iter("table:table-cell"):
        lines = [line for line in cell if line.tag == "text:p"]
        shown = "".join("".join(line.itertext()) for line in lines).strip()
        if "table:formula" in cell.attrib and "office:value-type" not in cell.attrib and not lines:
            shown = no_value
        if re.fullmatch(r"#.*|Err ?:.*|\+.*|.*%|0[0-9]+", shown):
            cell.attrib = {name: value for name, value in cell.attrib.items() if "value" not in name}
            cell.attrib |= {"office:value-type": "string", "office:string-value": shown}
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
    """Returns the cells to replace, by sheet name. An .xls file cannot be rewritten, so a second library reads them."""
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    by_sheet: dict[str, Shown] = {}
    for sheet in book.sheets():
        cells = by_sheet[sheet.name] = {}
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    cells[row, column] = xlrd.error_text_from_code.get(cell.value, "#N/A")
                elif cell.ctype == xlrd.XL_CELL_NUMBER:
                    pattern = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                    if shown := as_shown(cell.value, pattern or ""):
                        cells[row, column] = shown
    return by_sheet


def as_text(sheet: CalamineSheet, shown: Shown, room: int) -> str:
    """Writes a line for each row, from row 1. It stops once it is longer than `room`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for number, values in enumerate(sheet.to_python(skip_empty_area=False)):
        row = [shown.get((number, column), value) for column, value in enumerate(values)] if shown else values
        width = max((place for place, cell in enumerate(row, 1) if cell != ""), default=0)
        # As in a CSV file saved from it, the closing empty cell leaves room for remarks beside the list.
        writer.writerow([*map(cell_text, row[:width]), ""] if width else [])
        if text.tell() > room:
            break
    return text.getvalue()[: room + 1]


def open_workbook(data: bytes, no_value: str) -> tuple[CalamineWorkbook, dict[str, Shown]]:
    if not data.startswith(b"PK"):
        return CalamineWorkbook.from_filelike(io.BytesIO(data)), xls_as_shown(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise MemoryError
        try:
            return CalamineWorkbook.from_filelike(zip_as_shown(archive, no_value)), {}
        except CalamineError:
            # The library calls an .ods file with too many cells an unknown format.
            if "content.xml" in archive.namelist() and re.search(rb'-repeated="[0-9]{4}', archive.read("content.xml")):
                raise MemoryError from None
            raise


def read_sheets(data: bytes, room: int, no_value: str) -> list[dict[str, Any]]:
    book, shown = open_workbook(data, no_value)
    worksheets = (each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet)
    sheets = []
    for sheet in islice(worksheets, MAX_SHEETS):
        is_hidden = sheet.visible != calamine.SheetVisibleEnum.Visible
        text = as_text(book.get_sheet_by_name(sheet.name), shown.get(sheet.name, {}), room)
        sheets.append({"name": sheet.name[:40], "hidden": is_hidden, "text": text})
    return sheets


def read_or_explain(data: bytes, room: int, no_value: str) -> dict[str, Any]:
    try:
        return {"sheets": read_sheets(data, room, no_value)}
    except MemoryError:
        return {"problem": "large"}
    except PasswordError:
        return {"problem": "locked"}
    # A panic in the library is no `Exception`.
    except BaseException as error:
        return {"problem": "large" if "limit exceeded" in str(error) else "damaged"}


if __name__ == "__main__":
    json.dump(read_or_explain(sys.stdin.buffer.read(), int(sys.argv[1]), sys.argv[2]), sys.stdout)
