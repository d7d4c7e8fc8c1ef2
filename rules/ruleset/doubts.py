"""Finds the cells of a grid that the player has to retype: those that are missing, and those that became dates."""

import re
from dataclasses import dataclass

from rules.ruleset.grids import Cells
from rules.text import T, Text

UNKNOWN = "???"  # This stands for a cell that is missing from its row, when nothing tells which one it was.
MAX_HEAD_LENGTH = 40
MONTH = (
    r"(?:jan(?:v|uary|vier)?|feb(?:ruary)?|f[ée]v(?:r|rier)?|mar(?:s|ch)?|apr(?:il)?|avr(?:il)?|ma[yi]|june?|juin|july?|juil(?:l|let)?"
    r"|aug(?:ust)?|ao[uû]t?|sep(?:t|tember|tembre)?|oct(?:ober|obre)?|nov(?:ember|embre)?|d[ée]c(?:ember|embre)?)\.?"
)
TIME = r"\d{1,3}:\d\d:\d\d(?:\.\d+)?(?: ?[ap]m)?|\d{1,2}:\d\d ?[ap]m|0\d:\d\d|\d{1,2}:0\d|\d+ days?, [\d:]+"
DAY = (
    rf"\d{{1,2}}(?:st|nd|rd|th|er)?[-/. ]{{0,2}}{MONTH}(?:[-/, ]{{1,2}}\d{{2,4}})?|{MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{1,2}([-/.])\d{1,2}\1(?:19|20)\d\d|\d{1,2}/\d{1,2}/[2-9]\d|\d\d\.\d\d\.\d\d|(?:19|20)\d\d[-/.]\d{1,2}[-/.]\d{1,2}|0\d/\d\d|\d\d/0\d"
)
DATE = re.compile(rf"(?:{DAY})(?:[ t][\d:.]{{4,15}}z?(?: ?[ap]m)?)?|{TIME}", re.IGNORECASE)
# A date or a time that has lost its format shows the number that it is stored as.
SERIAL = re.compile(r"[34]\d{4}(?:[.,]0+)?|0[.,]\d{5,}")


def is_date(cell: str, head: bool = False) -> bool:
    return len(cell) <= MAX_HEAD_LENGTH and bool(DATE.fullmatch(cell) or (head and SERIAL.fullmatch(cell)))


@dataclass(frozen=True)
class Doubt:
    """A cell that the player has to retype. Row 0 is the header, and column 0 the rows' own heads."""

    row: int
    column: int
    cell: str

    @property
    def place(self) -> Text:
        if not self.row:
            return T("the head of column {column}", column=self.column)
        if not self.column:
            return T("the head of row {row}", row=self.row)
        return T("row {row}, column {column}", row=self.row, column=self.column)


def doubts(cells: Cells, rolled: bool) -> list[Doubt]:
    return [
        Doubt(row, column, cell)
        for row, line in enumerate(cells)
        for column, cell in enumerate(line)
        if cell == UNKNOWN or is_date(cell, head=rolled and not (row and column))
    ]
