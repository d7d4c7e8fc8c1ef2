"""Stores an event's players, its rounds, and who meets whom."""

from django.db import models
from django.urls import reverse

from tracker.models.games import Console, Game, new_token

NOBODY = "no-show"  # This stands in place of the winning side. No side's name has a hyphen.


class Player(models.Model):
    console = models.ForeignKey(Console, on_delete=models.CASCADE, related_name="players")
    name = models.CharField(max_length=40)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    dropped = models.BooleanField(default=False)
    sits_out = models.PositiveSmallIntegerField(null=True)  # This is the number of a round that the player misses.
    # A player who was only named at a table, and never entered in the list, goes with their last chair.
    is_entered = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["console", "name"], name="one_player_a_name")]

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.token])


class Round(models.Model):
    console = models.ForeignKey(Console, on_delete=models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    system = models.CharField(max_length=16)
    kind = models.CharField(max_length=32)  # This is the key of the game that is played.
    options = models.JSONField(default=dict)  # These are the fields that started its games, as they were posted.
    sides = models.JSONField(default=list)  # This lists each side in order, with its name as a message.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["console", "number"], name="one_round_a_number")]


class Pairing(models.Model):
    """Holds who meets at one table. A bye has a round and no table, and a table that was made by hand has neither."""

    console = models.ForeignKey(Console, on_delete=models.CASCADE, related_name="pairings")
    round = models.ForeignKey(Round, null=True, on_delete=models.CASCADE, related_name="pairings")
    table = models.PositiveSmallIntegerField(null=True)
    game = models.OneToOneField(Game, null=True, on_delete=models.SET_NULL, related_name="pairing")
    # A game holds its own result. This is read only if nobody came, the game has gone, or the event is closed.
    winner = models.CharField(max_length=16, blank=True, default="")

    @property
    def is_bye(self) -> bool:
        return self.round_id is not None and self.table is None

    def result_with(self, game_winner: str) -> str:
        """Returns the result while there is a game and the event is open. A game that was played after all counts."""
        return game_winner or (NOBODY if self.winner == NOBODY else "")


class Chair(models.Model):
    """A chair puts one player on one side of a pairing."""

    pairing = models.ForeignKey(Pairing, on_delete=models.CASCADE, related_name="chairs")
    player = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="chairs")
    side = models.CharField(max_length=16, blank=True)
    position = models.PositiveSmallIntegerField(default=0)  # The game's first side is 0.
    # Somebody had the side's seat before this player got the chair, so the player's link must not open it.
    was_taken = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
