"""Make a game, and add a table to one. Until the player starts or saves, there is only a draft."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.ruleset import file
from rules.text import T
from tracker.engine import kinds
from tracker.engine.taps import Denied
from tracker.engine.write import writing
from tracker.models import SPECTATOR, Seat
from tracker.record import library
from tracker.record.starting import Start
from tracker.web import limits, rulesets
from tracker.web.access import Stranger, seated
from tracker.web.home import hand_over
from tracker.web.making import draft, keeping, opening
from tracker.web.making.editing import Editor
from tracker.web.middleware import device_of


def page(request: HttpRequest, opened: draft.Part, **more: object) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    context = Editor(opened).context(QueryDict()) | {"locked": limits.locked_out(request)}
    return render(request, "maker/page.html", context | more | keeping.for_page(request, request.path))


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
    context = editor.context(trial, request.POST.get("shown", ""))
    keeping.keep(request, editor.draft)
    return render(request, "maker/desk.html", context)


@require_POST
def redraw(request: HttpRequest) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    return redrawn(request, Editor(draft.read(request.POST.get("draft", ""))))


@require_POST
def discard(request: HttpRequest) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    keeping.discard(request)
    return HttpResponse()


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    """A new edition takes the old one's place on this browser's home page, unless it has another title."""
    limits.allow_games(request)
    kind = kinds.from_source(library.source_of(request.POST.get("source", "").encode()))
    before = library.find(request.POST.get("edited", ""))
    with writing():
        if before and before.key != kind.key and before.title == kind.title:
            library.replace_edition(before, kind, device_of(request))
        library.keep(kind, device_of(request))
        keeping.discard(request)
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
    # Once the table is in the game, the page has another name, and so no draft.
    page_name = f"game {seat.game_id} {seat.role} {len(seat.game.added)}"
    context = Editor(draft.Part(), game).context(QueryDict()) | keeping.for_page(request, page_name)
    return render(request, "maker/add.html", context)
