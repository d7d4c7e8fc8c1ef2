"""What players enter on a card that both sides share: every screen shows it, and whoever taps the card applies it."""

from typing import Any

from django.db.models import Max
from django.utils.datastructures import MultiValueDict

from tracker.models import Draft, Game

# A card's boxes are named for that card alone, so the old ones are simply forgotten.
KEPT = 100


def enter(game: Game, box: str, values: list[str]) -> None:
    serial = (game.drafts.aggregate(last=Max("serial"))["last"] or 0) + 1
    Draft.objects.update_or_create(game=game, box=box, defaults={"values": values, "serial": serial})
    if forgotten := list(game.drafts.order_by("-serial").values_list("pk", flat=True)[KEPT:]):
        game.drafts.filter(pk__in=forgotten).delete()


def bring_in(game: Game, data: MultiValueDict[str, Any]) -> bool:
    """A tap names its card's boxes, each as "<field> <box>", and they count as last entered.

    Returns whether that differs from what the tap itself sent.
    """

    def filled(values: list[str]) -> set[str]:
        return {value.strip() for value in values if value.strip()}

    fields = {box: field for field, _, box in (each.partition(" ") for each in data.getlist("shared")[:KEPT])}
    differs = False
    for draft in game.drafts.filter(box__in=[box for box in fields if box.isprintable()]) if fields else ():
        differs = differs or filled(data.getlist(fields[draft.box])) != filled(draft.values)
        data.setlist(fields[draft.box], draft.values)
    return differs
