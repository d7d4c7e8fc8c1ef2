"""Invitations, "Since you left", and the service worker that shows alerts."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.text import T
from tracker.forms.fields import Whole, form_of
from tracker.mail import team
from tracker.mail.missed import dismiss, summary_on_return
from tracker.models import Seat
from tracker.web import limits
from tracker.web.access import UnknownDevice, after_taking_seat, seated
from tracker.web.devices import device_of

NumberForm = form_of(after=Whole(T("Log entry"), 0, 10**9))


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker only covers the pages below its own address, so it cannot be served with the static files."""
    script = (settings.BASE_DIR / "static/js/alert-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
@limits.counts_as_tap
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Takes up an invitation. As with a seat's link, a preview of it uses nothing up."""
    if request.method == "POST":
        return after_taking_seat(request, team.accept_invitation(token, device_of(request)))
    seat = team.usable_invitation(token, device_of(request)).seat
    if seat.visits.filter(device=device_of(request)).exists():
        return redirect(seat)
    return render(request, "door.html", {"seat": seat, "action": request.path})


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def missed(request: HttpRequest, seat: Seat) -> HttpResponse:
    after = NumberForm(request.GET).values()["after"]
    return render(request, "mail/missed.html", {"seat": seat, "missed": summary_on_return(seat, after)})


@require_POST
@seated()
def caught_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    dismiss(seat, NumberForm(request.POST).values()["after"])
    return HttpResponse()
