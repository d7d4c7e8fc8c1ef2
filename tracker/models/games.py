"""Stores games, the seats at them, and the devices in those seats."""

from __future__ import annotations

import hashlib
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

if TYPE_CHECKING:
    from tracker.engine.definition import GameKind

# These roles are not sides. The host's "seat" is the seats page, and sees nothing of the game.
TABLE, GM, SPECTATOR, HOST = "table", "gm", "spectator", "host"
# A sight names whose secrets a seat may see. It is usually the seat's role, but there are two wider ones.
REFEREE = "referee"  # The game master of a refereed game has this sight, and sees every secret.
TEAM = "_team"  # A side's own seat has the sight "<side>_team", which adds its team's chat.


def visible(owner: str, sight: str) -> bool:
    """Only its side and a referee see a secret. `tracker.engine.log.entries` says the same in a query."""
    return owner in ("", sight, sight.removesuffix(TEAM)) or sight == REFEREE


def new_token() -> str:
    """The prefix lets the log formatter find a token wherever it turns up."""
    return f"sw_{secrets.token_urlsafe(16)}"


class Console(models.Model):
    """A console runs one event: a game master's tables, with any players and rounds. Its wall shows them to the room."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=60, blank=True, default="")
    closed = models.BooleanField(default=False)
    # This goes up with each change to the event that is no part of a game, so that its screens know to catch up.
    revision = models.PositiveIntegerField(default=0)
    # The round clock runs until `round_ends`, or else is held with `round_left` to go.
    round_ends = models.DateTimeField(null=True)
    round_left = models.DurationField(null=True)
    round_length = models.DurationField(null=True)  # Each new round sets the clock back to this.

    def get_absolute_url(self) -> str:
        return reverse("console", args=[self.token])

    @property
    def time_left(self) -> timedelta | None:
        return max(self.round_ends - timezone.now(), timedelta()) if self.round_ends else self.round_left

    @property
    def wall_token(self) -> str:
        """This token opens only the wall, and changes when the console's own token does."""
        return f"sw_{self.pk}-{hashlib.sha256(self.token.encode()).hexdigest()[:32]}"


class Game(models.Model):
    kind = models.CharField(max_length=32)  # This is the key of its definition, which for a built-in game is its slug.
    name = models.CharField(max_length=80)
    created = models.DateTimeField(default=timezone.now)
    imported = models.DateTimeField(null=True)
    console = models.ForeignKey(Console, null=True, on_delete=models.SET_NULL, related_name="games")
    paused = models.BooleanField(default=False)
    paused_with_all = models.BooleanField(default=False)  # "Resume all" resumes only what "Pause all" has paused.
    archived = models.BooleanField(default=False)
    # The version counts public entries. Each side's secret ones are counted apart, or the count would give them away.
    version = models.PositiveIntegerField(default=0)
    secret_versions = models.JSONField(default=dict)
    refereed = models.BooleanField(default=False)
    strict = models.BooleanField(default=False)  # In a strict game only the server rolls, and no seat sees both sides.
    rolls = models.PositiveIntegerField(default=0)  # This counts the entries that have public dice.
    # This side was handed the move, although the game itself would name another.
    handed_to = models.CharField(max_length=16, blank=True)
    awaited = models.JSONField(default=dict)  # This says since when each role has been waited for, in ISO 8601.
    # This holds the commanders who have said that they are done: the turn and phase, and their names as messages.
    done = models.JSONField(default=dict)

    definition: GameKind | None = None  # `definition_of` caches the game's definition here. It is not a column.

    def seated_visits(self) -> models.QuerySet[Visit]:
        """Returns the devices that sit at this game. A look is no seat of theirs."""
        return Visit.objects.filter(seat__game=self, seat__lender=None)

    def sight(self, role: str, is_look: bool = False) -> str:
        """Returns the name that `visible` takes to decide whose secrets a role sees. A look misses the team's chat."""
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
    # A seat is private once its side has replaced the link, which the seats page then leaves out.
    private = models.BooleanField(default=False)
    # This is the number of the last public entry that reached one of this seat's screens.
    seen = models.PositiveIntegerField(default=0)
    # A seat with a lender is a look: a side's role, lent for a moment to one device of the table or the game master.
    lender = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="looks")
    expires = models.DateTimeField(null=True)
    # In a strict game, this is the link that was handed out. It still leads here, on the devices that have the seat.
    first_token = models.CharField(max_length=32, blank=True, db_index=True)

    # A seat that is opened for a device has that device, its player's name, and that player's number on the seat.
    device, player, device_number = "", "", 0
    returning = False  # This is true if that device has shown this game's log before.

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
        """Tells team-mates apart, in public."""
        return f"{self.role} {self.device_number}"

    def visits_of_player(self, device: str) -> models.QuerySet[Visit]:
        """Returns this device's visit to the seat, and those of the same player's other devices."""
        visits = Visit.objects.filter(seat=self.pk).annotate(first_visit=Coalesce("continues", "pk"))
        return visits.filter(first_visit__in=visits.filter(device=device).values("first_visit"))

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= timezone.now()


