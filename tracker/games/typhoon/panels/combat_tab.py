"""Draws the Combat tab: today's tiles, the chances of what is being entered, and the declared attacks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from rules.text import Refusal, T, Text, Value, join, signed
from rules.typhoon import combat, combat_effects, overrun
from rules.typhoon.combat import Combat
from rules.typhoon.combat_table import COLUMNS
from rules.typhoon.orders import Order
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import FACES, Settlement, Side, Terrain, Weather
from rules.working import clamp, net, percent
from tracker import kit
from tracker.games.typhoon import absence, state, supply
from tracker.games.typhoon.actions import attacks, combat_results, opening, other_rolls
from tracker.games.typhoon.charts import combat as combat_chart
from tracker.games.typhoon.charts import overrun as overrun_chart
from tracker.games.typhoon.charts.combat import DeclaredForm
from tracker.games.typhoon.models import Attack, Mission, Result, SealedOrder, StandingOrder
from tracker.games.typhoon.panels.slices import TODAY, own_order, slices_of_attack, slices_of_overrun
from tracker.games.typhoon.state import PARTS
from tracker.kit import Context, SettingValue, Viewpoint

BLANK = tuple(kit.Face(die) for die in FACES)


@dataclass(frozen=True)
class Tile:
    """A tile sets the form field `name` to `value`. `art` names its drawing in the legend."""

    name: str
    value: Terrain | Settlement | bool
    art: str
    label: Value
    figure: Value = ""
    otherwise: Value = ""  # This is the figure when the Soviets attack, if that differs.

    @property
    def sent(self) -> str:
        return str(self.value).lower()


HILLS = Tile("terrain", Terrain.HILLS, "hills", Terrain.HILLS)
WOODS = Tile("woods", True, "woods", T("Woods"))
RIVER = Tile("river", True, "river", T("River"))
GROUND = (
    HILLS,
    WOODS,
    RIVER,
    Tile("major_river", True, "major-river", T("Major river")),
    Tile("from_swamp", True, "swamp", T("Out of a swamp")),
    *(Tile("settlement", each, each.replace("_", "-"), each) for each in Settlement if each is not Settlement.NONE),
    Tile("strongpoint", True, "strongpoint", T("Strongpoint")),
    Tile("fortified_line", True, "fortified", T("Fortified line")),
)


def tile_effect(weather: Weather, tile: Tile, defender: Side) -> Value:
    """Returns what the tile alone does to an attack: a die modifier, "½" for a halving, or a blank."""
    values = DeclaredForm({"attack": "2", "defense": "1", "defender": defender, tile.name: tile.sent}).values()
    situation = combat_chart.build_situation(**values, weather=weather)
    if drm := net(combat_effects.modifiers(situation)):
        return signed(drm)
    return "½" if combat_effects.ground_strength(situation, []) < values["attack"] else ""


def tiles_in(weather: Weather) -> Context:
    tiles = []
    for tile in GROUND:
        usual, other = tile_effect(weather, tile, Side.SOVIET), tile_effect(weather, tile, Side.AXIS)
        tiles.append(replace(tile, figure=usual, otherwise="" if other == usual else other))
    return {"tiles": tiles}


@PARTS.panel("typhoon/ready-made.html", *TODAY)
def ground(view: Viewpoint) -> Context:
    return {"html": kit.render_cached("typhoon/ground.html", tiles_in, state.sky(view).weather)}


@PARTS.panel("typhoon/conditions.html")
def conditions(view: Viewpoint) -> Context:
    return {
        "unsupplied": combat_effects.NO_ATTACK_SUPPLY.die,
        "cut_off": combat_effects.DEFENDER_UNSUPPLIED.die,
        "combined": combat_effects.COMBINED_ARMS.die,
    }


@PARTS.panel("typhoon/modifiers.html", SettingValue)
def net_modifier(view: Viewpoint) -> Context:
    limit = state.settings(view).drm_limit
    return {"modifiers": range(-limit, limit + 1)}


def clearing_chance(fight: Combat) -> Text:
    return T("clears the hex {chance}", chance=percent(combat.expect(fight).hex_cleared))


def form_feedback(view: Viewpoint, situation: combat_effects.Situation) -> Context:
    """Returns what the form's controls show. The modifier scale leaves air support out, so no tap can cancel it."""
    limit, modifiers = state.settings(view).drm_limit, combat_effects.modifiers(situation)
    on_the_ground = net(combat_effects.modifiers(replace(situation, attack_air=0, defense_air=0)))
    context: Context = {"net": clamp(on_the_ground, -limit, limit)}
    if blockers := combat_effects.against_combined_arms(situation):
        context["no_bonus"] = T("not with: {reasons}", reasons=blockers)
    context["flown"] = bool(situation.attack_air or situation.defense_air)
    is_mixed = combat_effects.is_overridden(situation) and (
        combat_effects.covered_modifiers(situation) or len(modifiers) > 1
    )
    if context["flown"] or is_mixed:
        drm, parts = signed(clamp(net(modifiers), -limit, limit)), [modifier.text for modifier in modifiers]
        context["sum"] = T("Net {drm}: {parts}", drm=drm, parts=parts or T("tapped modifier"))
    return context


