"""Stored rule sets and drafts, and the tracks of a rule set's game. A track names the file's items by their keys."""

import re
from functools import lru_cache
from typing import ClassVar

from django.db import models

from rules.dice import MAX_SIDES
from rules.rolls import Roll
from rules.ruleset import file, model
from rules.text import T, Text
from tracker.models import SavedItem, Track, stored_roll
from tracker.rulesets.migrations._rolls import result_with_roll


class RuleSet(models.Model):
    """Its key is a hash of its text, so it never changes under a game that uses it. The key is its link too."""

    key = models.CharField(max_length=32, primary_key=True)
    source = models.TextField()

    @property
    def name(self) -> str:
        return str(title_of(self.source))


@lru_cache(maxsize=256)
def title_of(source: str) -> Text:
    return file.read(file.parse(source)).title


class SavedRuleSet(SavedItem):
    item = models.ForeignKey(RuleSet, on_delete=models.CASCADE, related_name="saves")


class MakerDraft(models.Model):
    """A game that a browser has begun to make. The browser has a copy, which Safari drops after a week away."""

    device = models.CharField(max_length=32)
    page = models.CharField(max_length=80)  # This names the page that it is being made on.
    draft = models.TextField()
    saved = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "page"], name="one_draft_a_page")]


class RuleSetTrack(Track):
    # A scenario saves the rows of a track that has these words, and its page counts them under that heading.
    saved_as: ClassVar[Text | None] = None
    is_play: ClassVar[bool] = False  # Any change to the track is play, and so ends the set-up.

    class Meta(Track.Meta):
        abstract = True

    def fits(self, rules: model.RuleSet) -> bool:
        """Says whether a row from a file names only things that the rule set has."""
        return not self.owner


class Unit(RuleSetTrack):
    box = models.CharField(max_length=32)
    name = models.CharField(max_length=model.MAX_UNIT_LENGTH)

    is_bookkeeping, saved_as = True, T("Units in boxes")

    def fits(self, rules: model.RuleSet) -> bool:
        return self.box in rules.sections["boxes"] and not self.owner


class AddedTable(RuleSetTrack):
    source = models.TextField()  # This is a file that holds only tables.

    is_bookkeeping = outside_play = extends_definition = True
    saved_as = T("Added tables")


class TableResult(RuleSetTrack):
    """A table's result, until it is applied. One that moves no counter gives way to the next."""

    roll = stored_roll()
    sides = models.PositiveSmallIntegerField()  # Each of the dice has this many sides.
    # This has the amount proposed for each counter, by the counter's name.
    moves = models.JSONField(default=dict, blank=True)
    by = models.CharField(max_length=64, blank=True)  # This is the commander who rolled.

    stored_name, upgrades = "roll", {"roll": result_with_roll}

    def fits(self, rules: model.RuleSet) -> bool:
        counters, roll = [each.name for each in rules.counters], Roll.from_stored(self.roll)
        moves = all(name in counters and re.fullmatch("-?[0-9]{1,4}", amount) for name, amount in self.moves.items())
        return moves and max(roll.dice, default=0) <= self.sides <= MAX_SIDES and bool(roll.about) and not self.owner


class Marker(RuleSetTrack):
    cup = models.CharField(max_length=32)
    kind = models.PositiveSmallIntegerField()  # This is its place in the cup's list of markers.
    side = models.CharField(max_length=16, blank=True)

    is_play = True

    def fits(self, rules: model.RuleSet) -> bool:
        cup = rules.sections["cups"].get(self.cup)
        return cup is not None and self.kind < len(cup.markers) and self.side in ("", *rules.sides)


class Hand(RuleSetTrack):
    """Counts how many of a cup's markers a side holds face down, which everybody knows."""

    cup = models.CharField(max_length=32)
    side = models.CharField(max_length=16)
    count = models.PositiveSmallIntegerField(default=0)

    def fits(self, rules: model.RuleSet) -> bool:
        return self.cup in rules.sections["cups"] and self.side in rules.sides and not self.owner
