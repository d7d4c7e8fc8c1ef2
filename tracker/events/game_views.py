"""What a console does to one of its games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.common.ending import winner_form
from tracker.engine import definition_of, taps
from tracker.events import consoles, entrants, rulings
from tracker.events.access import at_console
from tracker.models import GM, Console, Game
from tracker.seats import games, links, seating
from tracker.web.devices import device_of

# The rest of a game master's actions belong on the game's own screen, where what they change is in sight.
ACTIONS = ("pause", "announce", "archive", "roll-back", "redo", "answer", "rename")


@require_safe
@at_console
def open_game(request: HttpRequest, console: Console, game: Game) -> HttpResponse:
    return redirect(seating.seat_of(game, GM))


@require_POST
@at_console
def act(request: HttpRequest, console: Console, game: Game, name: str) -> HttpResponse:
    seat = seating.seat_of(game, GM)
    if name == "delete":
        with consoles.locked(console):
            games.delete_game(game)
    elif name == "take-off":
        with consoles.locked(console):
            consoles.take_off(game, device_of(request))
    elif name == "finish":
        with consoles.changing(console):
            rulings.set_winner(game, winner_form(definition_of(game))(request.POST).values()["winner"])
    elif name == "name-players":
        with consoles.changing(console):
            entrants.set_players(game, request.POST, device_of(request))
    elif name == "replace-link":
        links.replace_link(seat, links.asked_role(request, seat), device_of(request))
    elif name in ACTIONS:
        taps.run_action(seat, name, request.POST)
    else:
        raise taps.Denied(T("This game has no action called “{name}”.", name=name[:40]), 404)
    return HttpResponse()
