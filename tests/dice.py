"""The server's dice, loaded: a test meets the same rolls each time that it runs, alone or after any other."""

from random import Random


class LoadedDice:
    """Stands in for the `secrets` of `rules.dice`. A file holds its state, which a test and every worker can share."""

    def __init__(self, folder):
        self.file = folder / "loaded-dice"

    def load(self, seed=""):
        self.file.write_text(f"{seed}:")

    def randbelow(self, sides):
        with self.file.open("a+") as state:
            state.write(".")
            state.seek(0)
            return Random(state.read()).randrange(sides)
