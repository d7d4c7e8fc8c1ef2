"""Flies an air mission, from the moment that its units are turned face up until they land."""

from collections.abc import Mapping

from rules.rolls import Roll
from rules.text import TN, Refusal, Standing, T, Text, Value, encode, join, signed
from rules.typhoon import air, readiness
from rules.typhoon.air import Hit
from rules.typhoon.readiness import AirBox, AirRole
from rules.typhoon.sequence import AXIS_TURN, SOVIET_TURN, Phase
from rules.typhoon.terms import DIE, Side
from tracker.games.typhoon import absence, hexes, state
from tracker.games.typhoon.models import AirUnit, Attack, Commitment, Mission, Stage
from tracker.kit import Board, Play, parse_number


def title(mission: Mission) -> Text:
    return T("{mission} at {hex}", mission=mission.purpose, hex=mission.hex) if mission.hex else mission.purpose.label


def awaited_step(mission: Mission) -> Text:
    return title(mission) if mission.stage is Stage.COMMIT else join([title(mission), mission.stage], " · ")


def is_ju87(unit: AirUnit) -> bool:
    return any(known.name == "Ju 87" for known in readiness.types_named(unit.name))


def unpromised_units(board: Board, side: Side, besides: Commitment | None = None) -> list[AirUnit]:
    """Returns the available units that the side has not committed face down, other than in `besides`."""
    promised = {key for row in board.where(Commitment, owner=side) if row is not besides for key in row.keys}
    return [unit for unit in available_units(board, side) if unit.key not in promised]


def attack_on(board: Board, hex: str) -> Attack | None:
    named = [row for row in board.all(Attack) if row.hex and hex]
    return next(iter(hexes.closest_first(named, hex)), None)


def units_in_the_air(board: Board, mission: Mission, **which: object) -> list[AirUnit]:
    return board.where(AirUnit, mission=mission.key, **which)


def available_units(board: Board, side: Side) -> list[AirUnit]:
    return board.where(AirUnit, side=side, box=AirBox.READY, mission="")


def may_bomb(mission: Mission, side: Side) -> bool:
    """Both sides support a ground combat. The other two missions are the Axis's, and the Soviets intercept."""
    return mission.purpose is air.Mission.SUPPORT or side is Side.AXIS


def shooters(board: Board, mission: Mission) -> list[AirUnit]:
    sides = [mission.initiative] if mission.stage is Stage.ADVANTAGE and mission.initiative else list(Side)
    opposed = [side for side in sides if units_in_the_air(board, mission, side=side.enemy)]
    return [unit for side in opposed for unit in units_in_the_air(board, mission, side=side, duty=AirRole.FIGHTER)]


def pairing(board: Board, mission: Mission) -> dict[str, AirUnit]:
    """Proposes a target for each firer's key: fighter against fighter, strongest first, then against the bombers."""
    ranked = sorted(units_in_the_air(board, mission), key=lambda unit: (unit.duty is not AirRole.FIGHTER, -unit.rating))
    by_side = {side: [unit for unit in ranked if unit.side is side] for side in Side}
    targets = {}
    for unit in shooters(board, mission):
        enemies = by_side[unit.side.enemy]
        targets[unit.key] = enemies[by_side[unit.side].index(unit) % len(enemies)]
    return targets


