"""Attacks: declared, answered with a sealed order, and rolled."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from rules.text import Refusal, Standing, T, Term, Text, join
from rules.typhoon import combat
from rules.typhoon.combat import Combat, Order
from rules.typhoon.combat_table import Loss
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import DIE, Side
from tracker.games.typhoon import state
from tracker.games.typhoon.actions.missions import HEX, call_off, face_up
from tracker.games.typhoon.actions.results import propose
from tracker.games.typhoon.charts.combat import AttackForm, combat_bars, situation
from tracker.games.typhoon.models import Attack, Day, Mission, Resolver, SealedOrder, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import (
    Board,
    Clock,
    Context,
    Counter,
    Flag,
    Key,
    News,
    Pick,
    Play,
    SettingValue,
    Viewpoint,
    Words,
    as_typed,
    form_of,
)

# A declared attack's values when its form was opened, as a query.
WAS = Words(T("Attack"), 2000, "")
ATTACKER_S = [name for name in AttackForm.base_fields if name.startswith(("attack", "panzer", "combined"))]
NO_SUPPLY = T("This attack counts on attack supply, but the Axis has no supply points.")


class Then(Term):
    ROLL = "roll", T("Roll")
    DECLARE = "declare", T("Declare")
    # Roll even if the defender has not answered.
    FORCE = "force", T("Roll without waiting")


def title(row: Attack) -> Text:
    side = row.defender.enemy
    return T("{side} attack on {hex}", side=side, hex=row.hex) if row.hex else T("{side} attack", side=side)


def facts(board: Board, row: Attack) -> combat.Situation:
    sky = state.sky(board)
    return situation(**AttackForm(row.factors).values(), weather=sky.weather, lingering_mud=sky.lingering_mud)


def prepare(board: Board, row: Attack) -> Combat:
    return combat.prepare(facts(board, row), state.settings(board))


def in_brief(board: Board, row: Attack) -> Text:
    return join(
        [title(row), T("{attack} against {defense}", attack=row.factors["attack"], defense=row.factors["defense"])],
        ", ",
    )


def supporting(board: Board, row: Attack) -> list[Mission]:
    return [mission for mission in board.where(Mission, attack=row.key) if mission.stage is not Stage.DONE]


def merged(row: Attack, was: str, typed: dict[str, str]) -> dict[str, str]:
    """Only what the player changed since `was` replaces the row's values, so both sides can add their guns at once."""
    before, now = dict(parse_qsl(was)), row.factors | {"hex": row.hex}
    found = {name: (now if typed.get(name, "") == before.get(name, "") else typed).get(name) for name in typed | now}
    return {name: value for name, value in found.items() if value}


@PARTS.action(form_of(AttackForm, hex=HEX, declared=Key(""), was=WAS, then=Pick(T("Then"), Then, Then.ROLL)))
def attack(play: Play, hex: str, declared: str, was: str, then: Then, **values: Any) -> None:
    """A new attack, or new factors for a declared one."""
    defender: Side = values["defender"]
    row = play.mine(Attack, declared) if declared else play.add(Attack(defender=defender))
    if row.defender is not defender:
        raise Refusal(T("A declared attack cannot change sides. Cancel it instead."))
    factors = as_typed(AttackForm, values)
    if declared and was:
        factors = merged(row, was, factors | {"hex": hex})
        hex = factors.pop("hex", "")
    if declared and any(factors.get(name) != row.factors.get(name) for name in ATTACKER_S):
        play.consent(
            [defender.enemy] if play.role == defender else [],
            T("Change the attacker's strength: {attack}", attack=in_brief(play, row)),
            row,
        )
    play.side = "" if play.role == defender else defender.enemy
    if declared and (hex, factors) != (row.hex, row.factors):
        # The defender answered another attack. Their order stands until they answer again.
        row.defender_ready = False
    row.hex, row.factors = hex, factors
    fight = prepare(play, row)
    if then is Then.DECLARE or (then is Then.ROLL and awaited(play, row)):
        if play.typed and then is Then.ROLL:
            words = T(
                "{side} may want to give a sealed order. Declare the attack, or roll without waiting.", side=defender
            )
            if not play.tap.asks:
                raise Refusal(words)
            play.ask(words, {"force": Then.FORCE.label})
            roll_attack(play, row.key, skip=True)
            return
        values = {"attack": title(row), "odds": fight.odds}
        play.say(T("{attack} changed, {odds}", **values) if declared else T("{attack} declared, {odds}", **values))
        play.say(*supply_warning(play, row))
    else:
        roll_attack(play, row.key, skip=True)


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


