"""Stores scenarios, who has saved them, and the answers that a browser brings to its later games."""

from typing import Any

from django.db import models
from django.urls import reverse

from tracker.models.games import new_token
from tracker.models.saved import SavedItem


class Scenario(models.Model):
    """Holds a frozen copy of a scenario's file, which outlives the game that it was saved from."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    kind = models.CharField(max_length=32)
    name = models.CharField(max_length=80)
    # This is true if the file holds a rulebook's values and nothing else.
    rulebook = models.BooleanField(default=False)
    file = models.JSONField()

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.token])


class SavedScenario(SavedItem):
    """Offers a scenario or a rulebook to a browser or a console when it starts a game."""

    item = models.ForeignKey(Scenario, on_delete=models.CASCADE, related_name="saves")

    def listed_with(self) -> models.QuerySet[Any]:
        rows = super().listed_with()
        return rows.filter(item__kind=self.item.kind, item__rulebook=self.item.rulebook).defer("item__file")


class RememberedAnswer(models.Model):
    """Holds a browser's answer for a value that the cards leave open. Its later games start with that answer."""

    device = models.CharField(max_length=32)
    kind = models.CharField(max_length=32)
    name = models.CharField(max_length=64)
    # This names the game's printed scenario, if the value differs from one scenario to the next.
    scenario = models.CharField(max_length=32, blank=True)
    value = models.IntegerField(null=True)  # This is null for a value that the players apply by hand.
    saved = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["device", "kind", "name", "scenario"], name="one_answer_a_value")
        ]
