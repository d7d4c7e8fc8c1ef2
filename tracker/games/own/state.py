"""What the actions and the panels all need to know of a rule set's game."""

from dataclasses import dataclass
from typing import cast

from rules.ruleset.model import RuleSet
from tracker.kit import Board, GameKind, Parts

PARTS = Parts()


@dataclass(eq=False, kw_only=True)
class OwnKind(GameKind):
    rules: RuleSet


def rules_in(kind: object) -> RuleSet:
    return cast(OwnKind, kind).rules


def rules_of(board: Board) -> RuleSet:
    return rules_in(board.kind)
