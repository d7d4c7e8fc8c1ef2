"""The pane beside the map. It turns taps on sectors into an order, and keeps its whole state in its own form."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from django.http import QueryDict

from rules.marmitages import fire as fire_rules
from rules.marmitages import movement, terrain
from rules.marmitages.fire import MAX_POINTS, Guns
from rules.marmitages.movement import Verdict
from rules.marmitages.sequence import Phase
from rules.marmitages.settings import plays_as
from rules.marmitages.terms import UNITS, WORKS, Item, Place, Side
from rules.marmitages.terrain import Terrain
from rules.text import Refusal, T, Term
from tracker.games.marmitages import dice_slots, state
from tracker.games.marmitages.actions import armies, assaults, fire, lines, pieces
from tracker.games.marmitages.actions.fire import Mode
from tracker.games.marmitages.charts.assault import TOTALS
from tracker.games.marmitages.charts.ground import generator_bars
from tracker.games.marmitages.fields import GUNS, OVERRULE, PIECES, Plan, Where
from tracker.games.marmitages.links import Layout
from tracker.games.marmitages.models import ArmyLine, Battle, Piece, Preparation
from tracker.games.marmitages.state import PARTS
from tracker.kit import Context, Flag, Key, Pick, Viewpoint, Whole, form_of


class Tool(Term):
    SELECT = "select", T("Units")
    FIRE = "fire", T("Artillery")
    PLACE = "place", T("Place")
    GROUND = "ground", T("Terrain")


# `tapped`, `less` and `done` say what has just happened. The rest is what the pane held before.
OrdersForm = form_of(
    phase=Key(""),
    tool=Pick(T("Tool"), Tool, None),
    tapped=Where(None),
    less=Where(None),
    done=Flag(T("Done")),
    at=Where(None),
    to=Where(None),
    pieces=PIECES,
    plan=Plan(),
    side=Pick(T("Side"), Side, None),
    guns=GUNS,
    mode=Pick(T("Kind of fire"), Mode, None),
    what=Key(""),
    line=Key(""),
    spent=Key(""),
    count=Whole(T("Number"), 1, pieces.MAX_WORKS, None),
    along=Flag(T("Whole row")),
    abreast=Flag(T("Whole row")),
    overrule=OVERRULE,
)
TotalsForm = form_of(**TOTALS)
Asked = dict[str, Any]


def own_side(view: Viewpoint, asked: Side | None) -> Side:
    return Side(view.role) if view.role in list(Side) else asked or state.mover(view) or view.one(Battle).first


def side_choice(view: Viewpoint, side: Side) -> Context:
    return {"side": side, "sides": [(each, view.name_of(each)) for each in Side if view.role not in list(Side)]}


def first_choice(view: Viewpoint, here: list[Piece]) -> list[Piece]:
    """What a tap on a sector picks up: one side's units, without the nests if there are others."""
    units = [piece for piece in here if piece.is_unit and state.may_command(view, piece.side)]
    units = [piece for piece in units if piece.side is units[0].side]
    mobile = [piece for piece in units if movement.allowance(piece.item, state.settings(view))]
    fresh = [piece for piece in mobile if not state.unit(view, piece).moved]
    return (fresh or mobile or units) if state.begun(view) else units


