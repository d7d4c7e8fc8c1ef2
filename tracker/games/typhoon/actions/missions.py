"""Takes the players' choices and rolls at each step of an air mission."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.text import Refusal, T, join
from rules.typhoon import air
from rules.typhoon.readiness import AirBox, AirRole
from rules.typhoon.sequence import SOVIET_TURN, Phase
from rules.typhoon.settings import Settings
from rules.typhoon.terms import Side
from tracker import kit
from tracker.games.typhoon import absence, flight, hexes, state
from tracker.games.typhoon.actions.other_rolls import CAMPAIGN, check_bombing, roll_bombing
from tracker.games.typhoon.charts.air import BOMBING, FlakForm, faces
from tracker.games.typhoon.flight import Flight
from tracker.games.typhoon.models import AirUnit, Attack, Commitment, Mission, SealedFlight, Stage
from tracker.games.typhoon.state import PARTS
from tracker.kit import TABLE, Context, Flag, Key, Keys, Pick, Play, Viewpoint, Words

HEX = Words(T("Hex"), 20, "")
CHOICE: dict[str, Any] = {"fighters": Keys(T("Fighters")), "bombers": Keys(T("Bombers"))}


def at_stage(play: Play, key: str, stage: Stage) -> Flight:
    mission = play.mine(Mission, key)
    if mission.stage is not stage:
        raise Refusal(T("That step of the mission is already done."))
    return Flight(play, mission)


@PARTS.action(purpose=Pick(T("Mission"), air.Mission, air.Mission.SUPPORT), hex=HEX, attack=Key(""))
def launch(play: Play, purpose: air.Mission, hex: str, attack: str) -> None:
    if purpose is air.Mission.BOMBING:
        check_bombing(play)
    hexes.confirm(play, hex)
    supported = Attack()
    if purpose is air.Mission.SUPPORT:
        supported = play.mine(Attack, attack) if attack else attack_meant(play, hex)
    if supported.key and play.first(Mission, attack=supported.key, stage=Stage.COMMIT):
        raise Refusal(T("That attack already has an air mission."))
    mission = play.add(Mission(purpose=purpose, hex=hex or supported.hex, attack=supported.key))
    mission.against = supported.defender if supported.key else opposing(play, purpose)
    play.say(T("Air mission: {mission}", mission=flight.title(mission)))
    if (away := absence.absent_side(play, mission)) and away != play.role:
        commit_automatically(play, mission, away)
    if purpose is air.Mission.INTERDICTION:
        state.advance_phase_to(play, Phase.INTERDICTION)


def attack_meant(play: Play, hex: str) -> Attack:
    """Returns the attack declared on the hex, or else the one that the player picks. A blank attack means none."""
    if hex or not play.all(Attack):
        return flight.attack_on(play, hex) or Attack()
    named = {row.key: join([row.hex or row.defender.enemy]) for row in play.all(Attack)}
    chosen = play.ask(T("Which attack does it support?"), {"none": T("One that is not declared"), **named})
    return play.first(Attack, key=chosen) or Attack()


def opposing(play: Play, purpose: air.Mission) -> Side:
    """Returns the side that answers a mission that supports no declared attack."""
    if purpose is not air.Mission.SUPPORT:
        return Side.SOVIET
    if play.role in play.kind.sides:
        return Side(play.role).enemy
    return Side.AXIS if play.clock.phase in SOVIET_TURN else Side.SOVIET


def mark_ready(play: Play, row: Mission, side: Side) -> None:
    setattr(row, f"{side}_ready", True)
    play.say(T("{mission}: {side} has chosen, face down", mission=flight.title(row), side=side))


def commit_automatically(play: Play, row: Mission, side: Side) -> None:
    """Commits those of an absent side's sealed units that are free to fly, which may be none."""
    if row.stage is not Stage.COMMIT or row.ready(side):
        return
    seal = absence.sealed_for(play, SealedFlight, side, row.hex) or SealedFlight()
    free = flight.unpromised_units(play, side)
    fighters = [unit.key for unit in free if unit.key in seal.fighters.split(",") and unit.role is AirRole.FIGHTER]
    bombers = [unit.key for unit in free if unit.key in seal.bombers.split(",") and flight.may_bomb(row, side)]
    # A key of the usual kind would tell this side how many secret moves its opponent has made.
    chosen = play.add(Commitment(key=f"{row.key}-{side}", mission=row.key, owner=side))
    chosen.fighters, chosen.bombers = ",".join(fighters), ",".join(bombers)
    mark_ready(play, row, side)
    if row.ready(side.enemy):
        Flight(play, row).take_off()


