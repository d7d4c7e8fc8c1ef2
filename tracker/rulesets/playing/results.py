"""Proposes what a table's result does to the counters, and applies it with any changes that the players make."""

from dataclasses import replace
from typing import cast

from rules.rolls import Roll
from rules.ruleset.model import ATTACKER, DiceTable
from rules.text import T, Text, join, signed
from rules.working import clamp
from tracker.kit import Context, Form, GameKind, Key, Play, TableRoll, Viewpoint, Whole, form_of
from tracker.rulesets.kind import PARTS, rules_of
from tracker.rulesets.models import TableResult
from tracker.rulesets.playing import fighting


def proposed_moves(play: Play, table: str, cell: str, attacker: str, defender: str) -> dict[str, int]:
    """A counter that each side has is listed for them all, so that the players can move any of them."""
    moves: dict[str, int] = {}
    for move in cast(DiceTable, rules_of(play).tables[table]).moves.get(cell, ()):
        name = move.counter
        if move.whose:
            moves = {f"{side}_{move.counter}": 0 for side in play.kind.sides} | moves
            name = f"{attacker if move.whose == ATTACKER else defender}_{move.counter}"
        moves[name] = moves.get(name, 0) + move.amount
    return moves


def propose(play: Play, rolled: TableRoll) -> None:
    """Logs a table's roll, and puts it on a card with the moves that its cell proposes."""
    table, roll = rolled.lookup.table, rolled.roll
    attacker, defender = fighting.opponents(play, rolled.values)
    if fighting.has_sides(rules_of(play), table):
        who = T("{attacker} attacks {defender}", attacker=play.name_of(attacker), defender=play.name_of(defender))
        roll = replace(roll, about=join([roll.about, who], " · "), working=[*roll.working, who])
    play.log_roll(roll)
    for idle in [row for row in play.all(TableResult) if not row.moves]:
        play.remove(idle)
    moves = proposed_moves(play, table.name, rolled.cell, attacker, defender)
    amounts = {name: str(amount) for name, amount in moves.items()}
    play.add(TableResult(roll=roll.stored(), sides=table.dice.sides, moves=amounts, by=play.seat.commander))


def result_form(kind: GameKind) -> type[Form]:
    return form_of(result=Key(), **{f"move_{spec.name}": Whole(spec.label, -999, 999, None) for spec in kind.counters})


@PARTS.action(result_form)
def apply_result(play: Play, result: str, **typed: int | None) -> None:
    """A counter stops at its limits. Of a secret one, only the amount is public, and nothing depends on its value."""
    row = play.mine(TableResult, result)
    play.remove(row)
    public: list[Text] = []
    secret: list[tuple[Text, str]] = []
    for name, proposed in row.moves.items():
        spec, given = play.counter(name), typed[f"move_{name}"]
        if amount := int(proposed) if given is None else given:
            words = play.bump(name, clamp(play.count(name) + amount, spec.low, spec.high) - play.count(name))
            public.append(join([spec.label, signed(amount)]) if spec.secret else words)
            if spec.secret:
                secret.append((words, spec.owner))
    about = Roll.from_stored(row.roll).about
    play.say(T("{resolver} applied: {changes}", resolver=about, changes=public or T("no counter changes")))
    for words, owner in secret:
        play.say(words, secret=owner)


@PARTS.panel("rulesets/rolls.html", TableResult)
def rolls(view: Viewpoint) -> Context:
    def card(row: TableResult) -> Context:
        moves = [(spec, int(row.moves[spec.name])) for spec in view.kind.counters if spec.name in row.moves]
        return {"row": row, "roll": Roll.from_stored(row.roll), "moves": moves}

    return {"cards": [card(row) for row in reversed(view.all(TableResult))]}
