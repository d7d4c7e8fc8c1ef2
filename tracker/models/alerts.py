"""Stores who wants alerts, and what is still to be sent. Neither is in the tracks, the log or an export."""

from django.db import models
from django.utils import timezone

from tracker.models.games import Seat


class Service(models.TextChoices):
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"
    NTFY = "ntfy", "ntfy"
    OTHER = "other"  # This is any other webhook, at an origin that the server's owner has added.
    PUSH = "push"


class Problem(models.TextChoices):
    SILENT = "silent"
    REFUSED = "refused"
    BUSY = "busy"
    REDIRECTED = "redirected"
    FORBIDDEN = "forbidden"
    GONE = "gone"


class Subscription(models.Model):
    # This is null once the seat's link is replaced. The row then lasts only until the post that says so has gone.
    seat = models.ForeignKey(Seat, null=True, on_delete=models.CASCADE, related_name="subscriptions")
    device = models.CharField(max_length=32)
    language = models.CharField(max_length=8)
    service = models.CharField(max_length=8, choices=Service)
    # The address is a secret. It is blank once the service says that it is gone, and the row only tells its player so.
    address = models.TextField()
    push_key = models.CharField(max_length=100, blank=True)
    push_secret = models.CharField(max_length=100, blank=True)
    # The device reached this server at this origin, so links use it.
    origin = models.CharField(max_length=300, blank=True)
    rolls = models.BooleanField(default=False)
    delivered = models.DateTimeField(null=True)
    # These count the failed attempts since the last delivery, and say why the latest failed.
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=16, choices=Problem, blank=True)


class Alert(models.Model):
    subscription = models.ForeignKey(Subscription, on_delete=models.CASCADE, related_name="alerts")
    # Several subscriptions may share an address. Only the oldest row for each address is ever tried.
    address_digest = models.CharField(max_length=64, db_index=True)
    text = models.TextField()
    link = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    # Nobody touches the row until then: it is the next attempt, or the end of a lease, or of the pause after sending.
    due = models.DateTimeField(default=timezone.now)
    leased = models.BooleanField(default=False)
    # A post that is delivered or given up still holds its address back, for the pause that the service wants.
    finished = models.BooleanField(default=False)
