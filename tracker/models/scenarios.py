"""Saved set-ups, and who has them at hand."""

from django.db import models
from django.urls import reverse

from tracker.models.games import Console, new_token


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


class Keeper(models.Model):
    """A browser or a console, where a scenario is offered at Start."""

    scenario = models.ForeignKey(Scenario, on_delete=models.CASCADE, related_name="keepers")
    device = models.CharField(max_length=32, blank=True, db_index=True)
    console = models.ForeignKey(Console, null=True, on_delete=models.CASCADE, related_name="+")
