"""What a board has to know of its game: its sides, tracks, counters and turns. `kinds.py` adds what the game does."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property, lru_cache

from django.apps import apps

from rules.sequence import TurnSequence
from rules.settings import BaseSettings
from rules.text import Term, Text
from tracker.models import GM, SPECTATOR, TABLE, Game, RuleSet, Track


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
    low: int = 0
    # Only its side sees it.
    secret: bool = False
    # Goes before its panel's name, where a player chose that name.
    prefix: str = ""

    @property
    def panel(self) -> str:
        return self.prefix + self.name

    @property
    def owner(self) -> str:
        return self.side if self.secret else ""


def key_of(source: str) -> str:
    return "r" + hashlib.sha256(source.encode()).hexdigest()[:31]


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

    # For a rule set: its file, the folder of the game that plays it, and a track with the `source` of each added table.
    source: str = ""
    folder: str = ""
    additions: type[Track] | None = None

    @property
    def home(self) -> str:
        """Names its templates' folder and its models' app."""
        return self.folder or self.slug

    @cached_property
    def key(self) -> str:
        """What a stored game calls it."""
        return key_of(self.source) if self.source else self.slug

    @cached_property
    def tracks(self) -> Mapping[str, type[Track]]:
        models = (model for model in apps.get_models() if model._meta.app_label in ("tracker", self.home))
        return {model.track_name(): model for model in models if issubclass(model, Track)}

    @cached_property
    def counter_specs(self) -> Mapping[str, CounterSpec]:
        return {spec.name: spec for spec in self.counters}

    @property
    def roles(self) -> list[str]:
        return [*self.sides, TABLE, GM, SPECTATOR]


OUTLINES: dict[str, Outline] = {}
# Makes a game of a slug, a rule set's source and the tables added to it. The game that plays rule sets puts it here.
BUILDERS: list[Callable[[str, str, Sequence[str]], Outline]] = []


@lru_cache(maxsize=256)
def built(slug: str, source: str, added: tuple[str, ...] = ()) -> Outline:
    """Refuses a bad rule set."""
    return BUILDERS[0](slug, source, added)


@lru_cache(maxsize=256)
def stored_source(key: str) -> str:
    return RuleSet.objects.get(key=key).source


def outline_of(game: Game) -> Outline:
    found: Outline | None = game.outline or OUTLINES.get(game.kind)
    return found or built(game.kind, stored_source(game.kind), tuple(game.added))


def unstored(outline: Outline) -> Game:
    """To put a board on, before there is a game."""
    game = Game(kind=outline.key)
    game.outline = outline
    return game
