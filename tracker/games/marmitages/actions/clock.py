"""The course of a battle: set-up, deployment, the opening bombardment, the turns and the end."""

from itertools import dropwhile

from rules.marmitages.terms import POOLS, UNITS, WORKS, Item, Side
from rules.text import Refusal, T, Text, join
from tracker.board import Board, View
from tracker.fields import Flag, Pick, Whole
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import aftermath, armies, fire
from tracker.games.marmitages.fields import SIDE
from tracker.games.marmitages.models import (
    ArmyLine,
    Battle,
    Clash,
    Fire,
    Phase,
    Piece,
    Preparation,
    Salvo,
    Sector,
    Step,
)
from tracker.games.marmitages.state import PARTS
from tracker.kinds import Context
from tracker.models import GM, Clock, Entry, Reminder, SettingValue
from tracker.play import Play

LAST_TURN = 999


def check_phase(play: Play, phase: Phase) -> None:
    if state.phase(play) is not phase:
        raise Refusal(T("The game has already moved on."))


@PARTS.action()
def open_deployment(play: Play) -> None:
    check_phase(play, Phase.SET_UP)
    battle, bare = play.one(Battle), play.where(Preparation, rolled=False)
    if len(bare) == 1 and bare[0].side != play.role:
        words = T("The half of {side} has no terrain yet.", side=play.name_of(bare[0].side))
        play.ask(words, {"bare": T("Go on, and leave it bare")})
    play.clock.phase, battle.blind = Phase.DEPLOYMENT, bool(play.settings.fog_of_war)
    # Secret rows can be here only if this step was undone. They are kept if they still fit, and never shown.
    for row in (*play.all(ArmyLine), *play.all(Piece)):
        if not battle.blind or (isinstance(row, Piece) and row.at not in state.table(play)):
            play.remove(row)
    play.sealed = battle.blind
    play.say(T("Secret deployment opens (rule 17)") if battle.blind else T("Deployment opens"))


def credit(play: Play, after: int) -> list[Text]:
    """The points that arrive after that turn, up to this one, reach their counters."""
    due = [row for row in play.all(ArmyLine) if row.item in POOLS and after < row.arrives <= play.clock.turn]
    return [play.bump(f"{row.side}_{row.item}", row.count) for row in due]


@PARTS.action(side=Pick(T("Side"), Side, None), wait=Flag(T("Not ready")))
def ready(play: Play, side: Side | None, wait: bool) -> None:
    """With no side named, both are ready."""
    check_phase(play, Phase.DEPLOYMENT)
    changed = [each for each in play.all(Preparation) if side in (None, each.side) and each.ready == wait]
    for each in changed:
        play.require(each.side)
        if play.one(Battle).blind and play.role != GM:
            state.command(play, each.side)
        each.ready = not wait
    if all(each.ready for each in play.all(Preparation)):
        begin(play)
    for name in (play.name_of(each.side) for each in changed):
        play.say(T("Not ready after all: {side}", side=name) if wait else T("Ready: {side}", side=name))


def reveal_armies(play: Play) -> None:
    lines = {row.key: row for row in play.all(ArmyLine)}
    # By side and place, since the order in which the two sides deployed is no part of what is revealed.
    pieces = sorted(play.all(Piece), key=lambda piece: (piece.side, piece.at))
    for row in (*sorted(lines.values(), key=lambda line: line.side), *pieces):
        play.reveal(row)
    for piece in pieces:
        piece.line = lines[piece.line].key if piece.line in lines else ""


def begin(play: Play) -> None:
    battle = play.one(Battle)
    play.say(T("Both armies are revealed") if battle.blind else T("The battle begins"))
    reveal_armies(play)
    # Sealed whether or not anything was hidden: an empty list must look like any other.
    play.sealed, battle.blind, play.clock.phase = battle.blind, False, Phase.BOMBARDMENT
    for side in Side:
        if play.first(ArmyLine, side=side):
            play.say(T("List of {side} · {change}", side=play.name_of(side), change=armies.bill(play, side).text))
    play.say(*credit(play, after=-1))
    play.say(*misplaced(play))


