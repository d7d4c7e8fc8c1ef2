"""Saving a game's set-up as a scenario, offering it and starting from it, and checking a game against its rulebook."""
