"""Games, the seats at them, and the devices in those seats."""

import hashlib
import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

# The roles that are not a side. The host's "seat" is the seats page, and sees nothing of the game.
TABLE, GM, SPECTATOR, HOST = "table", "gm", "spectator", "host"
# No role, but the sight of the game master in a refereed game: every secret.
REFEREE = "referee"


def new_token() -> str:
    """The prefix lets the log formatter find a token wherever it turns up."""
    return f"sw_{secrets.token_urlsafe(16)}"


class Console(models.Model):
    """A game master's view over several games."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    # The round clock runs until `round_ends`, or else is held with `round_left` to go.
    round_ends = models.DateTimeField(null=True)
    round_left = models.DurationField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("console", args=[self.token])

    @property
    def time_left(self) -> timedelta | None:
        return max(self.round_ends - timezone.now(), timedelta()) if self.round_ends else self.round_left

    @property
    def wall_token(self) -> str:
        """It opens the wall alone, and changes with the console's own."""
        return f"sw_{self.pk}-{hashlib.sha256(self.token.encode()).hexdigest()[:32]}"


class Game(models.Model):
    kind = models.CharField(max_length=32)
    name = models.CharField(max_length=80)
    created = models.DateTimeField(default=timezone.now)
    imported = models.DateTimeField(null=True)
    console = models.ForeignKey(Console, null=True, on_delete=models.SET_NULL, related_name="games")
    paused = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Public entries so far. Each side's secret entries are counted apart, or the count would give them away.
    version = models.PositiveIntegerField(default=0)
    secret_versions = models.JSONField(default=dict)
    refereed = models.BooleanField(default=False)

    def sight(self, role: str) -> str:
        """Whose secrets a role sees."""
        return REFEREE if role == GM and self.refereed else role

    def version_for(self, role: str) -> int:
        sight = self.sight(role)
        return self.version + sum(count for owner, count in self.secret_versions.items() if sight in (owner, REFEREE))


class Seat(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats")
    role = models.CharField(max_length=16)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # The side replaced its link, so the seats page no longer shows it.
    private = models.BooleanField(default=False)
    # The last public entry that reached one of this seat's screens.
    seen = models.PositiveIntegerField(default=0)
    # A look: a side's role lent for a moment to one device of the table or the game master.
    lender = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="looks")
    expires = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("seats" if self.role == HOST else "table", args=[self.token])

    @property
    def sight(self) -> str:
        return self.game.sight(self.role)

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= timezone.now()


class Visit(models.Model):
    """A browser that has opened a seat."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="visits")
    device = models.CharField(max_length=32)
    opened = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "seat"], name="one_visit_a_seat")]


class Presence(models.Model):
    """An open socket: where to push, and in which language. A screen that polls has no language, and gets no push."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="presences")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="presences")
    role = models.CharField(max_length=16)
    channel = models.CharField(max_length=100, unique=True)
    language = models.CharField(max_length=8)
    # Renewed now and then, so that the rows of a crashed worker lapse.
    renewed = models.DateTimeField(default=timezone.now)
