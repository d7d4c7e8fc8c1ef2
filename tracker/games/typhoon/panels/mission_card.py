"""Draws a mission's card: its counters, its latest result, and the chances of its next step."""

from rules.rolls import Roll
from rules.text import T, Text, Value, decode
from rules.typhoon import air
from rules.typhoon.readiness import AirRole
from rules.typhoon.terms import Side
from tracker.games.typhoon import absence, flight, state
from tracker.games.typhoon.charts.air import BOMBING, INITIATIVE, FlakForm, chances_of, faces
from tracker.games.typhoon.models import AirUnit, Attack, Commitment, Mission, Stage, StandingOrder
from tracker.games.typhoon.panels.slices import slices_of_flak
from tracker.kit import Context, SettingValue, Viewpoint


def face_down(view: Viewpoint, chosen: Commitment) -> list[tuple[Text, Value]]:
    duties = ((T("Fighters"), chosen.fighters.split(",")), (T("Bombers"), chosen.bombers.split(",")))
    units = view.all(AirUnit)
    return [(duty, [unit.text for unit in units if unit.key in keys] or T("nothing")) for duty, keys in duties]


def hangar(view: Viewpoint, mission: Mission, side: Side) -> Context:
    """Lists the units that a side can still commit, and those that it has committed if this role may know."""
    mine = view.first(Commitment, mission=mission.key, owner=side) or Commitment()
    units = flight.unpromised_units(view, side, besides=mine)
    bombers = [unit for unit in units if unit.support or unit.role is AirRole.BOMBER]
    return {
        "side": side,
        "ready": mission.ready(side),
        "editable": view.can(side) and (view.role == side or not mission.ready(side)),
        "refereed": view.role != side and view.sees(side) and mission.ready(side) and face_down(view, mine),
        "hurries": view.can(side) and mission.ready(side),
        "fighters": [(u, u.key in mine.fighters.split(",")) for u in units if u.role is AirRole.FIGHTER],
        "bombers": [(u, u.key in mine.bombers.split(",")) for u in bombers if flight.may_bomb(mission, side)],
    }


def hangars(view: Viewpoint, mission: Mission) -> Context:
    in_the_open = all(view.can(side) and not mission.ready(side) for side in Side)
    return {"hangars": [hangar(view, mission, side) for side in Side], "in_the_open": in_the_open}


def dogfight_context(view: Viewpoint, mission: Mission) -> Context:
    """Lists each fighter's possible targets, with its chances against each."""
    proposed, shots = flight.pairing(view, mission), state.table(view, air.SHOTS)

    def targets(unit: AirUnit) -> list[Context]:
        return [
            {
                "unit": target,
                "shot": f"{unit.key}>{target.key}",
                "proposed": target is proposed[unit.key],
                "odds": chances_of(shots.look_up(unit.rating, target.rating)),
            }
            for target in flight.units_in_the_air(view, mission, side=unit.side.enemy)
        ]

    sights = [(unit, targets(unit)) for unit in flight.shooters(view, mission)]
    unattended = absence.absent_side(view, mission) is mission.initiative
    return {"sights": sights, "pairs": view.can(mission.initiative or ""), "unattended": unattended}


def flak_context(view: Viewpoint, mission: Mission, target: Side) -> Context:
    """A Ju 87 is harder to hit, so it has chances of its own."""
    bombers = flight.units_in_the_air(view, mission, side=target, duty=AirRole.BOMBER)
    kinds = []
    for ju87 in (False, True):
        if names := [unit.text for unit in bombers if flight.is_ju87(unit) == ju87]:
            guns = air.Guns(target.enemy, ju87=ju87)
            odds = chances_of(state.table(view, air.FLAK).look_up(facts=guns))
            kinds.append((ju87, names, odds, slices_of_flak(view, guns)))
    form = FlakForm(auto_id=f"flak-{mission.key}-{target}-%s")
    return {"form": form, "firing": target.enemy, "bombers": bombers, "kinds": kinds, "no_flak": air.NO_FLAK}


def next_step(view: Viewpoint, mission: Mission) -> Context:
    match mission.stage:
        case Stage.COMMIT:
            return hangars(view, mission)
        case Stage.INITIATIVE:
            return {"faces": faces(INITIATIVE, state.settings(view))}
        case Stage.DOGFIGHT | Stage.ADVANTAGE:
            return dogfight_context(view, mission)
        case Stage.FLAK if mission.under_fire:
            return flak_context(view, mission, mission.under_fire)
        case Stage.TARGET:
            return {"faces": faces(BOMBING, state.settings(view))}
    return {}


def counters_by_side(view: Viewpoint, mission: Mission) -> list[tuple[Side, list[Context]]]:
    """Returns each side's counters, bombers first. One that was taken off the mission by hand shows its box."""
    fates = {key: decode(fate) for key, fate in mission.fates.items()}
    flown = [unit for unit in view.all(AirUnit) if unit.key in fates or unit.mission == mission.key]
    flown.sort(key=lambda unit: unit.role is AirRole.FIGHTER)
    landed = mission.stage in (Stage.TARGET, Stage.DONE)

    def counter(unit: AirUnit) -> Context:
        fate = fates.get(unit.key) or ("" if landed or unit.mission == mission.key else unit.box)
        return {"unit": unit, "fate": fate}

    return [(side, [counter(unit) for unit in flown if unit.side is side]) for side in Side] if flown else []


def card(view: Viewpoint, mission: Mission) -> Context:
    return {
        "row": mission,
        "title": flight.title(mission),
        "wings": counters_by_side(view, mission),
        "roll": Roll.from_stored(mission.roll),
        "working": decode(mission.lines),
        "attack": view.first(Attack, key=mission.attack),
    } | next_step(view, mission)


@state.PARTS.panel("typhoon/missions.html", Mission, Commitment, AirUnit, Attack, StandingOrder, SettingValue)
def missions(view: Viewpoint) -> Context:
    """Missions under way come first, newest on top. A finished one is folded as soon as it has another above it."""
    rows = sorted(view.all(Mission), key=lambda row: (row.stage is not Stage.DONE, row.key), reverse=True)
    return {"cards": [card(view, row) for row in rows]}
