"""Bombardment, which falls at once, and interdiction, which waits for the end of the enemy's turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.marmitages import fire as rules
from rules.marmitages import movement
from rules.marmitages.fire import MAX_POINTS, Guns, Target
from rules.marmitages.terms import DIE, FACES, Place, Side
from rules.marmitages.terrain import Ground
from rules.rolls import Roll
from rules.text import TN, Refusal, Standing, T, Term, Text, join
from tracker.games.marmitages import dice_slots, state
from tracker.games.marmitages.charts.fire import effect_bars
from tracker.games.marmitages.fields import GUNS, OVERRULE, SIDE, Plan
from tracker.games.marmitages.models import Fire, Piece, Salvo, Sector
from tracker.games.marmitages.patches import Rows, skip_moves
from tracker.games.marmitages.state import PARTS
from tracker.kit import Bar, Board, Clock, Context, Face, Key, Pick, Play, SettingValue, Viewpoint, Whole


class Mode(Term):
    BOMBARDMENT = "bombardment", T("Bombardment")
    ROLLING = "rolling", T("Rolling barrage")
    INTERDICTION = "interdiction", T("Interdiction fire")


MODE = Pick(T("Kind of fire"), Mode, Mode.BOMBARDMENT)
TOO_LATE = T("Rule 15 lowers the price only in the preliminary bombardment.")


def target(board: Board, side: Side, place: Place, lethal: bool) -> Target:
    """Describes a sector that `side` fires on. Only `lethal` fire, which is interdiction, can kill its units."""
    works, units = tuple(piece.item for piece in state.works_at(board, place)), len(state.units_at(board, place))
    crowded = movement.crowded(units, state.settings(board))
    # If the enemy plays with miniatures alone, only the players know who is there, so the sector counts as full.
    if not units and not any(piece.is_unit for piece in board.where(Piece, side=side.enemy)):
        units = state.settings(board).stacking
    return Target(state.ground(board, place), works, units if lethal else 0, crowded)


def effect_words(effect: rules.Effect, unseen: int) -> Text:
    """Puts an effect in words. `unseen` of the units that it kills are miniatures that may not be there."""
    if not unseen:
        return effect.text
    sure = replace(effect, units_lost=effect.units_lost - unseen)
    return join([sure.text, TN("kills up to {n} unit", "kills up to {n} units", unseen)], ", ")


def gets_discount(board: Board, mode: Mode, overrule: bool) -> bool:
    return mode is Mode.ROLLING and (overrule or not state.mover(board))


def bars(board: Board, side: Side, place: Place, dice: Sequence[Guns], lethal: bool) -> list[Bar]:
    odds = rules.chances(dice, target(board, side, place, lethal), state.settings(board))
    empty = not state.units_at(board, place)
    labels = [effect_words(effect, effect.units_lost if empty else 0) for effect in odds]
    return [replace(bar, label=label) for bar, label in zip(effect_bars(odds), labels, strict=True)]


def single_die_faces(board: Board, side: Side, place: Place, guns: Guns, lethal: bool) -> list[Face]:
    settings, aimed, empty = state.settings(board), target(board, side, place, lethal), not state.units_at(board, place)
    faces = []
    for number in FACES:
        damage = rules.damage(number, guns, settings)
        effect = rules.effect(damage, aimed, settings)
        words = effect_words(effect, effect.units_lost if empty else 0)
        faces.append(Face(number, words, [T("hit") if damage else "·"], "good" if damage else ""))
    return faces


def dice_context(board: Board, side: Side, plan: Mapping[Place, Sequence[Guns]], lethal: bool) -> Context:
    """Gives each die of a plan a slot. A lone die also shows what each of its faces would do."""
    dice = [(place, index, guns) for place, battery in plan.items() for index, guns in enumerate(battery)]
    mixed = len({guns for _, _, guns in dice}) > 1
    slots = [dice_slots.Slot(f"{at}-{n}", join([str(at), guns] if mixed else [str(at)]), side) for at, n, guns in dice]
    faces = single_die_faces(board, side, dice[0][0], dice[0][2], lethal) if len(dice) == 1 else []
    return {"slots": slots, "faces": faces}


def check_fire(board: Board, side: Side, plan: Mapping[Place, int], guns: Guns, mode: Mode, overrule: bool) -> int:
    """Refuses fire that cannot be ordered. Returns its cost."""
    state.check_fighting(board)
    rules.check(guns, mode is Mode.ROLLING, state.settings(board))
    if mode is Mode.INTERDICTION and not state.settings(board).interdiction:
        raise Refusal(T("Rule {number} is not in play.", number=16))
    if mode is Mode.INTERDICTION and state.mover(board) is not side:
        raise Refusal(T("Interdiction is placed at the end of your own turn."))
    if not plan:
        raise Refusal(T("Tap a sector on the map, once for each die."))
    for place, points in plan.items():
        state.check_place(board, place)
        if mode is Mode.INTERDICTION:
            waiting = sum(row.points for row in board.where(Fire, place=str(place), side=side))
            if waiting + points > MAX_POINTS:
                raise Refusal(T("A sector takes at most {limit} dice.", limit=MAX_POINTS))
    cost, left = rules.cost(plan, side, guns, gets_discount(board, mode, overrule)), board.count(f"{side}_artillery")
    if cost > left:
        label = board.counter(f"{side}_artillery").label
        raise Refusal(T("{counter}: {needed} needed, only {left} left.", counter=label, needed=cost, left=left))
    return cost


@dataclass(frozen=True)
class Strike:
    effect: rules.Effect
    unseen: int  # This many of the units that it kills are miniatures that may not be there.
    lines: list[Text]
    faces: list[int]


def strike(play: Play, side: Side, place: Place, dice: Sequence[Guns], lethal: bool) -> Strike:
    """Rolls the fire on one sector, and applies its effect."""
    settings, aimed = state.settings(play), target(play, side, place, lethal)
    faces = [play.roll(DIE, T("the fire on {sector}", sector=str(place)), side=side) for _ in dice]
    damage = sum(rules.damage(face, guns, settings) for face, guns in zip(faces, dice, strict=True))
    effect = rules.effect(damage, aimed, settings)
    for item in effect.works_lost:
        next(piece for piece in state.works_at(play, place) if piece.item is item).lost = True
    if effect.churned:
        state.set_ground(play, place, Ground(aimed.ground.terrain, churned=True))
    killed, remarks = state.in_loss_order(play, state.units_at(play, place))[: effect.units_lost], []
    unseen, name = effect.units_lost - len(killed), str(place)
    if unseen:
        words = T("Remove the miniatures that are in {sector}, up to that number, and count the losses.", sector=name)
        remarks.append(words)
    if unseen and settings.close_order and settings.shells_double:
        crowded = rules.effect(damage, replace(aimed, units=settings.stacking + 1, crowded=True), settings)
        remarks.append(T("If they are in close order, remove {count}.", count=crowded.units_lost))
    rolled, harm = join(faces), effect_words(effect, unseen)
    words = T("{sector}: dice {dice}, damage {damage}, {effect}", sector=name, dice=rolled, damage=damage, effect=harm)
    return Strike(effect, unseen, [words, *state.lose(play, killed), *remarks], faces)


def salvo(play: Play, side: Side, title: Text, plan: Mapping[Place, Sequence[Guns]], lethal: bool) -> None:
    """Fires on each sector, and logs it as one roll. Only `lethal` fire kills units."""
    struck = [strike(play, side, place, dice, lethal) for place, dice in plan.items()]
    works_lost = tuple(work for each in struck for work in each.effect.works_lost)
    units_lost, unseen = sum(each.effect.units_lost for each in struck), sum(each.unseen for each in struck)
    total = rules.Effect(works_lost, any(each.effect.churned for each in struck), units_lost)
    faces = [face for each in struck for face in each.faces]
    working = [line for each in struck for line in each.lines]
    roll = Roll(title=title, outcome=effect_words(total, unseen), dice=faces, about=title, working=working)
    play.log_roll(roll)
    play.add(Salvo(side=side, roll=roll.stored(), uncounted=unseen))


@PARTS.action(salvo=Key(), lost=Whole(T("Units lost"), 0, 99))
def count_shelled(play: Play, salvo: str, lost: int) -> None:
    row = play.mine(Salvo, salvo)
    if not row.uncounted:
        raise Refusal(T("Those losses have already been counted."))
    settings = state.settings(play)
    most = row.uncounted * (2 if settings.close_order and settings.shells_double else 1)
    if lost > most:
        raise Refusal(T("Units lost: that fire can have killed at most {limit}.", limit=most))
    row.uncounted = 0
    change = play.bump(f"{row.side.enemy}_losses", lost) if lost else T("no counter changes")
    play.say(T("Lost to interdiction: {count} · {change}", count=lost, change=change))
    play.note_applied(row, join([play.name_of(row.side.enemy), lost]))


@PARTS.action(side=SIDE, plan=Plan(), guns=GUNS, mode=MODE, overrule=OVERRULE)
def fire(play: Play, side: Side, plan: dict[Place, int], guns: Guns, mode: Mode, overrule: bool) -> None:
    play.require(side)
    cost = check_fire(play, side, plan, guns, mode, overrule)
    spent, targets = play.bump(f"{side}_artillery", -cost), [str(place) for place in plan]
    title = T("{fire} on {sectors} ({side})", fire=mode, side=play.name_of(side), sectors=targets)
    if mode is Mode.INTERDICTION:
        for place, points in plan.items():
            play.add(Fire(side=side, place=str(place), guns=guns, points=points))
        play.say(title)
    else:
        salvo(play, side, title, {place: [guns] * points for place, points in plan.items()}, lethal=False)
    play.say(join([rules.hits_text(guns, state.settings(play)), spent], " · "))
    if mode is Mode.ROLLING and state.mover(play):
        play.say(play.overrule(TOO_LATE, overrule) if overrule else TOO_LATE)
    if state.mover(play) is side.enemy:
        play.say(T("{side}: it is the other side's turn.", side=play.name_of(side)).marked(Standing.INFERRED))


def interdiction_dice(board: Board, side: Side) -> dict[Place, list[Guns]]:
    """Returns a side's waiting interdiction, as the guns of each die in each sector."""
    dice: dict[Place, list[Guns]] = {}
    for row in board.where(Fire, side=side):
        dice.setdefault(Place.named(row.place), []).extend([row.guns] * row.points)
    return dice