def select(view: Viewpoint, asked: Asked, query: QueryDict) -> Context:
    at, to, tapped = asked["at"], asked["to"], asked["tapped"]
    if asked["abreast"] and at and not tapped and (stacks := abreast(view, at)):
        return advancing(view, at, stacks, asked["pieces"], query)
    keys = () if asked["abreast"] else asked["pieces"]
    chosen = [p for p in state.pieces_at(view, at) if p.key in keys and state.may_command(view, p.side)]
    if tapped and tapped == at:
        at, to, chosen = None, None, []
    elif tapped and chosen:
        to = tapped
    elif tapped:
        at, to, chosen = tapped, None, first_choice(view, state.pieces_at(view, tapped))
    if at is None:
        return {}
    ground, settings = state.ground(view, at), state.settings(view)
    here = [
        (p, p in chosen, state.may_command(view, p.side), state.unit(view, p).moved) for p in state.pieces_at(view, at)
    ]
    context: Context = {"at": at, "ground": ground, "effects": terrain.describe(ground, settings), "here": here}
    context |= {"marks": {str(at): "chosen"}, "picked": [piece.key for piece in chosen]}
    if not chosen:
        due = {item: terrain.test_for(item, False, ground, settings) for item in (Item.INFANTRY, Item.ARMOR)}
        return context | {"tested": [(item, dice_slots.test_faces(test)) for item, test in due.items() if test]}
    if len({piece.side for piece in chosen}) > 1:
        return context | {"obstacle": T("Choose the pieces of one side at a time.")}
    if not state.begun(view):
        return context | {"on_tap": "relocate", "except": at}
    more = aimed(view, chosen, to, query) if to else {}
    if not to and chosen[0].side is state.mover(view):
        free = [stack.keys for stack in abreast(view, at) if not stack.obstacle]
        more["row_keys"] = ",".join(free) if len(free) > 1 else ""
    return context | more | options(view, chosen, {str(at): "chosen"} | ({str(to): "aimed"} if to else {}))


def abreast(view: Viewpoint, at: Place) -> list[lines.Stack]:
    """The moving side's units in the row of a sector."""
    if view.clock.finished:
        return []
    groups = (first_choice(view, state.pieces_at(view, place)) for place in lines.row_of(view, at))
    return [lines.stack(view, units) for units in groups if units and units[0].side is state.mover(view)]


def leaving(due: list[tuple[terrain.Test, list[Piece]]], query: QueryDict) -> Context:
    """The dice of a move. Skipping the vehicle test takes its dice away."""
    taken, _ = pieces.without_skipped_test(due, "untested" in query)
    return dice_slots.tests_context(taken) | {"skippable": pieces.without_skipped_test(due, True)[1]}


def advancing(view: Viewpoint, at: Place, stacks: list[lines.Stack], keys: Sequence[str], query: QueryDict) -> Context:
    going = [stack for stack in stacks if not stack.obstacle and stack.units[0].key in keys]
    marks = {stack.units[0].place: "chosen" for stack in going} | {str(stack.to): "reach" for stack in going}
    due = [test for stack in going for test in pieces.tests_due(view, stack.units)]
    return leaving(due, query) | {"at": at, "stacks": stacks, "going": going, "marks": marks, "side": state.mover(view)}


def options(view: Viewpoint, chosen: list[Piece], marks: dict[str, str]) -> Context:
    """Where the chosen units can go, and whom they can attack."""
    if view.clock.finished or not all(piece.is_unit for piece in chosen):
        return {"marks": marks}
    table, start, side = state.table(view), chosen[0].at, chosen[0].side
    reach = movement.destinations(table, [state.unit(view, piece) for piece in chosen], start)
    enemies = [place for place in table.around(start) if place.borders(start) and table.hostile(place, side)]
    # One tap makes a move that needs no die and no second thought.
    simple = state.mover(view) is side and not pieces.tests_due(view, chosen)
    taken = {*map(str, table.units), *pieces.pursued_into(view, side)}
    return {
        "reach": [str(place) for place in reach],
        "enemies": [str(place) for place in enemies],
        "marks": {str(place): "reach" for place in reach} | {str(place): "enemy" for place in enemies} | marks,
        "on_tap": "move",
        "only": " ".join(str(place) for place in reach if simple and str(place) not in taken) or "none",
    }


