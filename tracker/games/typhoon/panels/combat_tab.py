"""What the Combat tab shows: today's tiles, the chances of what is being entered, and the declared attacks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from rules.text import Refusal, T, Text, Value, join, signed
from rules.typhoon import combat, overrun
from rules.typhoon.combat import Combat
from rules.typhoon.combat_table import COLUMNS
from rules.typhoon.orders import Order, effect
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import FACES, Settlement, Side, Terrain, Weather
from rules.working import clamp, net, percent
from tracker.games.typhoon import absence, state, supply
from tracker.games.typhoon.actions import attacks, combat_results, opening, results
from tracker.games.typhoon.charts import overrun as overrun_chart
from tracker.games.typhoon.charts.combat import (
    DeclaredForm,
    combat_bars,
    combat_faces,
    next_column,
    prospects,
    situation,
)
from tracker.games.typhoon.models import Attack, Day, Mission, Result, SealedOrder, StandingOrder
from tracker.games.typhoon.state import PARTS
from tracker.kit import (
    Clock,
    Context,
    Counter,
    Face,
    SettingValue,
    Topic,
    Viewpoint,
    faces_of,
    first_question,
    render_cached,
)

BLANK = tuple(Face(die) for die in FACES)
TODAY = (Day, Topic.NEW_TURN, SettingValue)


@dataclass(frozen=True)
class Tile:
    """A field of a form, the value that ticks it, and its drawing in the legend."""

    name: str
    value: Terrain | Settlement | bool
    art: str
    label: Value
    figure: Value = ""
    # The figure when the Soviets attack, if that is another.
    otherwise: Value = ""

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
    """What the tile alone does to an attack."""
    values = DeclaredForm({"attack": "2", "defense": "1", "defender": defender, tile.name: tile.sent}).values()
    at = situation(**values, weather=weather)
    drm = net(combat.modifiers(at))
    return signed(drm) if drm else "½" * (combat.ground_strength(at, []) < values["attack"])


def tiles_in(weather: Weather) -> Context:
    figures = [
        (tile, tile_effect(weather, tile, Side.SOVIET), tile_effect(weather, tile, Side.AXIS)) for tile in GROUND
    ]
    return {"tiles": [replace(t, figure=one, otherwise="" if other == one else other) for t, one, other in figures]}


@PARTS.panel("typhoon/ready-made.html", *TODAY)
def ground(view: Viewpoint) -> Context:
    return {"html": render_cached("typhoon/ground.html", tiles_in, state.sky(view).weather)}


@PARTS.panel("typhoon/conditions.html")
def conditions(view: Viewpoint) -> Context:
    return {
        "unsupplied": combat.NO_ATTACK_SUPPLY.die,
        "cut_off": combat.DEFENDER_UNSUPPLIED.die,
        "combined": combat.COMBINED_ARMS.die,
    }


@PARTS.panel("typhoon/modifiers.html", SettingValue)
def net_modifier(view: Viewpoint) -> Context:
    limit = state.settings(view).drm_limit
    return {"modifiers": range(-limit, limit + 1)}


def clearing_chance(fight: Combat) -> Text:
    return T("clears the hex {chance}", chance=percent(combat.expect(fight).hex_cleared))


def own_order(view: Viewpoint, attack: str, defender: Side) -> Order:
    """The order that this seat's chances count: its own, once the players have entered something of what it does."""
    sealed = view.first(SealedOrder, attack=attack, owner=defender) if view.role == defender else None
    return sealed.order if sealed and not effect(sealed.order, state.settings(view)).blank else Order.NONE


def form_feedback(view: Viewpoint, at: combat.Situation) -> Context:
    """What the form's own controls show. Its scale leaves air support out, so that no tap on it can cancel that."""
    limit, modifiers = state.settings(view).drm_limit, combat.modifiers(at)
    on_the_ground = net(combat.modifiers(replace(at, attack_air=0, defense_air=0)))
    found: Context = {"net": clamp(on_the_ground, -limit, limit)}
    if blockers := combat.against_combined_arms(at):
        found["no_bonus"] = T("not with: {reasons}", reasons=blockers)
    found["flown"] = bool(at.attack_air or at.defense_air)
    if found["flown"] or (combat.is_overridden(at) and combat.covered_modifiers(at)):
        drm, parts = signed(clamp(net(modifiers), -limit, limit)), [modifier.text for modifier in modifiers]
        found["sum"] = T("Net {drm}: {parts}", drm=drm, parts=parts or T("tapped modifier"))
    return found


@PARTS.tool("typhoon/chances.html")
def attack_chances(view: Viewpoint, query: QueryDict) -> Context:
    found: Context = {"faces": BLANK, "disabled": not view.acts, "summary": T("Tap the odds, or work them out below.")}
    try:
        at = attacks.situation_today(
            view, attacks.with_covers(DeclaredForm(query).values(), bool(query.get("declared")))
        )
        found |= form_feedback(view, at)
        if not attacks.has_odds(at):
            return found
        fight = attacks.prepare(view, at)
    except Refusal as refusal:
        return found | {"problem": refusal.reason}
    found["odds"] = COLUMNS[fight.column]
    if not state.has_weather(view):
        return found | {"problem": state.NO_WEATHER}
    if question := first_question(view, "rows_from_one"):
        return found | {"question": question}
    fight = fight.under(own_order(view, query.get("declared", ""), at.defender))
    warnings = [*supply.warning(view, at), *state.weather_warning(view)]
    return found | {
        "faces": combat_faces(fight),
        "order": fight.order is not Order.NONE and fight.order,
        "summary": join([part for part in (fight.odds, clearing_chance(fight), next_column(at, fight)) if part], " · "),
        "warnings": warnings,
        "working": [*fight.working, fight.modifier_text(), *prospects(at, fight)],
        "bars": combat_bars(fight),
    }


