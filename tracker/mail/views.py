"""Invitations, "Since you left", and the service worker that shows alerts."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.text import Refusal, T, field_refusal
from tracker.engine import Denied
from tracker.forms.fields import EntryNumber, form_of
from tracker.mail import invitations
from tracker.mail.missed import dismiss, missed_on_return
from tracker.mail.unread import mark_read
from tracker.models import Seat
from tracker.seats import names
from tracker.web import limits
from tracker.web.access import UnknownDevice, after_taking_seat, seated
from tracker.web.devices import device_of

NumberForm = form_of(after=EntryNumber())
VersionForm = form_of(version=EntryNumber())
NameForm = form_of(player=invitations.PLAYER_NAME)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker only covers the pages below its own address, so it cannot be served with the static files."""
    script = (settings.BASE_DIR / "static/js/alert-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
@limits.counts_as_tap
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Takes up an invitation. As with a seat's link, a preview of it uses nothing up."""
    device = device_of(request)
    invitation = invitations.usable_invitation(token, device)
    seat, name, problem = invitation.seat, names.usual_name(device), None
    if request.method == "POST":
        try:
            name = NameForm(request.POST).values()["player"]
            # A program that sends no name is not asked for one.
            if "player" in request.POST and not name:
                raise field_refusal(T("Your name"), T("this is needed."))
            return after_taking_seat(request, invitations.accept(token, device, name))
        except Refusal as refusal:
            if invitation.continues or isinstance(refusal, Denied):
                raise
            problem = refusal.reason
    elif invitations.is_needless(invitation, device):
        return redirect(seat)
    if invitation.continues:
        return render(request, "door.html", {"seat": seat, "action": request.path})
    context = {"seat": seat, "name": name, "problem": problem}
    return render(request, "mail/join.html", context, status=422 if problem else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    """Takes the short code that a player's first device shows."""
    typed, problem = request.POST.get("code", "")[:40], None
    if request.method == "POST":
        try:
            limits.count(request, "GUESSES_A_MINUTE")
            device = device_of(request)
            return redirect(invitations.accept(invitations.invitation_with_code(typed, device).token, device))
        except Refusal as refusal:
            problem = refusal.reason
    return render(request, "mail/enter-code.html", {"typed": typed, "problem": problem}, status=422 if problem else 200)


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def missed(request: HttpRequest, seat: Seat) -> HttpResponse:
    after = NumberForm(request.GET).values()["after"]
    return render(request, "mail/missed.html", {"seat": seat, "missed": missed_on_return(seat, after)})


@require_POST
@seated()
def caught_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    dismiss(seat, NumberForm(request.POST).values()["after"])
    return HttpResponse()


@require_POST
@seated()
def chat_read(request: HttpRequest, seat: Seat) -> HttpResponse:
    mark_read(seat, VersionForm(request.POST).values()["version"])
    return HttpResponse()
