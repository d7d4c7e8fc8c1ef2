"""Runs an upgrade step on a database. Django skips this module, since its name starts with _."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Model, QuerySet

from tracker.models import Row

BATCH = 200


def in_batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """Reads each batch with its own query, since SQLite may skip or repeat rows if a table changes under a cursor."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        yield batch


def upgrade_rows(model: type[Model], step: Callable[[Row], Row], new_columns: Sequence[str]) -> None:
    """Runs a step on each row of a track, in a migration where the track has both its old and its new columns."""
    old_columns = [field.attname for field in model._meta.fields if field.name not in new_columns]
    for batch in in_batches(model._default_manager.all()):
        for row in batch:
            for column, value in step({name: getattr(row, name) for name in old_columns}).items():
                setattr(row, column, value)
            row.save()


def upgrade_log(entry_model: type[Model], steps: Mapping[str, Callable[[Row], Row]]) -> None:
    """Runs each track's step on the rows that the log holds, so that undo and replay still work after a migration."""
    for batch in in_batches(entry_model._default_manager.only("changes")):
        for entry in batch:
            changes = [change for change in entry.changes if change["track"] in steps]
            for change in changes:
                for when in ("before", "after"):
                    change[when] = change[when] and steps[change["track"]](change[when])
            if changes:
                entry.save(update_fields=["changes"])
