"""The home page, and starting a game."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T
from tracker.engine.board import Board, Viewpoint
from tracker.engine.kinds import Context, GameKind, from_source, status_of
from tracker.engine.taps import Denied
from tracker.engine.write import writing
from tracker.forms.fields import Flag, Words, form_of
from tracker.models import HOST, TABLE, Console, Entry, Game, Owner, ReplacedLink, Seat, Visit
from tracker.record import importing, library, reading, scenarios, shelves
from tracker.record.checks import minding_its_release
from tracker.record.starting import Start
from tracker.seats import consoles, demo, seating
from tracker.web import limits, saved
from tracker.web.middleware import consoles_of, device_of, remember

MOST_LISTED = 30
# How long the home page tells a device that its link was replaced.
TOLD_FOR = timedelta(days=60)
ChoiceForm = form_of(
    name=Words(T("Name"), 80, ""),
    prepared=Words(T("Scenario"), 80, ""),
    rulebook=Words(T("Rulebook"), 80, ""),
    referee=Flag(T("Referee")),
    strict=Flag(T("Strict game")),
)


def kind_or_404(slug: str) -> GameKind:
    if kind := library.find(slug):
        return kind
    raise Http404


def games_of(device: str) -> list[Context]:
    """Those that wait for this browser, then the latest played. A secret entry is not play that everybody may know of."""
    public = Entry.objects.filter(game=OuterRef("seat__game"), owner="").order_by("-id")
    visits = Visit.objects.filter(device=device, seat__lender=None).annotate(played=Subquery(public.values("at")[:1]))
    games: dict[tuple[Game, datetime], list[Seat]] = {}
    for visit in visits.select_related("seat__game").order_by("seat__game__archived", "-played", "-opened"):
        games.setdefault((visit.seat.game, visit.played), []).append(visit.seat)

    def waiting_since(game: Game, seats: list[Seat]) -> datetime | None:
        times = [game.awaited[seat.role] for seat in seats if seat.role in game.awaited and not game.archived]
        return datetime.fromisoformat(min(times)) if times else None

    listed = []
    for (game, played), seats in sorted(games.items(), key=lambda each: not waiting_since(each[0][0], each[1]))[
        :MOST_LISTED
    ]:
        board = Board(game)
        status = status_of(Viewpoint(board, ""))
        yours = [wait for wait in status.waits if not game.archived and any(seat.role == wait.role for seat in seats)]
        listed.append(
            {
                "game": game,
                "played": played,
                "status": status,
                "yours": yours,
                "since": waiting_since(game, seats) or played,
                "links": [(seat, seat.role != HOST and board.name_of(seat.role)) for seat in seats],
            }
        )
    return sorted(listed, key=lambda row: not row["yours"])


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return show_home(request)


def offers(request: HttpRequest, failed: str, problem: Refusal | None, *others: Console) -> list[Context]:
    """Each game's start form and scenarios. The one that was refused keeps what was typed."""
    kinds = library.offered(device_of(request))
    own = [kind.key for kind in kinds if kind.source]
    renamed = dict(Owner.objects.filter(device=device_of(request), ruleset__in=own).values_list("ruleset", "name"))
    at_hand = shelves.shelves(kinds, device_of(request), [*consoles.opened(consoles_of(request)), *others])
    return [
        {
            "kind": kind,
            "title": renamed.get(kind.key) or kind.title,
            "shelf": at_hand[kind.key],
            # A template would call the demo itself.
            "has_demo": kind.demo is not None,
            "form": kind.start_form(request.POST if kind.slug == failed else None, auto_id=f"{kind.slug}-%s"),
            "problem": problem if kind.slug == failed else None,
        }
        for kind in kinds
    ]


