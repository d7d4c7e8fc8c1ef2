"""The page that shows the next round's pairing, and the routes that start a round and take one back."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from rules.events.pairing import History, System, Tables, in_tables
from rules.text import Refusal, T, Text
from tracker.engine import Context, GameKind, find_kind
from tracker.engine.registry import public_kinds
from tracker.events import rounds
from tracker.events.access import at_console, done
from tracker.events.event import Event
from tracker.events.players import MAX_PLAYERS
from tracker.forms.fields import Keys, Pick, Whole, Wholes, Words, form_of
from tracker.models import Console, Player, Round
from tracker.scenarios.offering import ChoiceForm, game_offer, game_offers, read_start, read_start_form
from tracker.scenarios.store import side_names
from tracker.web import limits
from tracker.web.access import or_404
from tracker.web.devices import device_of, is_htmx

RoundForm = form_of(
    game=Words(T("Game"), 80, ""),
    system=Pick(T("Pairing"), System, None),
    # A pairing on a screen is a line of players' numbers, table by table, with the digest of what it was made from.
    line_up=Wholes(T("Players"), 1, 10**12, (), max_count=2 * MAX_PLAYERS),
    basis=Words(T("Pairing"), 20, ""),
    round=Whole(T("Round"), 1, 9999, None),
    swap=Keys(T("Players")),
)
NumberForm = form_of(round=Whole(T("Round"), 1, 9999))


def kind_called(slug: str) -> GameKind:
    if (kind := find_kind(slug)) is None:
        raise Refusal(T("This server does not have the game “{name}”.", name=slug[:40]))
    return kind


def system_of(asked: System | None, latest: Round | None) -> System:
    return asked or System(latest.system if latest else System.SWISS)


def has_started(event: Event, number: int | None) -> bool:
    return number is not None and number < event.next_number


def is_current(event: Event, kind: GameKind, line: Sequence[int], basis: str) -> bool:
    return basis == rounds.basis_of(event, kind) and sorted(line) == sorted(player.pk for player in event.next_players)


def swapped(line: Sequence[int], ticked: Sequence[str]) -> list[int]:
    two = [player for player in line if str(player) in ticked]
    other = dict(zip(two, reversed(two), strict=True)) if len(two) == 2 else {}
    return [other.get(player, player) for player in line]


def table_rows(event: Event, tables: Tables, kind: GameKind, scenario: str) -> list[Context]:
    history, named = History(event.meetings), side_names(scenario)
    names = named if len(named) == len(kind.sides) else [side.label for side in kind.sides]

    def chairs(table: Sequence[int]) -> list[tuple[Player, float, str, Text]]:
        sides = list(zip(map(str, kind.sides), names, strict=True)) if len(table) > 1 else [("", T("Bye"))]
        return [(event.players[each], history.points[each], *side) for each, side in zip(table, sides, strict=True)]

    return [
        {
            "players": chairs(table),
            "is_rematch": any(history.times_met(one, other) for one in table for other in table if one < other),
            "is_second_bye": len(table) == 1 and history.byes[table[0]],
        }
        for table in tables
    ]


def last_options(event: Event, kind: GameKind) -> dict[str, str]:
    """A round is offered as the last one was played."""
    latest = event.latest_round
    return dict(latest.options) if latest and latest.kind == kind.key else {}


def pairing_context(request: HttpRequest, event: Event, kind: GameKind, asked: Mapping[str, Any]) -> Context:
    """Nothing is stored until the round starts: the address holds the pairing, with any swaps."""
    system, ticked = system_of(asked["system"], event.latest_round), asked["swap"]
    if is_kept := is_current(event, kind, asked["line_up"], asked["basis"]):
        tables = in_tables(swapped(asked["line_up"], ticked), len(kind.sides))
    else:
        tables = rounds.pair(event, kind, system)
    fields = {
        "round": event.next_number,
        "game": kind.slug,
        "system": system,
        "line_up": " ".join(str(player) for table in tables for player in table),
        "basis": rounds.basis_of(event, kind),
    }
    scenario = {"prepared": request.GET.get("prepared", last_options(event, kind).get("prepared", ""))}
    return {
        "console": event.console,
        "number": event.next_number,
        "fields": fields,
        "chosen": last_options(event, kind) | scenario,
        "address": f"{request.path}?{urlencode(fields | scenario)}",
        "tables": table_rows(event, tables, kind, scenario["prepared"]),
        "ticked": ticked[0] if is_kept and len(ticked) == 1 else "",
        "was_paired_again": asked["line_up"] and not is_kept,
        "absent": [player.name for player in event.players.values() if player.sits_out == event.next_number],
    }


def game_choice_context(request: HttpRequest, event: Event, kind: GameKind) -> Context:
    offer, options = game_offer(request, kind, None, event.console), last_options(event, kind)
    if options and not options.get("prepared"):
        offer["form"] = kind.start_form(options)
    games = {each["kind"].slug: each["title"] for each in (*game_offers(request, "", None, event.console), offer)}
    return {"kind": kind, "offer": offer, "games": games.items(), "systems": list(System)}


@require_safe
@ensure_csrf_cookie
@limits.heavy
@at_console
def next_round(request: HttpRequest, console: Console) -> HttpResponse:
    event, asked = Event(console), RoundForm(request.GET).values()
    if has_started(event, asked["round"]):
        return HttpResponseClientRedirect(console.get_absolute_url()) if is_htmx(request) else redirect(console)
    latest = event.latest_round
    kind = kind_called(asked["game"] or (latest.kind if latest else next(iter(public_kinds()))))
    rounds.refuse_if_not_ready(event, kind)
    context = pairing_context(request, event, kind, asked)
    if is_htmx(request):
        return render(request, "events/rounds/seating.html", context)
    return render(request, "events/rounds/next.html", context | game_choice_context(request, event, kind))


@require_POST
@limits.heavy
@at_console
def start_round(request: HttpRequest, console: Console) -> HttpResponse:
    event, asked = Event(console), RoundForm(request.POST).values()
    latest = event.latest_round
    if has_started(event, asked["round"]):
        raise Refusal(T("Round {number} has already started. The console shows its tables.", number=asked["round"]))
    if not (asked["game"] or latest):
        raise Refusal(T("Say which game the round is played with."))
    kind = kind_called(asked["game"] or (latest.kind if latest else ""))
    system = system_of(asked["system"], latest)
    rounds.refuse_if_not_ready(event, kind)
    if asked["line_up"] and not is_current(event, kind, asked["line_up"], asked["basis"]):
        raise Refusal(rounds.OUT_OF_DATE)
    if len(kind.sides) > 2 and not asked["line_up"]:
        raise Refusal(T("A game of three or more sides is seated by hand. Pair the round on the console."))
    limits.allow_games(request, len(event.next_players) // len(kind.sides))
    if asked["game"]:
        name, start = read_start_form(request, kind, console)
        known = (*ChoiceForm.base_fields, *kind.start_form.base_fields)
        options = {field: ",".join(request.POST.getlist(field)) for field in known if field in request.POST}
    else:
        options = last_options(event, kind)
        name, start = read_start(options, kind, device_of(request))
    tables = in_tables(asked["line_up"], len(kind.sides)) or rounds.pair(event, kind, system)
    rounds.start_round(event, tables, system, start, name, options)
    return done(request, console)


@require_POST
@at_console
def play_the_bye(request: HttpRequest, console: Console, player: Player) -> HttpResponse:
    if (latest := console.rounds.last()) is None:
        raise Refusal(T("There is no bye for {name} to play.", name=player.name))
    limits.allow_games(request)
    name, start = read_start(latest.options, or_404(find_kind(latest.kind)), device_of(request))
    rounds.seat_latecomer(console, player, start, name)
    return done(request, console)


@require_POST
@at_console
def take_back_round(request: HttpRequest, console: Console) -> HttpResponse:
    rounds.take_back_round(console, NumberForm(request.POST).values()["round"], device_of(request))
    return done(request, console)
