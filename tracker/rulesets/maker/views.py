"""Serves the pages that make a game or add a table to one. Until the player starts or saves, there is only a draft."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.ruleset import file
from rules.ruleset.draft import Part, read_draft
from rules.ruleset.sections import file_keys
from rules.text import T
from tracker.engine import Denied, find_kind, writing
from tracker.models import SPECTATOR, Seat
from tracker.rulesets import library, views
from tracker.rulesets.building import from_source
from tracker.rulesets.kind import RuleSetKind
from tracker.rulesets.maker import opening, stored_drafts
from tracker.rulesets.maker.commands import Commands
from tracker.rulesets.maker.desk import Desk
from tracker.scenarios.starting import Start
from tracker.web import limits
from tracker.web.access import UnknownDevice, seat_the_host, seated
from tracker.web.devices import device_of


@limits.counts_as_tap
def render_maker(request: HttpRequest, opened: Part, **more: object) -> HttpResponse:
    context = Desk(Commands(opened)).context(QueryDict()) | {"locked": limits.locked_out(request)}
    return render(request, "rulesets/maker/page.html", context | more | stored_drafts.for_page(request, request.path))


@require_safe
@ensure_csrf_cookie
def blank(request: HttpRequest) -> HttpResponseBase:
    return render_maker(request, Part(), blank=True)


@require_safe
@ensure_csrf_cookie
def example(request: HttpRequest) -> HttpResponseBase:
    source = files("tracker.rulesets").joinpath("example.toml").read_text("utf-8")
    return render_maker(request, opening.draft_of(file.write(file.parse(source))), example=True)


@require_safe
@ensure_csrf_cookie
def edit(request: HttpRequest, slug: str) -> HttpResponseBase:
    kind = views.found_or_404(slug)
    return render_maker(request, opening.draft_of(kind.source), edited=kind)


def posted_draft(request: HttpRequest) -> Part:
    max_rows = {name: most for key in file_keys() for name, most in key.max_rows().items()}
    return read_draft(request.POST.get("draft", ""), max_rows)


def redraw_desk(request: HttpRequest, game: RuleSetKind | None = None) -> HttpResponse:
    commands = Commands(posted_draft(request), is_in_game=game is not None)
    commands.run(request)
    trial = QueryDict(request.POST.get("trial", ""))
    context = Desk(commands, game).context(trial, request.POST.get("shown", ""))
    stored_drafts.save(request, commands.draft)
    return render(request, "rulesets/maker/desk.html", context)


@require_POST
@limits.counts_as_tap
def redraw(request: HttpRequest) -> HttpResponse:
    return redraw_desk(request)


@require_POST
@limits.counts_as_tap
def discard(request: HttpRequest) -> HttpResponse:
    stored_drafts.discard(request)
    return HttpResponse()


@require_POST
@limits.starts_game
def finish(request: HttpRequest) -> HttpResponse:
    """A new edition takes the old one's place on this browser's home page, unless it has another title."""
    kind = from_source(library.source_of(request.POST.get("source", "").encode()))
    before = find_kind(request.POST.get("edited", ""))
    with writing():
        if isinstance(before, RuleSetKind) and before.key != kind.key and before.title == kind.title:
            library.replace_edition(before, kind, device_of(request))
        kind.save_for(device_of(request))
        stored_drafts.discard(request)
    if "save" in request.POST:
        return redirect("ruleset", kind.slug)
    return redirect(seat_the_host(request, Start(kind).create_game()))


@require_http_methods(["GET", "HEAD", "POST"])
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def add_table(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Serves the maker's tables step alone. Its button sends the new table to the action `add-table`."""
    kind = views.rule_set_of(seat.game)
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)
    if request.method == "POST":
        return redraw_desk(request, kind)
    # Once the table is in the game, the page has another name, and so no draft.
    page_name = f"game {seat.game_id} {seat.role} {len(kind.added)}"
    context = Desk(Commands(Part()), kind).context(QueryDict()) | stored_drafts.for_page(request, page_name)
    return render(request, "rulesets/maker/add.html", context)
