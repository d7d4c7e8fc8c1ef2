"""The forms that start a game, on its own page and on a console, with the scenarios that they offer."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.http import HttpRequest

from rules.text import Refusal, T, Value
from tracker.engine import Context, GameKind
from tracker.engine.registry import SOURCES, public_kinds
from tracker.forms.fields import Flag, OneLine, Words, form_of
from tracker.models import Console, SavedScenario
from tracker.scenarios import store
from tracker.scenarios.starting import Start
from tracker.scenarios.store import GameOffers, Offer
from tracker.web.devices import consoles_of, device_of

ChoiceForm = form_of(
    name=OneLine(T("Name"), 80, ""),
    prepared=Words(T("Scenario"), 80, ""),
    rulebook=Words(T("Rulebook"), 80, ""),
    referee=Flag(T("Referee")),
    strict=Flag(T("Strict game")),
)


def offer_of(request: HttpRequest, kind: GameKind, title: Value, saved: GameOffers, problem: Refusal | None) -> Context:
    """A form that was refused keeps what was typed."""
    return {
        "kind": kind,
        "title": title,
        "saved": saved,
        # A template would call the demo itself.
        "has_demo": kind.demo is not None,
        "form": kind.start_form(request.POST if problem else None, auto_id=f"{kind.slug}-%s"),
        "problem": problem,
    }


def consoles_with(request: HttpRequest, console: Console | None) -> list[Console]:
    """A page below a console's link may be the first that a browser opens, and the console is then not in its cookie."""
    return [*consoles_of(request), *([console] if console else [])]


def game_offers(
    request: HttpRequest, failed: str = "", problem: Refusal | None = None, console: Console | None = None
) -> list[Context]:
    """Returns each game's start form and scenarios. `problem` is for the game that `failed` names."""
    device = device_of(request)
    saved = [each for source in SOURCES for each in source.saved(device)]
    renamed = {each.kind.key: each.name for each in saved}
    kinds = list(public_kinds().values())
    kinds += [each.kind for each in saved if each.kind.key not in {kind.key for kind in kinds}]
    scenarios = store.offers_by_game(kinds, device, consoles_with(request, console))
    return [
        offer_of(
            request,
            kind,
            renamed.get(kind.key) or kind.title,
            scenarios[kind.key],
            problem if kind.slug == failed else None,
        )
        for kind in kinds
    ]


def game_offer(
    request: HttpRequest, kind: GameKind, problem: Refusal | None, console: Console | None = None
) -> Context:
    """A rulebook that the request names comes first, and so is chosen, even if this browser has not saved it."""
    saved = store.offers_by_game([kind], device_of(request), consoles_with(request, console))[kind.key]
    token = request.POST.get("rulebook", request.GET.get("rulebook"))
    with suppress(Refusal):
        if token and (rulebook := store.find_for_game(kind, token, rulebook=True)):
            others = [offer for offer in saved.rulebooks if offer.token != token]
            saved = saved._replace(rulebooks=[Offer(token, rulebook.name), *others])
    return offer_of(request, kind, kind.title, saved, problem) | {"chosen": {"rulebook": token}}


def read_start(fields: Mapping[str, Any], kind: GameKind, device: str) -> tuple[str, Start]:
    """Returns the name that was typed, and how to start."""
    asked = ChoiceForm(fields).values()
    scenario = store.find_for_game(kind, asked["prepared"], rulebook=False)
    rulebook = store.find_for_game(kind, asked["rulebook"], rulebook=True)
    options = {} if scenario else kind.start_form(fields).values()
    options.pop("name", None)
    return asked["name"], Start(kind, options, scenario, rulebook, asked["referee"], asked["strict"], device)


def read_start_form(request: HttpRequest, kind: GameKind, console: Console | None = None) -> tuple[str, Start]:
    """Works like `read_start`, and the browser keeps the game and the scenario that it starts from."""
    asked, device = ChoiceForm(request.POST).values(), device_of(request)
    name_and_start = read_start(request.POST, kind, device)
    kind.save_for(device)
    store.save_for(asked["prepared"], device, console)
    # The latest saved rulebook goes under every new game, so playing with somebody else's does not save it.
    if SavedScenario.held_by(device, consoles_of(request)).filter(item__token=asked["rulebook"]).exists():
        store.save_for(asked["rulebook"], device, console)
    return name_and_start
