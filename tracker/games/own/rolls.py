"""A table's result: proposed, changed if need be, and applied to the counters."""

from collections.abc import Mapping
from typing import Any, cast

from rules.ruleset.model import ATTACKER, Rolled
from rules.table import Lookup
from rules.text import TN, T, Text, decode, encode, join, signed
from rules.working import clamp
from tracker.games.own import fighting
from tracker.games.own.models import Roll
from tracker.games.own.state import PARTS, rules_of
from tracker.kit import Context, EntryKind, Form, GameKind, Key, Play, Viewpoint, Whole, form_of


def proposed(play: Play, table: str, cell: str, attacker: str, defender: str) -> dict[str, int]:
    """A counter that each side has is listed for them all, so that the players can move any of them."""
    moves: dict[str, int] = {}
    for move in cast(Rolled, rules_of(play).tables[table]).moves.get(cell, ()):
        moves = dict.fromkeys((f"{side}_{move.counter}" for side in play.kind.sides if move.whose), 0) | moves
        name = f"{attacker if move.whose == ATTACKER else defender}_{move.counter}" if move.whose else move.counter
        moves[name] = moves.get(name, 0) + move.amount
    return moves


def propose(play: Play, lookup: Lookup[str], cell: str, values: Mapping[str, Any]) -> None:
    table, (attacker, defender) = lookup.table, fighting.opponents(play, values)
    faces = [worths[die["face"] - 1] for worths, die in zip(table.faces, play.rolls, strict=True)]
    modifier = [signed(lookup.drm)] if lookup.drm else []
    about = join([table.title, *([table.columns[lookup.column]] if table.columns else []), *modifier])
    dice = TN("die {faces}", "dice {faces}", len(faces), faces=" ".join(map(str, faces)))
    play.gist = join([join([about, dice], ", "), table.words(cell)], ": ")
    if fighting.has_sides(rules_of(play), table):
        who = T("{attacker} attacks {defender}", attacker=play.name_of(attacker), defender=play.name_of(defender))
        about = join([about, who], " · ")
        play.say(who)
    for idle in [row for row in play.all(Roll) if not row.moves]:
        play.remove(idle)
    lines = [*encode([join([table.words(cell)]), about]), *(line["text"] for line in play.lines[1:])]
    moves = {name: str(amount) for name, amount in proposed(play, table.name, cell, attacker, defender).items()}
    play.add(Roll(lines=lines, sides=table.dice.sides, faces=faces, moves=moves, by=play.seat.commander))
    play.entry_kind = EntryKind.CHANGE


def result_form(kind: GameKind) -> type[Form]:
    return form_of(result=Key(), **{f"move_{spec.name}": Whole(spec.label, -999, 999, None) for spec in kind.counters})


@PARTS.action(result_form)
def apply_result(play: Play, result: str, **typed: int | None) -> None:
    """A counter stops at its limits. Of a secret one, only the amount is public, and nothing depends on its value."""
    play.remove(row := play.mine(Roll, result))
    public: list[Text] = []
    secret: list[tuple[Text, str]] = []
    for name, rolled in row.moves.items():
        spec, given = play.counter(name), typed[f"move_{name}"]
        if amount := int(rolled) if given is None else given:
            words = play.bump(name, clamp(play.count(name) + amount, spec.low, spec.high) - play.count(name))
            public.append(join([spec.label, signed(amount)]) if spec.secret else words)
            secret += [(words, spec.owner)] if spec.secret else []
    play.say(
        T("{resolver} applied: {changes}", resolver=decode(row.lines[1]), changes=public or T("no counter changes"))
    )
    for words, owner in secret:
        play.say(words, secret=owner)


@PARTS.panel("own/rolls.html", Roll)
def rolls(view: Viewpoint) -> Context:
    def card(row: Roll) -> Context:
        moves = [(spec, int(row.moves[spec.name])) for spec in view.kind.counters if spec.name in row.moves]
        return {"row": row, "lines": decode(row.lines), "moves": moves}

    return {"cards": [card(row) for row in reversed(view.all(Roll))]}
