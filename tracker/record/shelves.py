"""The scenarios that a browser or a console has at hand."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from rules.text import Refusal, T, Text, Value
from tracker.engine.board import Board
from tracker.engine.kinds import KINDS, GameKind
from tracker.engine.outline import unstored
from tracker.engine.write import writing
from tracker.models import Console, Keeper, Scenario
from tracker.record import scenarios
from tracker.record.scenarios import Prepared

MOST_OFFERED = 30


class Offer(NamedTuple):
    token: str
    name: Value

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.token])

    @property
    def sides(self) -> list[Text]:
        """As the scenario names them."""
        prepared = find(self.token)
        board = prepared and Board(unstored(prepared.kind), prepared.state)
        return [board.name_of(side) for side in board.kind.sides] if board else []


class Shelf(NamedTuple):
    """One game's. The latest come first."""

    scenarios: list[Offer]
    rulebooks: list[Offer]
    examples: list[Offer]


def example_token(kind: GameKind, slug: str) -> str:
    return f"{kind.slug}-{slug}"


def find(token: str) -> Prepared | None:
    for kind in KINDS.values():
        for example in kind.set_up.examples:
            if token == example_token(kind, example.slug):
                return scenarios.shipped(kind, example)
    stored = Scenario.objects.filter(token=token).first()
    return scenarios.read(stored.file) if stored else None


def chosen(kind: GameKind, token: str, *, rulebook: bool) -> Prepared | None:
    found = find(token) if token else None
    if token and (found is None or (found.kind.key, found.rulebook) != (kind.key, rulebook)):
        raise Refusal(T("That scenario is not on this server, or is for another game."))
    return found


def freeze(prepared: Prepared, device: str, console: Console | None = None) -> Scenario:
    """Saving the same thing again gives the same copy, so that a double tap leaves no twin."""
    about = {"kind": prepared.kind.key, "name": prepared.name, "rulebook": prepared.rulebook}
    with writing():
        twins = Scenario.objects.filter(keepers__device=device, **about)
        document = prepared.document()
        stored = next((twin for twin in twins if twin.file == document), None)
        stored = stored or Scenario.objects.create(file=document, **about)
        keep(stored.token, device, console)
    return stored


def keep(token: str, device: str, console: Console | None = None) -> None:
    """It moves to the front. A shipped one is always at hand."""
    with writing():
        if stored := Scenario.objects.filter(token=token).first():
            forget(token, device, [console] if console else [])
            Keeper.objects.create(scenario=stored, device=device)
            if console:
                Keeper.objects.create(scenario=stored, console=console)


def held_by(device: str, consoles: Sequence[Console]) -> Q:
    return Q(device=device) | Q(console__in=consoles)


def forget(token: str, device: str, consoles: Sequence[Console]) -> None:
    """Its link goes on working."""
    Keeper.objects.filter(held_by(device, consoles), scenario__token=token).delete()


def shelves(kinds: Iterable[GameKind], device: str, consoles: Sequence[Console]) -> dict[str, Shelf]:
    """By the game's key."""
    found = {
        kind.key: Shelf([], [], [Offer(example_token(kind, each.slug), each.name) for each in kind.set_up.examples])
        for kind in kinds
    }
    kept = Keeper.objects.filter(held_by(device, consoles), scenario__kind__in=found).order_by("-pk")
    columns = ("scenario__token", "scenario__name", "scenario__kind", "scenario__rulebook")
    for token, name, slug, rulebook in dict.fromkeys(kept.values_list(*columns)):
        offers = found[slug].rulebooks if rulebook else found[slug].scenarios
        if len(offers) < MOST_OFFERED:
            offers.append(Offer(token, name))
    return found
