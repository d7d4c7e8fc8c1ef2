"""Everything that a player can do, and the panels that show it. Importing a module registers them."""

from tracker.games.typhoon.actions import (
    air,
    attacks,
    clock,
    guide,
    missions,
    opening,
    replacements,
    results,
    rosters,
    standing_orders,
    victory,
)
