"""Finds the seat behind a link, for every view under /s/."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from rules.text import Refusal, T
from tracker.engine import queries
from tracker.engine.board import Board, Viewpoint
from tracker.models import HOST, SPECTATOR, Game, Request, Seat
from tracker.seats import seating
from tracker.web import limits
from tracker.web.errors import refused
from tracker.web.middleware import consoles_of, device_of

Page = Callable[..., HttpResponseBase]


class Stranger(Enum):
    """What an unknown device gets for a GET. It may be a chat app that wants a preview of the link."""

    # A page with no secrets, whose script takes the seat.
    KNOCKS = auto()
    # What a spectator would get, and no seat.
    WATCHES = auto()
    # The seat, and a line in the log: only a program asks for this.
    SITS = auto()


@contextmanager
def gone_if_deleted(seat: Seat) -> Iterator[None]:
    """A page takes no lock to read, so it can fail in any way if its game is deleted meanwhile."""
    try:
        yield
    except (Refusal, Error):
        raise
    except Exception:
        if Game.objects.filter(pk=seat.game_id).exists():
            raise
        raise Http404 from None


def at_taken_seat(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """The seat's own page offers to ask that side, and then waits for its answer."""
    name = Board(seat.game).name_of(seat.role)
    seating.refuse_both_roles(seat, device_of(request))
    if not seat.visits.exists():
        words = T(
            "This new link is for {side}'s own device: a browser that had that seat, or has none in this game.",
            side=name,
        )
        return refused(request, words, 403)
    if request.method == "POST" or request.path != seat.get_absolute_url():
        return refused(request, T("{side} plays from another device, and has to let this one in.", side=name), 403)
    waiting = Request.objects.filter(game=seat.game, action="ask-to-join", device=device_of(request)).exists()
    response = render(request, "let-in.html", {"seat": seat, "name": name, "waiting": waiting})
    if waiting:
        response["Refresh"] = "3"
    return response


def after_a_look(request: HttpRequest, look: Seat, lender: Seat) -> HttpResponseBase:
    if "HX-Request" not in request.headers:
        return redirect(lender)
    # Until the look has ended here too, its page is still sending its last taps, and must not be led away.
    return HttpResponseClientRedirect(lender.get_absolute_url()) if look.expired else HttpResponse(status=204)


def seated(*only: str, host: bool = False, stranger: Stranger = Stranger.KNOCKS) -> Callable[[Page], Page]:
    """The view gets the seat in place of its token. `only` limits the roles; `host` is for the seats page's own link."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def open_seat(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
            limits.count(request, "TAPS_A_MINUTE")
            device = device_of(request)
            seat = queries.visited_seat(token, device)
            if not seat and (taken := seating.must_be_let_in(token, device, consoles_of(request))):
                return at_taken_seat(request, taken)
            means_it = request.method == "POST" or (stranger is Stranger.SITS and request.method == "GET")
            if not (seat or means_it) and (offered := seating.stranger_at(token, device)):
                if (offered.role == HOST) != host:
                    raise Http404
                get_token(request)
                if stranger is Stranger.KNOCKS:
                    return render(
                        request, "door.html", {"seat": offered, "action": f"{offered.get_absolute_url()}sit/"}
                    )
                with gone_if_deleted(offered):
                    return page(request, Seat(game=offered.game, role=SPECTATOR, token=token), **arguments)
            seat = seat or seating.admit(token, device)
            if seat is None or (seat.role == HOST) != host:
                raise Http404
            # A strict game's link has turned private. Its holder lands where the new one is shown.
            if seat.token != token and request.method == "GET" and "HX-Request" not in request.headers:
                return redirect(request.get_full_path().replace(token, seat.token, 1) + "#more/seat")
            # The browser sets this cookie itself, so that a tablet can be handed back with no network.
            handed_back = request.method != "POST" and "staffwork_handed_back" in request.COOKIES
            if seat.lender and (seat.expired or handed_back):
                return after_a_look(request, seat, seat.lender)
            if only and seat.role not in only:
                return refused(request, T("This seat cannot do that."), 403)
            if "HX-Request" not in request.headers:
                seating.note_return(seat, device)
            with gone_if_deleted(seat):
                return page(request, seat, **arguments)

        return open_seat

    return decorate


def view_for(seat: Seat, *, role: str | None = None, live: bool = True) -> Viewpoint:
    return Viewpoint.of(seat, live=live) if role is None else Viewpoint(Board(seat.game), role, live=live)
