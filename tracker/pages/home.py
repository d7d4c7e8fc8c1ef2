"""The home page, and its passphrase."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T
from tracker.engine import Board, Context, Viewpoint
from tracker.engine.course import status_of
from tracker.engine.registry import SOURCES
from tracker.models import HOST, Entry, Game, ReplacedLink, Seat, Visit
from tracker.scenarios.offering import game_offers
from tracker.seats import links
from tracker.web import limits, saved
from tracker.web.access import end_looks_left
from tracker.web.devices import consoles_of, device_of, players_of, set_lasting_cookie

REPLACED_LINK_NOTICE_LASTS = timedelta(days=60)


@dataclass
class ListedGame:
    game: Game
    played: datetime
    seats: list[Seat]

    @property
    def waiting_since(self) -> datetime | None:
        awaited = {} if self.game.archived else self.game.awaited
        times = [awaited[seat.role] for seat in self.seats if seat.role in awaited]
        return datetime.fromisoformat(min(times)) if times else None

    def context(self) -> Context:
        board = Board(self.game)
        status = status_of(Viewpoint(board, ""))
        roles = [] if self.game.archived else [seat.role for seat in self.seats]
        return {
            "game": self.game,
            "played": self.played,
            "status": status,
            "yours": [wait for wait in status.waits if wait.role in roles],
            "since": self.waiting_since or self.played,
            "links": [(seat, seat.role != HOST and board.name_of(seat.role)) for seat in self.seats],
        }


def games_of(device: str) -> list[Context]:
    """Lists the games that wait for this browser, then the latest played. A secret entry does not count as play."""
    public = Entry.objects.filter(game=OuterRef("seat__game"), owner="").order_by("-id")
    visits = Visit.objects.filter(device=device, seat__lender=None).annotate(played=Subquery(public.values("at")[:1]))
    games: dict[int, ListedGame] = {}
    for visit in visits.select_related("seat__game").order_by("seat__game__archived", "-played", "-opened"):
        games.setdefault(visit.seat.game_id, ListedGame(visit.seat.game, visit.played, [])).seats.append(visit.seat)
    listed = sorted(games.values(), key=lambda each: not each.waiting_since)[: settings.MAX_LISTED_GAMES]
    return sorted((each.context() for each in listed), key=lambda row: not row["yours"])


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    end_looks_left(request)
    return show_home(request)


def show_home(request: HttpRequest, failed: str = "", problem: Refusal | None = None) -> HttpResponse:
    device, since = device_of(request), timezone.now() - REPLACED_LINK_NOTICE_LASTS
    replaced = ReplacedLink.objects.filter(device=device, seat__game__archived=False, at__gt=since)
    consoles = sorted(consoles_of(request), key=lambda each: each.closed)
    context = {
        "offers": game_offers(request),
        "games": games_of(device),
        "consoles": [(each, each.games.order_by("archived", "pk")[:3]) for each in consoles],
        "players": [player for player in players_of(request) if not player.console.closed],
        "replaced": [links.replaced_words(each) for each in replaced.select_related("seat__game").order_by("-pk")],
        "any_saved": saved.any_saved(request),
        "older_games": sum(source.count_older(device) for source in SOURCES),
        "sources": SOURCES,
        "back": reverse("home"),
        "locked": limits.locked_out(request),
        "problems": {failed: problem},
    }
    return render(request, "home.html", context, status=422 if problem else 200)


@require_POST
@limits.counts_as_guess
def unlock(request: HttpRequest) -> HttpResponse:
    given = limits.pass_for(request.POST.get("passphrase", ""))
    if not constant_time_compare(given, limits.pass_for(settings.PASSPHRASE)):
        return show_home(request, "passphrase", Refusal(T("That is not this server's passphrase.")))
    response = redirect("home")
    set_lasting_cookie(response, limits.PASS_COOKIE, given)
    return response
