"""These modules hold what a player can do, and the panels that show it. `game.py` imports all of them."""
