"""Finds a game's definition: for a stored game, an address or a file."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol

from tracker.models import Game

if TYPE_CHECKING:
    from tracker.engine.definition import GameKind

KINDS: dict[str, GameKind] = {}  # This holds the games that are written in Python, by slug.


class SavedGame(NamedTuple):
    """Holds a game that one browser is offered, and what that browser has renamed it to, if anything."""

    kind: GameKind
    name: str


class GameSource(Protocol):
    """A source is a plug-in that supplies the games which are not written in Python."""

    home_template: str  # The home page includes this template below the games, with what `home_context` returns.

    def definition_of(self, game: Game) -> GameKind | None: ...

    def find(self, slug: str) -> GameKind | None: ...

    def public(self) -> list[GameKind]:
        """Returns the games that every browser is offered."""

    def saved(self, device: str) -> list[SavedGame]:
        """Returns the latest games that this browser has saved."""

    def count_older(self, device: str) -> int:
        """Counts this browser's games that `saved` leaves out."""

    def from_header(self, document: Mapping[str, Any]) -> GameKind | None:
        """Returns the game that an export or a scenario carries inside it, as `GameKind.header` wrote it."""

    def from_upload(self, name: str, file: IO[bytes]) -> GameKind | None:
        """Returns the game that an imported file defines, or None if it is another kind of file."""

    def home_context(self) -> dict[str, Any]: ...


SOURCES: list[GameSource] = []


def register(kind: GameKind) -> None:
    kind.check_actions()
    KINDS[kind.slug] = kind


def import_all(*packages: str) -> None:
    """Imports every module of these packages, so that a new one needs no line anywhere else."""
    for package in packages:
        for module in iter_modules(import_module(package).__path__):
            import_module(f"{package}.{module.name}")


def definition_of(game: Game) -> GameKind:
    if game.definition is None:
        game.definition = KINDS.get(game.kind) or next(filter(None, (source.definition_of(game) for source in SOURCES)))
    return game.definition


def unsaved_game(kind: GameKind) -> Game:
    game = Game(kind=kind.key)
    game.definition = kind
    return game


def find_kind(slug: str) -> GameKind | None:
    return KINDS.get(slug) or next(filter(None, (source.find(slug) for source in SOURCES)), None)


def public_kinds() -> dict[str, GameKind]:
    """Returns the games that every browser is offered, by slug, in the order of the home page."""
    supplied = {kind.slug: kind for source in SOURCES for kind in source.public()}
    return dict(sorted(KINDS.items(), reverse=True)) | supplied
