"""Stores who wants alerts, and what is still to be sent. Neither is in the tracks, the log or an export."""

from django.db import models
from django.utils import timezone

from tracker.models.games import Game, Seat


class Service(models.TextChoices):
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"
    NTFY = "ntfy", "ntfy"
    OTHER = "other"  # This is any other webhook, at an origin that the server's owner has added.
    PUSH = "push"


class Problem(models.TextChoices):
    SILENT = "silent"  # The post could not be sent.
    UNANSWERED = "unanswered"  # It was sent, so the service may have taken it.
    REFUSED = "refused"  # The service failed this time, as with a 500.
    REJECTED = "rejected"  # It was refused in a way that no retry can mend.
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
    # The browser subscribed to this public key of the server's. It is blank if that is not known.
    server_key = models.CharField(max_length=100, blank=True, default="")
    # The device reached this server at this origin, so links use it.
    origin = models.CharField(max_length=300, blank=True)
    rolls = models.BooleanField(default=False)
    delivered = models.DateTimeField(null=True)
    # These count the failed attempts since the last delivery, and say why the latest failed.
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(max_length=16, choices=Problem, blank=True)
    given_up = models.PositiveIntegerField(default=0)  # This counts the posts that were dropped since the last test.


class Call(models.Model):
    """A call is a "your move" that waits until the other side has finished playing."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="calls")
    role = models.CharField(max_length=16)  # This role is called.
    by = models.CharField(max_length=16)  # This role made the move.
    # These are entries' primary keys: the one that last made the call, and the first hand-over that it carries.
    entry = models.PositiveBigIntegerField()
    hand_over = models.PositiveBigIntegerField(null=True)
    made = models.DateTimeField()
    due = models.DateTimeField(db_index=True)  # A sender then looks again whether it can go.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "role"], name="one_call_a_role")]


class Alert(models.Model):
    subscription = models.ForeignKey(Subscription, on_delete=models.CASCADE, related_name="alerts")
    # Several subscriptions may share an address, and their posts take turns.
    address_digest = models.CharField(max_length=64, db_index=True)
    text = models.TextField()
    link = models.TextField(blank=True)
    # A posted roll or warning is for the record, and lets any other post go first.
    for_the_record = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    unanswered = models.PositiveIntegerField(default=0)  # The service may have taken this many of the attempts.
    # Nobody touches the row until then: it is the next attempt, or the end of a lease, or of the pause after sending.
    due = models.DateTimeField(default=timezone.now)
    holds_until = models.DateTimeField(default=timezone.now)  # No post goes to its address until then.
    leased = models.BooleanField(default=False)
    # A post that is delivered or given up still holds its address back, for the pause that the service wants.
    finished = models.BooleanField(default=False)


class ServiceOrigin(models.Model):
    """Holds what a service limits for the whole server, so that every worker and every restart keeps to it."""

    origin = models.CharField(max_length=300, unique=True)
    # This many posts were sent there on this day, in UTC.
    day = models.DateField(null=True)
    posts = models.PositiveIntegerField(default=0)
    # A push service gets the same signed token until this time.
    token = models.TextField(blank=True)
    token_until = models.DateTimeField(null=True)
