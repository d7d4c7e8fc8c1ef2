"""Upgrades the rows of releases up to 1.2, which held a roll's parts by their place in a list of messages."""

from tracker.models import Row
from tracker.models.upgrades import old_list, old_messages, with_roll


def result_with_roll(row: Row) -> Row:
    """An old row's lines are the outcome, what was rolled for, and then the working."""
    outcome, *rest = old_messages(row, "lines") or [""]
    about, *working = rest or [""]
    dice = old_list(row.get("faces", []))
    return with_roll(row, ["lines", "faces"], outcome=outcome, about=about, dice=dice, working=working)
