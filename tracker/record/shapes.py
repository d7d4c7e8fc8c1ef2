"""The shape of an export, for msgspec to check. docs/export-format.md says what it all means."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, defstruct

from tracker.models import Change, Die, EntryKind, Line, Row, Track

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
# SQLite takes larger numbers than PostgreSQL, so these are PostgreSQL's.
COLUMNS: dict[str, Any] = {
    "PositiveSmallIntegerField": Annotated[int, Meta(ge=0, le=2**15 - 1)],
    "IntegerField": Annotated[int, Meta(gt=-(2**31), lt=2**31)],
    "FloatField": float,
    "BooleanField": bool,
}


class Written(Struct):
    """A log entry."""

    number: Count
    aside: Count
    owner: str
    kind: EntryKind
    at: Annotated[datetime, Meta(tz=True)]
    turn: Count
    role: str
    who: object
    side: str
    sealed: bool
    undone: bool
    lines: list[Line]
    dice: list[Die]
    changes: list[Change]
    roll: Annotated[int, Meta(ge=0, le=10**9)] = 0
    gist: object = None


class Export(Struct):
    """All of an export but its log."""

    scope: str
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    created: Annotated[datetime, Meta(tz=True)]
    state: dict[str, dict[str, Row]]
    refereed: bool = False


@cache
def row_shape(track: type[Track]) -> type[Struct]:
    """Any column may be missing, and then takes its default."""

    def column(field: Any) -> Any:
        shape = COLUMNS.get(field.get_internal_type(), str)
        if field.get_internal_type() == "JSONField":
            shape = dict[str, str] if field.get_default() == {} else list[object]
        return shape | None if field.null else shape

    columns = [(name, column(track._meta.get_field(name)), UNSET) for name in track.columns()]
    return defstruct(track.track_name(), columns, forbid_unknown_fields=True)
