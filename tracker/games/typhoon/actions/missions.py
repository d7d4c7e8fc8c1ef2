"""The players' part in an air mission."""

from typing import Any

from rules.text import Refusal, T, decode
from rules.typhoon import air
from rules.typhoon.readiness import AirBox, AirRole
from rules.typhoon.terms import FACES, Side
from rules.working import chances, percent
from tracker.games.typhoon import flight, state
from tracker.games.typhoon.actions.results import CAMPAIGN, check_bombing, roll_bombing
from tracker.games.typhoon.charts.air import BOMBING_BARS, FLAK, INITIATIVE_BARS
from tracker.games.typhoon.flight import Flight
from tracker.games.typhoon.models import AirUnit, Attack, Commitment, Mission, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import TABLE, Context, Flag, Key, Keys, Pick, Play, Viewpoint, Words, form_of

HEX = Words(T("Hex"), 20, "")
FlakForm = form_of(**FLAK)


def at_stage(play: Play, key: str, stage: Stage) -> Flight:
    mission = play.mine(Mission, key)
    if mission.stage is not stage:
        raise Refusal(T("That step of the mission is already done."))
    return Flight(play, mission)


def may_bomb(mission: Mission, side: Side) -> bool:
    """Both sides support a ground combat. The other two missions are the Axis's, and the Soviets intercept."""
    return mission.purpose is air.Mission.SUPPORT or side is Side.AXIS


@PARTS.action(purpose=Pick(T("Mission"), air.Mission, air.Mission.SUPPORT), hex=HEX, attack=Key(""))
def launch(play: Play, purpose: air.Mission, hex: str, attack: str) -> None:
    if purpose is air.Mission.BOMBING:
        check_bombing(play)
    supported = play.mine(Attack, attack) if attack and purpose is air.Mission.SUPPORT else Attack()
    if supported.key and play.first(Mission, attack=supported.key, stage=Stage.COMMIT):
        raise Refusal(T("That attack already has an air mission."))
    mission = play.add(Mission(purpose=purpose, hex=hex or supported.hex, attack=supported.key))
    play.say(T("Air mission: {mission}", mission=flight.title(mission)))


@PARTS.action(mission=Key(), side=Pick(T("Side"), Side), fighters=Keys(T("Fighters")), bombers=Keys(T("Bombers")))
def commit(play: Play, mission: str, side: Side, fighters: tuple[str, ...], bombers: tuple[str, ...]) -> None:
    """Sending nothing looks the same as sending something. The air sheet changes only when both are shown."""
    play.require(side)
    flying = at_stage(play, mission, Stage.COMMIT)
    if flying.mission.ready(side) and play.role != side:
        raise Refusal(T("That choice is face down. Open the secrets of {side} to change it.", side=side))
    row, free = flying.mission, {unit.key: unit for unit in flight.available(play, side)}
    if any(key not in free for key in (*fighters, *bombers)):
        raise Refusal(T("Only a Ready unit of your own side can fly."))
    if any(free[key].role is not AirRole.FIGHTER or key in bombers for key in fighters):
        raise Refusal(T("A unit flies either as a fighter or as a bomber, and only fighters have the choice."))
    if bombers and not may_bomb(row, side):
        raise Refusal(T("The Soviets can only send fighters against this mission."))
    chosen = play.first(Commitment, mission=mission, owner=side) or play.add(Commitment(mission=mission, owner=side))
    chosen.fighters, chosen.bombers = ",".join(fighters), ",".join(bombers)
    if not row.ready(side):
        setattr(row, f"{side}_ready", True)
        play.say(T("{mission}: Ready: {side}", mission=flight.title(row), side=side))
    if row.ready(side.enemy):
        flying.take_off()
    else:
        play.say(
            T("Face down: {units}", units=[free[key].text for key in (*fighters, *bombers)] or T("nothing")),
            secret=side,
        )


@PARTS.action(mission=Key())
def take_off(play: Play, mission: str) -> None:
    """Go on without the side that has not answered. It must not be a way to see the other side's choice for free."""
    flying = at_stage(play, mission, Stage.COMMIT)
    ready = [side for side in Side if flying.mission.ready(side)]
    if not ready:
        raise Refusal(T("Commit your own units first."))
    play.require(ready[0])
    flying.say(T("Took off without waiting for {side}.", side=ready[0].enemy))
    flying.take_off()


@PARTS.action(mission=Key())
def roll_initiative(play: Play, mission: str) -> None:
    at_stage(play, mission, Stage.INITIATIVE).roll_initiative()


@PARTS.action(mission=Key(), stage=Pick(T("Step"), (Stage.DOGFIGHT, Stage.ADVANTAGE)), shots=Keys(T("Targets")))
def dogfight(play: Play, mission: str, stage: Stage, shots: tuple[str, ...]) -> None:
    """Each shot is "firer>target". With none named, the proposed pairing stands."""
    flying = at_stage(play, mission, stage)
    play.require(flying.mission.initiative or "")
    proposed = {key: target.key for key, target in flight.pairing(play, flying.mission).items()}
    flying.fire(dict(shot.partition(">")[::2] for shot in shots) if shots else proposed)


