"""Declares attacks, takes the defender's sealed order, and rolls them."""

from typing import Any
from urllib.parse import parse_qsl

from rules.text import Refusal, T, Term, Text, join
from rules.typhoon import combat, combat_effects
from rules.typhoon.combat import Combat
from rules.typhoon.orders import Order
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import DIE, Side
from tracker.games.typhoon import absence, hexes, state, supply
from tracker.games.typhoon.actions.combat_results import add_combat_result, title
from tracker.games.typhoon.actions.missions import call_off, sides_face_up
from tracker.games.typhoon.actions.other_rolls import missing_strength
from tracker.games.typhoon.charts.combat import DeclaredForm, build_situation
from tracker.games.typhoon.models import Attack, Mission, SealedOrder, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Flag, IfLate, Key, Pick, Play, Words, as_typed, form_of

# This field holds, as a query string, the values that a declared attack had when its form was opened.
OPENED_WITH = Words(T("Attack"), 2000, "")
ATTACKER_PREFIXES = ("attack", "panzer", "combined", "odds")
ATTACKER_FIELDS = [name for name in DeclaredForm.base_fields if name.startswith(ATTACKER_PREFIXES)]
DEFENDER_FIELDS = [name for name in DeclaredForm.base_fields if name.startswith("defense")]


class Then(Term):
    ROLL = "roll", T("Roll")
    DECLARE = "declare", T("Declare")
    FORCE = "force", T("Roll without waiting")  # This rolls even if the defender has not answered.


THEN = Pick(T("Then"), Then, Then.ROLL)
HEXES = Words(T("Hex"), hexes.MAX_LIST_LENGTH, "")


def situation_today(board: Board, values: dict[str, Any]) -> combat_effects.Situation:
    sky = state.sky(board)
    return build_situation(**values, weather=sky.weather, lingering_mud=sky.lingering_mud)


def situation_of(board: Board, row: Attack) -> combat_effects.Situation:
    return situation_today(board, DeclaredForm(row.factors).values())


def has_odds(situation: combat_effects.Situation) -> bool:
    """An attack has odds if they were tapped, or if both strengths were entered."""
    return bool(situation.odds or (situation.groups and situation.defense is not None))


def prepare(board: Board, situation: combat_effects.Situation) -> Combat:
    if not has_odds(situation):
        raise missing_strength(situation.groups)
    return combat.prepare(situation, state.settings(board))


def with_covers(values: dict[str, Any], declared: bool) -> dict[str, Any]:
    """Fills in `covers`, the conditions that the player's own net modifier stands in for.

    A screen names those that were ticked when the net modifier was tapped. For a program they are all that it sends,
    except the air support that has been flown to a declared attack. The list starts with "net", so that one with no
    condition is not taken for a program's blank.
    """
    if values["net"] is None:
        return values | {"covers": ""}
    sent = [name for name in combat_effects.CONDITIONS if values[name] != getattr(combat_effects.Situation, name)]
    named = [name for name in sent if not (declared and name in combat_effects.AIR)]
    return values | {"covers": values["covers"] or " ".join(["net", *named])}


def in_brief(row: Attack) -> Text:
    attack, defense, odds = (row.factors.get(name) for name in ("attack", "defense", "odds"))
    odds = odds or (attack and defense and T("{attack} against {defense}", attack=attack, defense=defense))
    return join([title(row), odds], ", ") if odds else title(row)


def missions_supporting(board: Board, row: Attack) -> list[Mission]:
    return [mission for mission in board.where(Mission, attack=row.key) if mission.stage is not Stage.DONE]


def merge_edits(row: Attack, was: str, typed: dict[str, str]) -> dict[str, str]:
    """Only what the player changed since `was` replaces the row's values, so both sides can add their guns at once."""
    before, now = dict(parse_qsl(was)), row.factors | {"hex": row.hex}
    merged = {name: (now if typed.get(name, "") == before.get(name, "") else typed).get(name) for name in typed | now}
    return {name: value for name, value in merged.items() if value}