def aimed(view: Viewpoint, chosen: list[Piece], to: Place, query: QueryDict) -> Context:
    context: Context = {"to": to, "to_name": str(to), "occupied": bool(state.pieces_at(view, to))}
    if not assaults.defenders(view, chosen, to):
        due = pieces.tests_due(view, chosen) if chosen[0].is_unit else []
        return context | leaving(due, query) | {"verdict": pieces.move_verdict(view, chosen, to)}
    form, verdict = (
        TotalsForm(query if query.get("to") == str(to) else {}, auto_id="orders-%s"),
        assaults.assault_verdict(view, chosen, to),
    )
    barred = assaults.closed_to_armor(view, [piece.item for piece in chosen], state.ground(view, to))
    if barred and not verdict.obstacle:
        verdict = Verdict(barred, doubtful=True)
    context |= {"assault": True, "verdict": verdict, "form": form}
    if verdict.doubtful or not verdict.obstacle:
        try:
            at = assaults.assault_on_map(view, chosen, to, **form.values())
            context |= assaults.chances_context(view, assaults.preview(view, chosen, at), chosen[0].side, at)
            # Who passes a test decides which dice follow it, so those dice cannot have slots.
            context["open_ended"] = bool(pieces.tests_due(view, chosen, attacking=True))
        except Refusal as refusal:
            context["problems"] = [str(refusal)]
    return context


def place(view: Viewpoint, asked: Asked, query: QueryDict) -> Context:
    side = own_side(view, asked["side"])
    context = side_choice(view, side) | {"name": view.name_of(side)}
    if not state.may_command(view, side):
        return context | {"locked": True}
    rows = [r for r in view.where(ArmyLine, side=side) if r.item in UNITS + WORKS and r.arrives <= view.clock.turn]
    reserve = [(row, left) for row in rows if (left := armies.in_reserve(view, row))]
    unlisted = [item for item in UNITS + WORKS if plays_as(item, state.settings(view)) is item]
    keys = [row.key for row, _ in reserve]
    # Once the chosen units have run out, a tap places nothing until others are chosen.
    spent = next((r.key for r in rows if r.key not in keys and r.key == (asked["what"] or asked["spent"])), "")
    what = asked["what"] if asked["what"] in (*keys, *unlisted) else "" if spent else next(iter(keys), "")
    context["spent"] = spent
    context |= {"reserve": reserve, "unlisted": unlisted, "what": what, "has_list": bool(rows)}
    if what not in keys:
        return context | {"on_tap": "place-unlisted" if what else "", "repeats": True}
    # Each line of the list starts afresh: troops fill a sector, and what never moves goes down singly.
    most, item, same = state.settings(view).stacking, reserve[keys.index(what)][0].item, asked["line"] == what
    count = (same and asked["count"]) or (1 if item in (*WORKS, Item.MACHINE_GUNS) else most)
    context |= {"counts": range(1, most + 1), "count": min(count, most), "along": same and asked["along"]}
    return context | {"on_tap": "place-row" if context["along"] else "place", "repeats": True}


def guns(view: Viewpoint, asked: Asked, query: QueryDict) -> Context:
    side, plan, settings = own_side(view, asked["side"]), dict(asked["plan"]), state.settings(view)
    if asked["tapped"]:
        plan[asked["tapped"]] = min(MAX_POINTS, plan.get(asked["tapped"], 0) + 1)
    if asked["less"] in plan:
        plan[asked["less"]] -= 1
    plan = {place: points for place, points in plan.items() if points}
    modes = [Mode.BOMBARDMENT, *[Mode.ROLLING] * bool(settings.rolling_barrage)]
    modes += [Mode.INTERDICTION] * bool(settings.interdiction and state.mover(view))
    usual = Mode.INTERDICTION if Mode.INTERDICTION in modes and state.mover(view) is side else Mode.BOMBARDMENT
    mode = asked["mode"] if asked["mode"] in modes else usual
    calibres = list(Guns) if settings.light_guns and mode is not Mode.ROLLING else [Guns.HEAVY]
    calibre = asked["guns"] if asked["guns"] in calibres else Guns.HEAVY
    rolling = fire.gets_discount(view, mode, asked["overrule"])
    prices, lethal = fire_rules.prices(plan, side, calibre, rolling), mode is Mode.INTERDICTION
    cost = fire_rules.cost(plan, side, calibre, rolling)
    context = side_choice(view, side) | {"modes": modes, "mode": mode, "calibres": calibres, "guns": calibre}
    context |= {
        "plan": " ".join(f"{place}:{points}" for place, points in plan.items()),
        "targets": [(str(p), n, prices[p], fire.bars(view, side, p, [calibre] * n, lethal)) for p, n in plan.items()],
        "cost": cost,
        "repeats": True,
        "late": mode is Mode.ROLLING and state.mover(view) and fire.TOO_LATE,
        "left": view.count(f"{side}_artillery"),
        "hits": fire_rules.hits_text(calibre, settings),
        "marks": {str(place): f"aimed {points}" for place, points in plan.items()},
    }
    if not lethal:
        context |= fire.dice_context(view, side, {place: [calibre] * points for place, points in plan.items()}, lethal)
    if mode is Mode.BOMBARDMENT and Mode.ROLLING in modes and calibre is Guns.HEAVY and not state.mover(view):
        context["cheaper"] = (least := fire_rules.cost(plan, side, calibre, True)) < cost and least
    context["early"] = state.mover(view) is side.enemy and pieces.out_of_turn(view, side).obstacle
    try:
        fire.check_fire(view, side, plan, calibre, mode, asked["overrule"])
    except Refusal as refusal:
        context["obstacle"] = refusal.reason
    return context


