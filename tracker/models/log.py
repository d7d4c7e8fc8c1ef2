"""The log: every change, with enough to read it, undo it and replay it."""

from django.db import models
from django.utils import timezone

from tracker.models.games import Game


class EntryKind(models.TextChoices):
    CHANGE = "change"
    UNDO = "undo"
    CHAT = "chat"
    NOTE = "note"
    ROLL = "roll"
    ANNOUNCEMENT = "announcement"
    # Somebody gained sight of secrets.
    ALERT = "alert"
    SYSTEM = "system"


class Entry(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="entries", db_index=False)
    # A public entry takes the next number. A secret one keeps the current number and takes its owner's next `aside`.
    number = models.PositiveIntegerField()
    aside = models.PositiveIntegerField(default=0)
    owner = models.CharField(max_length=16, blank=True)
    kind = models.CharField(max_length=16, choices=EntryKind)
    at = models.DateTimeField(default=timezone.now)
    turn = models.PositiveIntegerField()
    role = models.CharField(max_length=16)
    who = models.JSONField()
    # The side whose own business this was: the other side needs consent to undo it.
    side = models.CharField(max_length=16, blank=True)
    # [{"text", "owner"}], [{"sides", "face", "real", "side", "owner"}] and [{"track", "key", "before", "after"}].
    lines = models.JSONField(default=list, blank=True)
    dice = models.JSONField(default=list, blank=True)
    changes = models.JSONField(default=list, blank=True)
    # Dice were rolled or a secret was shown.
    sealed = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    tap = models.CharField(max_length=40, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["game", "id"], name="entry_order"),
            models.Index(fields=["game", "tap"], name="entry_tap"),
            models.Index(fields=["game", "number"], name="entry_number"),
            models.Index(fields=["game", "kind", "undone", "id"], name="entry_kind"),
        ]

    @property
    def ref(self) -> str:
        """Names the entry to the screens, and sorts in its order. The primary key would reveal hidden entries."""
        return f"{self.number:06d}-{self.aside:05d}"


class UndoRequest(models.Model):
    """A wish to take back an entry, waiting for consent."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="undo_request")
    entry = models.ForeignKey(Entry, on_delete=models.CASCADE)
    role = models.CharField(max_length=16)
    who = models.JSONField()
