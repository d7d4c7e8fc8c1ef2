"""The scenarios that a browser or a console has at hand."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.urls import reverse

from rules.text import Refusal, T, Text, Value
from tracker.engine import Board, GameKind, writing
from tracker.engine.registry import KINDS, unsaved_game
from tracker.models import Console, SavedScenario, Scenario
from tracker.scenarios import scenario_file
from tracker.scenarios.scenario_file import ScenarioFile

MAX_OFFERED = 30


class Offer(NamedTuple):
    token: str
    name: Value

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.token])

    @property
    def sides(self) -> list[Text]:
        return side_names(self.token)


def side_names(token: str) -> list[Text]:
    """Returns the sides as a scenario names them, or none if there is no such scenario."""
    scenario = find(token)
    board = scenario and Board(unsaved_game(scenario.kind), scenario.state)
    return [board.name_of(side) for side in board.kind.sides] if board else []


class GameOffers(NamedTuple):
    scenarios: list[Offer]
    rulebooks: list[Offer]
    examples: list[Offer]


def example_token(kind: GameKind, slug: str) -> str:
    return f"{kind.slug}-{slug}"


def find(token: str) -> ScenarioFile | None:
    for kind in KINDS.values():
        for example in kind.set_up.examples:
            if token == example_token(kind, example.slug):
                return scenario_file.from_example(kind, example)
    stored = Scenario.objects.filter(token=token).first()
    return scenario_file.read(stored.file) if stored else None


def find_for_game(kind: GameKind, token: str, *, rulebook: bool) -> ScenarioFile | None:
    scenario = find(token) if token else None
    if token and (scenario is None or (scenario.kind.key, scenario.rulebook) != (kind.key, rulebook)):
        raise Refusal(T("That scenario is not kept here, or is for another game."))
    return scenario


def store_scenario(scenario: ScenarioFile, device: str, console: Console | None = None) -> Scenario:
    """Saving the same thing again gives the same copy, so that a double tap leaves no twin."""
    about = {"kind": scenario.kind.key, "name": scenario.name, "rulebook": scenario.rulebook}
    with writing():
        twins = Scenario.objects.filter(saves__device=device, **about)
        document = scenario.document()
        stored = next((twin for twin in twins if twin.file | {"release": ""} == document | {"release": ""}), None)
        stored = stored or Scenario.objects.create(file=document, **about)
        save_for(stored.token, device, console)
    return stored


def save_for(token: str, device: str, console: Console | None = None) -> None:
    """A scenario that comes with the game is always offered, so it needs no saving."""
    with writing():
        if stored := Scenario.objects.filter(token=token).first():
            SavedScenario.add(stored, device, console)


def offers_by_game(kinds: Iterable[GameKind], device: str, consoles: Sequence[Console]) -> dict[str, GameOffers]:
    by_game = {}
    for kind in kinds:
        examples = [Offer(example_token(kind, each.slug), each.name) for each in kind.set_up.examples]
        by_game[kind.key] = GameOffers([], [], examples)
    saved = SavedScenario.held_by(device, consoles).filter(item__kind__in=by_game)
    listed = set()
    columns = ("item__token", "name", "item__name", "item__kind", "item__rulebook")
    for token, own_name, name, key, rulebook in saved.values_list(*columns):
        offers = by_game[key].rulebooks if rulebook else by_game[key].scenarios
        if len(offers) < MAX_OFFERED and token not in listed:
            listed.add(token)
            offers.append(Offer(token, own_name or name))
    return by_game
