"""The shape of an export, for msgspec to check. docs/export-format.md says what it all means."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct

from tracker.models import Change, Die, EntryKind, Line, Routine, Row, SentFile, Track

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
# SQLite takes larger numbers than PostgreSQL, so these are PostgreSQL's.
COLUMNS: dict[str, Any] = {
    "PositiveSmallIntegerField": Annotated[int, Meta(ge=0, le=2**15 - 1)],
    "IntegerField": Annotated[int, Meta(gt=-(2**31), lt=2**31)],
    "FloatField": float,
    "BooleanField": bool,
}
# An export calls these columns of an entry by other names.
ENTRY_KEYS = {"secret_number": "aside", "undo_needs_consent": "sealed", "summary": "gist"}


class ExportedEntry(Struct, rename=ENTRY_KEYS):
    number: Count
    secret_number: Count
    owner: str
    kind: EntryKind
    at: Annotated[datetime, Meta(tz=True)]
    turn: Count
    role: str
    who: object
    side: str
    undo_needs_consent: bool
    undone: bool
    lines: list[Line]
    dice: list[Die]
    changes: list[Change]
    roll: Annotated[int, Meta(ge=0, le=10**9)] = 0
    summary: object = None
    routine: Routine | UnsetType | None = UNSET  # Releases up to 1.2 did not write this.
    applies: Count | None = None
    file: SentFile | None = None


class Export(Struct):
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
            shape = list[object]
            if field.get_default() == {}:
                # A column that has validators checks its own values.
                shape = dict[str, object] if field.validators else dict[str, str]
        return shape | None if field.null else shape

    columns = [(name, column(track._meta.get_field(name)), UNSET) for name in track.columns()]
    return defstruct(track.track_name(), columns, forbid_unknown_fields=True)
