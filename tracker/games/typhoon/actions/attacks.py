"""Attacks: declared, answered with a sealed order, and rolled."""

from typing import Any
from urllib.parse import parse_qsl

from rules.text import Refusal, Standing, T, Term, Text, Value, join, signed
from rules.typhoon import combat
from rules.typhoon.combat import Combat
from rules.typhoon.combat_table import COLUMNS, Loss, Outcome
from rules.typhoon.orders import Effect, Order, effect
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import DIE, Side
from tracker.games.typhoon import hexes, standing, state, supply
from tracker.games.typhoon.actions.missions import call_off, face_up
from tracker.games.typhoon.actions.results import missing, propose
from tracker.games.typhoon.charts.combat import DeclaredForm, situation
from tracker.games.typhoon.models import Attack, Mission, Resolver, SealedOrder, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import (
    Board,
    Flag,
    IfLate,
    Key,
    Pick,
    Play,
    Words,
    as_typed,
    form_of,
)

# A declared attack's values when its form was opened, as a query.
WAS = Words(T("Attack"), 2000, "")
ATTACKER_S = [name for name in DeclaredForm.base_fields if name.startswith(("attack", "panzer", "combined", "odds"))]
DEFENDER_S = [name for name in DeclaredForm.base_fields if name.startswith("defense")]
READ_BY_HAND = T("This reads the die column from 0 to 11. Check it on your own card, and adjust the losses.")


class Then(Term):
    ROLL = "roll", T("Roll")
    DECLARE = "declare", T("Declare")
    # Roll even if the defender has not answered.
    FORCE = "force", T("Roll without waiting")


def title(row: Attack) -> Text:
    side = row.defender.enemy
    return T("{side} attack on {hex}", side=side, hex=row.hex) if row.hex else T("{side} attack", side=side)


def today(board: Board, values: dict[str, Any]) -> combat.Situation:
    sky = state.sky(board)
    return situation(**values, weather=sky.weather, lingering_mud=sky.lingering_mud)


def facts(board: Board, row: Attack) -> combat.Situation:
    return today(board, DeclaredForm(row.factors).values())


def figured(at: combat.Situation) -> bool:
    """Whether it has odds, or the strengths for them."""
    return bool(at.odds or (at.groups and at.defense is not None))


def prepare(board: Board, at: combat.Situation) -> Combat:
    if not figured(at):
        raise missing(at.groups)
    return combat.prepare(at, state.settings(board))


def with_covers(values: dict[str, Any], declared: bool) -> dict[str, Any]:
    """A screen names the conditions that were ticked when the net modifier was tapped.

    For a program they are all that it sends, except the air support that has been flown to a declared attack.
    The list starts with "net", so that one with no condition is not taken for a program's blank.
    """
    if values["net"] is None:
        return values | {"covers": ""}
    sent = [name for name in combat.CONDITIONS if values[name] != getattr(combat.Situation, name)]
    named = [name for name in sent if not (declared and name in combat.AIR)]
    return values | {"covers": values["covers"] or " ".join(["net", *named])}


def in_brief(row: Attack) -> Text:
    attack, defense, odds = (row.factors.get(name) for name in ("attack", "defense", "odds"))
    odds = odds or (attack and defense and T("{attack} against {defense}", attack=attack, defense=defense))
    return join([title(row), odds], ", ") if odds else title(row)


def supporting(board: Board, row: Attack) -> list[Mission]:
    return [mission for mission in board.where(Mission, attack=row.key) if mission.stage is not Stage.DONE]


def merged(row: Attack, was: str, typed: dict[str, str]) -> dict[str, str]:
    """Only what the player changed since `was` replaces the row's values, so both sides can add their guns at once."""
    before, now = dict(parse_qsl(was)), row.factors | {"hex": row.hex}
    found = {name: (now if typed.get(name, "") == before.get(name, "") else typed).get(name) for name in typed | now}
    return {name: value for name, value in found.items() if value}


def revise(play: Play, row: Attack, hex: str, factors: dict[str, str]) -> None:
    changed = {name for name in factors | row.factors if factors.get(name) != row.factors.get(name)}
    if play.role == row.defender and changed.intersection(ATTACKER_S):
        play.consent([row.defender.enemy], T("Change the attacker's strength: {attack}", attack=in_brief(row)), row)
    another = hex != row.hex or (figured(facts(play, row)) and changed.difference(DEFENDER_S))
    if standing.answers(play, row.defender):
        row.defender_ready = row.defender_ready and hexes.same(hex, row.hex)
    elif another and play.role != row.defender:
        # The defender answered another attack. Their order stands until they answer again.
        row.defender_ready = False


def confirm_another(play: Play, defender: Side, name: str) -> None:
    """Whoever types a declared attack's hex into a blank form would otherwise leave its order and its support behind."""
    for row in play.where(Attack, defender=defender):
        if row.hex and hexes.same(row.hex, name):
            words = T("{attack} is already declared. Open it from the list of declared attacks.", attack=title(row))
            play.ask(words, {"another": T("This is another attack")})


