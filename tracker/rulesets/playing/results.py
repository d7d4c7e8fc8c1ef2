"""Carries out a table's result: it sets conditions, goes on to other tables, and proposes moves for the counters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.hits import Hits
from rules.rolls import Roll
from rules.ruleset.results import ATTACKER, Move, Outcome
from rules.text import T, Text, Value, join, signed
from rules.working import clamp
from tracker.engine.table_rolls import make_roll
from tracker.kit import Context, Form, GameKind, Key, Play, Viewpoint, Whole, form_of
from tracker.rulesets.kind import PARTS, rules_of
from tracker.rulesets.models import FollowUp, TableResult
from tracker.rulesets.playing import conditions, fighting, handfuls, steps

MAX_ROLLS_IN_A_ROW = 20  # Past this many for one result, the next tables wait for the players.


@dataclass(frozen=True)
class Rolled:
    table: str
    roll: Roll
    outcome: Outcome


def roll_named(play: Play, name: str, values: Mapping[str, Any] | None = None) -> Rolled:
    """Without `values`, the table is rolled as its blank form would roll it."""
    table = rules_of(play).rolled[name].table
    values = play.kind.actions[f"roll-{name}"].form(play.kind)({}).values() if values is None else values
    if isinstance(table, Hits):
        return Rolled(name, *handfuls.roll(play, table, values))
    made = make_roll(table, play, values)
    return Rolled(name, made.roll, made.cell)


def amounts_of(play: Play, moves: Sequence[Move], opponents: tuple[str, str]) -> dict[str, int]:
    """A counter that each side has is listed for them all, so that the players can move any of them."""
    amounts: dict[str, int] = {}
    for move in moves:
        name = move.counter
        if move.whose:
            amounts = {f"{side}_{move.counter}": 0 for side in play.kind.sides} | amounts
            name = f"{opponents[move.whose != ATTACKER]}_{move.counter}"
        amounts[name] = amounts.get(name, 0) + move.amount
    return {name: clamp(amount, -9999, 9999) for name, amount in amounts.items()}


def move_counters(play: Play, amounts: Mapping[str, int]) -> list[Text]:
    """Returns words that everybody may read. Of a secret counter they give only the amount, whatever its value.

    A counter stops at its limits. A secret one's owner is told where it now stands.
    """
    public = []
    for name, amount in amounts.items():
        if amount:
            spec, before = play.counter(name), play.count(name)
            words = play.bump(name, clamp(before + amount, spec.low, spec.high) - before)
            public.append(join([spec.label, signed(amount)]) if spec.secret else words)
            if spec.secret:
                play.say(words, secret=spec.owner)
    return public


def lead_with(play: Play, words: Value) -> None:
    """Gives the entry its first line, which is the one that the log shows unfolded."""
    play.say(words)
    play.lines.insert(0, play.lines.pop())


class Resolution:
    """Follows one roll through the tables that it goes on to.

    With a `step`, it is part of the turn's start, and applies itself. With `may_wait`, a table for which the player
    has typed no real dice waits for them.
    """

    def __init__(self, play: Play, values: Mapping[str, Any], step: int, may_wait: bool) -> None:
        self.play, self.step, self.may_wait = play, step, may_wait
        self.rules, self.opponents = rules_of(play), fighting.opponents(play, values)
        self.headlines: list[Text] = []
        for idle in [row for row in play.all(TableResult) if not row.moves]:
            play.remove(idle)

    def with_opponents(self, rolled: Rolled) -> Roll:
        roll, (attacker, defender) = rolled.roll, map(self.play.name_of, self.opponents)
        if not fighting.has_sides(self.rules, rolled.table):
            return roll
        who = T("{attacker} attacks {defender}", attacker=attacker, defender=defender)
        return replace(roll, about=join([roll.about, who], " · "), working=[*roll.working, who])

    def carry_out(self, rolled: Rolled) -> None:
        play, table, roll = self.play, self.rules.rolled[rolled.table], self.with_opponents(rolled)
        effects = table.results.effects(rolled.outcome)
        play.log_roll(roll)
        self.headlines.append(roll.headline)
        new_values = {name: value for effect in effects for name, value in effect.sets.items()}
        done = [
            words
            for name, value in new_values.items()
            for words in conditions.change(play, self.rules.conditions[name], value)
        ]
        moves = [move for effect in effects for move in effect.moves]
        amounts = amounts_of(play, moves, self.opponents)
        # Nobody attacks as a turn starts, so the players must say whose counter such a result moves.
        if self.step and not any(move.whose for move in moves):
            done, amounts = done + move_counters(play, amounts), {}
        play.say(*done)
        roll = replace(roll, notes=done)
        proposed = {name: str(amount) for name, amount in amounts.items()}
        play.add(TableResult(roll=roll.stored(), sides=table.table.dice.sides, moves=proposed, by=play.seat.commander))
        if self.step:
            steps.note_result(play, self.step, roll)
        for name in dict.fromkeys(effect.then for effect in effects if effect.then):
            self.go_on(name)

    def go_on(self, name: str) -> None:
        table, typed = self.rules.rolled[name], self.play.typed
        lacks_dice = self.may_wait and typed is not None and typed.used == len(typed.faces)
        is_players_to_roll = table.needs_column if self.step else table.needs_input
        if is_players_to_roll or lacks_dice or len(self.headlines) >= MAX_ROLLS_IN_A_ROW:
            attacker, defender = ("", "") if self.step else self.opponents
            step = 0 if is_players_to_roll else self.step
            self.play.add(FollowUp(table=name, step=step, attacker=attacker, defender=defender))
            self.play.say(T("Next, roll on {table}.", table=table.table.title))
        else:
            self.carry_out(roll_named(self.play, name))


def result_form(kind: GameKind) -> type[Form]:
    return form_of(
        result=Key(), **{f"move_{spec.name}": Whole(spec.label, -9999, 9999, None) for spec in kind.counters}
    )


@PARTS.action(result_form)
def apply_result(play: Play, result: str, **typed: int | None) -> None:
    row = play.mine(TableResult, result)
    play.remove(row)
    given = {name: typed[f"move_{name}"] for name in row.moves}
    changes = move_counters(
        play, {name: int(row.moves[name]) if each is None else each for name, each in given.items()}
    )
    about = Roll.from_stored(row.roll).about
    applied = changes or T("no counter changes")
    lead_with(play, T("{resolver} applied: {changes}", resolver=about, changes=applied))
    play.note_applied(row, applied)


@PARTS.action(follow_up=Key())
def skip_table(play: Play, follow_up: str) -> None:
    play.remove(row := play.mine(FollowUp, follow_up))
    play.say(T("Not rolled: {table}", table=rules_of(play).rolled[row.table].table.title))


@PARTS.panel("rulesets/rolls.html", TableResult, FollowUp)
def rolls(view: Viewpoint) -> Context:
    def card(row: TableResult) -> Context:
        moves = [(spec, int(row.moves[spec.name])) for spec in view.kind.counters if spec.name in row.moves]
        return {"row": row, "roll": Roll.from_stored(row.roll), "moves": moves}

    waiting = [(row, rules_of(view).rolled[row.table].table.title) for row in view.all(FollowUp)]
    return {"cards": [card(row) for row in reversed(view.all(TableResult))], "follow_ups": waiting}
