"""A long test has a short form, which `make test` runs, and a full one, which `make test-long` does."""

import os

FULL = os.environ.get("STAFFWORK_FULL_TESTS") == "1"


def some(items, step):
    """All of them in the full form, and one in `step` in the short one."""
    return list(items)[:: 1 if FULL else step]
