"""A chart as a page, as JSON, and inside a game."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.rolls import Roll
from rules.text import T, not_one_of
from tracker.common.settings import standing_meanings
from tracker.engine import Context, GameKind, definition_of
from tracker.engine.charts import Answer, Chart, Face, InvalidQuery, answer_query
from tracker.engine.grids import lay_out_grids
from tracker.engine.open_values import first_question
from tracker.engine.registry import find_kind, public_kinds
from tracker.forms.fields import Die, Form, Picks
from tracker.models import SPECTATOR, Seat
from tracker.web.access import UnknownDevice, kind_or_404, seated, view_for
from tracker.web.devices import is_htmx

# A side that is called after a colour wears it.
NAMED_COLOURS = {"blue": 1, "bleu": 1, "red": 2, "rouge": 2, "green": 3, "vert": 3}


def chart_or_404(kind: GameKind, slug: str) -> Chart:
    for chart in kind.charts:
        if chart.slug == slug:
            return chart
    raise Http404


def with_defaults(defaults: Mapping[str, str], asked: QueryDict) -> QueryDict:
    data = asked.copy()
    for name, value in defaults.items():
        data.setdefault(name, value)
    return data


def chart_context(chart: Chart, settings: Any, data: QueryDict) -> Context:
    form, answer = chart.form(data, auto_id="chart-%s"), None
    context: Context = {"chart": chart, "form": form}
    try:
        context["answer"] = answer = answer_query(chart, settings, data)
    except InvalidQuery as unclear:
        # A box that is still empty is a prompt, not a mistake.
        context["wanted"] = [form.fields[name].label for name in unclear.errors if name in form.fields]
        typed = any(
            data.get(name, "").strip() or not getattr(form.fields.get(name), "required", False)
            for name in unclear.errors
        )
        context["problems"] = typed and [problem for problems in unclear.errors.values() for problem in problems]
    # The template calls these only if it shows the tables.
    return context | {
        "grids": lambda: lay_out_grids(chart.grids(settings), form, answer),
        "strip": lambda: strip_of(form, answer),
    }


def strip_of(form: Form, answer: Answer | None) -> Context:
    """The die strip that stands in for a form's single die, and the card of what it shows.

    The faces are blank where the answer names none. A working of one line fits on the card.
    """
    die, faces = form.fields.get("die"), []
    if isinstance(die, Die) and not (answer and answer.data.get("allowed") is False):
        faces = list(answer.faces if answer else ()) or [Face(number) for number in range(1, die.high + 1)]
    rolled = form.cleaned_data["die"] if faces and form.is_valid() else None
    about = answer.working[0] if answer and len(answer.working) == 1 else ""
    roll = answer and Roll(outcome=answer.headline, dice=[rolled] if rolled else [], about=about)
    return {"has_die": isinstance(die, Die), "faces": faces, "rolled": rolled, "roll": roll}


@require_safe
def index(request: HttpRequest, game: str) -> HttpResponse:
    kind = kind_or_404(game)
    return render(request, "charts/index.html", {"kind": kind, "meanings": standing_meanings(kind)})


def page(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    kind = kind_or_404(game)
    for other in kind.pages:
        if other.slug == slug:
            return other.serve(request)
    chart = chart_or_404(kind, slug)
    context = chart_context(chart, kind.defaults, request.GET or with_defaults(chart.example, request.GET)) | {
        "kind": kind
    }
    return render(request, "charts/worked.html" if is_htmx(request) else "charts/page.html", context)


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def in_game(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    """Reads only what is public, so a preview cannot give a secret away."""
    view = view_for(seat, role="")
    chart, part = chart_or_404(definition_of(seat.game), slug), request.GET.get("part", "")
    settings, today = view.settings(view.kind.defaults), definition_of(seat.game).today(view, slug)
    context: Context = {"in_game": True, "acts": seat.role != SPECTATOR, "kind": definition_of(seat.game)}

    def in_this_game(found: Context) -> Context:
        question = first_question(view, *found["answer"].rests_on) if "answer" in found else None
        return found | {"question": question, "view": view_for(seat)}

    if part in ("answer", "worked", "strip", "chances", "grids"):
        found = in_this_game(chart_context(chart, settings, with_defaults(today, request.GET)))
        return render(request, f"charts/{part}.html", context | found)
    if chart.played_at:
        context |= {"chart": chart, "grids": lay_out_grids(chart.grids(settings), Form(), None)}
    else:
        context |= in_this_game(chart_context(chart, settings, with_defaults({**chart.example, **today}, request.GET)))
    return render(request, "charts/opened.html", context)


def side_colours(kind: GameKind) -> dict[str, int]:
    """The number of each side's colour in tokens.css, for a game that has no stylesheet."""
    named = {side: NAMED_COLOURS[side] for side in kind.sides if side in NAMED_COLOURS}
    spare = (number for number in range(1, 7) if number not in named.values())
    return {side: named.get(side) or next(spare) for side in kind.sides}


@require_safe
def colours(request: HttpRequest, game: str) -> HttpResponse:
    numbers = side_colours(kind_or_404(game))
    rules = (f".side-{side} {{ --side: var(--side-{number}); }}" for side, number in numbers.items())
    return HttpResponse("\n".join(rules), "text/css")


def error_reply(found: Mapping[str, list[str]], status: int = 400) -> JsonResponse:
    return JsonResponse({"errors": found}, status=status)


@require_safe
def api(request: HttpRequest, game: str = "", slug: str = "") -> HttpResponse:
    response = api_reply(game, slug, request.GET)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def api_reply(game: str, slug: str, data: QueryDict) -> JsonResponse:
    def unknown(name: str, known: Mapping[str, object]) -> list[str]:
        return [str(not_one_of(name, known))]

    if (kind := find_kind(game)) is None:
        return error_reply({"game": unknown(game, public_kinds())}, 404)
    charts = {chart.slug: chart for chart in kind.charts}
    if slug not in charts:
        return error_reply({"chart": unknown(slug, charts)}, 404)
    fields = charts[slug].form.base_fields
    found = {name: unknown(name, fields) for name in data if name not in fields}
    for name, values in data.lists():
        if len(values) > 1 and name in fields and not isinstance(fields[name], Picks):
            found[name] = [str(T("“{text}” is given more than once.", text=name))]
    try:
        answer = answer_query(charts[slug], kind.defaults, data)
    except InvalidQuery as unclear:
        return error_reply(found | unclear.errors)
    return error_reply(found) if found else JsonResponse(answer.as_json())
