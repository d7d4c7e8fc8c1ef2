"""Renders panels for a role: all of them, or those that an entry changed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from tracker.engine import COMMON, Board, Context, GameKind, Topic, Viewpoint
from tracker.engine.charts import Chart
from tracker.engine.definition import CounterSpec
from tracker.engine.parts import Panel, Parts
from tracker.engine.topics import topic_names
from tracker.models import GM, TABLE, Clock, Counter, Game, SettingValue


def counter_context(spec: CounterSpec, view: Viewpoint) -> Context:
    value = view.count(spec.name) if view.sees(spec.owner) else "?"
    may_look = view.acts and view.role in (TABLE, GM) and not view.game.strict
    look = spec.owner if may_look else ""
    return {"spec": view.counter(spec.name), "value": value, "editable": view.changes(spec), "look": look}


def slices_context(chart: Chart, view: Viewpoint) -> Context:
    return {"slices": chart.slices(view.settings(view.kind.defaults), view.kind.today(view, chart.slug))}


@lru_cache(maxsize=256)
def panels_of(kind: GameKind) -> Mapping[str, Panel]:
    declared = Parts()
    for spec in kind.counters:
        declared.add_panel(spec.panel, "panels/counter.html", [Counter.only(spec.name)], partial(counter_context, spec))
    charts = {chart.slug: chart for chart in kind.charts}
    for table in kind.tables:
        counters = [Counter.only(factor.counter) for factor in table.factors if factor.counter]
        watches = [SettingValue, *counters, *([Topic.NEW_TURN, *kind.course.reads] if table.conditions_used else [])]
        context = partial(slices_context, charts[table.name])
        declared.add_panel(f"slices-of-{table.name}", "parts/slices.html", watches, context)
    status = topic_names([Clock, Topic.REQUEST, *kind.course.reads])
    return {
        name: replace(panel, watches=panel.watches | status) if Topic.STATUS in panel.watches else panel
        for name, panel in (COMMON.panels | declared.panels | kind.parts.panels).items()
    }


def render(view: Viewpoint, name: str) -> SafeString:
    panel = panels_of(view.kind)[name]
    inside = render_to_string(panel.template, {"view": view} | panel.context(view))
    return format_html('<div id="p-{}" class="panel" data-v="{}">{}</div>', name, str(view.version), inside)


def placeholder(name: str) -> SafeString:
    """Stands for a panel until the page fetches it, or it is pushed."""
    return format_html('<div id="p-{}" class="panel" data-v="0" data-later></div>', name)


def envelope(view: Viewpoint, since: int, parts: Iterable[SafeString]) -> SafeString:
    """`since` is the version that this builds on: a screen that is further behind asks for what it lacks."""
    numbers = (str(number) for number in (view.version, since, view.game.version))
    inside = mark_safe("".join(parts))
    return format_html('<div data-version="{}" data-since="{}" data-number="{}">{}</div>', *numbers, inside)


def version_in(html: str) -> int:
    match = re.match(r'<div data-version="([0-9]+)"', html)
    return int(match[1]) if match else -1


def render_all(view: Viewpoint) -> SafeString:
    return envelope(view, 0, [render(view, name) for name in panels_of(view.kind)])


def check_drawable(game: Game) -> None:
    """Raises if the screen of a side, or of the game master, cannot be drawn."""
    board = Board(game)
    for role in (*board.kind.sides, GM):
        render_all(Viewpoint(board, role))
