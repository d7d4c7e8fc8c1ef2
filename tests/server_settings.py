"""The real settings, for a server with loaded dice and roomy threads."""

from threading import Thread

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR
from rules import dice
from tests.dice import LoadedDice
from tests.stack import roomy

dice.secrets = LoadedDice(DATA_DIR)
Thread.run = lambda thread, run=Thread.run: roomy(run, thread)
