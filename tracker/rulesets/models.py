"""Stored rule sets and drafts, and the tracks of a rule set's game. A track names the file's items by their keys."""

import re
from functools import lru_cache
from typing import ClassVar

from django.db import models

from rules.dice import MAX_SIDES
from rules.rolls import Roll
from rules.ruleset import file, model
from rules.ruleset.pieces import MAX_NAME_LENGTH
from rules.text import T, Text
from tracker.models import SavedItem, Track, stored_roll, texts
from tracker.rulesets.migrations._rolls import result_with_roll

MAX_KINDS = 2 * model.MAX_MARKERS  # A cup has at most this many kinds of marker, with those that the players name.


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


class FollowUp(RuleSetTrack):
    """A table that a result goes on to, until it is rolled."""

    table = models.CharField(max_length=32)
    step = models.PositiveSmallIntegerField(default=0)  # This step of the turn's start led to it, unless this is 0.
    # These sides fought on the table that led to it.
    attacker = models.CharField(max_length=16, blank=True)
    defender = models.CharField(max_length=16, blank=True)

    def fits(self, rules: model.RuleSet) -> bool:
        return self.table in rules.rolled and {self.attacker, self.defender} <= {"", *rules.sides} and not self.owner


class LastingCondition(RuleSetTrack):
    """A condition that has no row still has its first value."""

    name = models.CharField(max_length=32)
    value = models.CharField(max_length=model.MAX_VALUE_LENGTH)

    affects_rolls, saved_as = True, T("Conditions")

    def fits(self, rules: model.RuleSet) -> bool:
        return self.name in rules.conditions and self.value in rules.conditions[self.name].values and not self.owner


class StartedTurn(RuleSetTrack):
    turn = models.PositiveSmallIntegerField()
    conditions = texts()  # These are the values that the lasting conditions had once it was started.

    is_play = True


class StartResult(RuleSetTrack):
    """What a step of this turn's start has done. A step that went on to other tables has several."""

    turn = models.PositiveSmallIntegerField()
    step = models.PositiveSmallIntegerField()
    roll = stored_roll()


class Marker(RuleSetTrack):
    cup = models.CharField(max_length=32)
    kind = models.PositiveSmallIntegerField()  # This is its place in the cup's list of markers, added ones included.
    side = models.CharField(max_length=16, blank=True)

    is_play = True

    def fits(self, rules: model.RuleSet) -> bool:
        return self.cup in rules.sections["cups"] and self.kind < MAX_KINDS and self.side in ("", *rules.sides)


class Hand(RuleSetTrack):
    """Counts how many of a cup's markers a side holds face down, which everybody knows."""

    cup = models.CharField(max_length=32)
    side = models.CharField(max_length=16)
    count = models.PositiveSmallIntegerField(default=0)
    # So many of them may have left the game since they were drawn. Only their owner can tell.
    maybe_gone = models.PositiveSmallIntegerField(default=0)

    def fits(self, rules: model.RuleSet) -> bool:
        return self.cup in rules.sections["cups"] and self.side in rules.sides and not self.owner


class CupChange(RuleSetTrack):
    """Says how many markers of one kind are in play, since the players added or removed one on that turn."""

    cup = models.CharField(max_length=32)
    kind = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # Only a kind that the file lacks has a name here.
    count = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField()

    saved_as = T("Markers added or removed")

    def fits(self, rules: model.RuleSet) -> bool:
        cup = rules.sections["cups"].get(self.cup)
        is_named = cup is not None and self.kind < MAX_KINDS and bool(self.name) == (self.kind >= len(cup.markers))
        return is_named and self.count <= model.MAX_MARKERS and not self.owner


class Pile(models.TextChoices):
    HAND = "hand"
    DISCARDS = "discards"
    REMOVED = "removed"


class OfDeck(RuleSetTrack):
    deck = models.CharField(max_length=32)

    class Meta(RuleSetTrack.Meta):
        abstract = True

    def has_kind(self, rules: model.RuleSet, kind: int) -> bool:
        return self.deck in rules.sections["decks"] and kind < len(rules.sections["decks"][self.deck].cards)


class Card(OfDeck):
    """A card that is not in its draw pile. One in a hand has that side as its owner."""

    kind = models.PositiveSmallIntegerField()  # This is its place in the deck's list of cards.
    pile = models.CharField(max_length=8, choices=Pile)

    is_play = True

    def fits(self, rules: model.RuleSet) -> bool:
        return self.has_kind(rules, self.kind) and bool(self.owner) == (self.pile == Pile.HAND)


class HandSize(OfDeck):
    """Counts how many of a deck's cards a side holds, which everybody knows."""

    side = models.CharField(max_length=16)
    count = models.PositiveSmallIntegerField(default=0)
    # It may hold any card that enters by this turn, which matters once the turn has been set back.
    turn = models.PositiveSmallIntegerField(default=0)

    is_play = True

    def fits(self, rules: model.RuleSet) -> bool:
        return self.has_kind(rules, 0) and self.side in rules.sides and not self.owner


class FaceUp(OfDeck):
    """The card of a deck that everybody saw last."""

    kind = models.PositiveSmallIntegerField()
    caption = texts()

    def fits(self, rules: model.RuleSet) -> bool:
        return self.has_kind(rules, self.kind) and not self.owner


class GroupInDeck(OfDeck):
    """A group of cards that was set aside, and that the players have brought in."""

    group = models.CharField(max_length=40)

    saved_as = T("Groups of cards brought in")

    def fits(self, rules: model.RuleSet) -> bool:
        return self.has_kind(rules, 0) and self.group in rules.sections["decks"][self.deck].groups and not self.owner


class LedgerLine(RuleSetTrack):
    """A place that changes hands, or else points that the players give a side. A blank side is nobody."""

    turn = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=16, blank=True)
    place = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    points = models.IntegerField(default=0)
    note = models.CharField(max_length=200, blank=True)

    saved_as = T("Lines in the ledger")

    def fits(self, rules: model.RuleSet) -> bool:
        is_known = self.place in rules.sections["objectives"] if self.place else bool(self.side)
        return is_known and self.side in ("", *rules.sides) and abs(self.points) <= 999 and not self.owner
