"""Games that players describe in a file."""

from django.db import models


class RuleSet(models.Model):
    """Named after its own text, so it never changes under a game that uses it. Its key is its link too."""

    key = models.CharField(max_length=32, primary_key=True)
    source = models.TextField()


class Owner(models.Model):
    """A browser whose home page offers a rule set."""

    ruleset = models.ForeignKey(RuleSet, on_delete=models.CASCADE, related_name="owners")
    device = models.CharField(max_length=32, db_index=True)