class Flight:
    """Plays one step of a mission, and records it in the log and on the mission's card."""

    def __init__(self, play: Play, mission: Mission) -> None:
        self.play, self.mission, self.step = play, mission, awaited_step(mission)
        # These are what the step has led to so far. The card shows the last one as the step's outcome.
        self.outcomes: list[Value] = []

    def say(self, words: Text) -> None:
        self.play.say(words)
        self.mission.lines = [*self.mission.lines, encode(words)]

    def finish_step(self) -> None:
        *earlier, outcome = self.outcomes or [""]
        roll = Roll(self.step, outcome, self.play.faces, about=earlier, short_outcome=join(self.outcomes, "; "))
        self.play.add_to_summary(roll)
        self.mission.roll = roll.stored()

    def set_fate(self, unit: AirUnit, fate: Text | str) -> None:
        self.mission.fates = self.mission.fates | {unit.key: encode(fate)}

    def units(self, **which: object) -> list[AirUnit]:
        return units_in_the_air(self.play, self.mission, **which)

    def take_off(self) -> None:
        """A unit that flew or fell while it lay face down stays at home."""
        self.play.undo_needs_consent = True
        for side in Side:
            chosen = self.play.first(Commitment, mission=self.mission.key, owner=side) or Commitment()
            self.play.remove(chosen)
            duties = dict.fromkeys(chosen.fighters.split(","), AirRole.FIGHTER)
            duties |= dict.fromkeys(chosen.bombers.split(","), AirRole.BOMBER)
            flying = [unit for unit in available_units(self.play, side) if unit.key in duties]
            for unit in flying:
                unit.mission, unit.duty, unit.die = self.mission.key, duties[unit.key], None
            self.say(T("In the air, {side}: {units}", side=side, units=[unit.text for unit in flying] or T("nothing")))
            if absent := [u.text for u in self.play.where(AirUnit, side=side) if u.key in duties and u not in flying]:
                self.say(T("No longer Ready, so left behind: {units}", units=absent))
            if len(flying) > air.SERIES_MISSION_SIZE:
                self.say(T("A mission usually has at most 3 units.").marked(Standing.SERIES))
        for unit in self.units():
            self.set_fate(unit, "")
        if shooters(self.play, self.mission):
            self.mission.stage = Stage.INITIATIVE
        else:
            self.approach()
        self.finish_step()

    def roll_initiative(self) -> None:
        die = self.play.roll(DIE, T("the air initiative"))
        lookup = state.table(self.play, air.INITIATIVE).look_up()
        result = lookup.result(die)
        self.say(T("{result} (die {working})", result=result.text, working=lookup.addition(die)))
        self.mission.initiative, self.mission.advantage = result.side, result.advantage
        self.outcomes.append(result.text)
        if result.side:
            self.mission.stage = Stage.DOGFIGHT
        else:
            for unit in self.units(duty=AirRole.FIGHTER):
                unit.land(AirBox.FLOWN)
                self.set_fate(unit, T("Goes home"))
            self.approach()
        self.finish_step()

    def fire(self, targets: Mapping[str, str]) -> None:
        """Every shot is rolled before any takes effect. A unit that is hit twice suffers the worse."""
        hits: dict[str, Hit] = {}
        for unit in shooters(self.play, self.mission):
            if not targets.get(unit.key):
                continue
            target = next(iter(self.units(side=unit.side.enemy, key=targets[unit.key])), None)
            if target is None:
                raise Refusal(T("{unit} can only fire at an enemy unit on this mission.", unit=unit.text))
            die = self.play.roll(DIE, unit.text, side=unit.side)
            shot = state.table(self.play, air.SHOTS).look_up(unit.rating, target.rating)
            hit, difference = shot.result(die), signed(air.differential(unit.rating, target.rating))
            hits[target.key] = air.worst(hit, hits.get(target.key, Hit.NONE))
            words = T(
                "{unit} fires at {target}, differential {number}, die {die}: {result}",
                unit=unit.text,
                target=target.text,
                number=difference,
                die=shot.addition(die),
                result=hit,
            )
            self.say(words)
        if not hits:
            self.say(T("Nobody fires."))
        self.suffer(hits, T("Every shot misses") if hits else T("Nobody fires."))
        again = self.mission.stage is Stage.DOGFIGHT and self.mission.advantage
        self.mission.stage = Stage.ADVANTAGE
        if not (again and shooters(self.play, self.mission)):
            self.approach()
        self.finish_step()

    def suffer(self, hits: Mapping[str, Hit], if_all_miss: Text) -> None:
        struck = [(unit, hits[unit.key]) for unit in self.units() if hits.get(unit.key, Hit.NONE) is not Hit.NONE]
        for unit, hit in struck:
            unit.land(air.BOX_AFTER[hit])
            self.set_fate(unit, hit.label)
        self.outcomes.append([T("{unit}: {result}", unit=unit.text, result=hit) for unit, hit in struck] or if_all_miss)

    def approach(self, after: Side | None = None) -> None:
        """Moves on to the next side that has bombers left to be fired at, or to the target."""
        sides = list(Side)[list(Side).index(after) + 1 if after else 0 :]
        self.mission.under_fire = next((side for side in sides if self.units(side=side, duty=AirRole.BOMBER)), None)
        if self.mission.under_fire:
            self.mission.stage = Stage.FLAK
        else:
            self.arrive()

    def flak(self, side: Side, aa_units: int, hqs: int, unsupplied: bool, out_of_command: bool) -> None:
        hits = {}
        for unit in self.units(side=side, duty=AirRole.BOMBER):
            guns = air.Guns(side.enemy, aa_units, hqs, is_ju87(unit), unsupplied, out_of_command)
            lookup = state.table(self.play, air.FLAK).look_up(facts=guns)
            die = self.play.roll(DIE, unit.text, side=side.enemy)
            hit, total = lookup.result(die), lookup.addition(die)
            self.say(T("Anti-aircraft fire at {unit}, die {total}: {result}", unit=unit.text, total=total, result=hit))
            hits[unit.key] = hit
        self.suffer(hits, T("The anti-aircraft fire misses"))

    def declare_attack(self) -> Attack:
        """Declares an attack for support that was flown before its attack, and would otherwise go nowhere."""
        defenders = dict.fromkeys(AXIS_TURN, Side.SOVIET) | dict.fromkeys(SOVIET_TURN, Side.AXIS)
        defender = defenders.get(Phase(self.play.clock.phase), self.mission.against)
        attack = self.play.add(Attack(defender=defender or Side.SOVIET, hex=self.mission.hex))
        self.say(T("The support waits in a new declared attack, under Combat."))
        if attack.hex and absence.answers_automatically(self.play, attack.defender):
            absence.answer_attack(self.play, attack)
        return attack

    def arrive(self) -> None:
        mission, attack = self.mission, self.play.first(Attack, key=self.mission.attack)
        bombers = self.units(duty=AirRole.BOMBER)
        if not attack and mission.purpose is air.Mission.SUPPORT and any(unit.support for unit in bombers):
            attack = attack_on(self.play, mission.hex) or self.declare_attack()
            mission.attack = attack.key
        mission.stage = Stage.TARGET if mission.purpose is air.Mission.BOMBING and bombers else Stage.DONE
        arrivals = []
        for side in Side:
            if not (through := [unit for unit in bombers if unit.side is side]):
                continue
            support = sum(unit.support for unit in through)
            words = TN("{side}: {n} unit gets through", "{side}: {n} units get through", len(through), side=side)
            if mission.purpose is not air.Mission.BOMBING:
                words = join([words, T("support {support}", support=support)], ", ")
            arrivals.append(words)
            if attack:
                factor = "defense_air" if side is attack.defender else "attack_air"
                total = int(parse_number(attack.factors.get(factor) or "0")) + support
                attack.factors = attack.factors | {factor: str(min(99, total))}
        arrivals = arrivals or [T("No bomber gets through.")]
        for words in arrivals:
            self.say(words)
        self.outcomes.append(join(arrivals, " · "))
        for unit in self.units():
            unit.land(AirBox.FLOWN)
