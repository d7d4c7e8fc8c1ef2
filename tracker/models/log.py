"""Stores the log, which has every change with enough to read it, undo it and replay it."""

from typing import Literal, NotRequired, TypedDict

from django.db import models
from django.utils import timezone

from tracker.models.games import Game
from tracker.models.tracks import Row


class Line(TypedDict):
    text: object  # The text is a message, as `rules.text.encode` writes it.
    owner: str


class Die(TypedDict):
    sides: int
    face: int
    real: bool
    side: str  # The die counts towards this side's luck.
    owner: str


class Change(TypedDict):
    track: str
    key: str
    # None stands for no row.
    before: Row | None
    after: Row | None


class Routine(TypedDict):
    """Marks an everyday line of the log. A counter's or a list's has its label and totals, so a run shows as one."""

    kind: Literal["counters", "lists", "phases", "devices"]
    counter: NotRequired[object]
    before: NotRequired[int]
    after: NotRequired[int]


class SentFile(TypedDict):
    """Describes the file that a message carries. An `Attachment` holds its bytes."""

    name: str
    size: int
    sha256: str
    picture: bool
    missing: NotRequired[bool]  # The game was imported without it.


class EntryKind(models.TextChoices):
    CHANGE = "change"
    UNDO = "undo"
    CHAT = "chat"
    NOTE = "note"
    ROLL = "roll"
    ANNOUNCEMENT = "announcement"
    ALERT = "alert"  # An alert says that somebody has gained sight of secrets.
    SYSTEM = "system"
    HAND_OVER = "hand-over"


class Entry(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="entries", db_index=False)
    # A public entry takes the next number. A secret one keeps the number, and takes its owner's next `secret_number`.
    number = models.PositiveIntegerField()
    secret_number = models.PositiveIntegerField(default=0)
    owner = models.CharField(max_length=16, blank=True)
    kind = models.CharField(max_length=16, choices=EntryKind)
    at = models.DateTimeField(default=timezone.now)
    turn = models.PositiveIntegerField()
    role = models.CharField(max_length=16)
    who = models.JSONField()
    # The entry was this side's own business, so the other side needs consent to undo it.
    side = models.CharField(max_length=16, blank=True)
    lines: "models.JSONField[list[Line], list[Line]]" = models.JSONField(default=list, blank=True)
    dice: "models.JSONField[list[Die], list[Die]]" = models.JSONField(default=list, blank=True)
    changes: "models.JSONField[list[Change], list[Change]]" = models.JSONField(default=list, blank=True)
    # This is true if dice were rolled, a secret was shown or the sides agreed to the change.
    undo_needs_consent = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    tap = models.CharField(max_length=40, blank=True)
    # This browser tapped, so the entry does not make its own later taps late. It never leaves the server.
    device = models.CharField(max_length=32, blank=True, default="")
    # An undo or a roll-back lists the primary keys of the entries that it took back, which a redo brings back.
    taken_back = models.JSONField(null=True, blank=True)
    # These name what changed outside the tracks, for a screen that catches up. Null means that it is not known.
    topics = models.JSONField(null=True, blank=True)
    # This is the entry's place among the game's public rolls, or 0 if it is not one.
    roll = models.PositiveIntegerField(default=0)
    # This message tells in one public line a roll, or what was applied of one, where the first line will not do.
    summary = models.JSONField(null=True, blank=True)
    # The entry applies the result that was rolled in the public entry of this number.
    applies = models.PositiveIntegerField(null=True, blank=True)
    file: "models.JSONField[SentFile | None, SentFile | None]" = models.JSONField(null=True, blank=True)
    # This is set if its first line is one that the log's filters can hide.
    routine: "models.JSONField[Routine | None, Routine | None]" = models.JSONField(null=True, blank=True)
    is_roll_back = models.BooleanField(default=False)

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
        return f"{self.number:06d}-{self.secret_number:05d}"

    @property
    def full_ref(self) -> str:
        """Tells the entry from all the others of its game, since each owner numbers its own secret ones."""
        return f"{self.ref}-{self.owner}" if self.owner else self.ref


class Request(models.Model):
    """A request is a tap that waits for consent. A game has one at a time."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="undo_request")
    # An answer names the request by this number, which is that of the public entry that asked.
    number = models.PositiveIntegerField(default=0)
    role = models.CharField(max_length=16)
    who = models.JSONField()
    what = models.JSONField(default=str)
    # The tap is made again with this action and these values, once nobody is left in `needs`.
    action = models.CharField(max_length=32, default="undo")
    values = models.JSONField(default=dict)
    needs = models.JSONField(default=list)
    # It lapses when the row with this key changes, or, if blank, when anything does.
    about = models.CharField(max_length=48, blank=True)
    # The tap would show these sides' secrets. If there are any, the game master cannot answer for anybody.
    uncovers = models.JSONField(default=list)
    device = models.CharField(max_length=32, blank=True, default="")  # This is the browser that asked.
    # These tables show what is asked for. Each has a caption, a head, rows and notes, as messages.
    grids = models.JSONField(default=list)
    # A request to undo names the entry that it would take back.
    entry = models.ForeignKey(Entry, null=True, on_delete=models.CASCADE)


class Draft(models.Model):
    """Holds what a player has entered in one control of a card that both sides share. It is public, and not logged."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="drafts", db_index=False)
    control = models.CharField(max_length=160)
    values = models.JSONField(default=list)
    # The serial counts up within a game, so that a screen can drop a draft that arrives late.
    serial = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "control"], name="one_draft_a_control")]