def revise(play: Play, row: Attack, was: str, hex: str, factors: dict[str, str]) -> None:
    """Gives a declared attack a new hex and new factors."""
    if was:
        factors = merge_edits(row, was, factors | {"hex": hex})
        hex = factors.pop("hex", "")
    changed = {name for name in factors | row.factors if factors.get(name) != row.factors.get(name)}
    if play.role == row.defender and changed.intersection(ATTACKER_FIELDS):
        play.consent([row.defender.enemy], T("Change the attacker's strength: {attack}", attack=in_brief(row)), row)
    is_another_attack = hex != row.hex or (has_odds(situation_of(play, row)) and changed.difference(DEFENDER_FIELDS))
    if absence.answers_automatically(play, row.defender):
        row.defender_ready = row.defender_ready and hexes.same(hex, row.hex)
    elif is_another_attack and play.role != row.defender:
        # The defender answered another attack. Their order stands until they answer again.
        row.defender_ready = False
    row.hex, row.factors = hexes.checked_name(hex), factors


def confirm_another(play: Play, defender: Side, name: str) -> None:
    """Asks before a second attack on a hex, which would not have the first one's sealed order or air support."""
    for row in play.where(Attack, defender=defender):
        if row.hex and hexes.same(row.hex, name):
            words = T("{attack} is already declared. Open it from the list of declared attacks.", attack=title(row))
            play.ask(words, {"another": T("This is another attack")})


def declare_each(play: Play, defender: Side, names: list[str], factors: dict[str, str]) -> None:
    if not names:
        raise Refusal(T("To declare an attack, give its hex or its odds."))
    if len(names) > 1:
        play.say(T("Attacks declared on {hexes}", hexes=names))
    for name in names:
        confirm_another(play, defender, name)
        row = play.add(Attack(defender=defender, hex=hexes.checked_name(name), factors=factors))
        declare(play, row)
        play.say(*answer_if_automatic(play, row))


def add_attack(play: Play, defender: Side, names: list[str], factors: dict[str, str]) -> Attack:
    if len(names) > 1:
        words = T("That names several hexes: {hexes}. Declare makes an attack on each.", hexes=names)
        play.ask(words, {"together": T("Roll them as one attack")})
    hex = ", ".join(names)
    confirm_another(play, defender, hex)
    row = play.add(Attack(defender=defender))
    row.hex, row.factors = hexes.checked_name(hex), factors
    return row


def should_roll(play: Play, row: Attack, then: Then, declared: bool) -> bool:
    """Decides between rolling now and only declaring. It refuses a roll whose odds are missing or not allowed."""
    if then is Then.DECLARE:
        return False
    prepare(play, situation_of(play, row))
    if then is Then.FORCE:
        return True
    reopened = declared and play.tap.asks
    if waits_for_defender(play, row) and (play.typed or reopened):
        side = row.defender
        words = T("{side} may want to give a sealed order. Declare the attack, or roll without waiting.", side=side)
        confirm_not_waiting(play, T("{side} has not said ready yet.", side=side) if reopened else words)
        return True
    return not waits_for_defender(play, row)


@PARTS.action(form_of(DeclaredForm, hex=HEXES, declared=Key(""), was=OPENED_WITH, then=THEN), if_late=IfLate.MERGE)
def attack(play: Play, hex: str, declared: str, was: str, then: Then, **values: Any) -> None:
    """Makes a new attack, or changes the one whose key is `declared`. Declaring several hexes makes one on each."""
    defender: Side = values["defender"]
    values = with_covers(values, bool(declared))
    factors, names = as_typed(DeclaredForm, values), hexes.split_names(hex)
    play.side = "" if play.role == defender else defender.enemy
    if hex != dict(parse_qsl(was)).get("hex"):
        hexes.confirm(play, hex)
    if declared:
        row = play.mine(Attack, declared)
        if row.defender is not defender:
            raise Refusal(T("A declared attack cannot change sides. Cancel it instead."))
        revise(play, row, was, ", ".join(names), factors)
    elif then is Then.DECLARE and (len(names) > 1 or not has_odds(situation_today(play, values))):
        declare_each(play, defender, names, factors)
        return
    else:
        row = add_attack(play, defender, names, factors)
    answered = answer_if_automatic(play, row)
    if should_roll(play, row, then, bool(declared)):
        roll_attack(play, row.key, skip=True)
    else:
        declare(play, row, again=bool(declared))
    play.say(*answered)