def ground(view: Viewpoint, asked: Asked, query: QueryDict) -> Context:
    battle, at = view.one(Battle), None if asked["tapped"] == asked["at"] else asked["tapped"] or asked["at"]
    context: Context = {
        "address": Layout(battle.theater, battle.width, battle.depth, state.table(view).ground).address,
        "halves": [(half, view.name_of(half.side)) for half in view.all(Preparation)],
    }
    if at:
        found = state.ground(view, at)
        context |= {"at": at, "ground": found, "effects": terrain.describe(found, state.settings(view))}
        context |= {"terrains": list(Terrain), "marks": {str(at): "chosen"}}
        context["slots"] = [dice_slots.Slot("light", T("Light die"), ""), dice_slots.Slot("dark", T("Dark die"), "")]
    context["bars"] = generator_bars(battle.theater, state.settings(view))
    return context


PANES: dict[Tool, Callable[[Viewpoint, Asked, QueryDict], Context]] = {
    Tool.SELECT: select,
    Tool.PLACE: place,
    Tool.FIRE: guns,
    Tool.GROUND: ground,
}
OFFERED = {Phase.SET_UP: [Tool.GROUND], Phase.DEPLOYMENT: [Tool.SELECT, Tool.PLACE, Tool.GROUND]}
OPENS_WITH = {Phase.SET_UP: Tool.GROUND, Phase.DEPLOYMENT: Tool.PLACE, Phase.BOMBARDMENT: Tool.FIRE}


@PARTS.tool("marmitages/orders/pane.html")
def orders(view: Viewpoint, query: QueryDict) -> Context:
    asked, phase = OrdersForm(query).values(), state.phase(view)
    offered = OFFERED.get(phase, list(Tool)) if view.acts else [Tool.SELECT]
    if overseeing := view.one(Battle).blind and all(view.sees(side) for side in Side):
        offered = [tool for tool in offered if tool is not Tool.PLACE]
    if asked["phase"] != phase:
        asked = OrdersForm({}).values()
    tool = next(each for each in (asked["tool"], OPENS_WITH.get(phase), *offered) if each in offered)
    if asked["done"] and tool is not Tool.GROUND:
        asked |= {"at": None, "to": None, "pieces": (), "plan": {}}
    table = state.table(view)
    asked |= {name: None for name in ("tapped", "at", "to") if asked[name] and asked[name] not in table}
    asked["plan"] = {place: points for place, points in asked["plan"].items() if place in table}
    context = PANES[tool](view, asked, query)
    return context | {
        "phase": phase,
        "begun": state.begun(view),
        "overseeing": overseeing,
        "tool": tool,
        "offered": offered,
        "marks": json.dumps(context.get("marks", {})),
    }
