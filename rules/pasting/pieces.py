"""Follows each word of a paste into the table, so that the player can be shown where it went."""

from collections.abc import Iterable, Sequence
from statistics import multimode
from typing import Self

from rules.ruleset.doubts import UNKNOWN

Place = tuple[int, int]  # This is a line of the paste, and a cell or a word of that line.


class Piece(str):
    """Some text, with the places in the paste that it was made from."""

    places: tuple[Place, ...]

    def __new__(cls, text: str = "", places: Iterable[Place] = ()) -> Self:
        piece = super().__new__(cls, text)
        piece.places = tuple(places)
        return piece


Line = list[Piece]
Lines = list[Line]
NOTHING, MISSING = Piece(), Piece(UNKNOWN)


def made_of(text: str, *pieces: Piece) -> Piece:
    return Piece(text, (place for piece in pieces for place in piece.places))


def filled(line: Iterable[Piece]) -> Line:
    return [piece for piece in line if piece and piece is not MISSING]


def joined(pieces: Sequence[Piece], separator: str = " ") -> Piece:
    return made_of(separator.join(filled(pieces)), *pieces)


def merged(pieces: Sequence[Piece]) -> Piece:
    """Joins pieces, and says only once what they repeat, as a cell does that spans several."""
    return made_of(" ".join(dict.fromkeys(filled(pieces))), *pieces)


def padded(line: Sequence[Piece], length: int, filler: Piece = NOTHING) -> Line:
    return [*line, *[filler] * (length - len(line))]


def commonest(numbers: Iterable[int]) -> int:
    return max(multimode(numbers))
