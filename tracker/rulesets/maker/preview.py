"""Previews a draft's screen, on a board that is stored nowhere."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from rules.dice import SystemDice
from rules.hits import Hits
from rules.rolls import Roll
from rules.ruleset import file
from rules.ruleset.file import Document
from rules.ruleset.sections import STEPS
from rules.table import Table
from rules.text import Text, join
from tracker.engine import Board, Context, Play, Viewpoint
from tracker.engine.charts import Chart
from tracker.engine.registry import unsaved_game
from tracker.engine.table_forms import has_strip
from tracker.models import TABLE, Seat
from tracker.pages.charts import chart_context, side_colours, with_defaults
from tracker.rulesets.building import blank_form, build
from tracker.rulesets.kind import RuleSetKind, as_rule_set, items_of
from tracker.rulesets.playing import handfuls


def with_a_column(table: Table[Any], data: QueryDict) -> QueryDict:
    """Taps a middle column for the player, so that the chances show at once."""
    data = data.copy()
    if table.terrains and data.get("terrain") not in table.terrains:
        data["terrain"] = next(iter(table.terrains))
    columns = table.in_terrain[str(data["terrain"])].columns if table.terrains else table.columns
    if table.picks_column and not table.column_from and data.get("column") not in columns:
        data["column"] = columns[len(columns) // 2]
    return data


def tried_on_table(chart: Chart, table: Table[Any], settings: object, data: QueryDict) -> Context:
    asked = data.get("dice", "")
    faces = (
        [int(asked) or table.dice.sides] if has_strip(table) and asked in map(str, range(table.dice.sides + 1)) else []
    )
    if asked == "roll":
        faces = [SystemDice().roll(table.dice.sides, table.title) for _ in range(table.dice.count)]
    if not faces:
        return {}
    rolled = chart_context(
        chart, settings, with_defaults({"die": str(faces[0] if has_strip(table) else table.total(faces))}, data)
    )
    roll = Roll(table.title, rolled["answer"].headline, table.as_shown(faces), join(rolled["answer"].working, " · "))
    return {"roll": roll, "grids": rolled["grids"], "strip": rolled["strip"]}


def tried_handful(hits: Hits, values: dict[str, Any]) -> Context:
    volley = handfuls.volley_of(hits, values)
    faces = [SystemDice().roll(hits.dice.sides, hits.title) for _ in range(volley.count)]
    return {"roll": handfuls.roll_of(volley, faces)[0]}


def trial_context(kind: RuleSetKind, chart: Chart, trial: QueryDict) -> Context:
    """`trial` is the preview's own form. Its `dice` is a face of the strip, or "roll"."""
    if chart.slug not in kind.rules.rolled:
        return chart_context(chart, kind.defaults, QueryDict())
    rolled = kind.rules.rolled[chart.slug]
    table = rolled.table
    # What was entered for another table, or another kind of column, does not carry over.
    shape = f"{table.dice.count}-{table.number}" if isinstance(table, Hits) else table.heading.name
    form_id = f"{table.name}-{shape}".lower()
    data = trial if trial.get("table") == form_id else QueryDict()
    data = data if isinstance(table, Hits) else with_a_column(table, data)
    context: Context = chart_context(chart, kind.defaults, data) | {"blank": blank_form(rolled), "form_id": form_id}
    form = context["form"]
    context["conditions"] = [form[condition.name] for condition in table.conditions]
    context["values"] = form.cleaned_data if form.is_valid() else {}
    if not (context.get("answer") and context["answer"].bars):
        return context
    if isinstance(table, Hits):
        return context | (tried_handful(table, form.cleaned_data) if data.get("dice") else {})
    return context | tried_on_table(chart, table, kind.defaults, data)


def render_panel(view: Viewpoint, name: str) -> str:
    panel = view.kind.parts.panels[name]
    return render_to_string(panel.template, {"view": view} | panel.context(view))


def section_folds(view: Viewpoint) -> list[tuple[Text, list[str]]]:
    """Returns the title and the panels of each step of the maker whose sections have tabs and are in use."""
    folds = []
    for step in STEPS:
        sections = [tab.section for tab in as_rule_set(view.kind).tabs if tab.section in step.keys]
        if any(items_of(view.kind, section) for section in sections):
            folds.append((step.title, [render_panel(view, section.name) for section in sections]))
    return folds


def screen(document: Document, names: Sequence[str], shown: str, trial: QueryDict) -> Context:
    """Offers the tables that have these `names`, with the one called `shown` open, or else the first."""
    # A draft changes with every key, and would push the games that are being played out of `from_source`'s cache.
    kind = build("draft", file.write(document))
    game = unsaved_game(kind)
    play = Play(Seat(game=game, role=TABLE), SystemDice())
    kind.course.start(play)
    view = Viewpoint(Board(game, play.state()), TABLE, live=False)
    colours = side_colours(kind)
    specs = [replace(spec, colour=str(colours.get(spec.colour, ""))) for spec in kind.counters]
    charts = sorted((chart for chart in kind.charts if chart.slug in names), key=lambda chart: names.index(chart.slug))
    chart = next((chart for chart in charts if shown in ("", chart.slug)), None)
    return {
        "charts": charts,
        "view": view,
        "status": kind.course.status(view),
        "counters": [(spec, play.count(spec.name)) for spec in specs],
        "turns": render_panel(view, "track"),
        "folds": section_folds(view),
    } | (trial_context(kind, chart, trial) if chart else {})
