"""The seats page, and moving between seats."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.text import T
from tracker.common.secrets import side_form
from tracker.engine import taps
from tracker.engine.board import Board
from tracker.engine.kinds import Context, of
from tracker.forms.fields import Pick, form_of
from tracker.hosting import network
from tracker.models import GM, HOST, SPECTATOR, TABLE, Brief, Game, ReplacedLink, Seat, Visit
from tracker.seats import invitations, seating
from tracker.web import limits
from tracker.web.access import seated
from tracker.web.errors import refused
from tracker.web.middleware import consoles_of, device_of

ABOUT = {
    TABLE: T("The tablet beside the map. It acts for both sides and shows no secrets."),
    GM: T("Can do everything. Take it to play both sides alone."),
    SPECTATOR: T("Only watches."),
}
# The way of playing that each seat is for. The sides are for two devices.
WAYS = {TABLE: "tablet", GM: "solo", SPECTATOR: "all"}
A_SIDE = T("This side's own device, with its secrets. Team-mates can share the link.")
STRICTLY = ABOUT | {GM: T("Pauses and announces. It does not play."), TABLE: T("Shows the game, and does not play.")}
ONCE = T("This link works once. Then keep the address that the game gives you, and invite any team-mates.")


def sheet(request: HttpRequest, game: Game, without: str = "") -> Context:
    """A game's links and QR codes."""
    board, origin = Board(game), network.shared_origin(request)
    seats = {seat.role: seat for seat in game.seats.filter(lender=None)}
    held = seating.roles_held(game, device_of(request))
    visited = set(Visit.objects.filter(seat__game=game, seat__lender=None).values_list("seat__role", flat=True))
    # Whoever opened such a link in a new browser would see that side's secrets.
    taken = visited.intersection(board.kind.sides) - held
    cards = [
        {
            "role": role,
            "name": board.name_of(role),
            "player": board.player_of(role),
            "about": (STRICTLY if game.strict else ABOUT).get(role, ONCE if game.strict else A_SIDE),
            "way": WAYS.get(role, "devices"),
            "path": "" if seats[role].private or role in taken else seats[role].get_absolute_url(),
        }
        for role in board.kind.roles
        if role != without
    ]
    here = request.build_absolute_uri("/").rstrip("/")
    about = {"game": game, "kind": board.kind, "brief": board.first(Brief)}
    return about | {
        "cards": cards,
        "origin": origin or here,
        "unreachable": not origin,
        "nearby": origin and network.is_nearby(origin),
    }


@require_safe
@seated(host=True)
def seats_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "seats.html", {"sheets": [sheet(request, seat.game)], "host": seat})


@require_POST
@seated(host=True)
def rename(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.POST.get("name", "").strip() != seat.game.name:
        taps.tap(seating.seat_of(seat.game, GM), "rename", request.POST)
    return redirect(seat)


def take_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Any POST takes the seat. This one does nothing else."""
    return HttpResponse() if "HX-Request" in request.headers else redirect(seat)


@require_POST
def ask_in(request: HttpRequest, token: str) -> HttpResponse:
    """The request is made from the seat that this device has, or else as the game master, whose link it holds."""
    limits.count(request, "TAPS_A_MINUTE")
    device = device_of(request)
    if not Seat.objects.filter(token=token).exclude(role=HOST).exists():
        raise Http404
    if taken := seating.must_be_let_in(token, device, consoles_of(request)):
        held = seating.roles_held(taken.game, device)
        role = next((role for role in (*of(taken.game).sides, TABLE) if role in held), GM)
        taps.ask_once(seating.seat_of(taken.game, role), "ask-to-join", {"side": taken.role}, device)
    return redirect(f"{reverse('table', args=[token])}?asked")


sit, sit_as_host = (require_POST(seated(host=host)(take_seat)) for host in (False, True))


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """An invitation. As with a seat's link, a preview of it uses nothing up."""
    limits.count(request, "TAPS_A_MINUTE")
    if request.method == "POST":
        return take_seat(request, invitations.accept(token, device_of(request)))
    seat = invitations.usable(token, device_of(request)).seat
    if seat.visits.filter(device=device_of(request)).exists():
        return redirect(seat)
    return render(request, "door.html", {"seat": seat, "action": request.path})


@require_safe
def open_game(request: HttpRequest, game: int) -> HttpResponse:
    """An alert's link. It is no key: it leads to the seat that this browser last had in that game."""
    visits = Visit.objects.filter(device=device_of(request), seat__game=game, seat__lender=None).exclude(
        seat__role=HOST
    )
    if visit := visits.select_related("seat").order_by("-opened").first():
        return redirect(visit.seat)
    if replaced := ReplacedLink.objects.filter(device=device_of(request), seat__game=game).first():
        return refused(request, seating.replaced_words(replaced), 403)
    return refused(
        request,
        T("This link opens the game only in a browser that already has a seat in it. Use your seat's own link."),
        403,
    )


@require_safe
@seated(GM)
def to_seats_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect(seating.seat_of(seat.game, HOST))


@require_POST
@seated(TABLE, GM)
def look(request: HttpRequest, seat: Seat) -> HttpResponse:
    side = side_form(of(seat.game))(request.POST).values()["side"]
    if seating.may_see(seat, device_of(request), side):
        return redirect(seating.lend(seat, side, device_of(request)))
    taps.ask_once(seat, "ask-to-look", {"side": side}, device_of(request))
    return redirect(seat)


@require_POST
@seated()
def hand_back(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.lender:
        seating.hand_back(seat)
    return redirect(seat.lender or seat)


def asked_role(request: HttpRequest, seat: Seat) -> str:
    roles = {role: T("Seat") for role in of(seat.game).roles}
    return str(form_of(role=Pick(T("Seat"), roles, seat.role))(request.POST).values()["role"])


@require_POST
@seated()
def replace_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    role = asked_role(request, seat)
    fresh = seating.replace_link(seat, role, device_of(request))
    if role == GM:
        # Whoever had the old link may have put the game on a console of their own.
        Game.objects.filter(pk=seat.game_id).exclude(console__token__in=consoles_of(request)).update(console=None)
    if seat.role == GM:
        return redirect(seating.seat_of(seat.game, HOST))
    return redirect(f"{fresh.get_absolute_url()}#more")


@require_POST
@seated(GM)
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    seating.delete_game(seat.game)
    return redirect("home")