@PARTS.action(mission=Key(), side=Pick(T("Side"), Side), if_late=kit.IfLate.MERGE, **CHOICE)
def commit(play: Play, mission: str, side: Side, fighters: tuple[str, ...], bombers: tuple[str, ...]) -> None:
    """Sending nothing looks the same as sending something. The air sheet changes only when both are shown."""
    play.require(side)
    flying = at_stage(play, mission, Stage.COMMIT)
    if flying.mission.ready(side) and play.role != side:
        raise Refusal(T("That choice is face down. Open the secrets of {side} to change it.", side=side))
    row, chosen = flying.mission, store_commitment(play, flying.mission, side, fighters, bombers)
    if not row.ready(side):
        mark_ready(play, row, side)
    if row.ready(side.enemy):
        flying.take_off()
    else:
        play.say(T("Face down: {units}", units=[unit.text for unit in chosen] or T("nothing")), secret=side)


@PARTS.action(mission=Key(), **CHOICE)
def commit_both(play: Play, mission: str, fighters: tuple[str, ...], bombers: tuple[str, ...]) -> None:
    """Lets players at one screen choose in the open. It is refused wherever a choice could be secret."""
    flying = at_stage(play, mission, Stage.COMMIT)
    for side in Side:
        play.require(side)
        if flying.mission.ready(side) or play.answers_for_itself(side):
            raise Refusal(T("{side} chooses face down, so commit each side on its own.", side=side))
    soviet = {unit.key for unit in play.where(AirUnit, side=Side.SOVIET)}
    for side in Side:
        own = ([key for key in keys if (key in soviet) == (side is Side.SOVIET)] for keys in (fighters, bombers))
        store_commitment(play, flying.mission, side, *own)
    play.side, flying.mission.axis_ready, flying.mission.soviet_ready = "", True, True
    flying.take_off()


def check_duties(units: Mapping[str, AirUnit], fighters: Sequence[str], bombers: Sequence[str]) -> None:
    if any(units[key].role is not AirRole.FIGHTER or key in bombers for key in fighters):
        raise Refusal(T("A unit flies either as a fighter or as a bomber, and only fighters have the choice."))


def store_commitment(
    play: Play, row: Mission, side: Side, fighters: Sequence[str], bombers: Sequence[str]
) -> list[AirUnit]:
    free = {unit.key: unit for unit in flight.available_units(play, side)}
    if any(key not in free for key in (*fighters, *bombers)):
        raise Refusal(T("Only a Ready unit of your own side can fly."))
    check_duties(free, fighters, bombers)
    if bombers and not flight.may_bomb(row, side):
        raise Refusal(T("The Soviets can only send fighters against this mission."))
    chosen = play.first(Commitment, mission=row.key, owner=side) or play.add(Commitment(mission=row.key, owner=side))
    chosen.fighters, chosen.bombers = ",".join(fighters), ",".join(bombers)
    return [free[key] for key in (*fighters, *bombers)]


@PARTS.action(mission=Key())
def take_off(play: Play, mission: str) -> None:
    """Goes on without the side that has not answered. It must not be a way to see the other side's choice for free."""
    flying = at_stage(play, mission, Stage.COMMIT)
    ready = [side for side in Side if flying.mission.ready(side)]
    if not ready:
        raise Refusal(T("Commit your own units first."))
    play.require(ready[0])
    late = ready[0].enemy
    words = T("{mission}: take off without waiting for {side}", mission=flight.title(flying.mission), side=late)
    play.uncover(ready, words, flying.mission)
    flying.say(T("Took off without waiting for {side}.", side=late))
    flying.take_off()


