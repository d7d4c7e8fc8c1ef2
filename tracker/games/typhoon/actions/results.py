"""Overrun, surrender and bombing rolls, and the results that wait to be applied."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.text import Refusal, T, Text, decode, encode, join
from rules.typhoon import air, overrun, surrender
from rules.typhoon.air import Bombing
from rules.typhoon.terms import Side
from rules.typhoon.victory import Award
from tracker.games.typhoon import state
from tracker.games.typhoon.actions.victory import award
from tracker.games.typhoon.charts.overrun import OverrunForm
from tracker.games.typhoon.models import Resolver, Result, ToDo
from tracker.games.typhoon.state import PARTS
from tracker.kit import Board, Context, Counter, Flag, Key, Pick, Play, Viewpoint, Whole, fields_of, form_of, look_up

CAMPAIGN = 5
SurrenderForm = form_of(**fields_of(surrender.TABLE))


def propose(
    play: Play,
    resolver: Resolver,
    attacker: Side,
    lines: Sequence[Text],
    lost: Mapping[Side, int | None],
    **more: object,
) -> None:
    play.say(*lines)
    steps = {f"{side}_steps": count for side, count in lost.items()}
    play.add(Result(resolver=resolver, attacker=attacker, lines=encode(lines), **steps, **more))


@PARTS.action(form_of(OverrunForm, defender=Pick(T("Defender"), Side, Side.SOVIET)))
def roll_overrun(play: Play, defender: Side, **values: Any) -> None:
    sky = state.sky(play)
    at = overrun.Situation(**values, weather=sky.weather, storm=sky.storm, lingering_mud=sky.lingering_mud)
    attempt = overrun.prepare(at, state.settings(play))
    result, working = play.roll_on(attempt.lookup, T("the overrun"), side=defender.enemy)
    title = T("{side} overrun, {attack} against {defense}", side=defender.enemy, attack=at.attack, defense=at.defense)
    lines = [join([title, result], ": "), working, *attempt.warnings]
    propose(play, Resolver.OVERRUN, defender.enemy, lines, {defender: int(result is overrun.Result.LOSS_AND_RETREAT)})


@PARTS.action(SurrenderForm)
def roll_surrender(play: Play, **values: Any) -> None:
    gives_up, working = play.roll_on(look_up(surrender.TABLE, values), T("the surrender"), side=Side.SOVIET)
    lines = [join([Resolver.SURRENDER, surrender.verdict(gives_up)], ": "), working]
    propose(play, Resolver.SURRENDER, Side.AXIS, lines, {Side.SOVIET: None if gives_up else 0})


def check_bombing(board: Board) -> None:
    if state.scenario(board) != CAMPAIGN:
        raise Refusal(T("Moscow can be bombed only in scenario 5."))


@PARTS.action()
def roll_bombing(play: Play) -> None:
    check_bombing(play)
    result, working = play.roll_on(air.BOMBING.look_up(), T("the bombing of Moscow"), side=Side.AXIS)
    propose(play, Resolver.BOMBING, Side.AXIS, [join([Resolver.BOMBING, result], ": "), working], {}, raid=result)


@PARTS.action(
    result=Key(),
    axis_steps=Whole(T("Axis steps lost"), 0, 99, None),
    soviet_steps=Whole(T("Soviet steps lost"), 0, 99, None),
    supply=Whole(T("Axis supply spent"), 0, 99, 0),
    mandated=Flag(T("Counts as a mandated attack")),
    raid=Pick(T("Result"), Bombing, None),
)
def apply_result(
    play: Play,
    result: str,
    axis_steps: int | None,
    soviet_steps: int | None,
    supply: int,
    mandated: bool,
    raid: Bombing | None,
) -> None:
    row = play.mine(Result, result)
    play.remove(row)
    moves = {"axis_supply": -supply, "mandated_attacks": -int(mandated)}
    for side, typed, rolled in ((Side.AXIS, axis_steps, row.axis_steps), (Side.SOVIET, soviet_steps, row.soviet_steps)):
        steps = rolled if typed is None else typed
        if steps is None:
            raise Refusal(
                T("Steps lost, {side}: the whole force is gone, so count its steps and enter them.", side=side)
            )
        moves[f"{side}_losses"] = steps
    changes = [play.bump(name, delta) for name, delta in moves.items() if delta]
    raid = row.raid and (raid or row.raid)
    play.say(
        T("{resolver} applied: {changes}", resolver=row.resolver, changes=raid or changes or T("no counter changes"))
    )
    if raid is Bombing.VICTORY_POINT:
        award(play, Award.BOMBING)
    elif raid in (Bombing.REPLACEMENT_LOST, Bombing.SUPPLY_LOST):
        play.add(ToDo(turn=play.clock.turn, raid=raid))


def result_cards(view: Viewpoint, bombing: bool) -> Context:
    rows = [row for row in reversed(view.all(Result)) if (row.resolver is Resolver.BOMBING) == bombing]
    owed = bool(rows) and view.count("mandated_attacks") > 0
    return {"results": [(row, decode(row.lines)) for row in rows], "raids": list(Bombing), "owed": owed}


@PARTS.panel("typhoon/results.html", Result, Counter.only("mandated_attacks"))
def results(view: Viewpoint) -> Context:
    return result_cards(view, bombing=False)


@PARTS.panel("typhoon/results.html", Result)
def raids(view: Viewpoint) -> Context:
    return result_cards(view, bombing=True)