def misplaced(board: Play | View) -> list[Text]:
    """What a blind deployment, or a change of terrain, has left against the rules."""
    table = state.table(board)
    shared = [str(place) for place, units in table.units.items() if table.hostile(place, units[0].side)]
    armor = [place for place, units in table.units.items() if any(unit.item is Item.ARMOR for unit in units)]
    stuck = [str(place) for place in sorted(armor) if table.effects_at(place).bars_vehicles]
    lines = (
        (shared, T("Both sides deployed in {sectors}: settle it by hand.", sectors=shared)),
        (stuck, T("Armor stands on ground closed to vehicles in {sectors}: settle it by hand.", sectors=stuck)),
    )
    return [line for sectors, line in lines if sectors]


def following(board: Board) -> tuple[int, Side]:
    first, turn = board.one(Battle).first, board.clock.turn
    return (turn, first.enemy) if state.mover(board) is first else (turn + 1, first)


def closer(board: Board) -> str:
    """The side that ends the present phase. In a meeting battle, either ends the preliminary bombardment."""
    battle = board.one(Battle)
    return state.mover(board) or ("" if battle.meeting else battle.first)


def move_to(play: Play, turn: int, side: Side) -> None:
    play.clock.turn, play.clock.phase = turn, side
    for salvo in play.where(Salvo, uncounted=0):
        play.remove(salvo)
    for clash in play.all(Clash)[:]:
        if clash.step is not Step.LOSSES:
            play.remove(clash)


@PARTS.action(turn=Whole(T("Turn"), 0, LAST_TURN - 1), phase=Pick(T("Phase"), Phase))
def end_turn(play: Play, turn: int, phase: Phase) -> None:
    state.check_fighting(play)
    check_phase(play, phase)
    if turn != play.clock.turn:
        raise Refusal(T("The game has already moved on."))
    if play.first(Clash, step=Step.LOSSES):
        raise Refusal(T("First apply the losses of the last assault."))
    mover, (next_turn, side) = state.mover(play), following(play)
    play.require(closer(play))
    lapsed = [
        T("No pursuit into {sector}: the turn ended first.", sector=clash.given_up)
        for clash in play.where(Clash, step=Step.PURSUIT)
    ]
    if lapsed:
        play.ask(T("The winner of an assault may still pursue."), {"end": T("End the turn")})
    paid = state.paid(play)
    move_to(play, next_turn, side)
    play.one(Battle).paid = paid if paid > next_turn else None
    fallen = fire.let_fall(play, mover.enemy) if mover else []
    opening = T("Turn {turn}: {side}", turn=next_turn, side=play.name_of(side))
    play.say(*fallen, opening, *lapsed, *credit(play, paid))


@PARTS.action(turn=Whole(T("Turn"), 1, LAST_TURN), side=SIDE)
def set_turn(play: Play, turn: int, side: Side) -> None:
    """A correction, which also reopens a battle that was declared over. No fire falls."""
    if not state.begun(play):
        raise Refusal(T("The battle begins once both sides are ready."))
    if (turn, side, False) != (play.clock.turn, play.clock.phase, play.clock.finished):
        if play.clock.finished:
            play.consent(Side, T("Reopen the battle"), play.clock)
        play.one(Battle).paid = state.paid(play)
        move_to(play, turn, side)
        play.clock.finished, play.one(Battle).winner = False, None
        play.say(T("By hand · {change}", change=T("Turn {turn}: {side}", turn=turn, side=play.name_of(side))))


def verdict(board: Board) -> Text:
    winner = board.one(Battle).winner
    return T("Victory for {side}", side=board.name_of(winner)) if winner else T("Drawn game")


