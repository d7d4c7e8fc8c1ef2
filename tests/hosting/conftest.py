import sys

import pytest

from tests.server import Server


class Staffwork(Server):
    """The `staffwork` command of this checkout."""

    program = (sys.executable, "-c", "from config.cli import main; main()")


@pytest.fixture
def staffwork(tmp_path):
    """Not started yet."""
    return Staffwork(tmp_path)
