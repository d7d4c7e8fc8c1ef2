"""Takes standing orders. That a side has given one is public. What it has sealed is not, nor whether it has."""

from typing import Any

from django.http import QueryDict

from rules.text import Refusal, T, Text, encode
from rules.typhoon.orders import Order
from rules.typhoon.readiness import AirBox, AirRole
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import Side
from rules.typhoon.turns import LAST_TURN
from tracker.games.typhoon import absence, hexes, models, state
from tracker.games.typhoon.actions import air, combat_results, missions
from tracker.games.typhoon.models import AirUnit, Attack, Instruction, Seal, SealedFlight, SealedHex, StandingOrder
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Context, Flag, Key, Pick, Play, Topic, Viewpoint, Whole, Words

TURN = Whole(T("Turn"), 1, LAST_TURN, None)
ORDER_FIELDS: dict[str, Any] = {"turn": TURN, "withdraw": Flag(T("Withdraw the order"))}


def own_side(play: Play) -> Side:
    if play.role not in play.kind.sides:
        raise Refusal(T("Only a side gives standing orders."))
    play.require(play.role)
    return Side(play.role)


def turn_for(play: Play, side: Side, turn: int | None) -> int:
    turn = turn or absence.turn_covered(play, side)
    if play.clock.finished or turn not in state.scenario_turns(play) or turn - play.clock.turn not in (0, 1):
        raise Refusal(T("A standing order is for this turn or the next, while the scenario lasts."))
    return turn


def in_words(row: StandingOrder) -> Text:
    if row.instruction is Instruction.WAIVE:
        return T("{side} waives its reaction in turn {turn}", side=row.side, turn=row.turn)
    return T("{side} answers automatically in turn {turn}", side=row.side, turn=row.turn)


def give_order(play: Play, side: Side, instruction: Instruction, turn: int | None, withdraw: bool) -> None:
    order: dict[str, Any] = {"side": side, "instruction": instruction, "turn": turn_for(play, side, turn)}
    row = play.first(StandingOrder, **order)
    if row and withdraw:
        play.remove(row)
        play.say(T("Withdrawn: {order}", order=in_words(row)))
    elif not row and not withdraw:
        play.say(in_words(play.add(StandingOrder(**order))))


def unanswered(board: Board, side: Side) -> list[Attack]:
    return board.where(Attack, defender=side, defender_ready=False)


def answer_what_waits(play: Play, side: Side) -> None:
    if not absence.answers_automatically(play, side):
        return
    for attack in unanswered(play, side):
        absence.answer_attack(play, attack)
        play.say(T("{attack}: the defender is ready", attack=combat_results.title(attack)))
    for mission in play.where(models.Mission, against=side):
        missions.commit_automatically(play, mission, side)


@PARTS.action(**ORDER_FIELDS)
def answer_automatically(play: Play, turn: int | None, withdraw: bool) -> None:
    """Withdrawing the order leaves in place the answers that it has already given."""
    side = own_side(play)
    waiting = unanswered(play, side)
    give_order(play, side, Instruction.ANSWER, turn or (play.clock.turn if waiting else None), withdraw)
    answer_what_waits(play, side)
    if waiting and not unanswered(play, side) and play.clock.phase == f"{side}_reaction":
        play.clock.phase = Phase(f"{side.enemy}_combat")


@PARTS.action(**ORDER_FIELDS)
def waive_reaction(play: Play, turn: int | None, withdraw: bool) -> None:
    give_order(play, own_side(play), Instruction.WAIVE, turn, withdraw)


def put_under_seal(play: Play, row: Seal) -> None:
    """The new order replaces what was sealed for the same hex."""
    for old in play.where(type(row), owner=row.owner, turn=row.turn):
        if hexes.same(old.hex, row.hex):
            play.remove(old)
    play.add(row)
    play.topics.add(Topic.STATUS)
    play.say(T("Sealed for turn {turn}: {what}", turn=row.turn, what=row.text), secret=row.owner)