@PARTS.action(mission=Key())
def roll_initiative(play: Play, mission: str) -> None:
    at_stage(play, mission, Stage.INITIATIVE).roll_initiative()


@PARTS.action(mission=Key(), stage=Pick(T("Step"), (Stage.DOGFIGHT, Stage.ADVANTAGE)), shots=Keys(T("Targets")))
def dogfight(play: Play, mission: str, stage: Stage, shots: tuple[str, ...]) -> None:
    """Each shot is "firer>target". With none named, the proposed pairing stands."""
    flying = at_stage(play, mission, stage)
    away = absence.absent_side(play, flying.mission)
    stands_in = away is not None and away is flying.mission.initiative and play.role == away.enemy
    if not stands_in:
        play.require(flying.mission.initiative or "")
    proposed = {key: target.key for key, target in flight.pairing(play, flying.mission).items()}
    flying.fire(dict(shot.partition(">")[::2] for shot in shots) if shots and not stands_in else proposed)
    if away and stands_in:
        play.say(T("{side} answers automatically, so the proposed pairing stands.", side=away))


@PARTS.action(kit.form_of(FlakForm, mission=Key(), side=Pick(T("Side firing"), Side), hold_fire=Flag(T("No fire"))))
def flak(play: Play, mission: str, side: Side, hold_fire: bool, **guns: Any) -> None:
    flying = at_stage(play, mission, Stage.FLAK)
    if flying.mission.under_fire is not side.enemy:
        raise Refusal(T("That step of the mission is already done."))
    if play.role == side.enemy and play.answers_for_itself(side):
        flying.say(T("{side} answered for {other}.", side=side.enemy, other=side))
    if hold_fire:
        flying.say(T("No anti-aircraft fire from {side}.", side=side))
    else:
        flying.flak(side.enemy, **guns)
    flying.approach(after=side.enemy)
    flying.finish_step()


@PARTS.action(mission=Key())
def bomb(play: Play, mission: str) -> None:
    at_stage(play, mission, Stage.TARGET).mission.stage = Stage.DONE
    roll_bombing(play)


@PARTS.action(mission=Key())
def close_mission(play: Play, mission: str) -> None:
    row = play.mine(Mission, mission)
    enemy = Side(play.role).enemy if play.role in play.kind.sides else None
    if enemy and flight.units_in_the_air(play, row, side=enemy) and play.answers_for_itself(enemy):
        raise Refusal(T("The units are face up, so fly the mission out, or ask to undo."))
    if play.role == TABLE:
        play.consent(sides_face_up(play, row), T("{mission} is called off", mission=flight.title(row)), row)
    call_off(play, row)


def sides_face_up(play: Play, row: Mission) -> list[Side]:
    """Returns the sides with units in the air, which would land for nothing if the mission were called off."""
    return [side for side in Side if flight.units_in_the_air(play, row, side=side)]


def call_off(play: Play, row: Mission) -> None:
    for unit in flight.units_in_the_air(play, row):
        unit.land(AirBox.FLOWN)
    for gone in (row, *play.where(Commitment, mission=row.key)):
        play.remove(gone)
    title, over = flight.title(row), row.stage is Stage.DONE
    play.say(T("{mission} is over", mission=title) if over else T("{mission} is called off", mission=title))


@PARTS.panel("typhoon/launch.html")
def launcher(view: Viewpoint) -> Context:
    return {"campaign": state.scenario(view) == CAMPAIGN}


def bombing_faces(settings: Settings) -> Context:
    return {"faces": faces(BOMBING, settings)}


@PARTS.panel("typhoon/bombing.html", kit.SettingValue)
def bombing_table(view: Viewpoint) -> Context:
    return launcher(view) | {"strip": kit.render_cached("parts/strip.html", bombing_faces, state.settings(view))}
