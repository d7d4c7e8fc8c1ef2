"""Games that players describe in a file."""

from django.db import models
from django.utils import timezone


class RuleSet(models.Model):
    """Named after its own text, so it never changes under a game that uses it. Its key is its link too."""

    key = models.CharField(max_length=32, primary_key=True)
    source = models.TextField()


class Owner(models.Model):
    """A browser whose home page offers a rule set."""

    ruleset = models.ForeignKey(RuleSet, on_delete=models.CASCADE, related_name="owners")
    device = models.CharField(max_length=32, db_index=True)
    # What the browser has renamed it to, if anything.
    name = models.CharField(max_length=80, blank=True, default="")
    # Null for one that was kept before dates were noted.
    saved = models.DateTimeField(null=True, default=timezone.now)


class MakerDraft(models.Model):
    """A game that a browser has begun to make. The browser has a copy, which Safari drops after a week away."""

    device = models.CharField(max_length=32)
    # The address of the page that it is being made on.
    page = models.CharField(max_length=80)
    draft = models.TextField()
    saved = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "page"], name="one_draft_a_page")]
