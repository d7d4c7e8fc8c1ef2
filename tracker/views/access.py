"""Finds the seat behind a link, for every view under /s/."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from rules.text import T
from tracker import limits, seating
from tracker.board import Board, View
from tracker.middleware import device_of
from tracker.models import HOST, Seat
from tracker.views.errors import refused

Page = Callable[..., HttpResponse]


def seated(*only: str, host: bool = False) -> Callable[[Page], Page]:
    """The view gets the seat in place of its token. `only` limits the roles; `host` is for the seats page's own link."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def open_seat(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
            limits.count(request, "TAPS_A_MINUTE")
            seat = seating.admit(token, device_of(request))
            if seat is None or (seat.role == HOST) != host:
                raise Http404
            # The browser sets this cookie itself, so that a tablet can be handed back with no network.
            handed_back = request.method != "POST" and "staffwork_handed_back" in request.COOKIES
            if seat.lender and (seat.expired or handed_back):
                back = seat.lender.get_absolute_url()
                return HttpResponseClientRedirect(back) if "HX-Request" in request.headers else redirect(back)
            if only and seat.role not in only:
                return refused(request, T("This seat cannot do that."), 403)
            if "HX-Request" not in request.headers:
                seating.note_return(seat, device_of(request))
            return page(request, seat, **arguments)

        return open_seat

    return decorate


def view_for(seat: Seat, *, role: str | None = None, live: bool = True) -> View:
    return View(Board(seat.game), seat.role if role is None else role, live=live)