def pending(board: Board) -> list[Text]:
    things = (
        (board.first(Clash, step=Step.LOSSES), T("an assault's losses, which will be applied")),
        (board.first(Clash, step=Step.PURSUIT), T("a pursuit, which will lapse")),
        (board.first(Fire), T("interdiction, which will not fall")),
        (any(row.uncounted for row in board.all(Salvo)), T("losses to interdiction, which will not be counted")),
    )
    return [words for holds, words in things if holds]


@PARTS.action(winner=Pick(T("Winner"), Side, None))
def finish(play: Play, winner: Side | None) -> None:
    """Anybody may concede. Any other ending takes the consent of whoever does not win."""
    state.check_fighting(play)
    play.one(Battle).winner, left = winner, pending(play)
    words = T("The battle ends: {verdict}", verdict=verdict(play))
    if left:
        play.ask(T("Still open: {things}.", things=join(left, "; ")), {"end": T("End the battle")})
    play.consent([side for side in Side if side is not winner], verdict(play), play.clock)
    play.clock.finished = play.sealed = True
    play.say(words)
    for clash in play.all(Clash):
        if clash.step is Step.LOSSES:
            aftermath.take_losses(play, clash)
        clash.step = Step.OVER
    for salvo in play.all(Salvo):
        salvo.uncounted = 0
    if play.all(Fire):
        play.all(Fire).clear()
        play.say(T("The interdiction that was waiting does not fall."))


def played(entries: list[Entry]) -> list[Entry]:
    """Terrain, lists and deployment are set-up. Play is what follows them."""

    def begins(entry: Entry) -> bool:
        return any(c["track"] == "clock" and c["after"]["phase"] == Phase.BOMBARDMENT for c in entry.changes)

    return list(dropwhile(lambda entry: not begins(entry), entries))[1:]


def half_deployed(view: View) -> bool:
    """Whether a side that this screen commands has put some of its units on the map, but not all."""
    lines = [row for row in view.where(ArmyLine, arrives=0) if row.item in UNITS and view.can(row.side)]
    return any(armies.in_reserve(view, row) and view.first(Piece, side=row.side) for row in lines)


@PARTS.panel("marmitages/next.html", Clock, Preparation, Battle, ArmyLine, Piece)
def next_step(view: View) -> Context:
    halves = view.all(Preparation)
    own = next((each for each in halves if each.side == view.role), None)
    return {
        "clock": view.clock,
        "own": own,
        "bare": not own.rolled if own else not all(each.rolled for each in halves),
        "blind": view.one(Battle).blind,
        "ends": view.can(closer(view)),
        "unplaced": state.phase(view) is Phase.DEPLOYMENT and half_deployed(view),
        "deployment": Phase.DEPLOYMENT,
        "next": view.name_of(following(view)[1]),
    }


@PARTS.panel("marmitages/due.html", Clock, Preparation, Battle, ArmyLine, Piece, Reminder, Sector, SettingValue)
def due(view: View) -> Context:
    arrived = [row for row in view.all(ArmyLine) if 0 < row.arrives <= view.clock.turn and row.item in UNITS + WORKS]
    return {
        "phase": state.phase(view),
        "blind": view.one(Battle).blind,
        "sides": [(each.side, view.name_of(each.side), each.ready) for each in view.all(Preparation)],
        "arrivals": [
            (view.name_of(r.side), left, r.line.text) for r in arrived if (left := armies.in_reserve(view, r))
        ],
        "misplaced": misplaced(view),
        "reminders": [row for row in view.where(Reminder, done=False) if row.turn <= view.clock.turn],
        "verdict": view.clock.finished and verdict(view),
    }


@PARTS.panel("marmitages/ending.html", Clock)
def ending(view: View) -> Context:
    return {
        "sides": [(side, view.name_of(side)) for side in Side],
        "fighting": state.begun(view) and not view.clock.finished,
    }


@PARTS.panel("marmitages/turn-choice.html")
def turn_choice(view: View) -> Context:
    return ending(view)