def declare_each(play: Play, defender: Side, names: list[str], factors: dict[str, str]) -> None:
    if len(names) > 1:
        play.say(T("Attacks declared on {hexes}", hexes=names))
    for name in names:
        confirm_another(play, defender, name)
        row = play.add(Attack(defender=defender, hex=hexes.checked(name), factors=factors))
        declare(play, row)
        play.say(*answer_if_standing(play, row))


@PARTS.action(
    form_of(
        DeclaredForm,
        hex=Words(T("Hex"), hexes.SEVERAL, ""),
        declared=Key(""),
        was=WAS,
        then=Pick(T("Then"), Then, Then.ROLL),
    ),
    if_late=IfLate.MERGE,
)
def attack(play: Play, hex: str, declared: str, was: str, then: Then, **values: Any) -> None:
    """A new attack, or new factors for a declared one. Declaring several hexes makes an attack on each."""
    defender: Side = values["defender"]
    values = with_covers(values, bool(declared))
    factors, names = as_typed(DeclaredForm, values), hexes.listed(hex)
    play.side = "" if play.role == defender else defender.enemy
    if hex != dict(parse_qsl(was)).get("hex"):
        hexes.confirm(play, hex)
    if then is Then.DECLARE and not declared and (len(names) > 1 or not figured(today(play, values))):
        if not names:
            raise Refusal(T("To declare an attack, give its hex or its odds."))
        declare_each(play, defender, names, factors)
        return
    if len(names) > 1 and not declared:
        words = T("That names several hexes: {hexes}. Declare makes an attack on each.", hexes=names)
        play.ask(words, {"together": T("Roll them as one attack")})
    hex = ", ".join(names)
    if not declared:
        confirm_another(play, defender, hex)
    row = play.mine(Attack, declared) if declared else play.add(Attack(defender=defender))
    if row.defender is not defender:
        raise Refusal(T("A declared attack cannot change sides. Cancel it instead."))
    if declared and was:
        factors = merged(row, was, factors | {"hex": hex})
        hex = factors.pop("hex", "")
    if declared:
        revise(play, row, hex, factors)
    row.hex, row.factors = hexes.checked(hex), factors
    answered = answer_if_standing(play, row)
    if then is not Then.DECLARE:
        prepare(play, facts(play, row))
    if then is Then.ROLL and awaited(play, row) and (play.typed or (declared and play.tap.asks)):
        words = T("{side} may want to give a sealed order. Declare the attack, or roll without waiting.", side=defender)
        wait_or_hurry(play, T("{side} has not said ready yet.", side=defender) if declared and play.tap.asks else words)
        then = Then.FORCE
    if then is Then.DECLARE or (then is Then.ROLL and awaited(play, row)):
        declare(play, row, again=bool(declared))
    else:
        roll_attack(play, row.key, skip=True)
    play.say(*answered)


def answer_if_standing(play: Play, row: Attack) -> list[Text]:
    """Returns words for the log."""
    if row.defender_ready or not standing.answers(play, row.defender):
        return []
    if not row.hex:
        raise Refusal(T("Hex: {side} answers automatically, so name the hex that is attacked.", side=row.defender))
    standing.answer_attack(play, row)
    return [T("{side} answered automatically.", side=row.defender)]


def declare(play: Play, row: Attack, again: bool = False) -> None:
    at = facts(play, row)
    fight = prepare(play, at) if figured(at) else None
    values = {"attack": title(row), "odds": fight.odds if fight else T("odds to come")}
    play.say(T("{attack} changed, {odds}", **values) if again else T("{attack} declared, {odds}", **values))
    if fight:
        play.say(*[fight.modifier_text()] * bool(fight.modifiers), *supply.warning(play, at))
    state.reach(play, Phase(f"{row.defender.enemy}_declaration"))


def wait_or_hurry(play: Play, words: Text) -> None:
    if not play.tap.asks:
        raise Refusal(words)
    play.ask(words, {"force": Then.FORCE.label})


def awaited(play: Play, row: Attack) -> bool:
    return not row.defender_ready and play.elsewhere(row.defender)


@PARTS.action(attack=Key(), order=Pick(T("Order"), Order, Order.NONE))
def defend(play: Play, attack: str, order: Order) -> None:
    """Having no order looks the same as having one, and a change of mind shows nothing."""
    row = play.mine(Attack, attack)
    play.require(row.defender)
    if row.defender_ready and play.role != row.defender:
        raise Refusal(T("That choice is face down. Open the secrets of {side} to change it.", side=row.defender))
    if not row.defender_ready:
        row.defender_ready = True
        play.say(T("{attack}: the defender is ready", attack=title(row)))
    (play.first(SealedOrder, attack=row.key) or play.add(SealedOrder(attack=row.key, owner=row.defender))).order = order
    play.say(T("Your order: {order}", order=order), secret=row.defender)


