"""The settings of a server with loaded dice, on which every message of the Python source has been reworded."""

from rules import text

MARK = "\N{INVISIBLE SEPARATOR}"
original = text.T
text.T = lambda key, /, **values: original(MARK + key + MARK, **values)

from tests.server_settings import *  # noqa: E402, F403
