"""What players enter on a card that both sides share: every screen shows it, and whoever taps the card applies it."""

from typing import Any

from django.db.models import Max
from django.utils.datastructures import MultiValueDict

from tracker.models import Draft, Game

# A card's controls are named for that card alone, so the old ones are simply forgotten.
MAX_DRAFTS = 100


def save_draft(game: Game, control: str, values: list[str]) -> None:
    serial = (game.drafts.aggregate(last=Max("serial"))["last"] or 0) + 1
    Draft.objects.update_or_create(game=game, control=control, defaults={"values": values, "serial": serial})
    if forgotten := list(game.drafts.order_by("-serial").values_list("pk", flat=True)[MAX_DRAFTS:]):
        game.drafts.filter(pk__in=forgotten).delete()


def apply_drafts(game: Game, data: MultiValueDict[str, Any]) -> bool:
    """A tap names its card's controls, each as "<field> <control>", and they count as last entered.

    Returns whether that differs from what the tap itself sent.
    """

    def filled(values: list[str]) -> set[str]:
        return {value.strip() for value in values if value.strip()}

    fields = {
        control: field for field, _, control in (each.partition(" ") for each in data.getlist("shared")[:MAX_DRAFTS])
    }
    differs = False
    for draft in (
        game.drafts.filter(control__in=[control for control in fields if control.isprintable()]) if fields else ()
    ):
        differs = differs or filled(data.getlist(fields[draft.control])) != filled(draft.values)
        data.setlist(fields[draft.control], draft.values)
    return differs
