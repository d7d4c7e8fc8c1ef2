"""The real settings, for a server with loaded dice."""

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR
from rules import dice
from tests.dice import LoadedDice

dice.secrets = LoadedDice(DATA_DIR)
