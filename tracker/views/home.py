"""The home page, and starting a game."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal
from tracker import seating
from tracker.board import Board
from tracker.kinds import KINDS, GameKind
from tracker.middleware import device_of
from tracker.models import HOST, Game, Seat, Visit

MOST_LISTED = 30


def kind_or_404(slug: str) -> GameKind:
    if slug not in KINDS:
        raise Http404
    return KINDS[slug]


def games_of(device: str) -> list[dict[str, object]]:
    visits = Visit.objects.filter(device=device, seat__lender=None).select_related("seat__game").order_by("-opened")
    seats: dict[Game, list[Seat]] = {}
    for visit in visits:
        seats.setdefault(visit.seat.game, []).append(visit.seat)
    listed: list[dict[str, object]] = []
    for game in sorted(seats, key=lambda game: game.archived)[:MOST_LISTED]:
        board = Board(game)
        links = [(seat, seat.role != HOST and board.name_of(seat.role)) for seat in seats[game]]
        listed.append({"game": game, "kind": board.kind, "status": board.kind.status(board), "links": links})
    return listed


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return show_home(request)


def show_home(request: HttpRequest, failed: GameKind | None = None, problem: Refusal | None = None) -> HttpResponse:
    offers = [
        {
            "kind": kind,
            "form": kind.start_form(request.POST if kind is failed else None, auto_id=f"{kind.slug}-%s"),
            "problem": problem if kind is failed else None,
        }
        for kind in sorted(KINDS.values(), key=lambda kind: kind.slug, reverse=True)
    ]
    context = {"offers": offers, "games": games_of(device_of(request))}
    return render(request, "home.html", context, status=422 if problem else 200)


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    kind = kind_or_404(slug)
    try:
        values = kind.start_form(request.POST).values()
        game = seating.create_game(kind, values.pop("name"), partial(kind.start, **values))
    except Refusal as refusal:
        return show_home(request, kind, refusal)
    return redirect(seating.seat_of(game, HOST))
