"""The seats page, and moving between seats."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.common.secrets import side_form
from tracker.engine import definition_of, taps
from tracker.events import consoles
from tracker.models import GM, HOST, TABLE, ReplacedLink, Seat, Visit
from tracker.seats import admission, games, links, looks, seating
from tracker.web import limits
from tracker.web.access import after_taking_seat, seated
from tracker.web.devices import console_tokens, device_of
from tracker.web.errors import refused
from tracker.web.link_sheets import links_sheet


@require_safe
@seated(host=True)
def seats_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "seats.html", {"sheets": [links_sheet(request, seat.game)], "host": seat})


@require_POST
@seated(host=True)
def rename(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.POST.get("name", "").strip() != seat.game.name:
        taps.run_action(seating.seat_of(seat.game, GM), "rename", request.POST)
    return redirect(seat)


@require_POST
@limits.counts_as_tap
def ask_in(request: HttpRequest, token: str) -> HttpResponse:
    """Asks a side to let this device in: from a seat that it has, or else as the game master, whose link it holds."""
    device = device_of(request)
    if not Seat.objects.filter(token=token).exclude(role=HOST).exists():
        raise Http404
    if taken := admission.must_be_let_in(token, device, console_tokens(request)):
        held = seating.roles_held(taken.game, device)
        role = next((role for role in (*definition_of(taken.game).sides, TABLE) if role in held), GM)
        taps.ask_once(seating.seat_of(taken.game, role), "ask-to-join", {"side": taken.role}, device)
    return redirect(f"{reverse('table', args=[token])}?asked")


sit = require_POST(seated()(after_taking_seat))
sit_as_host = require_POST(seated(host=True)(after_taking_seat))


@require_safe
def open_game(request: HttpRequest, game: int) -> HttpResponse:
    """Follows an alert's link, which is no secret: it leads only to the seat that this browser last had in the game."""
    visits = Visit.objects.filter(device=device_of(request), seat__game=game, seat__lender=None)
    if visit := visits.exclude(seat__role=HOST).select_related("seat").order_by("-opened").first():
        return redirect(visit.seat)
    if replaced := ReplacedLink.objects.filter(device=device_of(request), seat__game=game).first():
        return refused(request, links.replaced_words(replaced), 403)
    words = T("This link opens the game only in a browser that already has a seat in it. Use your seat's own link.")
    return render(request, "errors/refused.html", {"reason": words, "has_no_seat": True}, status=403)


@require_safe
@seated(GM, TABLE)
def to_seats_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The shared tablet gets there only if it started the game, and so has had that page before."""
    if seat.role == TABLE and HOST not in seating.roles_held(seat.game, device_of(request)):
        return refused(request, T("This seat cannot do that."), 403)
    return redirect(seating.seat_of(seat.game, HOST))


@require_POST
@seated(TABLE, GM)
def look(request: HttpRequest, seat: Seat) -> HttpResponse:
    side = side_form(definition_of(seat.game))(request.POST).values()["side"]
    if looks.may_see(seat, device_of(request), side):
        return redirect(looks.open_look(seat, side, device_of(request)))
    taps.ask_once(seat, "ask-to-look", {"side": side}, device_of(request))
    return redirect(seat)


@require_POST
@seated()
def hand_back(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.lender:
        looks.end_look(seat)
    return redirect(seat.lender or seat)


@require_POST
@seated()
def replace_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    role = links.asked_role(request, seat)
    new_seat = links.replace_link(seat, role, device_of(request))
    # Whoever had the old link may have put the game on a console of their own.
    if role == GM and seat.game.console and seat.game.console.token not in console_tokens(request):
        consoles.leave_console(seat.game)
    if seat.role == GM:
        return redirect(seating.seat_of(seat.game, HOST))
    return redirect(f"{new_seat.get_absolute_url()}#more")


@require_POST
@seated(GM)
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    games.delete_game(seat.game)
    return redirect("home")