@PARTS.tool("typhoon/chances.html")
def attack_chances(view: Viewpoint, query: QueryDict) -> Context:
    context: Context = {"faces": BLANK, "disabled": not view.acts}
    try:
        values = attacks.with_covers(DeclaredForm(query).values(), bool(query.get("declared")))
        situation = attacks.situation_today(view, values)
        context |= form_feedback(view, situation)
        context["slices"] = slices_of_attack(view, situation, query.get("declared", ""))
        if not attacks.has_odds(situation):
            return context
        fight = attacks.prepare(view, situation)
    except Refusal as refusal:
        return context | {"problem": refusal.reason}
    context["odds"] = COLUMNS[fight.column]
    if not state.has_weather(view):
        return context | {"problem": state.NO_WEATHER}
    if question := kit.first_question(view, "rows_from_one"):
        return context | {"question": question}
    fight = fight.under(own_order(view, query.get("declared", ""), situation.defender))
    summary = (fight.odds_and_modifier, clearing_chance(fight), combat_chart.next_column(situation, fight))
    return context | {
        "faces": combat_chart.combat_faces(fight),
        "order": fight.order is not Order.NONE and fight.order,
        "summary": join([part for part in summary if part], " · "),
        "warnings": [*supply.warning(view, situation), *state.weather_warning(view)],
        "working": [*fight.working, fight.modifier_text(), *combat_chart.prospects(situation, fight)],
        "bars": combat_chart.combat_bars(fight),
    }


@PARTS.tool("typhoon/chances.html")
def overrun_chances(view: Viewpoint, query: QueryDict) -> Context:
    try:
        situation, odds = other_rolls.overrun_situation(view, **other_rolls.TappedOverrunForm(query).values())
        attempt = overrun.prepare(situation, state.settings(view))
    except Refusal as refusal:
        return {"faces": BLANK, "disabled": not view.acts, "problem": refusal.reason}
    if not state.has_weather(view):
        return {"faces": BLANK, "disabled": not view.acts, "problem": state.NO_WEATHER}
    ratio: Fraction = situation.attack / situation.defense
    success = 1 - attempt.lookup.chances().get(overrun.Result.FAILED, Fraction(0))
    return {
        "faces": kit.faces_of(attempt.lookup, overrun_chart.tone, overrun_chart.MARKS.__getitem__),
        "disabled": not view.acts,
        "slices": slices_of_overrun(view, situation, has_strengths=bool(query.get("attack", "").strip())),
        "odds": max(
            (band for band in other_rolls.OVERRUN_ODDS if band <= ratio), default=min(other_rolls.OVERRUN_ODDS)
        ),
        "summary": join([odds, T("succeeds {chance}", chance=percent(success))], " · "),
        "warnings": [*state.weather_warning(view), *attempt.warnings],
        "working": [*(modifier.text for modifier in attempt.modifiers), *attempt.table.notes],
    }


