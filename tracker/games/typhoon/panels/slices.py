"""Tells the browser how the taps on each Combat form move its die strip. What a tap adds is found by trying it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

from rules.text import Refusal
from rules.typhoon import air, combat, combat_effects, combat_table, overrun
from rules.typhoon.combat import Combat
from rules.typhoon.combat_table import COLUMNS
from rules.typhoon.orders import Effect, Order, effect
from rules.typhoon.terms import Side, Terrain
from rules.working import net
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.actions import attacks, other_rolls
from tracker.games.typhoon.charts import SURRENDER
from tracker.games.typhoon.charts import overrun as overrun_chart
from tracker.games.typhoon.charts.air import FlakForm, hit_tone
from tracker.games.typhoon.charts.combat import DeclaredForm, outcome_face
from tracker.games.typhoon.models import Day, SealedOrder
from tracker.games.typhoon.state import PARTS
from tracker.kit import Addend, Context, Face, SettingValue, Slices, Viewpoint

TODAY = (Day, kit.Topic.NEW_TURN, SettingValue)
# These inputs do nothing to an attack but add to its die. Each has the value of its tick, or None if it is a count.
PLAIN_IN_ATTACK = {"river": True, "terrain": Terrain.HILLS, "attack_air": None, "defense_air": None, "modifier": None}
PLAIN_IN_OVERRUN = {"river": True, "artillery_alone": True, "overrun_marker": True, "modifier": None}


def addend(form: type[kit.Form], name: str, value: object, die: int) -> Addend:
    field: Any = form.base_fields[name]
    if value is None:
        return Addend(name, None, die, least=field.low, most=field.high)
    return Addend(name, str(value).lower(), die)


def with_input(situation: Any, name: str, value: object) -> Any:
    """Returns the situation with a tick's value, or with a count of one."""
    return replace(situation, **{name: value or 1})


def own_order(view: Viewpoint, attack: str, defender: Side) -> Order:
    """A seat's chances count only its own sealed order, and only once the players have entered some of its effect."""
    sealed = view.first(SealedOrder, attack=attack, owner=defender) if view.role == defender else None
    return sealed.order if sealed and not effect(sealed.order, state.settings(view)).blank else Order.NONE


@dataclass(frozen=True)
class AttackFace:
    asterisk_steps: int
    order_effect: Effect

    def __call__(self, cell: str) -> Face:
        outcome = combat_table.read_cell(cell, self.asterisk_steps)
        return outcome_face(0, replace(outcome, defender=self.order_effect.on(outcome.defender)))


def plain_inputs(situation: combat_effects.Situation) -> dict[str, Any]:
    """Leaves out what a tapped modifier stands in for, and the hills if they would cancel combined arms."""
    ruled = situation.covers.split()
    if situation.combined_arms or situation.terrain not in (Terrain.CLEAR, Terrain.HILLS):
        ruled.append("terrain")
    return {name: value for name, value in PLAIN_IN_ATTACK.items() if name not in ruled}


def worked_out_column(view: Viewpoint, situation: combat_effects.Situation) -> int | None:
    try:
        return attacks.prepare(view, situation).column
    except Refusal:
        return None


def slices_of_attack(view: Viewpoint, situation: combat_effects.Situation, declared: str = "") -> list[Slices]:
    """Returns none while the strip waits for the weather or for a question, or if the attack is not allowed at all."""
    settings, plain = state.settings(view), plain_inputs(situation)
    if not state.has_weather(view) or settings.unanswered("rows_from_one"):
        return []
    cleared: dict[str, Any] = {name: getattr(combat_effects.Situation, name) for name in plain}
    bare = replace(situation, odds=COLUMNS[0], net=situation.net and 0, **cleared)
    try:
        fight: Combat = combat.prepare(bare, settings).under(own_order(view, declared, situation.defender))
    except Refusal:
        return []

    def adds(name: str, value: object) -> int:
        return net(combat_effects.modifiers(with_input(bare, name, value))) - net(combat_effects.modifiers(bare))

    addends = [addend(DeclaredForm, name, value, adds(name, value)) for name, value in plain.items()]
    # A tapped modifier that stands in for no condition simply adds.
    addends += [addend(DeclaredForm, "net", None, 1), Addend("covers", "net")]
    counted = {each.input for each in addends if each.value is None}
    ruled = [name for name in DeclaredForm.base_fields if name not in ("odds", *counted)]
    if view.first(SealedOrder, owner=view.role):
        ruled.append("declared")
    face_of = AttackFace(len(fight.asterisk_causes), effect(fight.order, settings))
    column = worked_out_column(view, replace(situation, odds=""))
    return [Slices(fight.lookup.table, face_of, addends, net(fight.modifiers), column, "odds", ruled)]