def steps(loss: Loss) -> int | None:
    return None if loss.eliminated else loss.steps


@PARTS.action(attack=Key(), skip=Flag(T("Roll without waiting")))
def roll_attack(play: Play, attack: str, skip: bool) -> None:
    row = play.mine(Attack, attack)
    attacker, at, fight, waiting = row.defender.enemy, facts(play, row), prepare(play, row), awaited(play, row)
    if play.role == row.defender and play.independent(attacker):
        raise Refusal(T("Only {side} can do that.", side=attacker))
    if waiting and not skip:
        raise Refusal(T("{side} has not said ready yet.", side=row.defender))
    if supporting(play, row):
        raise Refusal(T("Finish or call off this attack's air mission first."))
    die = play.roll(DIE, title(row), side=attacker)
    outcome, order = fight.outcome(die), take_off_list(play, row)
    lines = [join([title(row), outcome.text], ": "), *fight.working, fight.odds, *fight.explain(die)]
    if order is not Order.NONE:
        effect = T("Apply its effect from your rulebook, and adjust the losses.").marked(Standing.UNKNOWN)
        lines.insert(1, join([T("Sealed order: {order}.", order=order), effect]))
    if waiting:
        lines.append(T("Rolled without waiting for {side}.", side=row.defender))
    lines += state.weather_warning(play) + supply_warning(play, row)
    lost = {attacker: steps(outcome.attacker), row.defender: steps(outcome.defender)}
    soviet = attacker is Side.SOVIET
    propose(
        play,
        Resolver.COMBAT,
        attacker,
        lines,
        lost,
        attack_supply=at.attack_supply and not soviet,
        mandated=at.mandated and soviet,
    )


@PARTS.action(attack=Key())
def cancel_attack(play: Play, attack: str) -> None:
    row = play.mine(Attack, attack)
    flying, affected = supporting(play, row), [row.defender.enemy]
    if flying:
        fates = {"fly": T("Cancel it, and fly the mission"), "land": T("Cancel it, and call off the mission")}
        if play.ask(T("{attack} has an air mission.", attack=title(row)), fates) == "fly":
            flying = []
    affected += [row.defender] if any(row.defender in face_up(play, mission) for mission in flying) else []
    play.consent(affected, T("Cancel the attack: {attack}", attack=in_brief(play, row)), row)
    take_off_list(play, row)
    play.say(T("{attack} is cancelled", attack=title(row)))
    for mission in flying:
        call_off(play, mission)


def supply_warning(board: Board, row: Attack) -> list[Text]:
    claimed = row.defender is Side.SOVIET and facts(board, row).attack_supply
    return [NO_SUPPLY] if claimed and not board.count("axis_supply") else []


@PARTS.panel("typhoon/attacks.html", Attack, SealedOrder, Mission, Day, News.NEW_TURN, SettingValue)
def attacks(view: Viewpoint) -> Context:
    cards = []
    for row in view.all(Attack):
        was = urlencode(sorted((row.factors | {"hex": row.hex}).items()))
        card = {
            "row": row,
            "title": title(row),
            "sealed": view.first(SealedOrder, attack=row.key),
            "defends": view.can(row.defender),
            "air": supporting(view, row),
            "fill": f"{was}&{urlencode({'defender': row.defender, 'declared': row.key, 'was': was})}",
        }
        try:
            fight = prepare(view, row)
            cards.append(card | {"fight": fight, "bars": combat_bars(fight)})
        except Refusal as refusal:
            cards.append(card | {"problem": refusal.reason})
    return {"cards": cards, "orders": list(Order)}


def likely_attacker(view: Viewpoint) -> Side:
    if view.role in view.kind.sides:
        return Side(view.role)
    phase = Phase(view.clock.phase)
    return (phase.mover.enemy if phase.endswith("reaction") else phase.mover) if phase.mover else Side.AXIS


@PARTS.panel("typhoon/attacker.html", Clock, Day)
def attacker(view: Viewpoint) -> Context:
    return {"attacker": likely_attacker(view), "sides": list(Side), "warnings": state.weather_warning(view)}


@PARTS.panel("typhoon/attacker.html", Clock, Day)
def overrunner(view: Viewpoint) -> Context:
    return attacker(view)


@PARTS.panel("typhoon/supply.html", Counter.only("axis_supply"))
def out_of_supply(view: Viewpoint) -> Context:
    return {"warning": not view.count("axis_supply") and NO_SUPPLY}
