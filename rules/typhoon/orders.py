"""Applies the defender's sealed orders. The cards show only their markers, so the players enter what they do."""

from dataclasses import dataclass, replace

from rules.text import T, Term
from rules.typhoon.combat_table import Loss
from rules.typhoon.settings import Settings


class Order(Term):
    NONE = "none", T("No order")
    NO_RETREAT = "no_retreat", T("No Retreat")
    ADDITIONAL_RETREAT = "additional_retreat", T("Additional Retreat")


@dataclass(frozen=True)
class Effect:
    """A part that the players have not entered is None, and changes nothing."""

    drm: int | None = None
    steps: int | None = None
    hexes: int | None = None

    @property
    def blank(self) -> bool:
        return self == Effect()

    @property
    def complete(self) -> bool:
        return None not in (self.drm, self.steps, self.hexes)

    def on(self, loss: Loss) -> Loss:
        """Returns what becomes of the defender's result."""
        if not loss.retreat:
            return loss
        loss = replace(loss, steps=max(0, loss.steps + (self.steps or 0)))
        if self.hexes == 0:
            return replace(loss, retreat=False)
        return replace(loss, hexes=self.hexes or loss.hexes)


def effect(order: Order, settings: Settings) -> Effect:
    if order is Order.NONE:
        return Effect()
    return Effect(*(getattr(settings, f"{order}_{part}") for part in ("drm", "steps", "hexes")))
