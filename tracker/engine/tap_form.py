"""Reads what any tap may carry, besides the fields of its action."""

from typing import Any

from django.utils.datastructures import MultiValueDict

from rules.text import Refusal, T
from tracker.forms.fields import EntryNumber, Flag, Keys, RealDice, Words, form_of

TapForm = form_of(
    tap=Words(T("Tap"), 40, ""),
    dice=RealDice(T("Dice")),
    why=Words(T("Reason"), 200, ""),
    asks=Flag(T("Ask first")),
    answers=Keys(T("Answer")),
    # A game may call a modifier "seen", but no name of its own starts with an underscore.
    _seen=EntryNumber(None),
)
Data = MultiValueDict[str, Any]


def gather_slots(data: Data) -> None:
    """Joins dice that were entered one to a slot into one list, in the order of the slots."""
    faces = [str(data.get(name) or "").strip() for name in data if name.startswith("die.")]
    if all(faces) and faces:
        data["dice"] = " ".join(faces)
    elif any(faces):
        raise Refusal(T("Dice: fill in every slot, or none."))


def gather_groups(data: Data) -> None:
    """Joins radio groups such as "shots.1" and "shots.2" into one list, "shots"."""
    for name in [name for name in data if "." in name and not name.startswith("die.")]:
        for value in data.getlist(name):
            data.appendlist(name.partition(".")[0], value)