@PARTS.tool("typhoon/chances.html")
def overrun_chances(view: Viewpoint, query: QueryDict) -> Context:
    try:
        at, odds = results.overrun_at(view, **results.TappedOverrunForm(query).values())
        attempt = overrun.prepare(at, state.settings(view))
    except Refusal as refusal:
        return {"faces": BLANK, "disabled": not view.acts, "problem": refusal.reason}
    if not state.has_weather(view):
        return {"faces": BLANK, "disabled": not view.acts, "problem": state.NO_WEATHER}
    ratio: Fraction = at.attack / at.defense
    success = 1 - attempt.lookup.chances().get(overrun.Result.FAILED, Fraction(0))
    return {
        "faces": faces_of(attempt.lookup, overrun_chart.tone, overrun_chart.MARKS.__getitem__),
        "disabled": not view.acts,
        "odds": max((band for band in results.OVERRUN_ODDS if band <= ratio), default=min(results.OVERRUN_ODDS)),
        "summary": join([odds, T("succeeds {chance}", chance=percent(success))], " · "),
        "warnings": [*state.weather_warning(view), *attempt.warnings],
        "working": [*(modifier.text for modifier in attempt.modifiers), *attempt.table.notes],
    }


def declared(view: Viewpoint) -> Context:
    return {
        "cards": [attack_row(view, row) for row in view.all(Attack)],
        "orders": list(Order),
        "unanswered": view.acts and view.first(Attack, defender=view.role, defender_ready=False),
    }


PARTS.add_panel(
    "attacks",
    "typhoon/attacks.html",
    [Attack, SealedOrder, StandingOrder, Mission, Result, Counter.only(supply.COUNTER), *TODAY],
    declared,
)


def attack_row(view: Viewpoint, row: Attack) -> Context:
    was, at = urlencode(sorted((row.factors | {"hex": row.hex}).items())), attacks.situation_of(view, row)
    card: dict[str, Any] = {
        "row": row,
        "title": combat_results.title(row),
        "sealed": view.first(SealedOrder, attack=row.key),
        "automatic": absence.answers_automatically(view, row.defender),
        "defends": view.can(row.defender),
        "air": attacks.missions_supporting(view, row),
        "fill": f"{was}&{urlencode({'defender': row.defender, 'declared': row.key, 'was': was})}",
    }
    if not attacks.has_odds(at):
        return card
    try:
        fight = attacks.prepare(view, at).under(own_order(view, row.key, row.defender))
    except Refusal as refusal:
        return card | {"problem": refusal.reason}
    settings = state.settings(view)
    has_chances = state.has_weather(view) and not settings.unanswered("rows_from_one")
    return card | {
        "fight": fight,
        "odds": combat_results.column_and_modifier(fight),
        "chances": clearing_chance(fight) if has_chances else T("chances to come"),
        "short": settings.attack_supply_cost and supply.warning(view, at),
    }


def likely_attacker(view: Viewpoint) -> Side:
    if view.role in view.kind.sides:
        return Side(view.role)
    phase = Phase(view.clock.phase)
    return (phase.mover.enemy if phase.endswith("reaction") else phase.mover) if phase.mover else Side.AXIS


def attacker(view: Viewpoint) -> Context:
    return {"attacker": likely_attacker(view), "sides": list(Side)}


for name in ("attacker", "overrunner"):
    PARTS.add_panel(name, "typhoon/attacker.html", [Clock], attacker)


def overrun_worth(tile: Tile) -> int:
    at = overrun.Situation(Fraction(min(results.OVERRUN_ODDS)), Fraction(1))
    facts: dict[str, Any] = {tile.name: tile.value}
    return overrun.prepare(replace(at, **facts)).drm


@cache
def blank_forms() -> Context:
    """The same objects for every page, so that what is drawn from them is drawn once."""
    return {
        "attack_form": DeclaredForm(auto_id="attack-%s"),
        "overrun_form": results.TappedOverrunForm(auto_id="overrun-%s"),
        "surrender_form": results.SurrenderForm(auto_id="surrender-%s"),
        "weather_form": opening.WeatherForm(auto_id="weather-%s"),
        "columns": COLUMNS,
        "ground_conditions": " ".join(name for name in combat.CONDITIONS if name not in combat.AIR),
        "blank_faces": BLANK,
        "overrun_odds": results.OVERRUN_ODDS.items(),
        "overrun_bogs": tuple(Tile("terrain", each, each, each) for each in (Terrain.MARSH, Terrain.SWAMP)),
        "overrun_tiles": tuple(replace(tile, figure=signed(overrun_worth(tile))) for tile in (HILLS, WOODS, RIVER)),
    }
