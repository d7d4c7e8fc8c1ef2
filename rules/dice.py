"""Provides dice, and reads dice notation. The rules ask a `Dice` for each die and never roll by themselves."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from rules.text import TN, Refusal, T, Text, Value, signed

MAX_DICE = 50
MAX_SIDES = 100
ZERO_IS_HIGHEST = (10, 100)
UNREADABLE = T("Dice to roll: write them like 2d6 or d10+1.")
OUT_OF_RANGE = T("Dice to roll: 1 to {count} dice, with 2 to {sides} sides.", count=MAX_DICE, sides=MAX_SIDES)


class Dice(Protocol):
    def roll(self, sides: int, purpose: Text) -> int: ...


class SystemDice:
    def roll(self, sides: int, purpose: Text) -> int:
        return secrets.randbelow(sides) + 1


class TypedDice:
    """Gives out the faces of real dice, or of a test's script, in the order given."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = list(faces)
        self.used = 0

    def roll(self, sides: int, purpose: Text) -> int:
        if self.used == len(self.faces):
            raise Refusal(T("Dice: add die number {number}, for {purpose}.", number=self.used + 1, purpose=purpose))
        self.used += 1
        face = self.faces[self.used - 1]
        try:
            return read_face(face, sides)
        except Refusal:
            values: dict[str, Value] = {"number": self.used, "purpose": purpose, "sides": sides, "face": face}
            words = T("Dice: die number {number}, for {purpose}, has {sides} sides and cannot show {face}.", **values)
            raise Refusal(words) from None

    def finish(self) -> None:
        if self.used < len(self.faces):
            words = TN(
                "Dice: this takes {n} die, and you typed {typed}.",
                "Dice: this takes {n} dice, and you typed {typed}.",
                self.used,
                typed=len(self.faces),
            )
            raise Refusal(words)


def read_face(face: int, sides: int) -> int:
    """A ten-sided die shows its 10 as 0, and a percentile die its 100 as 00."""
    if face == 0 and sides in ZERO_IS_HIGHEST:
        return sides
    if not 1 <= face <= sides:
        raise Refusal(T("Dice: a die with {sides} sides cannot show {face}.", sides=sides, face=face))
    return face


@dataclass(frozen=True)
class Handful:
    count: int
    sides: int


def parse_handful(notation: str) -> Handful:
    """Reads "2d6" or "D10"."""
    match = re.fullmatch(r"([0-9]{0,4})\s*d\s*([0-9]{1,4})", notation.strip().lower())
    if not match:
        raise Refusal(UNREADABLE)
    count, sides = int(match[1] or 1), int(match[2])
    if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
        raise Refusal(OUT_OF_RANGE)
    return Handful(count, sides)


@dataclass(frozen=True)
class Throw:
    """Holds handfuls of different dice, each added (1) or taken away (−1), and one bonus for them all."""

    handfuls: tuple[tuple[int, Handful], ...]
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{'+' if sign > 0 else '−'}{each.count}d{each.sides}" for sign, each in self.handfuls)
        return dice.removeprefix("+") + (signed(self.bonus) if self.bonus else "")


def parse_throw(notation: str) -> Throw:
    """Reads what `parse_handful` does, and also "d%", "d4+d6" or "2d6 − d4 + 1"."""
    pieces = re.split(r"([+−-])", "+" + re.sub(r"d\s*%(?![0-9])", "d100", notation.lower()))
    handfuls, bonus = [], 0
    for operator, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        sign = 1 if operator == "+" else -1
        if re.fullmatch(r"[0-9]{1,3}", piece.strip()):
            bonus += sign * int(piece)
        else:
            handfuls.append((sign, parse_handful(piece)))
    if not handfuls:
        raise Refusal(UNREADABLE)
    if sum(each.count for _, each in handfuls) > MAX_DICE:
        raise Refusal(OUT_OF_RANGE)
    return Throw(tuple(handfuls), bonus)
