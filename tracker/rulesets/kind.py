"""Defines a rule set's game, and what the modules in `playing/` register for every such game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import QuerySet

from rules.ruleset.lists import Section
from rules.ruleset.model import RuleSet
from rules.ruleset.sections import file_keys
from tracker.engine import State, writing
from tracker.kit import Board, GameKind, Parts, Play
from tracker.rulesets import models


@dataclass(frozen=True)
class SectionTab:
    """Plays one section of the file, on a tab of its own. The tab shows the panel that has the section's name."""

    section: Section  # It must read as a mapping, whose items each have a `label`.
    icon: str  # This is a symbol of static/icons.svg.
    start: Callable[[Play], None] = lambda play: None  # This adds the rows that a new game starts with.
    # Given the turn that the clock has just left, this tells what has entered or left the game.
    turn_changed: Callable[[Play, int], None] = lambda play, before: None


PARTS = Parts()
TABS: list[SectionTab] = []


@dataclass(eq=False, kw_only=True)
class RuleSetKind(GameKind):
    rules: RuleSet
    # The source is the file as it was written, and each of `added` is a file of tables that a game has added to it.
    source: str
    added: Sequence[str]
    source_key: str
    # Given other added tables, this builds the same rule set with them.
    with_added: Callable[[tuple[str, ...]], "RuleSetKind"]

    @property
    def key(self) -> str:
        return self.source_key

    @property
    def template_folder(self) -> str:
        return "rulesets"

    @property
    def app_label(self) -> str:
        return "own"

    @property
    def tabs(self) -> list[SectionTab]:
        """They come in the order of their sections in the file."""
        return sorted(TABS, key=lambda tab: file_keys().index(tab.section))

    def header(self) -> dict[str, str]:
        return super().header() | {"ruleset": self.source}

    def store(self) -> None:
        models.RuleSet.objects.get_or_create(key=self.key, defaults={"source": self.source})

    def save_for(self, device: str) -> None:
        with writing():
            self.store()
            if not self.saves(device).exists():
                models.SavedRuleSet.add(models.RuleSet(self.key, self.source), device)

    def saves(self, device: str) -> QuerySet[models.SavedRuleSet]:
        return models.SavedRuleSet.held_by(device).filter(item=self.key)

    def extended_by(self, state: State) -> GameKind:
        rows = state.get(models.AddedTable.track_name(), {})
        return self.with_added(tuple(rows[key]["source"] for key in sorted(rows)))


def as_rule_set(kind: GameKind) -> RuleSetKind:
    """The cast is safe in this plug-in's actions and panels, which only a rule set's game has."""
    return cast(RuleSetKind, kind)


def rules_of(board: Board) -> RuleSet:
    return as_rule_set(board.kind).rules


def items_of(kind: GameKind, section: Section) -> Mapping[str, Any]:
    return cast(Mapping[str, Any], as_rule_set(kind).rules.sections[section.name])
