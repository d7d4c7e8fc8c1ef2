"""Games, the seats at them, and the devices in those seats."""

from __future__ import annotations

import hashlib
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

if TYPE_CHECKING:
    from tracker.engine.definition import GameKind

# The roles that are not a side. The host's "seat" is the seats page, and sees nothing of the game.
TABLE, GM, SPECTATOR, HOST = "table", "gm", "spectator", "host"
# No role, but the sight of the game master in a refereed game: every secret.
REFEREE = "referee"
# After a side's name: the owner of its team's chat, and the sight of its own seat, which a look lacks.
TEAM = "_team"


def visible(owner: str, sight: str) -> bool:
    """The whole rule of secrecy: only a side sees what it owns, and a referee. `Game.sight` gives a role's sight."""
    return owner in ("", sight, sight.removesuffix(TEAM)) or sight == REFEREE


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
    # This is the key of its definition, which for a built-in game is its slug.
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
    # The server's dice only, and no seat that sees both sides.
    strict = models.BooleanField(default=False)
    # Entries with public dice so far.
    rolls = models.PositiveIntegerField(default=0)
    # The side that was handed the move, while the game itself would name another.
    handed_to = models.CharField(max_length=16, blank=True)
    # Since when each role has been waited for, in ISO 8601.
    awaited = models.JSONField(default=dict)
    # The commanders who have said that they are done: their turn and phase, and their names as messages.
    done = models.JSONField(default=dict)

    # `definition_of` keeps the game's definition here. It is no column.
    definition: GameKind | None = None

    def sight(self, role: str, is_look: bool = False) -> str:
        """Whose secrets a role sees. `is_look` is for a look."""
        if role == GM and self.refereed:
            return REFEREE
        return role if is_look or role in ("", TABLE, GM, SPECTATOR) else role + TEAM

    def version_for(self, role: str, is_look: bool = False) -> int:
        sight = self.sight(role, is_look)
        return self.version + sum(count for owner, count in self.secret_versions.items() if visible(owner, sight))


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
    # In a strict game, the link that was handed out. It still leads here, on the devices that have the seat.
    first_token = models.CharField(max_length=32, blank=True, db_index=True)

    # Of the device that the seat was opened for, if any: its player's name, and its place among the seat's devices.
    device, player, place = "", "", 0
    # That device has shown this game's log before.
    returning = False

    def get_absolute_url(self) -> str:
        return reverse("seats" if self.role == HOST else "table", args=[self.token])

    @property
    def sight(self) -> str:
        return self.game.sight(self.role, self.is_look)

    @property
    def is_look(self) -> bool:
        return self.lender_id is not None

    @property
    def commander(self) -> str:
        """Tells team-mates' devices apart, in public."""
        return f"{self.role} {self.place}"

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= timezone.now()


class Visit(models.Model):
    """A browser that has opened a seat."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="visits")
    device = models.CharField(max_length=32)
    opened = models.DateTimeField(default=timezone.now)
    # The same in all of a browser's visits.
    player = models.CharField(max_length=40, blank=True)
    # These are entries' primary keys, and never leave the server. The first is the last entry that reached this browser.
    seen = models.PositiveBigIntegerField(default=0)
    # "Since you left" holds what follows `missed_after`, up to `missed_until`, until it is dismissed.
    missed_after = models.PositiveBigIntegerField(null=True)
    missed_until = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "seat"], name="one_visit_a_seat")]


class Invitation(models.Model):
    """A link that seats one team-mate."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires = models.DateTimeField()
    # The device that used it.
    guest = models.CharField(max_length=32, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Permit(models.Model):
    """A side's leave for one device to see its secrets once."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="permits")
    # The seat that asked.
    role = models.CharField(max_length=16)
    device = models.CharField(max_length=32)
    # The side that may be looked at, or blank for an export of the whole game.
    side = models.CharField(max_length=16, blank=True)
    expires = models.DateTimeField()


class ReplacedLink(models.Model):
    """A device that had a side's seat until the game master replaced its link, and is to be told so."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="replaced_links")
    device = models.CharField(max_length=32, db_index=True)
    token = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(default=timezone.now)


class Presence(models.Model):
    """An open socket: where to push, and in which language. A screen that polls has no language, and gets no push."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="presences")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="presences")
    role = models.CharField(max_length=16)
    is_look = models.BooleanField(default=False)
    device = models.CharField(max_length=32, blank=True)
    channel = models.CharField(max_length=100, unique=True)
    language = models.CharField(max_length=8)
    # Renewed now and then, so that the rows of a crashed worker lapse.
    renewed = models.DateTimeField(default=timezone.now)
