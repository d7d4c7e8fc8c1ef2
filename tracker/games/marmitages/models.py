"""The tracks of a battle of Marmitages."""

from fractions import Fraction

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from rules.marmitages import budget
from rules.marmitages.fire import MAX_POINTS, Guns
from rules.marmitages.terms import MAX_TABLE_SIZE, UNITS, WORKS, Item, Place, Side
from rules.marmitages.terrain import Ground, Terrain, Theater
from rules.text import T, Term, Text
from tracker.games.marmitages.migrations._rolls import row_with_roll
from tracker.kit import Track, stored_roll, term

MAX_OBJECTIVES, MAX_LAST_TURN = 20, 99
NAME = "[A-T](20|1[0-9]|[1-9])"
SECTOR = RegexValidator(rf"\A{NAME}\Z")
SECTORS = RegexValidator(rf"\A{NAME}(,{NAME}){{0,{MAX_OBJECTIVES - 1}}}\Z")
SIZE = [MinValueValidator(2), MaxValueValidator(MAX_TABLE_SIZE)]
TURN = [MinValueValidator(1), MaxValueValidator(MAX_LAST_TURN)]


class Battle(Track):
    year = models.PositiveSmallIntegerField()
    theater = term(Theater)
    width = models.PositiveSmallIntegerField(validators=SIZE)
    depth = models.PositiveSmallIntegerField(validators=SIZE)
    meeting = models.BooleanField(default=False)
    first = term(Side)  # This side moves first, and is the attacker unless this is a meeting battle.
    blind = models.BooleanField(default=False)  # Lists and placement are secret at this moment.
    # Reinforcing points have reached their counters up to this turn. Null stands for the present turn.
    paid = models.PositiveSmallIntegerField(null=True, blank=True)
    winner: Side | None = term(Side, null=True, blank=True)
    # The objectives are sectors' names, with commas between them.
    objectives = models.CharField(max_length=80, blank=True, default="", validators=[SECTORS])
    last_turn = models.PositiveSmallIntegerField(null=True, blank=True, validators=TURN)

    permanent = affects_rolls = True

    @property
    def objective_places(self) -> list[Place]:
        return [Place.named(name) for name in self.objectives.split(",") if name]

    def has(self, place: Place) -> bool:
        return place.file <= self.width and place.row <= self.depth

    def clean(self) -> None:
        named = self.objective_places
        if len(set(named)) < len(named) or not all(map(self.has, named)):
            raise ValidationError({"objectives": str(T("Each objective is a different sector of the table."))})


class Force(Track):
    side = term(Side)
    name = models.CharField(max_length=30, blank=True)
    budget = models.PositiveSmallIntegerField(validators=[MinValueValidator(1)])

    permanent = outside_play = True


class Preparation(Track):
    side = term(Side)
    rolled = models.BooleanField(default=False)  # The side's half of the table has its terrain.
    ready = models.BooleanField(default=False)

    permanent = is_bookkeeping = True


class Sector(Track):
    """A sector with no row is open ground."""

    place = models.CharField(max_length=3, validators=[SECTOR])
    terrain = term(Terrain, default=Terrain.CLEAR)
    churned = models.BooleanField(default=False)

    is_bookkeeping = affects_rolls = True

    @property
    def ground(self) -> Ground:
        return Ground(self.terrain, self.churned)


class ArmyLine(Track):
    side = term(Side)
    item = term(Item)
    count = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=30, blank=True)
    price = models.FloatField(null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(999)])
    mountain = models.BooleanField(default=False)
    arrives = models.PositiveSmallIntegerField(default=0)

    topic_column, is_bookkeeping = "side", True

    @property
    def deploys(self) -> bool:
        return self.item in UNITS + WORKS

    @property
    def line(self) -> budget.Line:
        price = None if self.price is None else Fraction(str(self.price))
        return budget.Line(self.item, self.count, self.name, price, self.mountain, self.arrives)


class Piece(Track):
    side = term(Side)
    item = term(Item)
    name = models.CharField(max_length=30, blank=True)
    mountain = models.BooleanField(default=False)
    # This is the key of the army line that paid for the piece. It is blank for an unlisted piece.
    line = models.CharField(max_length=48, blank=True)
    place = models.CharField(max_length=3, validators=[SECTOR])
    # These are the turns of its latest move and of its latest assault, or 0 if it has made none.
    moved = models.PositiveSmallIntegerField(default=0)
    assaulted = models.PositiveSmallIntegerField(default=0)
    lost = models.BooleanField(default=False)

    topic_column, is_bookkeeping, refers = "lost", True, ("line",)
    affects_rolls = True

    @property
    def at(self) -> Place:
        return Place.named(self.place)

    @property
    def is_unit(self) -> bool:
        return self.item in UNITS

    @property
    def text(self) -> Text:
        return budget.title(self.item, self.name, self.mountain)


class Fire(Track):
    """Interdiction that is paid for, and falls at the end of the enemy's turn."""

    side = term(Side)
    place = models.CharField(max_length=3, validators=[SECTOR])
    guns = term(Guns)
    points = models.PositiveSmallIntegerField(validators=[MaxValueValidator(MAX_POINTS)])


class Salvo(Track):
    """What some fire did. It stays beside the map until the turn in which it is read ends."""

    side = term(Side)
    roll = stored_roll()
    # It may have killed up to this many miniatures that are not on the map. This is 0 once the players have counted.
    uncounted = models.PositiveSmallIntegerField(default=0)

    upgrades = {"roll": row_with_roll}


class Step(Term):
    LOSSES = "losses"
    PURSUIT = "pursuit"
    OVER = "over"


class Clash(Track):
    """An assault that was rolled. It stays until the turn ends, since attrition counts it."""

    turn = models.PositiveSmallIntegerField()
    side = term(Side)
    origin = models.CharField(max_length=3, blank=True, validators=[SECTOR])
    target = models.CharField(max_length=3, blank=True, validators=[SECTOR])
    # This lists the keys of the units that fought, of both sides, with commas between them.
    units = models.TextField(blank=True)
    attacker_losses = models.PositiveSmallIntegerField()
    defender_losses = models.PositiveSmallIntegerField()
    roll = stored_roll()
    # A side that has chosen its own losses, in place of those proposed, has their keys here.
    chosen = models.JSONField(default=dict, blank=True)
    step = term(Step, default=Step.LOSSES)

    upgrades = {"roll": row_with_roll}

    @property
    def winner(self) -> Side:
        return self.side if self.defender_losses else self.side.enemy

    @property
    def given_up(self) -> str:
        return self.target if self.defender_losses else self.origin

    def losses(self, side: Side) -> int:
        return self.attacker_losses if side is self.side else self.defender_losses
