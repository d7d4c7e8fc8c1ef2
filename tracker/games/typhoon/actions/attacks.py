"""Attacks: declared, answered with a sealed order, and rolled."""

from typing import Any
from urllib.parse import parse_qsl

from rules.text import Refusal, T, Term, Text, join
from rules.typhoon import combat
from rules.typhoon.combat import Combat
from rules.typhoon.orders import Order
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import DIE, Side
from tracker.games.typhoon import absence, hexes, state, supply
from tracker.games.typhoon.actions.combat_results import add_combat_result, title
from tracker.games.typhoon.actions.missions import call_off, sides_face_up
from tracker.games.typhoon.actions.results import missing_strength
from tracker.games.typhoon.charts.combat import DeclaredForm, situation
from tracker.games.typhoon.models import Attack, Mission, SealedOrder, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Flag, IfLate, Key, Pick, Play, Words, as_typed, form_of

# A declared attack's values when its form was opened, as a query.
OPENED_WITH = Words(T("Attack"), 2000, "")
ATTACKER_FIELDS = [
    name for name in DeclaredForm.base_fields if name.startswith(("attack", "panzer", "combined", "odds"))
]
DEFENDER_FIELDS = [name for name in DeclaredForm.base_fields if name.startswith("defense")]


class Then(Term):
    ROLL = "roll", T("Roll")
    DECLARE = "declare", T("Declare")
    # Roll even if the defender has not answered.
    FORCE = "force", T("Roll without waiting")


def situation_today(board: Board, values: dict[str, Any]) -> combat.Situation:
    sky = state.sky(board)
    return situation(**values, weather=sky.weather, lingering_mud=sky.lingering_mud)


def situation_of(board: Board, row: Attack) -> combat.Situation:
    return situation_today(board, DeclaredForm(row.factors).values())


def has_odds(at: combat.Situation) -> bool:
    """Whether it has odds, or the strengths for them."""
    return bool(at.odds or (at.groups and at.defense is not None))


def prepare(board: Board, at: combat.Situation) -> Combat:
    if not has_odds(at):
        raise missing_strength(at.groups)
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


def missions_supporting(board: Board, row: Attack) -> list[Mission]:
    return [mission for mission in board.where(Mission, attack=row.key) if mission.stage is not Stage.DONE]


def merge_edits(row: Attack, was: str, typed: dict[str, str]) -> dict[str, str]:
    """Only what the player changed since `was` replaces the row's values, so both sides can add their guns at once."""
    before, now = dict(parse_qsl(was)), row.factors | {"hex": row.hex}
    found = {name: (now if typed.get(name, "") == before.get(name, "") else typed).get(name) for name in typed | now}
    return {name: value for name, value in found.items() if value}


def revise(play: Play, row: Attack, hex: str, factors: dict[str, str]) -> None:
    changed = {name for name in factors | row.factors if factors.get(name) != row.factors.get(name)}
    if play.role == row.defender and changed.intersection(ATTACKER_FIELDS):
        play.consent([row.defender.enemy], T("Change the attacker's strength: {attack}", attack=in_brief(row)), row)
    another = hex != row.hex or (has_odds(situation_of(play, row)) and changed.difference(DEFENDER_FIELDS))
    if absence.answers_automatically(play, row.defender):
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
        row = play.add(Attack(defender=defender, hex=hexes.checked_name(name), factors=factors))
        declare(play, row)
        play.say(*answer_if_automatic(play, row))


