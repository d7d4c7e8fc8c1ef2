"""An owner gets a sentence, not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError


@contextmanager
def using_database() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise SystemExit(f"Staffwork cannot use its database ({str(error).strip().splitlines()[0]}).") from None
