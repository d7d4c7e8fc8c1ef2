"""Serves a rule set's own page, and its file: as it was written, or with a game's changes."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.ruleset import file, grids
from rules.ruleset.file import Document
from rules.text import Refusal, T
from tracker.engine import GameKind, definition_of
from tracker.hosting import network
from tracker.models import Game, Seat
from tracker.rulesets.kind import RuleSetKind, items_of
from tracker.web import limits
from tracker.web.access import UnknownDevice, kind_or_404, seated, view_for
from tracker.web.devices import device_of
from tracker.web.files import download


def found_or_404(slug: str) -> RuleSetKind:
    if isinstance(kind := kind_or_404(slug), RuleSetKind):
        return kind
    raise Http404


def as_file(kind: GameKind, source: str) -> HttpResponseBase:
    return download(str(kind.title), [source], "application/toml", "rules.toml")


@require_safe
@limits.counts_as_tap
def page(request: HttpRequest, slug: str) -> HttpResponse:
    kind = found_or_404(slug)
    rules = kind.rules
    context = {
        "kind": kind,
        "holds": [
            (T("Sides"), rules.sides),
            (T("Turns"), [len(rules.sequence.turns)]),
            (T("Phases"), [step.label for step in rules.sequence.steps if len(rules.sequence.steps) > 1]),
            (T("Tables"), [chart.title for chart in kind.charts]),
            (T("Counters"), [each.label for each in rules.counters]),
            (T("Conditions"), [each.label for each in rules.conditions.values()]),
            *((tab.section.label, [each.label for each in items_of(kind, tab.section).values()]) for tab in kind.tabs),
        ],
        "link": network.shared_link(request, request.path),
        "public": kind.slug != kind.key,
        "is_saved": kind.saves(device_of(request)).exists(),
    }
    return render(request, "rulesets/page.html", context)


@require_safe
@limits.counts_as_tap
def source(request: HttpRequest, slug: str) -> HttpResponseBase:
    kind = found_or_404(slug)
    return as_file(kind, kind.source)


@require_POST
@limits.counts_as_tap
def save_or_forget(request: HttpRequest, slug: str) -> HttpResponse:
    kind = found_or_404(slug)
    if "forget" in request.POST:
        kind.saves(device_of(request)).delete()
    else:
        limits.allow_games(request)
        kind.save_for(device_of(request))
    return redirect("ruleset", slug)


def rule_set_of(game: Game) -> RuleSetKind:
    if isinstance(kind := definition_of(game), RuleSetKind):
        return kind
    raise Refusal(T("This game is built in, and has no rule set."))


def document_of(kind: RuleSetKind) -> Document:
    """Returns the rule set's file, with the tables that its game has added."""
    return file.with_tables(file.parse(kind.source), kind.added)


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def game_file(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """While nothing has changed, it is the file that the game began with, comments and all."""
    kind = rule_set_of(seat.game)
    document = document_of(kind)
    settings = view_for(seat, role="").settings(kind.defaults)
    tables = kind.editable_tables(settings).values()
    mended = [table for printed in tables if (table := settings.table(printed)) is not printed]
    for table in mended:
        written = document["tables"][table.key]
        written["grid"] = grids.grid_of(grids.cells_of_table(table), "dice" in written, written.get("columns", ""))
    return as_file(kind, file.write(document) if mended or kind.added else kind.source)
