"""Stores what players enter on a shared card. Every screen shows it, and whoever taps the card applies it."""

from typing import Any

from django.db.models import Max
from django.utils.datastructures import MultiValueDict

from tracker.models import Draft, Game

MAX_DRAFTS = 100  # A card's controls are named for that card alone, so the old ones are simply forgotten.


def save_draft(game: Game, control: str, values: list[str]) -> None:
    serial = (game.drafts.aggregate(last=Max("serial"))["last"] or 0) + 1
    Draft.objects.update_or_create(game=game, control=control, defaults={"values": values, "serial": serial})
    if forgotten := list(game.drafts.order_by("-serial").values_list("pk", flat=True)[MAX_DRAFTS:]):
        game.drafts.filter(pk__in=forgotten).delete()


def filled(values: list[str]) -> set[str]:
    return {value.strip() for value in values if value.strip()}


def apply_drafts(game: Game, data: MultiValueDict[str, Any]) -> bool:
    """Gives a tap the latest values of its card's controls, and returns whether they differ from what it sent."""
    # The tap names each control as "<field> <control>".
    named = (pair.partition(" ") for pair in data.getlist("shared")[:MAX_DRAFTS])
    fields = {control: field for field, _, control in named}
    if not fields:
        return False
    differs = False
    for draft in game.drafts.filter(control__in=[control for control in fields if control.isprintable()]):
        differs = differs or filled(data.getlist(fields[draft.control])) != filled(draft.values)
        data.setlist(fields[draft.control], draft.values)
    return differs
