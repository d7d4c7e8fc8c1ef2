"""A console's round clock, and the break that pauses all of its tables."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules.text import T
from tracker.engine import writing
from tracker.events import consoles
from tracker.events.access import at_console, done
from tracker.forms.fields import Flag, Pick, Whole, form_of
from tracker.models import Console, Game

MORE_TIME = timedelta(minutes=5)
PauseForm = form_of(paused=Flag(T("Paused")))
CLOCK_MOVES = ("start", "hold", "resume", "extend", "clear")
MoveForm = form_of(move=Pick(T("Round clock"), dict.fromkeys(CLOCK_MOVES, T("Round clock")), "start"))
LengthForm = form_of(minutes=Whole(T("Minutes"), 1, 999))


@require_POST
@at_console
def pause_all(request: HttpRequest, console: Console) -> HttpResponse:
    """The round clock stops and resumes with the games. A table that was paused by itself stays paused."""
    paused, games = PauseForm(request.POST).values()["paused"], console.games.filter(archived=False)
    for game in consoles.games_in_play(console).filter(paused=False) if paused else games.filter(paused_with_all=True):
        with writing():
            consoles.as_game_master(game, "pause", paused=paused)
            Game.objects.filter(pk=game.pk).update(paused_with_all=paused)
    consoles.hold_clock(console, paused)
    return HttpResponse()


@require_POST
@at_console
def round_clock(request: HttpRequest, console: Console) -> HttpResponse:
    match MoveForm(request.POST).values()["move"]:
        case "start":
            console.round_length = timedelta(**LengthForm(request.POST).values())
            consoles.set_clock(console, console.round_length, running=True)
        case "extend":
            left = (console.time_left or timedelta()) + MORE_TIME
            consoles.set_clock(console, left, running=console.round_left is None)
        case "clear":
            consoles.set_clock(console, None, running=False)
        case move:
            consoles.hold_clock(console, move == "hold")
    return done(request, console)
