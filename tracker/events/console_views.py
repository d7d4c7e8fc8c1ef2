"""The game master's console. Its link runs every game on it."""

from itertools import chain, repeat
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T, join
from tracker.common import consent, frame, undo
from tracker.engine import Board, Context, Viewpoint, taps, writing
from tracker.engine.course import winner_of
from tracker.events import consoles, entrants, rounds, rulings
from tracker.events.access import at_console, done, kinds_on, tap_of
from tracker.events.entrants import MAX_TABLES_AT_ONCE, read_table_lines
from tracker.events.event import Event
from tracker.events.stamps import GamesForm, asked_games, event_stamp, games_with_presence, heartbeat, stamp
from tracker.forms.fields import Flag, OneLine, Stepper, Words, form_of
from tracker.hosting import network
from tracker.models import GM, Console, Game
from tracker.scenarios import store
from tracker.scenarios.offering import ChoiceForm, game_offers, read_start_form
from tracker.seats import seating
from tracker.web import limits
from tracker.web.access import kind_or_404
from tracker.web.devices import CONSOLE_COOKIE, consoles_of, device_of, remember_token
from tracker.web.link_sheets import links_sheet

NameForm = form_of(name=OneLine(T("Name"), 60, ""))
NewForm = form_of(new=Flag(T("New event")))
CloseForm = form_of(closed=Flag(T("Closed")))
CountForm = form_of(count=Stepper(T("Tables"), 1, MAX_TABLES_AT_ONCE, 1), players=Words(T("Players"), 10_000, ""))


def game_card(game: Game) -> Context:
    board = Board(game)
    view = Viewpoint(board, GM)
    return {
        "game": game,
        "stamp": stamp(game),
        "view": view,
        "public": Viewpoint.public(board),
        "seats": frame.presence(view)["seats"],
        "request": consent.request(view),
        "winner": winner_of(board),
        "redo": undo.redo_offer(view),
        "players": [(side, view.name_of(side), view.player_of(side)) for side in view.kind.sides],
        "roles": [(role, view.name_of(role)) for role in view.kind.roles],
    }


def summary_context(console: Console) -> Context:
    event = Event(console)
    return {
        "console": console,
        "event": event,
        "event_stamp": event_stamp(console),
        "obstacle": rounds.obstacle(event),
        "kinds": kinds_on(console),
        "minutes": console.round_length.seconds // 60 if console.round_length else 90,
    }


def name_in(request: HttpRequest) -> str:
    return str(NameForm(request.POST).values()["name"])


@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    """Opens this browser's latest open event, or a new one. What was chosen on a scenario's page comes along."""
    asked, is_new = ChoiceForm(request.POST).values(), NewForm(request.POST).values()["new"]
    console = None if is_new else next((each for each in consoles_of(request) if not each.closed), None)
    if console is None:
        limits.allow_games(request)
        with writing():
            console = Console.objects.create(name=name_in(request) if is_new else "")
    if not asked["prepared"]:
        return redirect(console)
    store.save_for(asked["prepared"], device_of(request), console)
    chosen = {name: request.POST[name] for name in ("prepared", "rulebook", "strict") if name in request.POST}
    return redirect(f"{console.get_absolute_url()}?{urlencode(chosen)}#new")


@require_safe
@ensure_csrf_cookie
@at_console
def page(request: HttpRequest, console: Console) -> HttpResponse:
    return render_console(request, console)


def render_console(
    request: HttpRequest, console: Console, failed: str = "", problem: Refusal | None = None
) -> HttpResponse:
    def with_count_form(offer: Context) -> Context:
        return offer | {"count": CountForm(offer["form"].data or None, auto_id=f"{offer['kind'].slug}-%s")}

    context = summary_context(console) | {
        "back": console.get_absolute_url(),
        "cards": [game_card(game) for game in games_with_presence(console, wall=False)],
        "strays": consoles.games_without_console(device_of(request)).order_by("-pk")[:MAX_TABLES_AT_ONCE],
        "offers": [with_count_form(offer) for offer in game_offers(request, failed, problem, console)],
        "failed": failed,
        "chosen": request.POST or request.GET,
        "wall": network.shared_link(request, reverse("wall", args=[console.wall_token])),
        "link": network.shared_link(request, console.get_absolute_url()),
    }
    response = render(request, "events/console/page.html", context, status=422 if problem else 200)
    remember_token(request, response, CONSOLE_COOKIE, console.token)
    return response


@require_safe
@at_console
def cards(request: HttpRequest, console: Console) -> HttpResponse:
    context = {"console": console, "cards": [game_card(game) for game in asked_games(request, console)]}
    return render(request, "events/console/cards.html", context)


@require_safe
@at_console
def summary(request: HttpRequest, console: Console) -> HttpResponse:
    return render(request, "events/console/summary.html", summary_context(console))


@require_safe
@at_console
def poll(request: HttpRequest, console: Console) -> HttpResponse:
    """Answers as the socket's heartbeat does, for a network that passes no socket."""
    return JsonResponse(heartbeat(console, wall=False))


@require_safe
@at_console
def sheets(request: HttpRequest, console: Console) -> HttpResponse:
    """Sheets lie on the tables, so they leave the game master's own link out."""
    pages = [links_sheet(request, game, without=GM) for game in asked_games(request, console)]
    return render(request, "seats.html", {"sheets": pages, "console": console})


@require_POST
@at_console
def make_tables(request: HttpRequest, console: Console, slug: str) -> HttpResponse:
    kind = kind_or_404(slug)
    try:
        asked = CountForm(request.POST).values()
        players = read_table_lines(kind, asked["players"])
        count = max(asked["count"], len(players))
        limits.allow_games(request, count)
        name, start = read_start_form(request, kind, console)
        with consoles.changing(console):
            first = consoles.next_number(console)
            for number, names in zip(range(first, first + count), chain(players, repeat(())), strict=False):
                table_name = T("{name}, table {number}", name=(name or start.name)[:64], number=number)
                start.create_game(str(table_name), console, names)
    except taps.Denied:
        raise
    except Refusal as refusal:
        return render_console(request, console, slug, refusal)
    return redirect(console)


@require_POST
@at_console
def adopt(request: HttpRequest, console: Console) -> HttpResponse:
    asked = GamesForm(request.POST).values()["games"]
    strays = consoles.games_without_console(device_of(request)).filter(pk__in=asked)
    with consoles.changing(console):
        for game in strays:
            Game.objects.filter(pk=game.pk).update(console=console)
            entrants.give_chairs(console, Board(game))
    return redirect(console)


@require_POST
@at_console
def announce(request: HttpRequest, console: Console) -> HttpResponse:
    for game in consoles.games_in_play(console):
        taps.run_action(seating.seat_of(game, GM), "announce", request.POST)
    return HttpResponse()


@require_POST
@at_console
def rename(request: HttpRequest, console: Console) -> HttpResponse:
    Console.objects.filter(pk=console.pk).update(name=name_in(request))
    consoles.note_change(console)
    return done(request, console)


@require_POST
@at_console
def close(request: HttpRequest, console: Console) -> HttpResponse:
    if not CloseForm(request.POST).values()["closed"]:
        rulings.reopen_event(console)
    elif not console.closed:
        words = T("Close the event? The wall shows the final standings, and you can reopen it.")
        missing = rounds.missing_results(Event(console))
        tap_of(request).ask(join([missing, words]) if missing else words, {"close": T("Close the event")})
        rulings.close_event(console)
    return done(request, console)


@require_POST
@at_console
def replace_link(request: HttpRequest, console: Console) -> HttpResponse:
    consoles.replace_link(console)
    return redirect(console)