@PARTS.panel("parts/slices.html", *TODAY, SealedOrder)
def attack_slices(view: Viewpoint) -> Context:
    """These are for the blank form, where it makes no difference who defends."""
    blank = attacks.situation_today(view, DeclaredForm({}).values())
    found = slices_of_attack(view, blank)
    return {"slices": [replace(each, ruled=[name for name in each.ruled if name != "defender"]) for each in found]}


def overrun_face(result: overrun.Result) -> Face:
    return Face(0, result, [overrun_chart.MARKS[result]], overrun_chart.tone(result))


def slices_of_overrun(view: Viewpoint, situation: overrun.Situation, has_strengths: bool) -> list[Slices]:
    """Returns none while the strip waits for the weather, or if the overrun is banned."""
    settings = state.settings(view)
    cleared: dict[str, Any] = {name: getattr(overrun.Situation, name) for name in PLAIN_IN_OVERRUN}
    if not has_strengths:
        cleared |= {"attack": Fraction(min(other_rolls.OVERRUN_ODDS)), "defense": Fraction(1)}
    bare = replace(situation, **cleared)
    try:
        attempt = overrun.prepare(bare, settings)
    except Refusal:
        return []

    def adds(name: str, value: object) -> int:
        return net(overrun.prepare(with_input(bare, name, value), settings).modifiers) - net(attempt.modifiers)

    form = other_rolls.TappedOverrunForm
    addends = [addend(form, name, value, adds(name, value)) for name, value in PLAIN_IN_OVERRUN.items()]
    for band in other_rolls.OVERRUN_ODDS:
        addends.append(addend(form, "odds", band, 0 if has_strengths else adds("attack", Fraction(band))))
    ruled = [name for name in form.base_fields if name != "modifier"]
    found = Slices(attempt.table, overrun_face, addends, net(attempt.modifiers), column=0, ruled=ruled)
    return [found] if state.has_weather(view) else []


@PARTS.panel("parts/slices.html", *TODAY)
def overrun_slices(view: Viewpoint) -> Context:
    """Hills and woods count only once together, so the page has the slices for each way of ticking them."""
    sky, found = state.sky(view), []
    for terrain, woods in product((Terrain.CLEAR, Terrain.HILLS), (False, True)):
        situation = overrun.Situation(
            Fraction(1), Fraction(1), sky.weather, sky.storm, sky.lingering_mud, terrain, woods=woods
        )
        ticks = {"terrain=hills": terrain is Terrain.HILLS, "woods=true": woods}
        entered = [tick for tick, is_ticked in ticks.items() if is_ticked]
        found += [replace(each, entered=entered) for each in slices_of_overrun(view, situation, has_strengths=False)]
    return {"slices": found}


@PARTS.panel("parts/slices.html", SettingValue)
def surrender_slices(view: Viewpoint) -> Context:
    return {"slices": SURRENDER.slices(state.settings(view), {})}


def flak_face(hit: air.Hit) -> Face:
    return Face(0, hit, [hit], hit_tone(hit))


def slices_of_flak(view: Viewpoint, guns: air.Guns) -> list[Slices]:
    """`guns` has the side that fires and its target. The form has the rest."""
    table = state.table(view, air.FLAK)
    factors = [
        each for each in table.factors if each.name in FlakForm.base_fields and (not each.when or each.when(guns))
    ]
    return [
        Slices(table, flak_face, [kit.addend_of(each) for each in factors], table.look_up(facts=guns).drm, column=0)
    ]
