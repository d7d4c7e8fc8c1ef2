"""Turns the sheets of an .xlsx, .xls or .ods file into text.

The library lays out every cell between a sheet's corners, and aborts its process when they do not fit in memory. A file
of 2 kB can ask for 3 GB, so it is read in a process of its own, with limited memory and time.
"""

import json
import threading
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string

from rules.text import Refusal, T
from tracker.forms import confined

READER = Path(__file__).with_name("workbook_reader.py")
SECONDS, MAX_MEMORY = 10, 400_000_000
# This stands for a formula whose result the file does not hold.
NO_VALUE = "#NO VALUE!"
AT_ONCE = threading.BoundedSemaphore(2)
TOO_LARGE = T(
    "This workbook is too large once unpacked, or has a cell far away from the others. Copy the list into a new workbook, or paste its cells here."
)
PROBLEMS = {
    "large": TOO_LARGE,
    "locked": T("This workbook has a password. Save it without one, or paste its cells here."),
    "damaged": T(
        "This workbook is damaged, or is not a workbook. Save it again as .xlsx, .ods or CSV, or paste its cells here."
    ),
}


@dataclass(frozen=True)
class Tab:
    name: str
    hidden: bool
    text: str  # The cells have tabs between them, as they would be pasted.


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def tabs(data: bytes, room: int) -> list[Tab]:
    """Returns the workbook's sheets. If a sheet's text is longer than `room` characters, it has been cut short."""
    run = import_string(settings.RUN_CONFINED)
    try:
        with AT_ONCE:
            output = run(READER, [str(room), NO_VALUE], data, seconds=SECONDS, max_memory=MAX_MEMORY)
    except confined.TooDemanding:
        raise Refusal(TOO_LARGE) from None
    answer = json.loads(output)
    if "problem" in answer:
        raise Refusal(PROBLEMS[answer["problem"]])
    return [Tab(**sheet) for sheet in answer["sheets"]]
