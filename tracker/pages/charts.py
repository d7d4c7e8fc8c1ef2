"""Serves a chart as a page, as JSON, and inside a game."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.rolls import Roll
from tracker.common.settings import standing_meanings
from tracker.engine import Context, GameKind, definition_of
from tracker.engine.charts import Answer, Chart, Face, InvalidQuery, answer_query
from tracker.engine.fragments import render_cached
from tracker.engine.grids import lay_out_grids
from tracker.engine.open_values import first_question
from tracker.forms.fields import Die, Form
from tracker.models import SPECTATOR, Seat
from tracker.web.access import UnknownDevice, kind_or_404, or_404, seated, view_for
from tracker.web.devices import is_htmx

# A side that is called after a colour wears it.
NAMED_COLOURS = {"blue": 1, "bleu": 1, "red": 2, "rouge": 2, "green": 3, "vert": 3}


def chart_or_404(kind: GameKind, slug: str) -> Chart:
    return or_404(next((chart for chart in kind.charts if chart.slug == slug), None))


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
    except InvalidQuery as invalid:
        # A required field that is still empty is a prompt, not a mistake.
        context["wanted"] = [form.fields[name].label for name in invalid.errors if name in form.fields]
        required = [name for name, field in form.fields.items() if field.required]
        mistaken = any(data.get(name, "").strip() or name not in required for name in invalid.errors)
        context["problems"] = mistaken and [problem for problems in invalid.errors.values() for problem in problems]
    # The template calls these only if it shows them.
    context["grids"] = lambda: lay_out_grids(chart.grids(settings), form, answer)
    context["strip"] = lambda: strip_of(form, answer)
    context["slices"] = lambda: chart.slices(settings, valid_values(form))
    return context


def valid_values(form: Form) -> Mapping[str, Any]:
    form.full_clean()
    return form.cleaned_data


def strip_of(form: Form, answer: Answer | None) -> Context:
    """Returns the die strip that stands in for a form's single die, and the card that shows the result.

    The faces are blank where the answer names none. A working of one line fits on the card.
    """
    die, faces = form.fields.get("die"), []
    blank = [Face(number) for number in die.numbers()] if isinstance(die, Die) else []
    if blank and not (answer and answer.data.get("allowed") is False):
        faces = list(answer.faces if answer else ()) or blank
    rolled = form.cleaned_data["die"] if faces and form.is_valid() else None
    about = answer.working[0] if answer and len(answer.working) == 1 else ""
    roll = answer and Roll(outcome=answer.headline, dice=[rolled] if rolled else [], about=about)
    return {"has_die": isinstance(die, Die), "faces": faces, "blank": blank, "rolled": rolled, "roll": roll}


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
    context = chart_context(chart, kind.defaults, request.GET or with_defaults(chart.example, request.GET))
    return render(request, "charts/worked.html" if is_htmx(request) else "charts/page.html", context | {"kind": kind})


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def in_game(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    """Reads only what is public, so a preview cannot give a secret away."""
    view, kind = view_for(seat, role=""), definition_of(seat.game)
    chart, part = chart_or_404(kind, slug), request.GET.get("part", "")
    settings, today = view.settings(kind.defaults), kind.today(view, slug)
    context: Context = {"in_game": True, "acts": seat.role != SPECTATOR, "kind": kind}

    def worked_out(defaults: Mapping[str, str]) -> Context:
        worked = chart_context(chart, settings, with_defaults(defaults, request.GET))
        question = first_question(view, *worked["answer"].rests_on) if "answer" in worked else None
        return worked | {"question": question, "view": view_for(seat)}

    if part in ("answer", "worked", "strip", "chances", "grids"):
        return render(request, f"charts/{part}.html", context | worked_out(today))
    if chart.played_at:
        context |= {"chart": chart, "grids": lay_out_grids(chart.grids(settings), Form(), None)}
    else:
        context |= worked_out({**chart.example, **today})
    return render(request, "charts/opened.html", context)


def stored_chart(kind: GameKind, slug: str, settings: Any, /, **today: str) -> Context:
    chart = chart_or_404(kind, slug)
    grids = lay_out_grids(chart.grids(settings), Form(), None)
    drawing = {} if grids else chart_context(chart, settings, with_defaults({**chart.example, **today}, QueryDict()))
    return drawing | {"kind": kind, "chart": chart, "grids": grids, "in_game": True}


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def stored(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Renders every chart without its calculator, for a screen to show while it cannot reach the server."""
    view, kind = view_for(seat, role=""), definition_of(seat.game)
    settings, parts = view.settings(kind.defaults), []
    for chart in kind.charts:
        # A chart with no table is a drawing, which depends on today.
        today = {} if chart.grids(settings) else kind.today(view, chart.slug)
        parts.append(render_cached("charts/stored.html", stored_chart, kind, chart.slug, settings, **today))
    return HttpResponse("".join(parts))


def side_colours(kind: GameKind) -> dict[str, int]:
    """Returns the number of each side's colour in tokens.css, for a game that has no stylesheet."""
    named = {side: NAMED_COLOURS[side] for side in kind.sides if side in NAMED_COLOURS}
    spare = (number for number in range(1, 7) if number not in named.values())
    return {side: named.get(side) or next(spare) for side in kind.sides}


@require_safe
def colours(request: HttpRequest, game: str) -> HttpResponse:
    numbers = side_colours(kind_or_404(game))
    rules = (f".side-{side} {{ --side: var(--side-{number}); }}" for side, number in numbers.items())
    return HttpResponse("\n".join(rules), "text/css")
