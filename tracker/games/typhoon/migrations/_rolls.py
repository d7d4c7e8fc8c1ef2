"""Upgrades the rows of releases up to 1.2, which held a roll's parts by their place in lists of messages."""

from tracker.models.tracks import Row
from tracker.models.upgrades import key_and_values, old_list, old_messages, with_roll

OLD_COLUMNS = ("lines", "gist", "die")
OLD_STEP = "{headline}"  # Each step of a mission was a message with this key, hidden among its lines.


def old_dice(row: Row) -> list[object]:
    return [row["die"]] if row.get("die") else []


def briefing_with_roll(row: Row) -> Row:
    outcome, *notes = old_messages(row, "gist") or [""]
    working = old_messages(row, "lines")
    return with_roll(row, OLD_COLUMNS, outcome=outcome, notes=notes, dice=old_dice(row), working=working)


def result_with_roll(row: Row) -> Row:
    """The first release had no "gist" column, and its card showed the first line."""
    headline, *working = old_messages(row, "lines") or [""]
    outcome, *rest = old_messages(row, "gist") or [headline]
    about, *notes = rest or [""]
    return with_roll(row, OLD_COLUMNS, outcome=outcome, about=about, notes=notes, dice=old_dice(row), working=working)


def mission_with_roll(row: Row) -> Row:
    lines, step = [], {}
    fates: dict[str, object] = {}
    for line in old_messages(row, "lines"):
        key, values = key_and_values(line)
        if key != OLD_STEP:
            lines.append(line)
            continue
        step = values
        pairs = map(old_list, old_list(step.get("fates", [])))
        fates |= {str(pair[0]): pair[1] for pair in pairs if len(pair) == 2}
    upgraded = with_roll(row, (), outcome=step.get("headline"), about=step.get("about"), dice=step.get("dice"))
    return upgraded | {"lines": lines, "fates": fates}
