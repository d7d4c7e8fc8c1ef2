"""Works out who attacks and who defends, for a table whose results move their counters."""

from collections.abc import Mapping
from typing import Any

from rules.ruleset.model import RuleSet
from rules.text import Refusal, T
from tracker.kit import Board, Context, Pick, Play, Viewpoint
from tracker.rulesets.kind import rules_of
from tracker.rulesets.models import FollowUp

# A modifier's name starts with a letter, so these never clash with one.
ATTACKING, DEFENDING = "_attacker", "_defender"


def has_sides(rules: RuleSet, table: str) -> bool:
    """The tables that its results go on to count too, since they are rolled for the same attack."""
    effects = (effect for each in rules.reached_from(table) for effect in each.results.every_effect)
    return any(move.whose for effect in effects for move in effect.moves)


def fields(rules: RuleSet, table: str) -> dict[str, Pick]:
    if not has_sides(rules, table):
        return {}
    return {ATTACKING: Pick(T("Attacker"), rules.sides, None), DEFENDING: Pick(T("Defender"), rules.sides, None)}


def known_attacker(board: Board, role: str) -> str:
    """Returns the side that rolls. If the seat is no side's, returns the side whose phase it is, or else a blank."""
    return str(role if role in board.kind.sides else board.kind.sequence[board.clock.phase].side)


def side_after(board: Board, side: str) -> str:
    sides = [str(each) for each in board.kind.sides]
    return sides[(sides.index(side) + 1) % len(sides)]


def opponents(play: Play, values: Mapping[str, Any]) -> tuple[str, str]:
    """Returns the attacker and the defender. What a program leaves out is taken as a form would first show it."""
    attacker = str(values.get(ATTACKING) or known_attacker(play, play.role) or play.kind.sides[0])
    defender = str(values.get(DEFENDING) or side_after(play, attacker))
    if attacker == defender:
        raise Refusal(T("The attacker and the defender must be different sides."))
    return attacker, defender


def awaited_opponents(board: Board, table: str) -> dict[str, str]:
    """If an earlier roll waits for this table, returns the sides that fought it, as the form's values."""
    row = board.first(FollowUp, table=table)
    return {ATTACKING: row.attacker, DEFENDING: row.defender} if row and row.attacker else {}


def choices(table: str, view: Viewpoint) -> Context:
    """Offers the attacker and the defender on a table's form. With two sides, the defender needs no choosing."""
    awaited = awaited_opponents(view, table)
    known = awaited.get(ATTACKING) or known_attacker(view, view.role)
    attacker = known or str(view.kind.sides[0])
    groups = [(ATTACKING, T("Attacker"), attacker)]
    if len(view.kind.sides) > 2:
        groups.append((DEFENDING, T("Defender"), awaited.get(DEFENDING) or side_after(view, attacker)))
    return {"groups": groups, "sides": rules_of(view).sides, "sticks": not known}
