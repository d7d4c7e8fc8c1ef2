"""A console's event: its round clock, its results, and the wall that shows them to the room."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.engine import taps
from tracker.engine.board import Board, Viewpoint
from tracker.engine.kinds import Context
from tracker.forms.fields import Flag, Pick, Whole, form_of
from tracker.live.stamps import behind_wall, stamp, stamped, stamps_of
from tracker.models import GM, Console, Game
from tracker.record import results as tally
from tracker.seats import rounds, seating
from tracker.web import limits
from tracker.web.console import asked_games, at_console, kinds_on
from tracker.web.files import Download, download

MORE_TIME = timedelta(minutes=5)
MOST_STANDINGS = 16
PauseForm = form_of(paused=Flag(T("Paused")))
MoveForm = form_of(
    move=Pick(
        T("Round clock"), dict.fromkeys(("start", "hold", "resume", "extend", "clear"), T("Round clock")), "start"
    )
)
LengthForm = form_of(minutes=Whole(T("Minutes"), 1, 999))


@require_POST
@at_console
def pause_all(request: HttpRequest, console: Console) -> HttpResponse:
    """The round clock waits with them."""
    paused = PauseForm(request.POST).values()["paused"]
    for game in console.games.filter(archived=False, paused=not paused):
        taps.tap(seating.seat_of(game, GM), "pause", {"paused": paused})
    rounds.hold(console, paused)
    return HttpResponse()


@require_POST
@at_console
def round_clock(request: HttpRequest, console: Console) -> HttpResponse:
    match MoveForm(request.POST).values()["move"]:
        case "start":
            rounds.set_clock(console, timedelta(**LengthForm(request.POST).values()), running=True)
        case "extend":
            rounds.set_clock(
                console, (console.time_left or timedelta()) + MORE_TIME, running=console.round_left is None
            )
        case "clear":
            rounds.set_clock(console, None, running=False)
        case move:
            rounds.hold(console, move == "hold")
    return HttpResponse() if "HX-Request" in request.headers else redirect(console)


@require_safe
@at_console
def results(request: HttpRequest, console: Console) -> HttpResponse:
    order = request.GET.get("by", "table")
    found = tally.results(console.games.all(), order)
    heads = [(name, label) for name, (label, _) in tally.COLUMNS.items()]
    context = {"console": console, "results": found, "heads": heads, "order": order, "kinds": kinds_on(console)}
    return render(request, "console/results.html", context | {"standings": tally.standings(found)})


@require_safe
@at_console
def results_csv(request: HttpRequest, console: Console) -> Download:
    found = tally.results(console.games.all(), request.GET.get("by", "table"))
    return download("", [tally.as_csv(found)], "text/csv", "results.csv")


def shown_on_wall(request: HttpRequest, token: str) -> Console:
    limits.count(request, "TAPS_A_MINUTE")
    if console := behind_wall(token):
        return console
    raise Http404


def wall_context(console: Console, games: list[Game]) -> Context:
    found = {result.game.pk: result for result in tally.results(console.games.all())}
    cards = [
        {"game": game, "stamp": stamp(game), "view": Viewpoint(Board(game), "", live=False), "result": found[game.pk]}
        for game in games
        if game.pk in found and not game.archived
    ]
    return {"console": console, "cards": cards, "standings": tally.standings(found.values())[:MOST_STANDINGS]}


@require_safe
def wall(request: HttpRequest, token: str) -> HttpResponse:
    console = shown_on_wall(request, token)
    return render(
        request, "wall/page.html", wall_context(console, list(stamped(console))) | {"kinds": kinds_on(console)}
    )


@require_safe
def wall_cards(request: HttpRequest, token: str) -> HttpResponse:
    console = shown_on_wall(request, token)
    return render(request, "wall/live.html", wall_context(console, asked_games(request, console)))


@require_safe
def wall_poll(request: HttpRequest, token: str) -> HttpResponse:
    return JsonResponse({"stamps": stamps_of(shown_on_wall(request, token), wall=True)})
