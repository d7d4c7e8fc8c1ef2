"""The wall: an event's round, tables and standings as a spectator sees them, for a projector."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tracker.engine import Board, Context, Viewpoint
from tracker.events import comparison
from tracker.events.access import console_of_wall, kinds_on
from tracker.events.event import Event
from tracker.events.stamps import asked_games, event_stamp, heartbeat, stamp
from tracker.models import Console, EntryKind, Game
from tracker.web import limits
from tracker.web.access import or_404


def wall_card(game: Game) -> Context:
    """Only a round's table waits in the list of pairings until it has begun."""
    table = game.pairing.table if hasattr(game, "pairing") else None
    moves = game.entries.filter(kind=EntryKind.CHANGE, undone__in=[False], owner="")
    result = comparison.result_of(game)
    return {
        "game": game,
        "stamp": stamp(game),
        "view": Viewpoint.public(Board(game)),
        "result": result,
        "table": table,
        "has_begun": not table or result.finished or moves.exists(),
    }


def cards_context(games: Iterable[Game]) -> Context:
    return {"cards": [wall_card(game) for game in games if not game.archived]}


def summary_context(console: Console) -> Context:
    """An event with no players counts each side's wins instead."""
    event = Event(console)
    context = {"console": console, "event": event, "event_stamp": event_stamp(console), "kinds": kinds_on(console)}
    return context | {
        "sides": [] if event.players else comparison.side_records(comparison.results(console.games.all()))
    }


@require_safe
@limits.counts_as_tap
def wall(request: HttpRequest, token: str) -> HttpResponse:
    console = or_404(console_of_wall(token))
    context = summary_context(console) | cards_context(asked_games(request, console, wall=True))
    return render(request, "events/wall/page.html", context)


@require_safe
@limits.counts_as_tap
def wall_cards(request: HttpRequest, token: str) -> HttpResponse:
    return render(
        request,
        "events/wall/cards.html",
        cards_context(asked_games(request, or_404(console_of_wall(token)), wall=True)),
    )


@require_safe
@limits.counts_as_tap
def wall_summary(request: HttpRequest, token: str) -> HttpResponse:
    return render(request, "events/wall/summary.html", summary_context(or_404(console_of_wall(token))))


@require_safe
@limits.counts_as_tap
def wall_poll(request: HttpRequest, token: str) -> HttpResponse:
    return JsonResponse(heartbeat(or_404(console_of_wall(token)), wall=True))
