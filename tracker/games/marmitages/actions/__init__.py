"""Everything that a player can do, and the panels that show it. Importing a module registers them."""

from tracker.games.marmitages.actions import (
    aftermath,
    armies,
    assaults,
    battlefield,
    clock,
    fire,
    ground,
    lines,
    objectives,
    orders,
    pieces,
    set_up,
)
