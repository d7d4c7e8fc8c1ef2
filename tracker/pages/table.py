"""A seat's screen, and the taps that come from it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from rules.settings import describe_settings
from rules.text import Refusal, T
from tracker.common import frame
from tracker.engine import Context, definition_of, drafts, log, queries, taps, writing
from tracker.engine.play import StoredFile
from tracker.engine.table_rolls import BlankForm
from tracker.engine.tap_form import TapForm
from tracker.engine.write import refuse_if_stopped
from tracker.files import intake, store
from tracker.forms.fields import EntryNumber, Flag, Key, Wholes, Words, form_of
from tracker.hosting import network
from tracker.live import presence, screens
from tracker.models import GM, HOST, TABLE, Seat
from tracker.seats import looks, seating
from tracker.web import limits
from tracker.web.access import UnknownDevice, end_looks_left, seated, view_for
from tracker.web.devices import device_of

MAX_TICKED = 20
ControlForm = form_of(control=Words(T("Item"), 160))
ValueForm = form_of(value=Words(T("New value"), 500, ""))
PollForm = form_of(screen=Key(), version=EntryNumber(), number=EntryNumber(), leaving=Flag(T("Done")))


def news_for(seat: Seat) -> Context:
    """Returns what has come from other devices. The app has none, and lacks the libraries of alerts."""
    from tracker.mail import missed, unread
    from tracker.mail.alerts import subscribing

    return {
        "alerts_fail": subscribing.has_failing_alerts(seat),
        "missed": missed.missed_on_return(seat),
        "unread": unread.count_unread(seat),
    }


@require_safe
@ensure_csrf_cookie
@seated()
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.role in (TABLE, GM):
        end_looks_left(request)
    view, kind = view_for(seat), definition_of(seat.game)
    has_settings, has_tables = bool(describe_settings(kind.defaults)), bool(kind.editable_tables(kind.defaults))
    context = {
        "view": view,
        "seat": seat,
        "seat_name": view.name_of(seat.role),
        "sided": seat.role in view.kind.sides,
        "shortcuts": [view.counter(spec.name) for spec in view.kind.counters if spec.key and view.can(spec.side)],
        # The address names the open tab after a #, which the server never sees, so js/tabs.js also keeps it in a cookie.
        "open_tab": request.COOKIES.get("staffwork_tab"),
        "alone": frame.plays_alone(view),
        "is_host": seat.role == TABLE and HOST in seating.roles_held(seat.game, seat.device),
        "has_settings": has_settings,
        "has_tables": has_tables,
        "has_rulebook": has_settings or has_tables,
        "link": seat.private and network.shared_link(request, seat.get_absolute_url()),
    }
    context |= news_for(seat) if settings.HAS_SERVER else {"unread": 0}
    context |= {"tables": [BlankForm(each) for each in kind.tables]}
    templates = [f"{kind.template_folder}/table.html", "default/table.html"]
    return render(request, templates, context | kind.page_context(view))


@require_safe
@seated()
def panels(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Renders the panels that the page left for later. The reply carries no version, since it is not all of a screen."""
    view, asked = view_for(seat), request.GET.get("names", "").split(",")
    html = "".join(screens.render(view, name) for name in screens.panels_of(view.kind) if name in asked)
    return HttpResponse(f"<div>{html}</div>")


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def times(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Returns when these public entries were made, for a device to check against what it remembers."""
    numbers = form_of(numbers=Wholes(T("Log entry"), 0, 10**9, ()))(request.GET).values()["numbers"]
    entries = log.entries(seat.game, "").filter(number__in=numbers).values_list("number", "at")
    return JsonResponse({number: made.isoformat() for number, made in entries})


def tap_reply(request: HttpRequest, seat: Seat, name: str, file: StoredFile | None = None) -> HttpResponse:
    html = taps.run_action(seat, name, request.POST, device_of(request), origin=network.own_origin(request), file=file)
    if seat.lender_id:
        looks.prolong(seat)
    return HttpResponse(screens.render_all(view_for(seat)) if html is None else html)


@require_POST
@seated()
def act(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    if request.FILES:
        raise Refusal(T("Only a message or a hand-over carries a file."))
    return tap_reply(request, seat, name)


@limits.takes_file
@require_POST
@seated()
def act_with_file(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """Takes a message or a hand-over. A retry of one that is already in the log stores nothing."""
    taps.refuse_spectator(seat)
    sent: Any = request.FILES.get("file")
    if sent is None:
        # Only a file makes room for a request that is larger than a form.
        if int(request.META.get("CONTENT_LENGTH") or 0) > limits.max_request_bytes():
            raise taps.Denied(limits.too_large(), 413)
        return tap_reply(request, seat, name)
    key = TapForm(request.POST).values()["tap"]
    if key and queries.tapped_before(seat.game, key):
        return tap_reply(request, seat, name)
    intake.refuse_if_too_large(sent.size)
    file = intake.take_in(seat.game, sent.name, sent.read())
    try:
        return tap_reply(request, seat, name, file)
    finally:
        store.discard_if_unused(file.attachment)


@require_POST
@seated()
def save_draft(request: HttpRequest, seat: Seat) -> HttpResponse:
    taps.refuse_spectator(seat)
    refuse_if_stopped(seat.game, seat.role)
    control = ControlForm(request.POST).values()["control"]
    values = [ValueForm({"value": value}).values()["value"] for value in request.POST.getlist("value")[:MAX_TICKED]]
    with writing():
        queries.lock_game(seat.game_id)
        drafts.save_draft(seat.game, control, values)
    presence.show_presence(seat.game)
    return HttpResponse(presence.unlogged_panels(view_for(seat)))


@require_POST
@seated()
def poll(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Takes the heartbeat of a screen whose network passes no socket. It does not prolong a look."""
    beat = PollForm(request.POST).values()
    presence.note_poll(seat, beat["screen"], beat["number"], beat["leaving"])
    view = view_for(seat)
    return HttpResponse(presence.catch_up(view, beat["version"]) or presence.unlogged_panels(view))
