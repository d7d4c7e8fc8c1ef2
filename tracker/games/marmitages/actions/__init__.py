"""Everything that a player can do, and the panels that show it. `game.py` imports every module here."""