def declared_attacks(view: Viewpoint) -> Context:
    cards = [attack_card(view, row) for row in view.all(Attack)]
    unanswered = view.acts and view.first(Attack, defender=view.role, defender_ready=False)
    return {"cards": cards, "orders": list(Order), "unanswered": unanswered}


ATTACK_WATCHES = (Attack, SealedOrder, StandingOrder, Mission, Result, kit.Counter.only(supply.COUNTER), *TODAY)
PARTS.add_panel("attacks", "typhoon/attacks.html", ATTACK_WATCHES, declared_attacks)


def attack_card(view: Viewpoint, row: Attack) -> Context:
    was, situation = urlencode(sorted((row.factors | {"hex": row.hex}).items())), attacks.situation_of(view, row)
    card: dict[str, Any] = {
        "row": row,
        "title": combat_results.title(row),
        "sealed": view.first(SealedOrder, attack=row.key),
        "automatic": absence.answers_automatically(view, row.defender),
        "defends": view.can(row.defender),
        "air": attacks.missions_supporting(view, row),
        "fill": f"{was}&{urlencode({'defender': row.defender, 'declared': row.key, 'was': was})}",
    }
    if not attacks.has_odds(situation):
        return card
    try:
        fight = attacks.prepare(view, situation).under(own_order(view, row.key, row.defender))
    except Refusal as refusal:
        return card | {"problem": refusal.reason}
    settings = state.settings(view)
    has_chances = state.has_weather(view) and not settings.unanswered("rows_from_one")
    return card | {
        "fight": fight,
        "odds": combat_results.column_and_modifier(fight),
        "chances": clearing_chance(fight) if has_chances else T("chances to come"),
        "short": settings.attack_supply_cost and supply.warning(view, situation),
    }


def likely_attacker(view: Viewpoint) -> Side:
    if view.role in view.kind.sides:
        return Side(view.role)
    phase = Phase(view.clock.phase)
    if not phase.mover:
        return Side.AXIS
    return phase.mover.enemy if phase.endswith("reaction") else phase.mover


def attacker(view: Viewpoint) -> Context:
    return {
        "attacker": likely_attacker(view),
        "sides": list(Side),
        "declaring": view.clock.phase.endswith("declaration"),
    }


for name in ("attacker", "overrunner"):
    PARTS.add_panel(name, "typhoon/attacker.html", [kit.Clock], attacker)


@PARTS.panel("typhoon/usual-fight.html", kit.Clock)
def usual_fight(view: Viewpoint) -> Context:
    """Until the Axis has moved, the only fighting is its overruns, so the tab then opens on them."""
    return {"overruns": view.clock.phase in (Phase.INTERDICTION, Phase.AXIS_MOVEMENT)}


def overrun_modifier(tile: Tile) -> int:
    situation = overrun.Situation(Fraction(min(other_rolls.OVERRUN_ODDS)), Fraction(1))
    facts: dict[str, Any] = {tile.name: tile.value}
    return overrun.prepare(replace(situation, **facts)).lookup.drm


@cache
def blank_forms() -> Context:
    """Returns the same objects for every page, so that the HTML made from them is rendered only once."""
    return {
        "attack_form": DeclaredForm(auto_id="attack-%s"),
        "overrun_form": other_rolls.TappedOverrunForm(auto_id="overrun-%s"),
        "surrender_form": other_rolls.SurrenderForm(auto_id="surrender-%s"),
        "weather_form": opening.WeatherForm(auto_id="weather-%s"),
        "columns": COLUMNS,
        "ground_conditions": " ".join(name for name in combat_effects.CONDITIONS if name not in combat_effects.AIR),
        "blank_faces": BLANK,
        "overrun_odds": other_rolls.OVERRUN_ODDS.items(),
        "overrun_bogs": tuple(Tile("terrain", each, each, each) for each in (Terrain.MARSH, Terrain.SWAMP)),
        "overrun_tiles": tuple(replace(tile, figure=signed(overrun_modifier(tile))) for tile in (HILLS, WOODS, RIVER)),
    }
