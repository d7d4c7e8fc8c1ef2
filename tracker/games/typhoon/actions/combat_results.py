"""Words an attack's roll for its card, the log and the summary."""

from rules.rolls import Roll
from rules.text import Standing, T, Text, Value, join, signed
from rules.typhoon import combat
from rules.typhoon.combat import Combat
from rules.typhoon.combat_table import COLUMNS, Loss, Outcome
from rules.typhoon.orders import Effect, Order, effect
from rules.typhoon.terms import Side
from tracker.games.typhoon import state, supply
from tracker.games.typhoon.actions.results import add_result
from tracker.games.typhoon.models import Attack, Resolver
from tracker.kit import Play


def title(row: Attack) -> Text:
    side = row.defender.enemy
    return T("{side} attack on {hex}", side=side, hex=row.hex) if row.hex else T("{side} attack", side=side)


READ_BY_HAND = T("This reads the die column from 0 to 11. Check it on your own card, and adjust the losses.")


def order_words(order: Order, known: Effect) -> Text:
    words = T("Sealed order: {order}.", order=order)
    if known.complete:
        return words
    rest = T("Part of its effect is not entered: apply that from your rulebook, and adjust the losses.")
    if known.blank:
        rest = T("Apply its effect from your rulebook, and adjust the losses.")
    return join([words, rest.marked(Standing.UNKNOWN)])


def steps_lost(loss: Loss) -> int | None:
    return None if loss.eliminated else loss.steps


def add_combat_result(play: Play, row: Attack, at: combat.Situation, fight: Combat, die: int, waiting: bool) -> None:
    """`waiting` means that the defender had not said ready."""
    attacker, outcome, known = row.defender.enemy, fight.outcome(die), effect(fight.order, fight.settings)
    sealed = [] if fight.order is Order.NONE else [order_words(fight.order, known)]
    by_hand, supply_warning = left_to_the_players(fight, at), supply.warning(play, at)
    # Whoever tapped the odds has not described the hex, so the card asks about the asterisk's causes.
    unasked = [cause for cause, holds in combat.asterisks(at).items() if at.odds and outcome.asterisk and not holds]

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
        short_outcome=losses_in_brief(row, outcome, fight.order, known.complete, bool(unasked)),
    )
    add_result(
        play,
        Resolver.COMBAT,
        attacker,
        roll,
        {attacker: steps_lost(outcome.attacker), row.defender: steps_lost(outcome.defender)},
        attack_supply=supply.is_spent_by(at),
        mandated=at.mandated and attacker is Side.SOVIET,
        unasked=",".join(unasked),
        ordered=(bool(sealed) and not known.complete) or "rows_from_one" in fight.settings.by_hand,
        supply=supply.points_owed(play, at),
    )


def left_to_the_players(fight: Combat, at: combat.Situation) -> list[Text]:
    """What they have said that they will apply by hand."""
    lines = []
    if "rows_from_one" in fight.settings.by_hand:
        lines.append(READ_BY_HAND)
    if "attack_supply_cost" in fight.settings.by_hand and supply.is_spent_by(at):
        lines.append(T("Take its supply off the counter by hand."))
    return lines


def losses_in_brief(row: Attack, outcome: Outcome, order: Order, applied: bool, unsettled: bool) -> Text:
    """As "Axis 2, Soviet 1", then what else came of it."""
    losses = {side: outcome.defender if side is row.defender else outcome.attacker for side in Side}
    parts: list[Value] = [
        [
            T("{side} eliminated", side=side) if loss.eliminated else join([side, loss.steps])
            for side, loss in losses.items()
        ]
    ]
    parts += [T("{side} retreats", side=side) for side, loss in losses.items() if loss.retreat]
    if order is not Order.NONE:
        parts.append(order if applied else T("{order}, to apply from the rulebook", order=order))
    if unsettled:
        parts.append(T("an asterisk may add steps"))
    return join(parts, "; ")


def column_and_modifier(fight: Combat) -> Text:
    return join([COLUMNS[fight.column], signed(fight.drm)] if fight.drm else [COLUMNS[fight.column]])
