"""Make a game, and add a table to one. Nothing is stored until the player starts or saves."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.ruleset import file
from rules.text import T
from tracker.engine import kinds
from tracker.engine.taps import Denied
from tracker.models import SPECTATOR, Seat
from tracker.record import library
from tracker.record.starting import Start
from tracker.web import limits, rulesets
from tracker.web.access import Stranger, seated
from tracker.web.home import hand_over
from tracker.web.making import draft, opening
from tracker.web.making.editing import Editor
from tracker.web.middleware import device_of


def page(request: HttpRequest, opened: draft.Part, **more: object) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    context = Editor(opened).context(QueryDict()) | {"locked": limits.locked_out(request)}
    return render(request, "maker/page.html", context | more)


@require_safe
@ensure_csrf_cookie
def blank(request: HttpRequest) -> HttpResponse:
    return page(request, draft.Part(), blank=True)


@require_safe
@ensure_csrf_cookie
def example(request: HttpRequest) -> HttpResponse:
    source = files("tracker").joinpath("games/own/example.toml").read_text("utf-8")
    return page(request, opening.draft_of(file.parse(source)), example=True)


@require_safe
@ensure_csrf_cookie
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    kind = rulesets.found_or_404(slug)
    return page(request, opening.opened(kind.source), edited=kind)


def redrawn(request: HttpRequest, editor: Editor) -> HttpResponse:
    editor.obey(request)
    trial = QueryDict(request.POST.get("trial", ""))
    return render(request, "maker/desk.html", editor.context(trial, request.POST.get("shown", "")))


@require_POST
def redraw(request: HttpRequest) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    return redrawn(request, Editor(draft.read(request.POST.get("draft", ""))))


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    """A new edition takes the old one's place on this browser's home page, unless it has another title."""
    limits.allow_games(request)
    kind = kinds.from_source(library.source_of(request.POST.get("source", "").encode()))
    library.keep(kind, device_of(request))
    before = library.find(request.POST.get("edited", ""))
    if before and before.key != kind.key and before.title == kind.title:
        library.forget(before, device_of(request))
    if "save" in request.POST:
        return redirect("ruleset", kind.slug)
    return redirect(hand_over(request, Start(kind).game()))


@require_http_methods(["GET", "HEAD", "POST"])
@seated(stranger=Stranger.WATCHES)
def add_table(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The card that ends in the action `add-table`."""
    game = rulesets.document_of(seat.game)
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)
    if request.method == "POST":
        return redrawn(request, Editor(draft.read(request.POST.get("draft", "")), game))
    return render(request, "maker/add.html", Editor(draft.Part(), game).context(QueryDict()))
