"""Rolls overruns, surrenders and raids on Moscow."""

from fractions import Fraction
from typing import Any

from rules.rolls import Roll
from rules.text import Refusal, T, Text, join, signed
from rules.typhoon import air, overrun, surrender
from rules.typhoon.sequence import Phase
from rules.typhoon.terms import Side
from tracker import kit
from tracker.games.typhoon import state
from tracker.games.typhoon.actions.results import add_result
from tracker.games.typhoon.charts.combat import Strength
from tracker.games.typhoon.charts.overrun import OverrunForm
from tracker.games.typhoon.models import Resolver
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Pick, Play, form_of

CAMPAIGN = 5
# The overrun table has three bands. The key of each is a ratio that lies within it.
OVERRUN_ODDS = {8: T("under 9-1"), 9: T("9-1 to 11-1"), 12: T("12-1 or more")}
OPTIONAL_STRENGTHS = {"attack": Strength(T("Attack"), None), "defense": Strength(T("Defense"), None)}
TappedOverrunForm = form_of(OverrunForm, **OPTIONAL_STRENGTHS, odds=Pick(T("Odds"), OVERRUN_ODDS, None))
SurrenderForm = form_of(**kit.fields_of(surrender.TABLE))


def missing_strength(attack: object) -> Refusal:
    return Refusal(T("{field}: enter it, or tap the odds.", field=T("Defense") if attack else T("Attack")))


def overrun_situation(board: Board, odds: int | None, **values: Any) -> tuple[overrun.Situation, Text]:
    """Returns the overrun's situation, and its odds in words. Typed strengths take precedence over tapped odds."""
    attack, defense, sky = values.pop("attack"), values.pop("defense"), state.sky(board)
    if attack and defense:
        words = T("{attack} against {defense}", attack=attack, defense=defense)
    elif odds and not attack and not defense:
        attack, defense, words = Fraction(odds), Fraction(1), OVERRUN_ODDS[odds]
    else:
        raise missing_strength(attack)
    values |= {"weather": sky.weather, "storm": sky.storm, "lingering_mud": sky.lingering_mud}
    return overrun.Situation(attack, defense, **values), words


@PARTS.action(form_of(TappedOverrunForm, defender=Pick(T("Defender"), Side, Side.SOVIET)))
def roll_overrun(play: Play, defender: Side, **values: Any) -> None:
    situation, odds = overrun_situation(play, **values)
    state.confirm_weather(play)
    attempt, attacker = overrun.prepare(situation, state.settings(play)), defender.enemy
    result, explanation = play.roll_on(attempt.lookup, T("the overrun"), side=attacker)
    title = T("{side} overrun, {odds}", side=attacker, odds=odds)
    brief = join([title, signed(attempt.lookup.drm)]) if attempt.lookup.drm else ""
    working = [explanation, *attempt.warnings]
    roll = Roll(title, result, play.faces, about=title, notes=attempt.warnings, working=working, short_title=brief)
    add_result(play, Resolver.OVERRUN, attacker, roll, {defender: int(result is overrun.Result.LOSS_AND_RETREAT)})
    state.advance_phase_to(play, Phase.AXIS_MOVEMENT if attacker is Side.AXIS else Phase.SOVIET_MOTORIZED)


@PARTS.action(SurrenderForm)
def roll_surrender(play: Play, **values: Any) -> None:
    lookup = kit.look_up(state.table(play, surrender.TABLE), values)
    gives_up, working = play.roll_on(lookup, T("the surrender"), side=Side.SOVIET)
    verdict = surrender.verdict(gives_up)
    roll = Roll(Resolver.SURRENDER, verdict, play.faces, about=Resolver.SURRENDER, working=[working])
    add_result(play, Resolver.SURRENDER, Side.AXIS, roll, {Side.SOVIET: None if gives_up else 0})
    state.advance_phase_to(play, Phase.SURRENDER)


def check_bombing(board: Board) -> None:
    if state.scenario(board) != CAMPAIGN:
        raise Refusal(T("Moscow can be bombed only in scenario 5."))


@PARTS.action()
def roll_bombing(play: Play) -> None:
    check_bombing(play)
    result, working = play.roll_on(state.table(play, air.BOMBING).look_up(), T("the bombing of Moscow"), side=Side.AXIS)
    roll = Roll(Resolver.BOMBING, result, play.faces, about=Resolver.BOMBING, working=[working])
    row = add_result(play, Resolver.BOMBING, Side.AXIS, roll, {})
    row.raid = result