def show_home(request: HttpRequest, failed: str = "", problem: Refusal | None = None) -> HttpResponse:
    replaced = ReplacedLink.objects.filter(
        device=device_of(request), seat__game__archived=False, at__gt=timezone.now() - TOLD_FOR
    )
    context = {
        "offers": offers(request, failed, problem),
        "games": games_of(device_of(request)),
        "consoles": [
            (console, [game.name for game in console.games.order_by("archived", "pk")])
            for console in consoles.opened(consoles_of(request))
        ],
        "replaced": [seating.replaced_words(each) for each in replaced.select_related("seat__game").order_by("-pk")],
        "any_saved": saved.any_saved(request),
        "more_own": max(0, Owner.objects.filter(device=device_of(request)).count() - library.MOST_OFFERED),
        "unread": library.problems(),
        "back": "/",
        "locked": limits.locked_out(request),
        "problems": {failed: problem},
    }
    return render(request, "home.html", context, status=422 if problem else 200)


@require_POST
def unlock(request: HttpRequest) -> HttpResponse:
    limits.count(request, "GUESSES_A_MINUTE")
    given = limits.pass_for(request.POST.get("passphrase", ""))
    if not constant_time_compare(given, limits.pass_for(settings.PASSPHRASE)):
        return show_home(request, "passphrase", Refusal(T("That is not this server's passphrase.")))
    response = redirect("home")
    remember(response, limits.PASS_COOKIE, given)
    return response


def hand_over(request: HttpRequest, game: Game) -> Seat:
    """Whoever makes a game gets its seats page, and finds it again on the home page."""
    host = seating.seat_of(game, HOST)
    seating.admit(host.token, device_of(request))
    return host


def asked_start(request: HttpRequest, kind: GameKind, console: Console | None = None) -> tuple[str, Start]:
    """The name that was typed, and how to start. A browser keeps the scenario that it starts from."""
    asked = ChoiceForm(request.POST).values()
    scenario = shelves.chosen(kind, asked["prepared"], rulebook=False)
    rulebook = shelves.chosen(kind, asked["rulebook"], rulebook=True)
    options = {} if scenario else kind.start_form(request.POST).values()
    options.pop("name", None)
    library.keep(kind, device_of(request))
    shelves.keep(asked["prepared"], device_of(request), console)
    # The first rulebook on the shelf goes under every new game, so playing with somebody else's does not put it there.
    if shelves.is_kept(asked["rulebook"], device_of(request), consoles.opened(consoles_of(request))):
        shelves.keep(asked["rulebook"], device_of(request), console)
    how = Start(kind, options, scenario, rulebook, asked["referee"], asked["strict"], device_of(request))
    return asked["name"], how


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    kind = kind_or_404(slug)
    limits.allow_games(request)
    try:
        name, how = asked_start(request, kind)
        game = how.game(name)
    except Refusal as refusal:
        return show_home(request, slug, refusal)
    return redirect(hand_over(request, game))


@require_POST
def start_demo(request: HttpRequest, slug: str) -> HttpResponse:
    kind = kind_or_404(slug)
    if kind.demo is None:
        raise Http404
    limits.allow_heavy_game(request)
    game = demo.play(kind)
    hand_over(request, game)
    return redirect(seating.seat_of(game, TABLE))


def import_scenario(request: HttpRequest, prepared: scenarios.Prepared) -> HttpResponse:
    if prepared.rulebook:
        library.keep(prepared.kind, device_of(request))
        return redirect(shelves.freeze(prepared, device_of(request)))
    with writing():
        game = Start(prepared.kind, scenario=prepared, device=device_of(request)).tried()
        shelves.freeze(prepared, device_of(request))
        library.keep(prepared.kind, device_of(request))
    return redirect(hand_over(request, game))


@require_POST
def import_game(request: HttpRequest) -> HttpResponse:
    limits.allow_heavy_game(request)
    file: Any = request.FILES.get("file")
    try:
        if file is None:
            raise Refusal(T("Choose the exported file first."))
        if reading.is_rule_set(file.name, file):
            library.keep(kind := from_source(library.source_of(file.read(library.MOST_BYTES + 1))), device_of(request))
            return redirect(hand_over(request, Start(kind).game()))
        document = reading.parse(file)
        with minding_its_release(document):
            if document.get("format") == scenarios.FORMAT:
                return import_scenario(request, scenarios.read(document))
            game, whole = importing.load(document)
    except Denied:
        raise
    except Refusal as refusal:
        return show_home(request, "import", refusal)
    return redirect(hand_over(request, game).get_absolute_url() + ("" if whole else "?partial"))
