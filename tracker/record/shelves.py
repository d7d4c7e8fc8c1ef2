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
from tracker.record import library, scenarios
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
        stored = next((twin for twin in twins if twin.file | {"release": ""} == document | {"release": ""}), None)
        stored = stored or Scenario.objects.create(file=document, **about)
        keep(stored.token, device, console)
    return stored


def keep(token: str, device: str, console: Console | None = None) -> None:
    """It moves to the front, with the name and the date that it had. A shipped one is always at hand."""
    with writing():
        if stored := Scenario.objects.filter(token=token).first():
            before = Keeper.objects.filter(scenario=stored, device=device).values("name", "saved").first()
            about = before or {"name": name_apart(stored, device)}
            forget(token, device, [console] if console else [])
            Keeper.objects.create(scenario=stored, device=device, **about)
            if console:
                Keeper.objects.create(scenario=stored, console=console, **about)


def name_apart(stored: Scenario, device: str) -> str:
    """Blank, unless this browser has another of that name."""
    others = Keeper.objects.filter(device=device, scenario__kind=stored.kind, scenario__rulebook=stored.rulebook)
    return library.numbered(stored.name, {own or name for own, name in others.values_list("name", "scenario__name")})


def is_kept(token: str, device: str, consoles: Sequence[Console]) -> bool:
    return Keeper.objects.filter(held_by(device, consoles), scenario__token=token).exists()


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
    listed = set()
    columns = ("scenario__token", "name", "scenario__name", "scenario__kind", "scenario__rulebook")
    for token, own_name, name, slug, rulebook in kept.values_list(*columns):
        offers = found[slug].rulebooks if rulebook else found[slug].scenarios
        if len(offers) < MOST_OFFERED and token not in listed:
            listed.add(token)
            offers.append(Offer(token, own_name or name))
    return found
