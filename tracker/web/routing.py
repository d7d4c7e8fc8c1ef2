"""What the subjects' routes have in common."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class RowNumber(IntConverter):
    """Reads a row's number. One that is too long for a database becomes 0, which matches no row."""

    def to_python(self, value: str) -> int:
        return int(value) if len(value) < 19 else 0


register_converter(RowNumber, "number")

SEAT_PATH = "s/<slug:token>/"
GAME_NUMBER = "<number:game>"