class Visit(models.Model):
    """A visit is one browser's use of one seat."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="visits")
    device = models.CharField(max_length=32)
    opened = models.DateTimeField(default=timezone.now)
    player = models.CharField(max_length=40, blank=True)  # It is the same in all of a browser's games where it is free.
    # A player who continues on another device has a second visit, which names their first.
    continues = models.ForeignKey("self", null=True, on_delete=models.SET_NULL, related_name="+")
    came_or_went = models.DateTimeField(null=True)  # One of this browser's screens last opened or closed then.
    # The columns below hold entries' primary keys, which stay on the server. `seen` is the last that this browser got.
    seen = models.PositiveBigIntegerField(default=0)
    # "Since you left" holds what follows `missed_after`, up to `missed_until`, until it is dismissed.
    missed_after = models.PositiveBigIntegerField(null=True)
    missed_until = models.PositiveBigIntegerField(default=0)
    read = models.PositiveBigIntegerField(default=0)  # The player has read the chat up to this entry.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "seat"], name="one_visit_a_seat")]

    @property
    def first_id(self) -> int:
        """Stands for the player, since it is the same on each of their devices."""
        return self.continues_id or self.pk


class Invitation(models.Model):
    """An invitation is a link that seats one team-mate, or one more device of the player who made it."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires = models.DateTimeField()
    # This is the device that used the link, or blank while none has.
    guest = models.CharField(max_length=32, blank=True)
    # One for the same player names their visit, and also has a short code to type.
    continues = models.ForeignKey(Visit, null=True, on_delete=models.CASCADE, related_name="+")
    code = models.CharField(max_length=8, blank=True, default="", db_index=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Permit(models.Model):
    """A permit lets one device see a side's secrets once."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="permits")
    role = models.CharField(max_length=16)  # This is the role of the seat that asked.
    device = models.CharField(max_length=32)
    # This side may be looked at. It is blank for an export of the whole game.
    side = models.CharField(max_length=16, blank=True)
    expires = models.DateTimeField()


class ReplacedLink(models.Model):
    """Records a device that had a side's seat until the game master replaced its link, so that it can be told."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="replaced_links")
    device = models.CharField(max_length=32, db_index=True)
    token = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(default=timezone.now)


class Presence(models.Model):
    """Says where to push to an open socket, and in which language. A screen that polls has no language and no push."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="presences")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="presences")
    role = models.CharField(max_length=16)
    is_look = models.BooleanField(default=False)
    device = models.CharField(max_length=32, blank=True)
    channel = models.CharField(max_length=100, unique=True)
    language = models.CharField(max_length=8)
    # A live socket renews this now and then, so that the rows of a crashed worker lapse.
    renewed = models.DateTimeField(default=timezone.now)