def let_fall(play: Play, side: Side) -> None:
    if not (fallen := play.where(Fire, side=side)):
        return
    title = T("Interdiction falls ({side})", side=play.name_of(side))
    salvo(play, side, title, interdiction_dice(play, side), lethal=True)
    for row in fallen:
        play.remove(row)
    play.say(*(rules.hits_text(guns, state.settings(play)) for guns in dict.fromkeys(row.guns for row in fallen)))


@PARTS.panel("marmitages/salvos.html", Salvo)
def salvos(view: Viewpoint) -> Context:
    rows = reversed(view.all(Salvo))
    return {"salvos": [(row, Roll.from_stored(row.roll), view.name_of(row.side.enemy)) for row in rows]}


def under_fire(view: Viewpoint, moved: Rows) -> bool:
    return any(view.first(Fire, place=row["place"]) for row in moved)


WATCHED = (Fire, Clock, Piece, Sector, SettingValue)


@PARTS.panel("marmitages/interdiction.html", *WATCHED, patch=skip_moves(unless=under_fire))
def interdiction(view: Viewpoint) -> Context:
    batteries = []
    for side in Side:
        if plan := interdiction_dice(view, side):
            imminent = state.mover(view) is side.enemy and view.can(side.enemy) and not view.clock.finished
            targets = [(str(place), len(dice), bars(view, side, place, dice, True)) for place, dice in plan.items()]
            battery = {"side": side, "name": view.name_of(side), "imminent": imminent, "targets": targets}
            batteries.append(battery | dice_context(view, side, plan, lethal=True))
    return {"clock": view.clock, "batteries": batteries}
