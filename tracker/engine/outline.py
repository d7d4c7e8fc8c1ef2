"""What a board has to know of its game: its sides, tracks, counters and turns. `kinds.py` adds what the game does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from django.apps import apps

from rules.sequence import TurnSequence
from rules.settings import BaseSettings
from rules.text import Term, Text
from tracker.models import GM, SPECTATOR, TABLE, Track


class News(StrEnum):
    """What a panel can watch, besides tracks."""

    ANY_ENTRY = auto()
    # Whatever the header is drawn from.
    STATUS = auto()
    NEW_TURN = auto()
    # The game is paused, archived or renamed.
    GAME = auto()
    REQUEST = auto()
    NOTES = auto()
    ANNOUNCEMENT = auto()


Topic = type[Track] | str


@dataclass(frozen=True)
class CounterSpec:
    name: str
    # "{side}" in it stands for the name of the side whose colour it wears.
    label: Text
    # Who may change it by hand; blank for anyone.
    side: str = ""
    # Whose colour it wears.
    colour: str = ""
    # The label without what the surroundings already say.
    short: Text | None = None
    high: int = 9999
    # The keyboard shortcut that raises it; with Shift, it lowers it.
    key: str = ""


@dataclass(eq=False, kw_only=True)
class Outline:
    slug: str
    title: Text
    sides: Sequence[Term]
    sequence: TurnSequence
    counters: Sequence[CounterSpec] = ()
    # The game's settings dataclass, at its defaults.
    defaults: BaseSettings = field(default_factory=BaseSettings)
    # A track with a `side` and a `name`, if the players can rename the sides.
    names: type[Track] | None = None
    # What else a spreadsheet may call each side.
    nicknames: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def tracks(self) -> Mapping[str, type[Track]]:
        models = (model for model in apps.get_models() if model._meta.app_label in ("tracker", self.slug))
        return {model.track_name(): model for model in models if issubclass(model, Track)}

    @cached_property
    def counter_specs(self) -> Mapping[str, CounterSpec]:
        return {spec.name: spec for spec in self.counters}

    @property
    def roles(self) -> list[str]:
        return [*self.sides, TABLE, GM, SPECTATOR]


OUTLINES: dict[str, Outline] = {}
