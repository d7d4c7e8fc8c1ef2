"""Holds the combat results table (8.4), and reads its cells."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.text import TN, Refusal, T, Text, Value, join
from rules.typhoon.settings import Settings

# Each cell is attacker/defender: steps lost, R for a retreat, E for elimination, and the asterisk.
CARD = """
1-4   1-3   1-2   3-4   1-1   3-2   2-1   3-1   4-1   5-1   6-1   7-1   8-1   9-1   10-1
1/R   -/R   -/1R  1/2   -/2R  -/2R  -/2R  -/3R  -/3R  -/4R  -/E   -/E   -/E   -/E   -/E
R/-   1/R   1/1   */1   -/1R  -/2R  -/2R  -/3R  -/3R  -/3R  -/4R  -/E   -/E   -/E   -/E
R/-   R/-   1*/R  1/1   1*/2  1*/2  1*/2  -/2R  */3R  -/3R  -/3R  -/4R  -/E   -/E   -/E
R/-   R/-   -/-   1*/R  2/1   -/R   -/1   1*/2  -/2R  */3R  -/3R  -/3R  -/4R  -/E   -/E
R/-   R/-   R/-   -/-   1*/R  2/1   1/1   1/1   1*/2  -/2R  */3R  -/3R  -/3R  -/E   -/E
R*/-  R/-   R/-   R/-   -/-   1*/R  2/1   2/1   -/1   1*/2  -/2R  */3R  -/3R  -/3R  -/E
2R/-  R*/-  R/-   R/-   R/-   -/-   1*/R  -/R   2/1   -/1   1*/2  -/2R  */3R  -/3R  -/E
2R/-  2R/-  R*/-  R*/-  R/-   R/-   -/R   -/R   -/R   1/1   1/1   1*/2  -/2R  */3R  -/3R
2R/-  2R/-  2R/-  1R/-  R*/-  R/-   -/-   1*/R  -/R   -/R   -/R   1/1   1/2   -/2R  -/3R
3R/-  2R/-  2R/-  2R/-  1R/-  R*/-  R*/-  -/-   1*/R  -/R   -/R   -/R   1*/1  -/1R  -/2R
E/-   3R/-  2R/-  2R/-  2R/-  1R/-  1R/-  R*/-  -/-   1*/R  1*/R  -/R   -/R   1/1   -/2R
E/-   E/-   3R/-  2R/-  2R/-  2R/-  1R/-  1R/-  R/-   -/-   -/-   1/R   -/R   1/R   -/1R
"""
COLUMNS, *ROWS = (line.split() for line in CARD.strip().splitlines())
ODDS = [Fraction(column.replace("-", "/")) for column in COLUMNS]
MENDED = (10, COLUMNS.index("1-2"))  # Only this cell, given by row and column, is not as scanned.
AS_SCANNED = "2/-"
RETREAT = 2


@dataclass(frozen=True)
class Loss:
    steps: int = 0
    retreat: bool = False
    eliminated: bool = False
    hexes: int = RETREAT  # The side goes this far, if it retreats.

    @property
    def text(self) -> Text:
        if self.eliminated:
            return T("is eliminated")
        parts: list[Value] = [TN("loses {n} step", "loses {n} steps", self.steps)] if self.steps else []
        if self.retreat:
            far = TN("retreats {n} hex", "retreats {n} hexes", self.hexes)
            parts.append(T("retreats 2 hexes") if self.hexes == RETREAT else far)
        return join(parts, ", ") if parts else T("is unharmed")


@dataclass(frozen=True)
class Outcome:
    attacker: Loss
    defender: Loss
    asterisk: bool

    @property
    def text(self) -> Text:
        if self.attacker == self.defender == Loss():
            return T("No effect")
        if self.attacker == Loss():
            return T("Defender {loss}", loss=self.defender.text)
        if self.defender == Loss():
            return T("Attacker {loss}", loss=self.attacker.text)
        return T("Attacker {ours}; defender {theirs}", ours=self.attacker.text, theirs=self.defender.text)


def first_row(settings: Settings) -> int:
    return 1 if settings.rows_from_one else 0


def in_doubt(settings: Settings) -> bool:
    """Says whether the mended cell still rests on our reading alone."""
    return settings.cell_reads_2r and "cell_reads_2r" not in settings.checked


def rows(settings: Settings) -> list[list[str]]:
    cells = [list(row) for row in ROWS]
    if not settings.cell_reads_2r:
        cells[MENDED[0]][MENDED[1]] = AS_SCANNED
    return cells


def typed_cell(typed: str) -> str:
    """Writes a cell as `CARD` would, whatever the case, the spaces, the dashes and the order of each side's signs."""
    sides = re.sub(r"[\s·−‐-—-]|(?<![0-9])0(?![0-9])", "", typed.upper()).split("/")
    cell = "/".join("".join(sorted(side, key="R*".find)) or "-" for side in sides)
    if not re.fullmatch(r"(-|E|[1-9]?R?\*?)/(-|E|[1-9]?R?)", cell):
        words = T("“{text}” is not a combat result. Type attacker/defender, as in 1*/2R, R/- or -/E.", text=typed[:30])
        raise Refusal(words)
    return cell


def read_loss(code: str, asterisk_steps: int = 0) -> Loss:
    steps = int(code[0]) if code[0].isdigit() else 0
    return Loss(steps + asterisk_steps if "*" in code else steps, retreat="R" in code, eliminated=code == "E")


def read_cell(cell: str, asterisk_steps: int) -> Outcome:
    attacker, defender = cell.split("/")
    return Outcome(read_loss(attacker, asterisk_steps), read_loss(defender), "*" in attacker)
