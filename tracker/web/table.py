"""A seat's screen, and the taps that come from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.engine import drafts, log, queries, taps
from tracker.engine.kinds import Context, of, table_form
from tracker.engine.write import refuse_if_stopped, writing
from tracker.forms.fields import Flag, Key, Whole, Words, form_of
from tracker.hosting import network
from tracker.live import presence, push, screens
from tracker.models import SPECTATOR, EntryKind, Seat
from tracker.seats import seating
from tracker.web.access import Stranger, seated, view_for
from tracker.web.middleware import device_of

MOST_MISSED, MOST_TICKED = 100, 20
BoxForm = form_of(box=Words(T("Item"), 160))
ValueForm = form_of(value=Words(T("New value"), 500, ""))
PollForm = form_of(
    screen=Key(),
    version=Whole(T("Log entry"), 0, 10**9),
    number=Whole(T("Log entry"), 0, 10**9),
    leaving=Flag(T("Done")),
)


@require_safe
@ensure_csrf_cookie
@seated()
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    view, kind = view_for(seat), of(seat.game)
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
    # A single die has its strip, and needs no slot.
    context["tables"] = [
        (
            each,
            table_form(each)(auto_id=f"{each.name}-%s"),
            range(1, each.dice.count + 1) if each.dice.count > 1 else (),
        )
        for each in kind.tables
    ]
    return render(request, [f"{kind.slug}/table.html", "default/table.html"], context | kind.page_context(view))


def missed_since(seat: Seat, number: int) -> Context:
    """What the others did, oldest first. Devices coming and going are not news."""
    entries = log.entries(seat.game, "").filter(number__gt=number)
    found = log.recent(entries, seat.sight, MOST_MISSED + 1)
    news = [
        e
        for e in found[:MOST_MISSED]
        if e.kind == EntryKind.ALERT or (e.role != seat.role and e.kind != EntryKind.SYSTEM)
    ]
    return {"seat": seat, "missed": news[::-1], "more_missed": len(found) > MOST_MISSED}


@require_safe
@seated(stranger=Stranger.WATCHES)
def missed(request: HttpRequest, seat: Seat) -> HttpResponse:
    after = form_of(after=Whole(T("Log entry"), 0, 10**9))(request.GET).values()["after"]
    return render(request, "parts/missed.html", missed_since(seat, after))


@require_POST
@seated()
def act(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    html = taps.tap(seat, name, request.POST, device_of(request))
    if seat.lender_id:
        seating.prolong(seat)
    return HttpResponse(screens.everything(view_for(seat)) if html is None else html)


@require_POST
@seated()
def enter(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.role == SPECTATOR:
        raise taps.Denied(T("A spectator only watches."), 403)
    refuse_if_stopped(seat.game, seat.role)
    box = BoxForm(request.POST).values()["box"]
    values = [ValueForm({"value": value}).values()["value"] for value in request.POST.getlist("value")[:MOST_TICKED]]
    with writing():
        queries.lock_game(seat.game_id)
        drafts.enter(seat.game, box, values)
    presence.show_presence(seat.game)
    return HttpResponse(presence.aside(view_for(seat)))


@require_POST
@seated()
def poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A heartbeat, for a screen whose network passes no socket. It does not prolong a look."""
    beat = PollForm(request.POST).values()
    presence.polled(seat, beat["screen"], beat["number"], beat["leaving"])
    view = view_for(seat)
    return HttpResponse(presence.catch_up(view, beat["version"]) or presence.aside(view))
