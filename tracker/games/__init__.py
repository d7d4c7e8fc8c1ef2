"""One Django app a game. Each has a `game` module that registers it."""
