"""Makes a game of a rule set, from the same declarations that a built-in game gives the core."""

import re
from collections.abc import Sequence
from copy import copy
from functools import partial

from rules.dice import MOST_SIDES
from rules.ruleset import file
from rules.ruleset.model import Reference, Rolled, RuleSet, Tally
from rules.text import T
from tracker.games.own import additions, boxes, course, cups, fighting, rolls
from tracker.games.own.models import AddedTable, Hand, Marker, Roll, Unit
from tracker.games.own.state import PARTS, OwnKind, rules_of
from tracker.kit import (
    Answer,
    Chart,
    Clock,
    Context,
    CounterSpec,
    Form,
    Grid,
    Parts,
    Shelf,
    Track,
    Viewpoint,
    play_rule_sets_with,
)

# These modules register their actions and panels as they are imported.
MODULES = (additions, boxes, cups)
ON_THE_RAIL = 6


def spec_of(each: Tally) -> CounterSpec:
    return CounterSpec(
        each.name,
        each.label,
        each.side,
        each.colour,
        high=each.high,
        low=each.low,
        secret=each.secret,
        prefix="counter-",
    )


def chart_of(table: Reference) -> Chart:
    answer = Answer({"head": table.head, "rows": table.rows}, table.title)
    grids = [Grid(table.title, table.head, table.rows, table.notes)]
    return Chart(
        table.name, table.title, Form, lambda settings: answer, lambda settings: grids, shelf=Shelf(T("For reference"))
    )


def fits(rules: RuleSet, row: Track) -> bool:
    sides = ("", *rules.sides)
    match row:
        case Unit():
            return row.box in rules.boxes and not row.owner
        case Marker():
            return row.cup in rules.cups and row.kind < len(rules.cups[row.cup].markers) and row.side in sides
        case Hand():
            return row.cup in rules.cups and row.side in rules.sides and not row.owner
        case Roll():
            names = [each.name for each in rules.counters]
            moves = all(name in names and re.fullmatch("-?[0-9]{1,4}", amount) for name, amount in row.moves.items())
            dice = row.sides <= MOST_SIDES and all(type(face) is int and 0 <= face <= row.sides for face in row.faces)
            return moves and dice and len(row.lines) > 1 and not row.owner
    return not (isinstance(row, AddedTable) and row.owner)


def page_context(view: Viewpoint) -> Context:
    counters = view.kind.counters
    return {
        "rules": rules_of(view),
        "railed": counters[:ON_THE_RAIL],
        "more_counters": counters[ON_THE_RAIL:],
        "fought_on": fought_on(rules_of(view)),
    }


def fought_on(rules: RuleSet) -> list[str]:
    """The names of the tables that have an attacker and a defender."""
    return [
        name
        for name, each in rules.tables.items()
        if isinstance(each, Rolled) and fighting.has_sides(rules, each.table)
    ]


def parts_of(rules: RuleSet) -> Parts:
    parts = copy(PARTS)
    parts.panels = dict(PARTS.panels)
    for name in fought_on(rules):
        parts.add_panel(f"sides-of-{name}", "own/fighting.html", [Clock], fighting.choices)
    return parts


def build(slug: str, source: str, added: Sequence[str]) -> OwnKind:
    rules = file.read(file.with_tables(file.parse(source), added))
    return OwnKind(
        slug=slug,
        source=source,
        folder="own",
        additions=AddedTable,
        rules=rules,
        title=rules.title,
        blurb=rules.blurb,
        sides=rules.sides,
        sequence=rules.sequence,
        counters=[spec_of(each) for each in rules.counters],
        tables=[each.table for each in rules.tables.values() if isinstance(each, Rolled)],
        charts=[chart_of(each) for each in rules.tables.values() if isinstance(each, Reference)],
        roll_fields=partial(fighting.fields, rules),
        rolled=rolls.propose,
        course=course.Playing(),
        set_up=course.Preparing(),
        parts=parts_of(rules),
        fits=partial(fits, rules),
        page_context=page_context,
    )


play_rule_sets_with(build)
