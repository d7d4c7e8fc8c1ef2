"""Turns the rows of releases up to 1.2, which hid a roll's parts inside its first line, into today's."""

from rules.text import decode, encode, join
from tracker.models.tracks import Row
from tracker.models.upgrades import key_and_values, old_list, old_messages, with_roll


def row_with_roll(row: Row) -> Row:
    """Upgrades a salvo or a clash. Its first line joined the title and the outcome, and carried unprinted values."""
    first, *working = old_messages(row, "lines") or [""]
    _, values = key_and_values(first)
    title, outcome, dice = values.get("p0"), values.get("p1", first), old_list(values.get("dice", []))
    about = encode(join([decode(values[name]) for name in ("p0", "score") if values.get(name)], " · "))
    notes = [values["left_out"]] if "left_out" in values else []
    return with_roll(row, ["lines"], title=title, outcome=outcome, dice=dice, about=about, notes=notes, working=working)
