"""Finds the seat behind a link, for every view under /s/."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from rules.text import T
from tracker.engine import queries
from tracker.engine.board import Board, Viewpoint
from tracker.models import HOST, SPECTATOR, Seat
from tracker.seats import seating
from tracker.web import limits
from tracker.web.errors import refused
from tracker.web.middleware import device_of

Page = Callable[..., HttpResponseBase]


class Stranger(Enum):
    """What an unknown device gets for a GET. It may be a chat app that wants a preview of the link."""

    # A page with no secrets, whose script takes the seat.
    KNOCKS = auto()
    # What a spectator would get, and no seat.
    WATCHES = auto()
    # The seat, and a line in the log: only a program asks for this.
    SITS = auto()


def seated(*only: str, host: bool = False, stranger: Stranger = Stranger.KNOCKS) -> Callable[[Page], Page]:
    """The view gets the seat in place of its token. `only` limits the roles; `host` is for the seats page's own link."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def open_seat(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
            limits.count(request, "TAPS_A_MINUTE")
            device = device_of(request)
            seat = queries.visited_seat(token, device)
            means_it = request.method == "POST" or (stranger is Stranger.SITS and request.method == "GET")
            if not (seat or means_it) and (offered := seating.stranger_at(token, device)):
                if (offered.role == HOST) != host:
                    raise Http404
                get_token(request)
                if stranger is Stranger.KNOCKS:
                    return render(
                        request, "door.html", {"seat": offered, "action": f"{offered.get_absolute_url()}sit/"}
                    )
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
                back = seat.lender.get_absolute_url()
                return HttpResponseClientRedirect(back) if "HX-Request" in request.headers else redirect(back)
            if only and seat.role not in only:
                return refused(request, T("This seat cannot do that."), 403)
            if "HX-Request" not in request.headers:
                seating.note_return(seat, device)
            return page(request, seat, **arguments)

        return open_seat

    return decorate


def view_for(seat: Seat, *, role: str | None = None, live: bool = True) -> Viewpoint:
    return Viewpoint.of(seat, live=live) if role is None else Viewpoint(Board(seat.game), role, live=live)
