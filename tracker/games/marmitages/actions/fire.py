"""Bombardment, which falls at once, and interdiction, which waits for the end of the enemy's turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.marmitages import fire as rules
from rules.marmitages import movement
from rules.marmitages.fire import MOST_POINTS, Guns, Target
from rules.marmitages.terms import DIE, Place, Side
from rules.marmitages.terrain import Ground
from rules.text import Refusal, Standing, T, Term, Text, decode, encode, join
from tracker.board import Board, View
from tracker.charts import Bar
from tracker.fields import Pick, form_of
from tracker.games.marmitages import state
from tracker.games.marmitages.charts.fire import effect_bars
from tracker.games.marmitages.fields import GUNS, SIDE, Plan
from tracker.games.marmitages.models import Fire, Piece, Salvo, Sector
from tracker.games.marmitages.state import PARTS
from tracker.kinds import Context
from tracker.models import Clock, SettingValue
from tracker.play import Play


class Mode(Term):
    BOMBARDMENT = "bombardment", T("Bombardment")
    ROLLING = "rolling", T("Rolling barrage")
    INTERDICTION = "interdiction", T("Interdiction fire")


FireForm = form_of(side=SIDE, plan=Plan(), guns=GUNS, mode=Pick(T("Kind of fire"), Mode, Mode.BOMBARDMENT))


def target(board: Board, place: Place, lethal: bool) -> Target:
    works, units = tuple(piece.item for piece in state.works_at(board, place)), len(state.units_at(board, place))
    if lethal and not uses_units(board):
        return Target(state.ground(board, place), works, board.settings.stacking)
    return Target(state.ground(board, place), works, units * lethal, movement.crowded(units, board.settings))


def uses_units(board: Board) -> bool:
    """Without units on the map, only the players know who stands under the fire."""
    return any(piece.is_unit for piece in board.all(Piece))


def bars(board: Board, place: Place, dice: Sequence[Guns], lethal: bool) -> list[Bar]:
    return effect_bars(rules.chances(dice, target(board, place, lethal), board.settings))


def check(board: Board, side: Side, plan: Mapping[Place, int], guns: Guns, mode: Mode) -> int:
    """Refuses fire that cannot be ordered. Returns its cost."""
    state.check_fighting(board)
    rules.check(guns, mode is Mode.ROLLING, board.settings)
    if mode is Mode.INTERDICTION and not board.settings.interdiction:
        raise Refusal(T("Rule {number} is not in play.", number=16))
    if mode is Mode.INTERDICTION and state.mover(board) is not side:
        raise Refusal(T("Interdiction is placed at the end of your own turn."))
    if not plan:
        raise Refusal(T("Tap a sector on the map, once for each die."))
    for place, points in plan.items():
        state.check_place(board, place)
        if (
            mode is Mode.INTERDICTION
            and points + sum(f.points for f in board.where(Fire, place=str(place), side=side)) > MOST_POINTS
        ):
            raise Refusal(T("A sector takes at most {limit} dice.", limit=MOST_POINTS))
    cost, left = rules.cost(plan, side, guns, mode is Mode.ROLLING), board.count(f"{side}_artillery")
    if cost > left:
        label = board.counter(f"{side}_artillery").label
        raise Refusal(T("{counter}: {needed} needed, only {left} left.", counter=label, needed=cost, left=left))
    return cost


def strike(play: Play, side: Side, place: Place, dice: Sequence[Guns], lethal: bool) -> tuple[rules.Effect, list[Text]]:
    """Roll on one sector, and apply what comes of it."""
    settings, aimed = play.settings, target(play, place, lethal)
    faces = [play.roll(DIE, T("the fire on {sector}", sector=str(place)), side=side) for _ in dice]
    damage = sum(rules.damage(face, guns, settings) for face, guns in zip(faces, dice, strict=True))
    effect = rules.effect(damage, aimed, settings)
    for item in effect.works_lost:
        next(piece for piece in state.works_at(play, place) if piece.item is item).lost = True
    if effect.churned:
        state.set_ground(play, place, Ground(aimed.ground.terrain, churned=True))
    killed = state.in_loss_order(play, state.units_at(play, place))[: effect.units_lost]
    words = T(
        "{sector}: dice {dice}, damage {damage}, {effect}",
        sector=str(place),
        dice=join(faces),
        damage=damage,
        effect=effect.text,
    )
    if not effect.units_lost or uses_units(play):
        return effect, [words, *state.lose(play, killed)]
    lines = [
        words,
        T("Remove the miniatures that are in {sector}, up to that number, and count the losses.", sector=str(place)),
    ]
    if settings.close_order and settings.shells_double:
        crowded = rules.effect(damage, replace(aimed, units=settings.stacking + 1, crowded=True), settings)
        lines.append(T("If they are in close order, remove {count}.", count=crowded.units_lost))
    return effect, lines


def salvo(play: Play, side: Side, title: Text, plan: Mapping[Place, Sequence[Guns]], lethal: bool) -> list[Text]:
    """Fire on each sector. The first line has the sum of what it did."""
    struck = [strike(play, side, place, dice, lethal) for place, dice in plan.items()]
    total = rules.Effect(
        tuple(work for effect, _ in struck for work in effect.works_lost),
        any(effect.churned for effect, _ in struck),
        sum(effect.units_lost for effect, _ in struck),
    )
    lines = [join([title, total.text], ": "), *(line for _, told in struck for line in told)]
    play.add(Salvo(side=side, lines=encode(lines)))
    return lines


@PARTS.action(FireForm)
def fire(play: Play, side: Side, plan: dict[Place, int], guns: Guns, mode: Mode) -> None:
    play.require(side)
    cost = check(play, side, plan, guns, mode)
    spent, targets = play.bump(f"{side}_artillery", -cost), [str(place) for place in plan]
    lines = [T("{fire} by {side} on {sectors}", fire=mode, side=play.name_of(side), sectors=targets)]
    if mode is Mode.INTERDICTION:
        for place, points in plan.items():
            play.add(Fire(side=side, place=str(place), guns=guns, points=points))
    else:
        lines = salvo(play, side, lines[0], {place: [guns] * points for place, points in plan.items()}, lethal=False)
    play.say(*lines)
    play.say(join([rules.hits_text(guns, play.settings), spent], " · "))
    if state.mover(play) is side.enemy:
        play.say(T("It is not the turn of {side}.", side=play.name_of(side)).marked(Standing.INFERRED))


def waiting(board: Board, side: Side) -> dict[Place, list[Guns]]:
    """A side's interdiction, as the dice for each sector."""
    dice: dict[Place, list[Guns]] = {}
    for row in board.where(Fire, side=side):
        dice.setdefault(Place.named(row.place), []).extend([row.guns] * row.points)
    return dice


def let_fall(play: Play, side: Side) -> list[Text]:
    if not (fallen := play.where(Fire, side=side)):
        return []
    lines = salvo(play, side, T("Interdiction by {side} falls", side=play.name_of(side)), waiting(play, side), True)
    for row in fallen:
        play.remove(row)
    return lines + [rules.hits_text(guns, play.settings) for guns in dict.fromkeys(row.guns for row in fallen)]


@PARTS.panel("marmitages/salvos.html", Salvo)
def salvos(view: View) -> Context:
    return {"salvos": [(row, decode(row.lines)) for row in reversed(view.all(Salvo))]}


@PARTS.panel("marmitages/interdiction.html", Fire, Clock, Piece, Sector, SettingValue)
def interdiction(view: View) -> Context:
    return {
        "clock": view.clock,
        "batteries": [
            {
                "side": side,
                "name": view.name_of(side),
                "enemy": view.name_of(side.enemy),
                "imminent": state.mover(view) is side.enemy and view.can(side.enemy) and not view.clock.finished,
                "targets": [(str(place), len(dice), bars(view, place, dice, True)) for place, dice in targets.items()],
            }
            for side in Side
            if (targets := waiting(view, side))
        ],
    }
