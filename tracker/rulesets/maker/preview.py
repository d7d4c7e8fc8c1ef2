"""Previews a draft's screen, on a board that is stored nowhere."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from rules.dice import SystemDice
from rules.rolls import Roll
from rules.ruleset import file
from rules.ruleset.file import Document
from rules.ruleset.sections import STEPS
from rules.table import Band, Heading, Table
from rules.text import Text, join
from tracker.engine import Board, Context, GameKind, Play, Viewpoint
from tracker.engine.registry import unsaved_game
from tracker.engine.tables import has_strip
from tracker.models import TABLE, Seat
from tracker.pages.charts import chart_context, side_colours, with_defaults
from tracker.rulesets.building import build
from tracker.rulesets.kind import TABS, items_of


def sample_figures(table: Table[Any]) -> dict[str, str]:
    """Returns figures that fall in a middle column, so that the chances show at once."""
    if table.heading is Heading.CHOICE:
        return {"column": table.columns[0]} if table.columns else {}
    middle = len(table.columns) // 2
    if table.heading is Heading.ODDS:
        odds = Fraction(table.thresholds[middle])
        return {"attack": str(4 * odds.numerator), "defense": str(4 * odds.denominator)}
    band = Band.read(table.columns[middle])
    figure = int(band.high or 0 if band.start == -inf else band.start)
    if table.heading is Heading.STRENGTH:
        return {"strength": str(max(0, figure))}
    return {"attack": str(4 + max(0, figure)), "defense": str(4 + max(0, -figure))}


def faces_for(table: Table[Any], asked: str) -> list[int]:
    if asked == "roll":
        return [SystemDice().roll(table.dice.sides, table.title) for _ in range(table.dice.count)]
    return [int(asked)] if has_strip(table) and asked in map(str, range(1, table.dice.sides + 1)) else []


def trial_context(kind: GameKind, name: str, trial: QueryDict) -> Context:
    """`trial` is the preview's own form. Its `dice` is a face of the strip, or "roll"."""
    chart = next((chart for chart in kind.charts if name in ("", chart.slug)), None)
    if chart is None:
        return {}
    table = next((table for table in kind.tables if table.name == chart.slug), None)
    if table is None:
        return chart_context(chart, kind.defaults, QueryDict())
    # What was entered for another table, or another kind of column, does not carry over.
    form_id = f"{table.name}-{table.heading.name}".lower()
    data = with_defaults(sample_figures(table), trial if trial.get("table") == form_id else QueryDict())
    if table.heading is Heading.CHOICE and data.get("column") not in table.columns:
        data.update(sample_figures(table))
    context: Context = chart_context(chart, kind.defaults, data) | {"table": table, "form_id": form_id}
    context["form"].auto_id = "trial-%s"
    if (faces := faces_for(table, data.get("dice", ""))) and context.get("answer") and context["answer"].bars:
        data["die"] = str(faces[0] if has_strip(table) else table.total(faces))
        rolled = chart_context(chart, kind.defaults, data)
        roll = Roll(table.title, rolled["answer"].headline, faces, about=join(rolled["answer"].working, " · "))
        context |= {"roll": roll, "grids": rolled["grids"], "strip": rolled["strip"]}
    return context


def render_panel(view: Viewpoint, name: str) -> str:
    panel = view.kind.parts.panels[name]
    return render_to_string(panel.template, {"view": view} | panel.context(view))


def section_folds(view: Viewpoint) -> list[tuple[Text, list[str]]]:
    """Returns the title and the panels of each step of the maker whose sections have tabs and are in use."""
    folds = []
    for step in STEPS:
        sections = [tab.section for tab in TABS if tab.section in step.keys]
        if any(items_of(view.kind, section) for section in sections):
            folds.append((step.title, [render_panel(view, section.name) for section in sections]))
    return folds


def screen(document: Document, name: str, trial: QueryDict) -> Context:
    # A draft changes with every key, and would push the games that are being played out of `from_source`'s cache.
    kind = build("draft", file.write(document))
    game = unsaved_game(kind)
    play = Play(Seat(game=game, role=TABLE), SystemDice())
    kind.course.start(play)
    view = Viewpoint(Board(game, play.state()), TABLE, live=False)
    colours = side_colours(kind)
    specs = [replace(spec, colour=str(colours.get(spec.colour, ""))) for spec in kind.counters]
    return {
        "view": view,
        "status": kind.course.status(view),
        "counters": [(spec, play.count(spec.name)) for spec in specs],
        "turns": render_panel(view, "turns"),
        "folds": section_folds(view),
    } | trial_context(kind, name, trial)