@PARTS.action(
    form_of(
        DeclaredForm,
        hex=Words(T("Hex"), hexes.MAX_LIST_LENGTH, ""),
        declared=Key(""),
        was=OPENED_WITH,
        then=Pick(T("Then"), Then, Then.ROLL),
    ),
    if_late=IfLate.MERGE,
)
def attack(play: Play, hex: str, declared: str, was: str, then: Then, **values: Any) -> None:
    """A new attack, or new factors for a declared one. Declaring several hexes makes an attack on each."""
    defender: Side = values["defender"]
    values = with_covers(values, bool(declared))
    factors, names = as_typed(DeclaredForm, values), hexes.split_names(hex)
    play.side = "" if play.role == defender else defender.enemy
    if hex != dict(parse_qsl(was)).get("hex"):
        hexes.confirm(play, hex)
    if then is Then.DECLARE and not declared and (len(names) > 1 or not has_odds(situation_today(play, values))):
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
        factors = merge_edits(row, was, factors | {"hex": hex})
        hex = factors.pop("hex", "")
    if declared:
        revise(play, row, hex, factors)
    row.hex, row.factors = hexes.checked_name(hex), factors
    answered = answer_if_automatic(play, row)
    if then is not Then.DECLARE:
        prepare(play, situation_of(play, row))
    if then is Then.ROLL and waits_for_defender(play, row) and (play.typed or (declared and play.tap.asks)):
        words = T("{side} may want to give a sealed order. Declare the attack, or roll without waiting.", side=defender)
        confirm_not_waiting(
            play, T("{side} has not said ready yet.", side=defender) if declared and play.tap.asks else words
        )
        then = Then.FORCE
    if then is Then.DECLARE or (then is Then.ROLL and waits_for_defender(play, row)):
        declare(play, row, again=bool(declared))
    else:
        roll_attack(play, row.key, skip=True)
    play.say(*answered)


def answer_if_automatic(play: Play, row: Attack) -> list[Text]:
    """Returns words for the log."""
    if row.defender_ready or not absence.answers_automatically(play, row.defender):
        return []
    if not row.hex:
        raise Refusal(T("Hex: {side} answers automatically, so name the hex that is attacked.", side=row.defender))
    absence.answer_attack(play, row)
    return [T("{side} answered automatically.", side=row.defender)]


def declare(play: Play, row: Attack, again: bool = False) -> None:
    at = situation_of(play, row)
    fight = prepare(play, at) if has_odds(at) else None
    values = {"attack": title(row), "odds": fight.odds if fight else T("odds to come")}
    play.say(T("{attack} changed, {odds}", **values) if again else T("{attack} declared, {odds}", **values))
    if fight:
        if fight.modifiers:
            play.say(fight.modifier_text())
        play.say(*supply.warning(play, at))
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


def take_off_list(play: Play, row: Attack) -> Order:
    sealed = play.first(SealedOrder, attack=row.key)
    play.remove(row)
    if sealed:
        play.remove(sealed)
    return sealed.order if sealed else Order.NONE


@PARTS.action(attack=Key(), skip=Flag(T("Roll without waiting")))
def roll_attack(play: Play, attack: str, skip: bool) -> None:
    row = play.mine(Attack, attack)
    answered = answer_if_automatic(play, row)
    attacker, at, waiting = row.defender.enemy, situation_of(play, row), waits_for_defender(play, row)
    fight = prepare(play, at)
    if play.role == row.defender and play.answers_for_itself(attacker):
        raise Refusal(T("Only {side} can do that.", side=attacker))
    if waiting and not skip:
        confirm_not_waiting(play, T("{side} has not said ready yet.", side=row.defender))
    if missions_supporting(play, row):
        raise Refusal(T("Finish or call off this attack's air mission first."))
    state.confirm_weather(play)
    play.need("rows_from_one", *(["attack_supply_cost"] if supply.is_spent_by(at) else []))
    die = play.roll(DIE, title(row), side=attacker)
    order = take_off_list(play, row)
    add_combat_result(play, row, at, fight.under(order), die, waiting)
    play.say(*answered)
    state.advance_phase_to(play, Phase(f"{attacker}_combat"))


@PARTS.action(attack=Key())
def cancel_attack(play: Play, attack: str) -> None:
    row = play.mine(Attack, attack)
    flying, affected = missions_supporting(play, row), [row.defender.enemy]
    if flying:
        fates = {"fly": T("Cancel it, and fly the mission"), "land": T("Cancel it, and call off the mission")}
        if play.ask(T("{attack} has an air mission.", attack=title(row)), fates) == "fly":
            flying = []
    affected += [row.defender] if any(row.defender in sides_face_up(play, mission) for mission in flying) else []
    play.consent(affected, T("Cancel the attack: {attack}", attack=in_brief(row)), row)
    take_off_list(play, row)
    play.say(T("{attack} is cancelled", attack=title(row)))
    for mission in flying:
        call_off(play, mission)
