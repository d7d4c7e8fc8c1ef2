"""Answers a chart's query as JSON, for programs. See docs/api.md."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.http import require_safe

from rules.text import T, not_one_of
from tracker.engine import find_kind
from tracker.engine.charts import InvalidQuery, answer_query
from tracker.engine.registry import public_kinds
from tracker.forms.fields import Picks


@require_safe
def answer(request: HttpRequest, game: str = "", slug: str = "") -> HttpResponse:
    response = api_reply(game, slug, request.GET)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def api_reply(game: str, slug: str, data: QueryDict) -> JsonResponse:
    if (kind := find_kind(game)) is None:
        return JsonResponse({"errors": {"game": [str(not_one_of(game, public_kinds()))]}}, status=404)
    charts = {chart.slug: chart for chart in kind.charts}
    if slug not in charts:
        return JsonResponse({"errors": {"chart": [str(not_one_of(slug, charts))]}}, status=404)
    fields = charts[slug].form.base_fields
    errors = {name: [str(not_one_of(name, fields))] for name in data if name not in fields}
    for name, values in data.lists():
        if len(values) > 1 and name in fields and not isinstance(fields[name], Picks):
            errors[name] = [str(T("“{text}” is given more than once.", text=name))]
    try:
        found = answer_query(charts[slug], kind.defaults, data)
    except InvalidQuery as invalid:
        return JsonResponse({"errors": errors | invalid.errors}, status=400)
    return JsonResponse({"errors": errors}, status=400) if errors else JsonResponse(found.as_json())
