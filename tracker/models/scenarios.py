"""Saved set-ups, and who has them at hand."""

from typing import Any

from django.db import models
from django.urls import reverse

from tracker.models.games import new_token
from tracker.models.saved import SavedItem


class Scenario(models.Model):
    """A frozen copy of a scenario's file. It outlives the game that it was saved from."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    kind = models.CharField(max_length=32)
    name = models.CharField(max_length=80)
    # It holds a rulebook's values, and nothing else.
    rulebook = models.BooleanField(default=False)
    file = models.JSONField()

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.token])


class SavedScenario(SavedItem):
    """A scenario or a rulebook that a browser or a console is offered at Start."""

    item = models.ForeignKey(Scenario, on_delete=models.CASCADE, related_name="saves")

    def listed_with(self) -> models.QuerySet[Any]:
        return (
            super()
            .listed_with()
            .filter(item__kind=self.item.kind, item__rulebook=self.item.rulebook)
            .defer("item__file")
        )


class RememberedAnswer(models.Model):
    """What a browser has said of a value that the cards leave open. Its later games start with it."""

    device = models.CharField(max_length=32)
    kind = models.CharField(max_length=32)
    name = models.CharField(max_length=64)
    # The game's printed scenario, for a value that differs from one to the next.
    scenario = models.CharField(max_length=32, blank=True)
    # Null for a value that the players apply by hand.
    value = models.IntegerField(null=True)
    saved = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "kind", "name", "scenario"], name="one_answer_a_value")
        ]
