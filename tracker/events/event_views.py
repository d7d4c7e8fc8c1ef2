"""A console's round clock and its results."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.engine import taps
from tracker.events import consoles, league
from tracker.events.console_views import at_console, kinds_on
from tracker.forms.fields import Flag, Pick, Whole, form_of
from tracker.models import GM, Console
from tracker.seats import seating
from tracker.web.devices import is_htmx
from tracker.web.files import Download, download

MORE_TIME = timedelta(minutes=5)
PauseForm = form_of(paused=Flag(T("Paused")))
CLOCK_MOVES = ("start", "hold", "resume", "extend", "clear")
MoveForm = form_of(move=Pick(T("Round clock"), dict.fromkeys(CLOCK_MOVES, T("Round clock")), "start"))
LengthForm = form_of(minutes=Whole(T("Minutes"), 1, 999))


@require_POST
@at_console
def pause_all(request: HttpRequest, console: Console) -> HttpResponse:
    """The round clock stops and resumes with the games."""
    paused = PauseForm(request.POST).values()["paused"]
    for game in console.games.filter(archived=False, paused=not paused):
        taps.run_action(seating.seat_of(game, GM), "pause", {"paused": paused})
    consoles.hold_clock(console, paused)
    return HttpResponse()


@require_POST
@at_console
def round_clock(request: HttpRequest, console: Console) -> HttpResponse:
    match MoveForm(request.POST).values()["move"]:
        case "start":
            consoles.set_clock(console, timedelta(**LengthForm(request.POST).values()), running=True)
        case "extend":
            left = (console.time_left or timedelta()) + MORE_TIME
            consoles.set_clock(console, left, running=console.round_left is None)
        case "clear":
            consoles.set_clock(console, None, running=False)
        case move:
            consoles.hold_clock(console, move == "hold")
    return HttpResponse() if is_htmx(request) else redirect(console)


@require_safe
@at_console
def results(request: HttpRequest, console: Console) -> HttpResponse:
    order = request.GET.get("by", "table")
    rows = league.results(console.games.all(), order)
    heads = [(name, label) for name, (label, _) in league.COLUMNS.items()]
    context = {"console": console, "results": rows, "heads": heads, "order": order, "kinds": kinds_on(console)}
    return render(request, "events/console/results.html", context | {"league": league.league_table(rows)})


@require_safe
@at_console
def results_csv(request: HttpRequest, console: Console) -> Download:
    rows = league.results(console.games.all(), request.GET.get("by", "table"))
    return download("", [league.as_csv(rows)], "text/csv", "results.csv")
