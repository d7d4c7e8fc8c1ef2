"""Draws the Turn tab's track, its phases and its reference tables, and what is due this turn."""

from collections import defaultdict

from rules.reference import Reference
from rules.text import Standing, Text, Value, decode, is_called, join
from tracker.engine.grids import lay_out_grid
from tracker.kit import Clock, Context, Grid, Reminder, SettingValue, Topic, Viewpoint, render_cached
from tracker.rulesets.kind import PARTS, rules_of
from tracker.rulesets.models import LastingCondition, StartedTurn
from tracker.rulesets.playing import conditions, steps
from tracker.rulesets.playing.course import events_on


def turn_cell(turn: int, facts: tuple[Value, ...], lines: tuple[Value, ...], icon: str, now: int) -> Context:
    """`now` is below 0 for a turn that is past, and above 0 for one that is to come."""
    return {"turn": turn, "facts": facts, "lines": lines, "icon": icon, "now": now}


@PARTS.panel("parts/track.html", Topic.NEW_TURN, StartedTurn, LastingCondition, Reminder)
def track(view: Viewpoint) -> Context:
    rules, today, boxes = rules_of(view), view.clock.turn, []
    lines: dict[int, list[Value]] = defaultdict(list)
    for event in rules.events:
        lines[event.turn].append(event.text)
    for reminder in view.all(Reminder):
        lines[reminder.turn].append(reminder.text)
    lasting = {
        row.turn: [each for each in map(decode, row.conditions) if isinstance(each, Text)]
        for row in view.all(StartedTurn)
    }
    if not steps.is_unstarted(view):
        lasting[today] = conditions.labels_now(view, lasting=True)
    for turn in rules.sequence.turns:
        by_turn = [each.values[each.by_turn[turn - 1]] for each in rules.conditions.values() if each.by_turn]
        facts = tuple(filter(None, [rules.labels.get(turn), *by_turn, *lasting.get(turn, ())]))
        icon, now = conditions.weather_icon(lasting.get(turn, [])), (turn > today) - (turn < today)
        boxes.append(render_cached("rulesets/turn-cell.html", turn_cell, turn, facts, tuple(lines[turn]), icon, now))
    return {"boxes": boxes}


@PARTS.panel("rulesets/phases.html", Clock)
def phases(view: Viewpoint) -> Context:
    sequence = rules_of(view).sequence
    return {"clock": view.clock, "phases": sequence.steps if sequence.steps[1:] else ()}


def reference_grid(table: Reference) -> Grid:
    def words(row: int, column: int) -> Value:
        cell = table.cells[row][column]
        return join([cell]).marked(Standing.HOUSE) if (row, column) in table.house else cell

    rows = [[words(row, column) for column in range(len(cells))] for row, cells in enumerate(table.cells)]
    return Grid(table.title, table.columns, rows, table.notes)


def reference_context(table: Reference, lit: tuple[int, ...]) -> Context:
    return {
        "grids": [lay_out_grid(reference_grid(table), lit=[(0, None, column) for column in lit])],
        "in_game": True,
    }


@PARTS.panel("rulesets/references.html", SettingValue, LastingCondition, Topic.NEW_TURN)
def references(view: Viewpoint) -> Context:
    """A column that is named after a condition's present value is lit."""
    settings, tables = view.settings(view.kind.defaults), []
    now = [*conditions.labels_now(view, lasting=True), *conditions.labels_now(view, lasting=False)]
    for table in map(settings.table, rules_of(view).references):
        lit = tuple(
            place for place, head in enumerate(table.columns[1:]) if any(is_called(label, head) for label in now)
        )
        tables.append(render_cached("charts/grids.html", reference_context, table, lit))
    return {"tables": tables}


@PARTS.panel("rulesets/events.html", Clock, StartedTurn)
def events(view: Viewpoint) -> Context:
    return {"today": events_on(view, view.clock.turn), "unstarted": steps.is_unstarted(view)}
