"""A chart as a page, as JSON, and inside a game."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.text import T
from tracker.common.settings import meanings
from tracker.engine import kinds
from tracker.engine.charts import Answer, Chart, Face, Unclear, consult
from tracker.engine.grids import drawn
from tracker.engine.kinds import Context, GameKind
from tracker.engine.open_values import first_question
from tracker.forms.fields import Die, Form, Picks
from tracker.models import SPECTATOR, Seat
from tracker.record import library
from tracker.web.access import Stranger, seated, view_for
from tracker.web.home import kind_or_404

# A side that is called after a colour wears it.
NAMED_COLOURS = {"blue": 1, "bleu": 1, "red": 2, "rouge": 2, "green": 3, "vert": 3}


def chart_or_404(kind: GameKind, slug: str) -> Chart:
    for chart in kind.charts:
        if chart.slug == slug:
            return chart
    raise Http404


def over(defaults: Mapping[str, str], asked: QueryDict) -> QueryDict:
    data = asked.copy()
    for name, value in defaults.items():
        data.setdefault(name, value)
    return data


def worked(chart: Chart, settings: Any, data: QueryDict) -> Context:
    form, answer = chart.form(data, auto_id="chart-%s"), None
    context: Context = {"chart": chart, "form": form}
    try:
        context["answer"] = answer = consult(chart, settings, data)
    except Unclear as unclear:
        # A box that is still empty is a prompt, not a mistake.
        context["wanted"] = [form.fields[name].label for name in unclear.errors if name in form.fields]
        typed = any(
            data.get(name, "").strip() or not getattr(form.fields.get(name), "needed", False) for name in unclear.errors
        )
        context["problems"] = typed and [problem for problems in unclear.errors.values() for problem in problems]
    # The template calls these only if it shows the tables.
    return context | {
        "grids": lambda: drawn(chart.grids(settings), form, answer),
        "strip": lambda: strip_of(form, answer),
    }


def strip_of(form: Form, answer: Answer | None) -> Context:
    """The die strip that stands in for a form's single die. Its faces are blank where the answer names none."""
    die = form.fields.get("die")
    if not isinstance(die, Die):
        return {}
    forbidden = answer is not None and answer.data.get("allowed") is False
    faces = [] if forbidden else (answer and answer.faces) or [Face(number) for number in range(1, die.high + 1)]
    rolled = form.cleaned_data["die"] if faces and form.is_valid() else None
    return {"faces": faces, "rolled": rolled, "dice": [rolled] if rolled else []}


@require_safe
def index(request: HttpRequest, game: str) -> HttpResponse:
    kind = kind_or_404(game)
    return render(request, "charts/index.html", {"kind": kind, "meanings": meanings(kind)})


def page(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    kind = kind_or_404(game)
    for other in kind.pages:
        if other.slug == slug:
            return other.serve(request)
    chart = chart_or_404(kind, slug)
    context = worked(chart, kind.defaults, request.GET or over(chart.example, request.GET)) | {"kind": kind}
    return render(request, "charts/worked.html" if "HX-Request" in request.headers else "charts/page.html", context)


@require_safe
@seated(stranger=Stranger.WATCHES)
def in_game(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    """Reads only what is public, so a preview cannot give a secret away."""
    view = view_for(seat, role="")
    chart, part = chart_or_404(kinds.of(seat.game), slug), request.GET.get("part", "")
    settings, today = view.settings(view.kind.defaults), kinds.of(seat.game).today(view, slug)
    context: Context = {"in_game": True, "acts": seat.role != SPECTATOR, "kind": kinds.of(seat.game)}

    def in_this_game(found: Context) -> Context:
        question = first_question(view, *found["answer"].rests_on) if "answer" in found else None
        return found | {"question": question, "view": view_for(seat)}

    if part in ("answer", "worked", "strip", "chances", "grids"):
        found = in_this_game(worked(chart, settings, over(today, request.GET)))
        return render(request, f"charts/{part}.html", context | found)
    if chart.played_at:
        context |= {"chart": chart, "grids": drawn(chart.grids(settings), Form(), None)}
    else:
        context |= in_this_game(worked(chart, settings, over({**chart.example, **today}, request.GET)))
    return render(request, "charts/opened.html", context)


@require_safe
def colours(request: HttpRequest, game: str) -> HttpResponse:
    """The stylesheet of a game that has none: a colour for each side."""
    sides = kind_or_404(game).sides
    spare = (number for number in range(1, 7) if not any(NAMED_COLOURS.get(side) == number for side in sides))
    rules = (f".side-{side} {{ --side: var(--side-{NAMED_COLOURS.get(side) or next(spare)}); }}" for side in sides)
    return HttpResponse("\n".join(rules), "text/css")


def errors(found: Mapping[str, list[str]], status: int = 400) -> JsonResponse:
    return JsonResponse({"errors": found}, status=status)


@require_safe
def api(request: HttpRequest, game: str = "", slug: str = "") -> HttpResponse:
    response = ask(game, slug, request.GET)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def ask(game: str, slug: str, data: QueryDict) -> JsonResponse:
    def unknown(name: str, known: Mapping[str, object]) -> list[str]:
        return [str(T("“{text}” is not one of: {known}.", text=name[:40], known=list(known)))]

    if (kind := library.find(game)) is None:
        return errors({"game": unknown(game, library.public())}, 404)
    charts = {chart.slug: chart for chart in kind.charts}
    if slug not in charts:
        return errors({"chart": unknown(slug, charts)}, 404)
    fields = charts[slug].form.base_fields
    found = {name: unknown(name, fields) for name in data if name not in fields}
    for name, values in data.lists():
        if len(values) > 1 and name in fields and not isinstance(fields[name], Picks):
            found[name] = [str(T("“{text}” is given more than once.", text=name))]
    try:
        answer = consult(charts[slug], kind.defaults, data)
    except Unclear as unclear:
        return errors(found | unclear.errors)
    return errors(found) if found else JsonResponse(answer.as_json())
