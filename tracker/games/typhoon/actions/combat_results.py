"""Words an attack's roll for its card, the log and the summary."""

from rules.rolls import Roll
from rules.text import TN, Standing, T, Text, Value, join, signed
from rules.typhoon import combat
from rules.typhoon.combat import Combat
from rules.typhoon.combat_effects import Situation
from rules.typhoon.combat_table import COLUMNS, Loss, Outcome
from rules.typhoon.orders import Effect, Order, effect
from rules.typhoon.terms import Side
from tracker.games.typhoon import state, supply
from tracker.games.typhoon.actions.results import add_result
from tracker.games.typhoon.models import Attack, Resolver
from tracker.kit import Play

READ_BY_HAND = T("This reads the die column from 0 to 11. Check it on your own card, and adjust the losses.")


def title(row: Attack) -> Text:
    side = row.defender.enemy
    return T("{side} attack on {hex}", side=side, hex=row.hex) if row.hex else T("{side} attack", side=side)


def order_words(order: Order, order_effect: Effect) -> Text:
    words = T("Sealed order: {order}.", order=order)
    if order_effect.complete:
        return words
    rest = T("Part of its effect is not entered: apply that from your rulebook, and adjust the losses.")
    if order_effect.blank:
        rest = T("Apply its effect from your rulebook, and adjust the losses.")
    return join([words, rest.marked(Standing.UNKNOWN)])


def steps_lost(loss: Loss) -> int | None:
    return None if loss.eliminated else loss.steps


def add_combat_result(play: Play, row: Attack, situation: Situation, fight: Combat, die: int, waiting: bool) -> None:
    """`waiting` means that the defender had not said ready."""
    attacker, outcome, order_effect = row.defender.enemy, fight.outcome(die), effect(fight.order, fight.settings)
    sealed = [] if fight.order is Order.NONE else [order_words(fight.order, order_effect)]
    by_hand, supply_warning = left_to_the_players(fight, situation), supply.warning(play, situation)
    # Whoever tapped the odds has not described the hex, so the card asks about the asterisk's causes.
    causes = combat.asterisks(situation)
    unasked = [cause for cause, holds in causes.items() if situation.odds and outcome.asterisk and not holds]

    working = [*sealed, *fight.working, fight.odds, *fight.explain(die)]
    if waiting:
        working.append(T("Rolled without waiting for {side}.", side=row.defender))
    notes = list(sealed)
    if outcome.asterisk and outcome.attacker.steps:
        notes.append(T("Armor attrition may apply (9.3)."))
    if fight.settings.attack_supply_cost:
        notes += supply_warning
    roll = Roll(
        title=title(row),
        outcome=outcome.text,
        dice=[die],
        about=join([title(row), column_and_modifier(fight)], " · "),
        notes=[*notes, *by_hand],
        working=[*working, *state.weather_warning(play), *supply_warning, *by_hand],
        standing=fight.lookup.standing(die),
        short_title=join([row.hex or attacker, column_and_modifier(fight)]),
        short_outcome=losses_in_brief(row, outcome, fight.order, order_effect.complete, bool(unasked)),
    )
    lost = {attacker: steps_lost(outcome.attacker), row.defender: steps_lost(outcome.defender)}
    result = add_result(play, Resolver.COMBAT, attacker, roll, lost)
    result.attack_supply, result.supply = supply.is_spent_by(situation), supply.points_owed(play, situation)
    result.mandated = situation.mandated and attacker is Side.SOVIET
    result.unasked = ",".join(unasked)
    result.ordered = (bool(sealed) and not order_effect.complete) or "rows_from_one" in fight.settings.by_hand


def left_to_the_players(fight: Combat, situation: Situation) -> list[Text]:
    """Returns a reminder of each rule that the players have said they will apply by hand."""
    lines = []
    if "rows_from_one" in fight.settings.by_hand:
        lines.append(READ_BY_HAND)
    if "attack_supply_cost" in fight.settings.by_hand and supply.is_spent_by(situation):
        lines.append(T("Take its supply off the counter by hand."))
    return lines


def losses_in_brief(row: Attack, outcome: Outcome, order: Order, applied: bool, unsettled: bool) -> Text:
    """Words the losses as "Axis 2, Soviet 1", followed by whatever else came of the attack."""
    losses = {side: outcome.defender if side is row.defender else outcome.attacker for side in Side}
    steps = [
        T("{side} eliminated", side=side) if loss.eliminated else join([side, loss.steps])
        for side, loss in losses.items()
    ]
    parts: list[Value] = [steps]
    parts += [
        TN("{side} retreats {n} hex", "{side} retreats {n} hexes", loss.hexes, side=side)
        for side, loss in losses.items()
        if loss.retreat
    ]
    if order is not Order.NONE:
        parts.append(order if applied else T("{order}, to apply from the rulebook", order=order))
    if unsettled:
        parts.append(T("an asterisk may add steps"))
    return join(parts, "; ")


def column_and_modifier(fight: Combat) -> Text:
    return join([COLUMNS[fight.column], signed(fight.drm)] if fight.drm else [COLUMNS[fight.column]])