def answer_if_automatic(play: Play, row: Attack) -> list[Text]:
    """Gives the answer of a defender that answers automatically, and returns words for the log."""
    if row.defender_ready or not absence.answers_automatically(play, row.defender):
        return []
    if not row.hex:
        raise Refusal(T("Hex: {side} answers automatically, so name the hex that is attacked.", side=row.defender))
    absence.answer_attack(play, row)
    return [T("{side} answered automatically.", side=row.defender)]


def declare(play: Play, row: Attack, again: bool = False) -> None:
    situation = situation_of(play, row)
    fight = prepare(play, situation) if has_odds(situation) else None
    values = {"attack": title(row), "odds": fight.odds if fight else T("odds to come")}
    play.say(T("{attack} changed, {odds}", **values) if again else T("{attack} declared, {odds}", **values))
    if fight:
        if fight.modifiers:
            play.say(fight.modifier_text())
        play.say(*supply.warning(play, situation))
    state.advance_phase_to(play, Phase(f"{row.defender.enemy}_declaration"))


def confirm_not_waiting(play: Play, words: Text) -> None:
    if not play.tap.asks:
        raise Refusal(words)
    play.ask(words, {"force": Then.FORCE.label})


def waits_for_defender(play: Play, row: Attack) -> bool:
    return not row.defender_ready and play.plays_elsewhere(row.defender)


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


def remove_attack(play: Play, row: Attack) -> Order:
    sealed = play.first(SealedOrder, attack=row.key)
    play.remove(row)
    if sealed:
        play.remove(sealed)
    return sealed.order if sealed else Order.NONE


@PARTS.action(attack=Key(), skip=Flag(T("Roll without waiting")))
def roll_attack(play: Play, attack: str, skip: bool) -> None:
    row = play.mine(Attack, attack)
    answered = answer_if_automatic(play, row)
    attacker, situation, waiting = row.defender.enemy, situation_of(play, row), waits_for_defender(play, row)
    fight = prepare(play, situation)
    if play.role == row.defender and play.answers_for_itself(attacker):
        raise Refusal(T("Only {side} can do that.", side=attacker))
    if waiting and not skip:
        confirm_not_waiting(play, T("{side} has not said ready yet.", side=row.defender))
    if missions_supporting(play, row):
        raise Refusal(T("Finish or call off this attack's air mission first."))
    state.confirm_weather(play)
    play.need("rows_from_one", *(["attack_supply_cost"] if supply.is_spent_by(situation) else []))
    die = play.roll(DIE, title(row), side=attacker)
    order = remove_attack(play, row)
    add_combat_result(play, row, situation, fight.under(order), die, waiting)
    play.say(*answered)
    state.advance_phase_to(play, Phase(f"{attacker}_combat"))


@PARTS.action(attack=Key())
def cancel_attack(play: Play, attack: str) -> None:
    row = play.mine(Attack, attack)
    flying, affected = missions_supporting(play, row), [row.defender.enemy]
    if flying:
        choices = {"fly": T("Cancel it, and fly the mission"), "land": T("Cancel it, and call off the mission")}
        if play.ask(T("{attack} has an air mission.", attack=title(row)), choices) == "fly":
            flying = []
    if any(row.defender in sides_face_up(play, mission) for mission in flying):
        affected.append(row.defender)
    play.consent(affected, T("Cancel the attack: {attack}", attack=in_brief(row)), row)
    remove_attack(play, row)
    play.say(T("{attack} is cancelled", attack=title(row)))
    for mission in flying:
        call_off(play, mission)
