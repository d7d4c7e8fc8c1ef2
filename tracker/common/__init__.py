"""The actions and panels that every game has. Importing a module registers them."""

from tracker.common import (
    consent,
    counters,
    frame,
    handing,
    luck,
    master,
    referee,
    reminders,
    rulebook,
    scenario,
    secrets,
    settings,
    talk,
    team,
    turns,
    undo,
)