def take_off_list(play: Play, row: Attack) -> Order:
    sealed = play.first(SealedOrder, attack=row.key)
    play.remove(row)
    if sealed:
        play.remove(sealed)
    return sealed.order if sealed else Order.NONE


def unsealed(order: Order, known: Effect) -> Text:
    words = T("Sealed order: {order}.", order=order)
    if known.complete:
        return words
    rest = T("Part of its effect is not entered: apply that from your rulebook, and adjust the losses.")
    if known.blank:
        rest = T("Apply its effect from your rulebook, and adjust the losses.")
    return join([words, rest.marked(Standing.UNKNOWN)])


def steps(loss: Loss) -> int | None:
    return None if loss.eliminated else loss.steps


@PARTS.action(attack=Key(), skip=Flag(T("Roll without waiting")))
def roll_attack(play: Play, attack: str, skip: bool) -> None:
    row = play.mine(Attack, attack)
    answered = answer_if_standing(play, row)
    attacker, at, waiting = row.defender.enemy, facts(play, row), awaited(play, row)
    fight = prepare(play, at)
    if play.role == row.defender and play.independent(attacker):
        raise Refusal(T("Only {side} can do that.", side=attacker))
    if waiting and not skip:
        wait_or_hurry(play, T("{side} has not said ready yet.", side=row.defender))
    if supporting(play, row):
        raise Refusal(T("Finish or call off this attack's air mission first."))
    state.confirm_weather(play)
    play.need("rows_from_one", *(["attack_supply_cost"] if supply.is_spent_by(at) else []))
    die = play.roll(DIE, title(row), side=attacker)
    order = take_off_list(play, row)
    fight, known = fight.under(order), effect(order, fight.settings)
    outcome, sealed = fight.outcome(die), [] if order is Order.NONE else [unsealed(order, known)]
    lines = [join([title(row), outcome.text], ": "), *sealed, *fight.working, fight.odds, *fight.explain(die)]
    lines += [T("Rolled without waiting for {side}.", side=row.defender)] * waiting
    by_hand, supply_warning = left_to_the_players(fight, at), supply.warning(play, at)
    short = supply_warning if fight.settings.attack_supply_cost else []
    lines += state.weather_warning(play) + supply_warning + by_hand
    lost = {attacker: steps(outcome.attacker), row.defender: steps(outcome.defender)}
    soviet = attacker is Side.SOVIET
    # Whoever tapped the odds has not described the hex.
    unasked = [cause for cause, holds in combat.asterisks(at).items() if at.odds and outcome.asterisk and not holds]
    attrition = [T("Armor attrition may apply (9.3).")] * (outcome.asterisk and outcome.attacker.steps > 0)
    propose(
        play,
        Resolver.COMBAT,
        attacker,
        lines,
        [
            outcome.text.marked(fight.lookup.standing(die)),
            join([title(row), column_and_modifier(fight)], " · "),
            *sealed,
            *attrition,
            *short,
            *by_hand,
        ],
        lost,
        attack_supply=supply.is_spent_by(at),
        mandated=at.mandated and soviet,
        unasked=",".join(unasked),
        ordered=(bool(sealed) and not known.complete) or READ_BY_HAND in by_hand,
        supply=supply.owed(play, at),
    )
    play.say(*answered)
    state.tell(
        play,
        join([row.hex or attacker, column_and_modifier(fight)]),
        toll(row, outcome, order, known.complete, bool(unasked)),
    )
    state.reach(play, Phase(f"{attacker}_combat"))


def left_to_the_players(fight: Combat, at: combat.Situation) -> list[Text]:
    """What they have said that they will apply by hand."""
    lines = []
    if "rows_from_one" in fight.settings.by_hand:
        lines.append(READ_BY_HAND)
    if "attack_supply_cost" in fight.settings.by_hand and supply.is_spent_by(at):
        lines.append(T("Take its supply off the counter by hand."))
    return lines


def toll(row: Attack, outcome: Outcome, order: Order, applied: bool, unsettled: bool) -> Text:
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
    return join([COLUMNS[fight.column], *[signed(fight.drm)] * bool(fight.drm)])


@PARTS.action(attack=Key())
def cancel_attack(play: Play, attack: str) -> None:
    row = play.mine(Attack, attack)
    flying, affected = supporting(play, row), [row.defender.enemy]
    if flying:
        fates = {"fly": T("Cancel it, and fly the mission"), "land": T("Cancel it, and call off the mission")}
        if play.ask(T("{attack} has an air mission.", attack=title(row)), fates) == "fly":
            flying = []
    affected += [row.defender] if any(row.defender in face_up(play, mission) for mission in flying) else []
    play.consent(affected, T("Cancel the attack: {attack}", attack=in_brief(row)), row)
    take_off_list(play, row)
    play.say(T("{attack} is cancelled", attack=title(row)))
    for mission in flying:
        call_off(play, mission)
