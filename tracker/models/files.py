"""Stores the files that messages carry. They are in the database, so every backup and every worker has them."""

from django.db import models
from django.utils import timezone

from tracker.models.games import Game


class Attachment(models.Model):
    # This is null once the game is deleted. The row then lasts only until its pieces have been removed.
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="attachments")
    # These are the `full_ref` and the owner of its message. Both are blank until that has been written.
    ref = models.CharField(max_length=48, blank=True)
    owner = models.CharField(max_length=16, blank=True)
    size = models.PositiveBigIntegerField()
    created = models.DateTimeField(default=timezone.now)
    thumbnail = models.BinaryField(null=True)


class AttachmentPiece(models.Model):
    """A file is stored a piece at a time, in order, so that other tables' taps get the write lock in between."""

    attachment = models.ForeignKey(Attachment, on_delete=models.CASCADE, related_name="pieces")
    data = models.BinaryField()
