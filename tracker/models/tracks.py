"""Has the base model of every track, and the tracks that all games share."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models

from rules.mending import MAX_CELL_LENGTH, Mend
from rules.rolls import Roll
from rules.text import Term, check, decode
from tracker.models.games import Game

E = TypeVar("E", bound=Term)
Row = dict[str, Any]
MAX_BRIEFING_LENGTH = 4000
DRAW = "drawn-game"  # This stands in place of the winning side. No side's name has a hyphen.


class TermField(models.CharField):
    """Holds one of a game's terms. Migrations see a plain CharField, so they never depend on the rules."""

    def __init__(self, terms: type[Term], **options: Any) -> None:
        self.terms = terms
        super().__init__(max_length=32, **options)

    def clone(self) -> Any:
        return models.CharField(**self.deconstruct()[3])

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        if "default" in options:
            options["default"] = options["default"] and str(options["default"])
        return name, "django.db.models.CharField", args, options

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        try:
            return None if value is None else self.terms(value)
        except ValueError as error:
            raise ValidationError(str(error)) from None


def term(terms: type[E], **options: Any) -> E:
    return cast(E, TermField(terms, **options))


def validate_texts(value: object) -> None:
    try:
        if not isinstance(value, list):
            raise ValueError("not a list of messages")
        check(decode(value))
    except ValueError as error:
        raise ValidationError(str(error)) from None


def texts() -> list[Any]:
    return cast(list[Any], models.JSONField(default=list, blank=True, validators=[validate_texts]))


def validate_texts_by_name(value: object) -> None:
    validate_texts(list(value.values()) if isinstance(value, dict) else None)


def texts_by_name() -> dict[str, Any]:
    return cast(dict[str, Any], models.JSONField(default=dict, blank=True, validators=[validate_texts_by_name]))


def validate_roll(value: object) -> None:
    try:
        Roll.from_stored(value)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def stored_roll() -> dict[str, Any]:
    return cast(dict[str, Any], models.JSONField(default=dict, blank=True, validators=[validate_roll]))


def copy_of(value: Any) -> Any:
    """Copies a column's value, which is JSON data. `deepcopy` takes several times as long."""
    if isinstance(value, dict):
        return {name: copy_of(item) for name, item in value.items()}
    return [copy_of(item) for item in value] if isinstance(value, list) else value


class Track(models.Model):
    """Holds a row of a game's state. Actions change rows in memory, and the write path stores and logs the changes."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    # Keys are unique in a game, are never reused, and sort in order of creation. Screens and the log use nothing else.
    key = models.SlugField(max_length=48, db_index=False)
    # Only this side may see the row. It is blank when the row is public.
    owner = models.CharField(max_length=16, blank=True)

    topic_column: ClassVar[str] = ""  # A panel can watch the rows that have one value in this column: see `only`.
    permanent: ClassVar[bool] = False  # Its rows are made when the game starts, and are never removed.
    # A change to such tracks alone is bookkeeping, which the after-action report leaves out.
    is_bookkeeping: ClassVar[bool] = False
    outside_play: ClassVar[bool] = False  # Its rows are no part of play, so a roll-back leaves them as they are.
    # Rolls depend on its rows, so a roll is refused if somebody has changed one since the tap.
    affects_rolls: ClassVar[bool] = False
    refers: ClassVar[tuple[str, ...]] = ()  # These columns hold another row's key, which a scenario renumbers.
    extends_definition: ClassVar[bool] = False  # Its rows add to the game's definition: see `GameKind.extended_by`.
    stored_name: ClassVar[str] = ""  # Logs and files know the track by this name, if not by its class's.
    # A row from a file that lacks one of these columns goes through its step, which its migration also runs.
    upgrades: ClassVar[Mapping[str, Callable[[Row], Row]]] = {}

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="%(app_label)s_%(class)s_key")]

    @classmethod
    def track_name(cls) -> str:
        return cls.stored_name or str(cls._meta.model_name)

    @classmethod
    def only(cls, value: object) -> str:
        """Returns a topic for a panel to watch, such as `Counter.only("axis_losses")`."""
        return f"{cls.track_name()}:{value}"

    @classmethod
    @cache
    def columns(cls) -> tuple[str, ...]:
        return tuple(field.name for field in cls._meta.fields if field.name not in ("id", "game", "key"))

    def snapshot(self) -> Row:
        return {name: copy_of(getattr(self, name)) for name in self.columns()}

    @classmethod
    def values_in(cls, row: Row) -> Row:
        """Converts a logged row's values to those that the model holds. A list or a dict is not copied."""
        return {name: cls.field_called(name).to_python(value) for name, value in row.items()}

    @classmethod
    @cache
    def field_called(cls, name: str) -> Any:
        return cls._meta.get_field(name)

    def restore(self, row: Row) -> None:
        """Columns added since the row was logged keep their defaults."""
        for name, value in self.values_in(copy_of(row)).items():
            setattr(self, name, value)


class Clock(Track):
    turn = models.PositiveSmallIntegerField(default=1)
    phase = models.CharField(max_length=32)
    finished = models.BooleanField(default=False)
    # This is a side or `DRAW` once the players or the game master have given the result, and blank until then.
    winner = models.CharField(max_length=16, blank=True, default="")

    permanent = is_bookkeeping = True


class Counter(Track):
    name = models.CharField(max_length=32)
    value = models.IntegerField(default=0)

    topic_column, is_bookkeeping = "name", True


class Basis(models.TextChoices):
    RULEBOOK = "", "rulebook"
    BY_HAND = "by hand"  # The players will apply it by hand, so the row has no value.
    MADE_UP = "made up"  # A demo, or a scenario of ours, made the value up.


class SettingValue(Track):
    """Holds what the players' rulebook says: a setting that they confirmed or entered, or a cell that they changed."""

    name = models.CharField(max_length=64)  # This is a setting's name, or a cell's address.
    value = models.IntegerField(null=True, blank=True)
    cell = models.CharField(max_length=MAX_CELL_LENGTH, blank=True)
    basis = models.CharField(max_length=8, choices=Basis, blank=True, default="")

    is_bookkeeping = outside_play = affects_rolls = True

    @property
    def mend(self) -> Mend | None:
        return Mend.at(self.name, self.cell)


class Reminder(Track):
    """A reminder is a line of the schedule, or a line that the players wrote themselves."""

    turn = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=200)
    done = models.BooleanField(default=False)
    side = models.CharField(max_length=16, blank=True)  # The line concerns this side, or everybody if it is blank.

    is_bookkeeping = outside_play = True


class Brief(Track):
    """Holds the name and the briefing of the scenario that a game was started from."""

    name = models.CharField(max_length=80)
    text = models.TextField(blank=True, validators=[MaxLengthValidator(MAX_BRIEFING_LENGTH)])

    is_bookkeeping = outside_play = True


class Entrant(Track):
    side = models.CharField(max_length=16)
    name = models.CharField(max_length=40)

    is_bookkeeping = outside_play = True