@PARTS.action(
    hex=Words(T("Hex"), hexes.MAX_LIST_LENGTH),
    order=Pick(T("Order"), (Order.NO_RETREAT, Order.ADDITIONAL_RETREAT)),
    turn=TURN,
)
def seal_hexes(play: Play, hex: str, order: Order, turn: int | None) -> None:
    side = own_side(play)
    hexes.confirm(play, hex)
    turn, names = turn_for(play, side, turn), [hexes.checked_name(name) for name in hexes.split_names(hex)]
    for name in names:
        put_under_seal(play, SealedHex(owner=side, turn=turn, hex=name, order=order))
    for row in play.where(Attack, defender=side, defender_ready=True):
        if turn == play.clock.turn and any(hexes.overlap(row.hex, name) for name in names):
            words = T("{attack} is already answered. Change that order under Combat.", attack=combat_results.title(row))
            play.say(words, secret=side)


@PARTS.action(hex=missions.HEX, turn=TURN, **missions.CHOICE)
def seal_aircraft(play: Play, hex: str, turn: int | None, fighters: tuple[str, ...], bombers: tuple[str, ...]) -> None:
    """A unit need not be Ready yet, since the readiness roll may come first."""
    side = own_side(play)
    units = {unit.key: unit for unit in air.selected_units(play, (*fighters, *bombers))}
    hexes.confirm(play, hex)
    missions.check_duties(units, fighters, bombers)
    row = SealedFlight(owner=side, turn=turn_for(play, side, turn), hex=hex)
    row.fighters, row.bombers = ",".join(fighters), ",".join(bombers)
    row.names = encode([unit.text for unit in units.values()])
    put_under_seal(play, row)


@PARTS.action(sealed=Key())
def unseal(play: Play, sealed: str) -> None:
    side = own_side(play)
    row: Seal = play.first(SealedFlight, key=sealed, owner=side) or play.mine(SealedHex, sealed)
    play.remove(row)
    play.topics.add(Topic.STATUS)
    play.say(T("Withdrawn: {order}", order=row.text), secret=side)


def begin_turn(play: Play) -> None:
    """Older orders lapse, and those for the new turn answer whatever was left open."""
    rows: list[StandingOrder | Seal] = [*play.all(StandingOrder), *seals(play)]
    for row in rows:
        if row.turn < play.clock.turn:
            play.remove(row)
    for side in Side:
        answer_what_waits(play, side)


def seals(board: Board, **which: object) -> list[Seal]:
    return [*board.where(SealedHex, **which), *board.where(SealedFlight, **which)]


@PARTS.panel("typhoon/in-force.html", *absence.TRACKS, Topic.NEW_TURN)
def in_force(view: Viewpoint) -> Context:
    turn = view.clock.turn
    return {
        "orders": [in_words(row) for row in view.all(StandingOrder) if row.turn >= turn],
        "seals": [(row, view.name_of(row.owner)) for row in seals(view) if row.turn >= turn],
    }


@PARTS.tool("typhoon/standing-orders.html")
def standing_orders(view: Viewpoint, query: QueryDict) -> Context:
    if not view.own_side or view.clock.finished:
        return {}
    side = Side(view.role)
    if (turn := absence.turn_covered(view, side)) not in state.scenario_turns(view):
        return {}
    given = {row.instruction for row in view.where(StandingOrder, side=side, turn=turn)}
    units = [unit for unit in view.where(AirUnit, side=side) if unit.box is not AirBox.DESTROYED]
    return {
        "side": side,
        "turn": turn,
        "answers": Instruction.ANSWER in given,
        "waives": Instruction.WAIVE in given,
        "orders": (Order.NO_RETREAT, Order.ADDITIONAL_RETREAT),
        "seals": seals(view, turn=turn),
        "fighters": [(unit, False) for unit in units if unit.role is AirRole.FIGHTER],
        "bombers": [(unit, False) for unit in units if unit.support or unit.role is AirRole.BOMBER],
    }
