"""Starts a turn in one tap. A table that the players roll themselves beforehand counts as its step."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.rolls import Roll
from rules.ruleset.model import StartStep
from rules.text import Refusal, T, Value, encode, join
from tracker.common.turns import next_step, turn_field
from tracker.kit import (
    Clock,
    Context,
    Counter,
    Play,
    SettingValue,
    TableRoll,
    Viewpoint,
    check_clock_unmoved,
    form_of,
)
from tracker.rulesets.kind import PARTS, rules_of
from tracker.rulesets.models import FollowUp, LastingCondition, StartedTurn, StartResult
from tracker.rulesets.playing import conditions, course, cups, fighting, piles, results, steps
from tracker.rulesets.playing.results import Resolution, Rolled

START_WATCHES = (Clock, StartedTurn, StartResult, FollowUp, LastingCondition)


def told_by(tile: Roll) -> Sequence[Value]:
    """Returns what the log says of a step, given its tile in the briefing."""
    return [tile.headline] if tile.dice else tile.notes or [tile.outcome]


def run_step(play: Play, step: StartStep) -> None:
    if step.roll:
        Resolution(play, {}, step.number, may_wait=False).carry_out(results.roll_named(play, step.roll))
        return
    if step.add:
        changes = results.move_counters(play, results.amounts_of(play, step.add, ("", "")))
        tile = Roll(T("Counters"), changes or T("no counter changes"))
    elif step.refill:
        tile = cups.refill_for_turn(play, step.refill)
    else:
        tile = piles.deal(play, step.deal, step.cards, step.up_to)
    play.say(*told_by(tile))
    steps.note_result(play, step.number, tile)


def finish_start(play: Play) -> None:
    for row in steps.follow_ups(play):
        play.remove(row)
        Resolution(play, {}, row.step, may_wait=False).carry_out(results.roll_named(play, row.table))
    for step in rules_of(play).turn_start:
        if steps.is_due(play, step):
            run_step(play, step)
    turn = play.clock.turn
    play.add(StartedTurn(turn=turn, conditions=encode(conditions.labels_now(play, lasting=True))))
    tiles = [Roll.from_stored(row.roll) for row in play.where(StartResult, turn=turn)]
    told = [words for tile in tiles for words in told_by(tile)]
    results.lead_with(play, join([T("Turn {turn} starts", turn=turn), *told], " · "))


@PARTS.action(lambda kind: form_of(turn=turn_field(kind)))
def start_turn(play: Play, turn: int) -> None:
    check_clock_unmoved(play, turn)
    if play.first(StartedTurn, turn=turn):
        raise Refusal(T("Turn {turn} has already been started.", turn=turn))
    finish_start(play)


def take_roll(play: Play, rolled: Rolled, values: Mapping[str, Any]) -> None:
    """Carries out a roll that a player made on a table's own form."""
    step, earlier = steps.step_awaiting(play, rolled.table), steps.due_before(play, rolled.table)
    for each in earlier:
        run_step(play, each)
    if not values.get(fighting.ATTACKING):
        values = {**values, **fighting.awaited_opponents(play, rolled.table)}
    if awaited := play.first(FollowUp, table=rolled.table):
        play.remove(awaited)
    resolution = Resolution(play, values, step, may_wait=True)
    resolution.carry_out(rolled)
    # After a player's last real die, "Start the turn" would be a tap with nothing left to decide.
    if step and play.tap.asks and play.typed and not steps.next_table(play):
        finish_start(play)
    elif earlier or resolution.headlines[1:]:
        results.lead_with(play, join(resolution.headlines, " → "))


def on_table_roll(play: Play, made: TableRoll) -> None:
    take_roll(play, Rolled(made.lookup.table.name, made.roll, made.cell), made.values)


def roll_handful(name: str, play: Play, /, **values: Any) -> None:
    take_roll(play, results.roll_named(play, name, values), values)


PARTS.add_panel(
    "next-step",
    "rulesets/next.html",
    [Clock, StartedTurn],
    lambda view: next_step(view) | {"unstarted": steps.is_unstarted(view)},
)


@PARTS.panel("rulesets/own-dice.html", *START_WATCHES, SettingValue, Counter)
def own_dice(view: Viewpoint) -> Context:
    """Offers the next table of the turn's start, with what each face of a single die would give."""
    if not view.acts or (name := steps.next_table(view)) is None:
        return {}
    chart = next(chart for chart in view.kind.charts if chart.slug == name)
    form, table = chart.form(steps.given_to(view, name)), rules_of(view).rolled[name].table
    answer = chart.answer(view.settings(view.kind.defaults), **form.values())
    return {"table": table, "turn": view.clock.turn, "answer": answer}


@PARTS.panel("rulesets/briefing.html", *START_WATCHES)
def briefing(view: Viewpoint) -> Context:
    tiles = [(row.key, Roll.from_stored(row.roll)) for row in view.where(StartResult, turn=view.clock.turn)]
    return {"tiles": tiles, "events": course.events_on(view, view.clock.turn)}