@PARTS.action(form_of(FlakForm, mission=Key(), side=Pick(T("Side firing"), Side), hold_fire=Flag(T("No fire"))))
def flak(play: Play, mission: str, side: Side, hold_fire: bool, **guns: Any) -> None:
    flying = at_stage(play, mission, Stage.FLAK)
    if flying.mission.under_fire is not side.enemy:
        raise Refusal(T("That step of the mission is already done."))
    if play.role == side.enemy and play.independent(side):
        flying.say(T("{side} answered for {other}.", side=side.enemy, other=side))
    if hold_fire:
        flying.say(T("No anti-aircraft fire from {side}.", side=side))
    else:
        flying.flak(side.enemy, **guns)
    flying.approach(after=side.enemy)


@PARTS.action(mission=Key())
def bomb(play: Play, mission: str) -> None:
    at_stage(play, mission, Stage.TARGET).mission.stage = Stage.DONE
    roll_bombing(play)


@PARTS.action(mission=Key())
def close_mission(play: Play, mission: str) -> None:
    row = play.mine(Mission, mission)
    enemy = Side(play.role).enemy if play.role in play.kind.sides else None
    if enemy and flight.aloft(play, row, side=enemy) and play.independent(enemy):
        raise Refusal(T("The units are face up, so fly the mission out, or ask to undo."))
    if play.role == TABLE:
        play.consent(face_up(play, row), T("{mission} is called off", mission=flight.title(row)), row)
    call_off(play, row)


def face_up(play: Play, row: Mission) -> list[Side]:
    """The sides whose units would land for nothing."""
    return [side for side in Side if flight.aloft(play, row, side=side)]


def call_off(play: Play, row: Mission) -> None:
    for unit in flight.aloft(play, row):
        unit.land(AirBox.FLOWN)
    for gone in (row, *play.where(Commitment, mission=row.key)):
        play.remove(gone)
    over = row.stage is Stage.DONE
    play.say(
        T("{mission} is over", mission=flight.title(row))
        if over
        else T("{mission} is called off", mission=flight.title(row))
    )


def hangar(view: Viewpoint, mission: Mission, side: Side) -> Context:
    """What a side can still commit, and what it has, if this role may know."""
    mine = view.first(Commitment, mission=mission.key, owner=side) or Commitment()
    others = [row for row in view.where(Commitment, owner=side) if row is not mine]
    promised = {key for row in others for key in f"{row.fighters},{row.bombers}".split(",")}
    units = [unit for unit in flight.available(view, side) if unit.key not in promised]
    return {
        "side": side,
        "ready": mission.ready(side),
        "editable": view.can(side) and (view.role == side or not mission.ready(side)),
        "hurries": view.can(side) and mission.ready(side),
        "fighters": [(u, u.key in mine.fighters.split(",")) for u in units if u.role is AirRole.FIGHTER],
        "bombers": [
            (u, u.key in mine.bombers.split(","))
            for u in units
            if may_bomb(mission, side) and (u.support or u.role is AirRole.BOMBER)
        ],
    }


def sights(view: Viewpoint, mission: Mission) -> list[Context]:
    """Each fighter's possible targets, with its chances against each."""

    def odds(firer: AirUnit, target: AirUnit) -> list[Any]:
        hits = chances(air.shot(firer.rating, target.rating, die) for die in FACES)
        return [
            T("{result} {chance}", result=hit, chance=percent(c)) for hit, c in hits.items() if hit is not air.Hit.NONE
        ]

    proposed = flight.pairing(view, mission)
    return [
        {
            "unit": unit,
            "targets": [
                (t, t is proposed[unit.key], odds(unit, t)) for t in flight.aloft(view, mission, side=unit.side.enemy)
            ],
        }
        for unit in flight.shooters(view, mission)
    ]


@PARTS.panel("typhoon/missions.html", Mission, Commitment, AirUnit)
def missions(view: Viewpoint) -> Context:
    cards = []
    for row in reversed(view.all(Mission)):
        card: Context = {"row": row, "title": flight.title(row), "lines": decode(row.lines)}
        if row.stage is Stage.COMMIT:
            card["hangars"] = [hangar(view, row, side) for side in Side]
        elif row.stage in (Stage.DOGFIGHT, Stage.ADVANTAGE):
            card |= {"sights": sights(view, row), "pairs": view.can(row.initiative or "")}
        elif row.stage is Stage.FLAK and row.under_fire:
            bombers = flight.aloft(view, row, side=row.under_fire, duty=AirRole.BOMBER)
            form = FlakForm(auto_id=f"flak-{row.key}-{row.under_fire}-%s")
            kinds = [(ju87, [u.text for u in bombers if flight.is_ju87(u) == ju87]) for ju87 in (False, True)]
            card |= {"form": form, "firing": row.under_fire.enemy, "bombers": [unit.text for unit in bombers]}
            card["kinds"] = [(ju87, names) for ju87, names in kinds if names]
        cards.append(card)
    return {"cards": cards, "initiative_bars": INITIATIVE_BARS, "bombing_bars": BOMBING_BARS, "no_flak": air.NO_FLAK}


@PARTS.panel("typhoon/launch.html")
def launcher(view: Viewpoint) -> Context:
    return {"campaign": state.scenario(view) == CAMPAIGN, "bars": BOMBING_BARS}
