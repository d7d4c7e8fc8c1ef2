"""Finds the seat behind a link, for every view under /s/."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import wraps
from typing import Any, TypeVar

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from rules.text import Refusal, T
from tracker.engine import Board, GameKind, Viewpoint, find_kind, queries
from tracker.models import HOST, SPECTATOR, Game, Request, Seat
from tracker.seats import admission, looks, seating
from tracker.web import limits
from tracker.web.devices import console_tokens, device_of, is_htmx, wants_page
from tracker.web.errors import refused
from tracker.web.limits import View

Thing = TypeVar("Thing")


class UnknownDevice(Enum):
    """What an unknown device gets for a GET. It may be a chat app that wants a preview of the link."""

    JOIN_PAGE = auto()  # It gets a page with no secrets, whose script takes the seat.
    SPECTATOR_VIEW = auto()  # It gets what a spectator would, and no seat.
    TAKES_SEAT = auto()  # It gets the seat, and the log says so. Only a program asks for such an address.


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
    admission.refuse_both_roles(seat, device_of(request))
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


def takes_seat(request: HttpRequest, unknown_device: UnknownDevice) -> bool:
    return request.method == "POST" or (request.method == "GET" and unknown_device is UnknownDevice.TAKES_SEAT)


def seat_or_404(seat: Seat | None, host: bool) -> Seat:
    """The seats page's link opens only the views that are meant for it, and no other link opens those."""
    if seat is None or (seat.role == HOST) != host:
        raise Http404
    return seat


def lead_elsewhere(request: HttpRequest, seat: Seat, token: str) -> HttpResponseBase | None:
    """Returns the reply to a link that has turned private, or to a look that has ended. Otherwise it returns None."""
    # A strict game's link turns private once it is used. Its holder lands where the new one is shown.
    if seat.token != token and request.method == "GET" and not is_htmx(request):
        return redirect(request.get_full_path().replace(token, seat.token, 1) + "#more/seat")
    # The browser sets this cookie itself, so that a tablet can be handed back with no network.
    handed_back = request.method != "POST" and "staffwork_handed_back" in request.COOKIES
    if not (seat.lender and (seat.expired or handed_back)):
        return None
    if not is_htmx(request):
        return redirect(seat.lender)
    # Until the look has ended here too, its page is still sending its last taps, and must not be led away.
    return HttpResponseClientRedirect(seat.lender.get_absolute_url()) if seat.expired else HttpResponse(status=204)


def seated(
    *only: str, host: bool = False, unknown_device: UnknownDevice = UnknownDevice.JOIN_PAGE
) -> Callable[[View], View]:
    """The view gets the seat in place of its token. `only` limits the roles. `host` asks for the seats page's link."""

    def decorate(page: View) -> View:
        def show_to_stranger(request: HttpRequest, offered: Seat, token: str, /, **arguments: Any) -> HttpResponseBase:
            # This sets the CSRF cookie, which the POST that takes the seat will need.
            get_token(request)
            if unknown_device is UnknownDevice.JOIN_PAGE:
                action = reverse("sit-as-host" if host else "sit", args=[token])
                return render(request, "door.html", {"seat": offered, "action": action})
            with gone_if_deleted(offered):
                return page(request, Seat(game=offered.game, role=SPECTATOR, token=token), **arguments)

        @wraps(page)
        @limits.counts_as_tap
        def open_seat(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
            device = device_of(request)
            seat = queries.visited_seat(token, device)
            if not seat and (taken := admission.must_be_let_in(token, device, console_tokens(request))):
                return at_taken_seat(request, taken)
            may_be_preview = not seat and not takes_seat(request, unknown_device)
            if may_be_preview and (offered := admission.seat_offered_to_stranger(token, device)):
                return show_to_stranger(request, seat_or_404(offered, host), token, **arguments)
            seat = seat_or_404(seat or admission.admit(token, device), host)
            if (reply := lead_elsewhere(request, seat, token)) is not None:
                return reply
            if only and seat.role not in only:
                return refused(request, T("This seat cannot do that."), 403)
            if not is_htmx(request):
                admission.note_return(seat, device)
            with gone_if_deleted(seat):
                return page(request, seat, **arguments)

        return open_seat

    return decorate


def end_looks_left(request: HttpRequest) -> None:
    """A browser that has gone from a look to this page must not find the secrets again with Back or Forward."""
    if wants_page(request):
        looks.end_looks_of(device_of(request))


def view_for(seat: Seat, *, role: str | None = None, live: bool = True) -> Viewpoint:
    return Viewpoint.for_seat(seat, live=live) if role is None else Viewpoint(Board(seat.game), role, live=live)


def or_404(looked_up: Thing | None) -> Thing:
    if looked_up is None:
        raise Http404
    return looked_up


def kind_or_404(slug: str) -> GameKind:
    return or_404(find_kind(slug))


def seat_the_host(request: HttpRequest, game: Game) -> Seat:
    """Whoever makes a game gets its seats page, and finds it again on the home page."""
    host = seating.seat_of(game, HOST)
    admission.admit(host.token, device_of(request))
    return host


def after_taking_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Any POST takes the seat. This one does nothing else."""
    return HttpResponse() if is_htmx(request) else redirect(seat)
