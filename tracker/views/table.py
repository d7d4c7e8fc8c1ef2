"""A seat's screen, and the taps that come from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker import log, network, seating, taps
from tracker.fields import Whole, form_of
from tracker.kinds import Context
from tracker.live import push
from tracker.middleware import device_of
from tracker.models import EntryKind, Seat
from tracker.views.access import seated, view_for

MOST_MISSED = 100


@require_safe
@ensure_csrf_cookie
@seated()
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    view = view_for(seat)
    context = {
        "view": view,
        "seat": seat,
        "seat_name": view.name_of(seat.role),
        "sided": seat.role in view.kind.sides,
        "shortcuts": [view.counter(spec.name) for spec in view.kind.counters if spec.key and view.can(spec.side)],
        "link": seat.private and network.shared_link(request, seat.get_absolute_url()),
    }
    # A seat that has never left, or that is open on another screen, has missed nothing.
    if 0 < seat.seen < seat.game.version and not push.present(seat.game).filter(seat=seat).exists():
        context |= missed_since(seat, seat.seen)
    return render(request, f"{view.kind.slug}/table.html", context | view.kind.page_context(view))


def missed_since(seat: Seat, number: int) -> Context:
    """What the others did, oldest first. Devices coming and going are not news."""
    entries = log.entries(seat.game, "").filter(number__gt=number)
    found = log.recent(entries, seat.role, MOST_MISSED + 1)
    news = [
        e
        for e in found[:MOST_MISSED]
        if e.kind == EntryKind.ALERT or (e.role != seat.role and e.kind != EntryKind.SYSTEM)
    ]
    return {"seat": seat, "missed": news[::-1], "more_missed": len(found) > MOST_MISSED}


@require_safe
@seated()
def missed(request: HttpRequest, seat: Seat) -> HttpResponse:
    after = form_of(after=Whole(T("Log entry"), 0, 10**9))(request.GET).values()["after"]
    return render(request, "parts/missed.html", missed_since(seat, after))


@require_POST
@seated()
def act(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    html = taps.tap(seat, name, request.POST, device_of(request))
    if seat.lender_id:
        seating.prolong(seat)
    return HttpResponse(html)
