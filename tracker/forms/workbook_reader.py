"""A program that takes a workbook on its input, and writes its sheets as JSON. `workbooks.py` runs it."""

import csv
import io
import json
import re
import sys
import zipfile
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MOST_UNPACKED, MOST_MEMORY, MOST_SHEETS = 50_000_000, 400_000_000, 50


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


def as_text(sheet: CalamineSheet, room: int) -> str:
    """A line for each row, from row 1. It stops once it is longer than `room`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheet.to_python(skip_empty_area=False):
        width = max((place for place, cell in enumerate(row, 1) if cell != ""), default=0)
        # As in a CSV file saved from it, the closing empty cell leaves room for remarks beside the list.
        writer.writerow([*map(written, row[:width]), ""] if width else [])
        if text.tell() > room:
            break
    return text.getvalue()[: room + 1]


def with_errors_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    """The library reads an .xlsx file's #REF! as a blank, which would quietly become a default."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            copy.writestr(name, part.replace(b' t="e"', b' t="str"') if "worksheets/" in name else part)
    file.seek(0)
    return file


def opened(data: bytes) -> CalamineWorkbook:
    if not data.startswith(b"PK"):
        return CalamineWorkbook.from_filelike(io.BytesIO(data))
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise MemoryError
        try:
            return CalamineWorkbook.from_filelike(with_errors_as_text(archive))
        except CalamineError:
            # The library calls an .ods file with too many cells an unknown format.
            if "content.xml" in archive.namelist() and re.search(rb'-repeated="[0-9]{4}', archive.read("content.xml")):
                raise MemoryError from None
            raise


def sheets(data: bytes, room: int) -> list[dict[str, Any]]:
    book = opened(data)
    grids = (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    return [
        {
            "name": each.name[:40],
            "hidden": each.visible != SheetVisibleEnum.Visible,
            "text": as_text(book.get_sheet_by_name(each.name), room),
        }
        for each in islice(grids, MOST_SHEETS)
    ]


def answer(data: bytes, room: int) -> dict[str, Any]:
    try:
        return {"sheets": sheets(data, room)}
    except MemoryError:
        return {"problem": "large"}
    except PasswordError:
        return {"problem": "locked"}
    # A panic in the library is no `Exception`.
    except BaseException as error:
        return {"problem": "large" if "limit exceeded" in str(error) else "damaged"}


if __name__ == "__main__":
    limit_memory()
    json.dump(answer(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
