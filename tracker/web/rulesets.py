"""A rule set's own page, and its file: as it was written, or as a game now has it."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.ruleset import file, grids
from rules.ruleset.file import Document
from rules.text import Refusal, T
from tracker.engine import kinds
from tracker.engine.kinds import GameKind
from tracker.hosting import network
from tracker.models import Game, Seat
from tracker.record import library
from tracker.web import limits
from tracker.web.access import Stranger, seated, view_for
from tracker.web.files import download
from tracker.web.home import kind_or_404
from tracker.web.middleware import device_of


def found_or_404(slug: str) -> GameKind:
    if (kind := kind_or_404(slug)).source:
        return kind
    raise Http404


def as_file(kind: GameKind, source: str) -> HttpResponseBase:
    return download(str(kind.title), [source], "application/toml", "rules.toml")


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    limits.count(request, "TAPS_A_MINUTE")
    kind = found_or_404(slug)
    rules = file.read(file.parse(kind.source))
    context = {
        "kind": kind,
        "holds": [
            (T("Sides"), rules.sides),
            (T("Turns"), [len(rules.sequence.turns)]),
            (T("Phases"), [step.label for step in rules.sequence.steps if len(rules.sequence.steps) > 1]),
            (T("Tables"), [chart.title for chart in kind.charts]),
            (T("Counters"), [each.label for each in rules.counters]),
            (T("Boxes"), [each.label for each in rules.boxes.values()]),
            (T("Cups"), [each.label for each in rules.cups.values()]),
        ],
        "link": network.shared_link(request, request.path),
        "public": kind.slug != kind.key,
        "kept": library.is_kept(kind, device_of(request)),
    }
    return render(request, "maker/ruleset.html", context)


@require_safe
def source(request: HttpRequest, slug: str) -> HttpResponseBase:
    limits.count(request, "TAPS_A_MINUTE")
    return as_file(kind := found_or_404(slug), kind.source)


@require_POST
def keep(request: HttpRequest, slug: str) -> HttpResponse:
    kind = found_or_404(slug)
    if "forget" in request.POST:
        limits.count(request, "TAPS_A_MINUTE")
        library.forget(kind, device_of(request))
    else:
        limits.allow_games(request)
        library.keep(kind, device_of(request))
    return redirect("ruleset", slug)


def document_of(game: Game) -> Document:
    """With the tables that have been added."""
    if not (text := kinds.of(game).source):
        raise Refusal(T("This game is built in, and has no rule set."))
    return file.with_tables(file.parse(text), game.added)


@require_safe
@seated(stranger=Stranger.WATCHES)
def of_game(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """While nothing has changed, it is the file that the game began with, comments and all."""
    document, kind = document_of(seat.game), kinds.of(seat.game)
    settings = view_for(seat, role="").settings(kind.defaults)
    mended = [table for printed in kind.tables if (table := settings.table(printed)) is not printed]
    for table in mended:
        rows = [[str(head), *cells] for head, cells in zip(table.rows, table.cells, strict=True)]
        document["tables"][table.name]["grid"] = grids.joined(table.columns, rows)
    return as_file(kind, file.write(document) if mended or seat.game.added else kind.source)
