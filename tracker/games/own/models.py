"""The tracks of a game that a rule set describes. They name its parts by their keys in the file."""

from django.db import models

from rules.ruleset.model import LONGEST_UNIT
from tracker.kit import Track, texts


class AddedTable(Track):
    # A file that holds only tables.
    source = models.TextField()

    routine = outside_play = True


class Roll(Track):
    """A table's result, until it is applied. One that moves no counter gives way to the next."""

    # The result, what was rolled for, then the working.
    lines = texts()
    sides = models.PositiveSmallIntegerField()
    faces = models.JSONField(default=list, blank=True)
    # The amount proposed for each counter, by its name.
    moves = models.JSONField(default=dict, blank=True)
    # The commander who rolled.
    by = models.CharField(max_length=64, blank=True)


class Unit(Track):
    box = models.CharField(max_length=32)
    name = models.CharField(max_length=LONGEST_UNIT)

    routine = True


class Marker(Track):
    """One that is out of its cup."""

    cup = models.CharField(max_length=32)
    # Its place in the cup's list.
    kind = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=16, blank=True)


class Hand(Track):
    """How many of a cup's markers a side holds face down, which everybody knows."""

    cup = models.CharField(max_length=32)
    side = models.CharField(max_length=16)
    count = models.PositiveSmallIntegerField(default=0)
