"""Makes a game of a rule set, from the same declarations that a built-in game gives the core."""

import hashlib
from copy import copy
from functools import lru_cache, partial

from rules.ruleset import file
from rules.ruleset.model import CounterRule, ReferenceTable, RuleSet
from rules.text import T
from tracker.kit import Answer, Chart, Clock, Context, CounterSpec, Form, Grid, Parts, Shelf, Viewpoint
from tracker.rulesets.kind import PARTS, TABS, RuleSetKind, items_of, rules_of
from tracker.rulesets.models import RuleSetTrack
from tracker.rulesets.playing import course, fighting, results

MAX_COUNTERS_ON_RAIL = 6
PREFIX = "counter-"  # This starts the name of a counter's panel, so that no name in a file clashes with another panel.


def counter_spec(rule: CounterRule) -> CounterSpec:
    return CounterSpec(
        rule.name, rule.label, rule.side, rule.colour, low=rule.low, high=rule.high, secret=rule.secret, prefix=PREFIX
    )


def reference_chart(table: ReferenceTable) -> Chart:
    answer = Answer({"head": table.head, "rows": table.rows}, table.title)
    grids, shelf = [Grid(table.title, table.head, table.rows, table.notes)], Shelf(T("For reference"))
    return Chart(table.name, table.title, Form, lambda settings: answer, lambda settings: grids, shelf=shelf)


def page_context(view: Viewpoint) -> Context:
    counters = view.kind.counters
    return {
        "used_tabs": [tab for tab in TABS if items_of(view.kind, tab.section)],
        "railed": counters[:MAX_COUNTERS_ON_RAIL],
        "more_counters": counters[MAX_COUNTERS_ON_RAIL:],
        "fought_on": fought_on(rules_of(view)),
    }


def fought_on(rules: RuleSet) -> list[str]:
    return [table.name for table in rules.dice_tables if fighting.has_sides(rules, table)]


def parts_of(rules: RuleSet) -> Parts:
    parts = copy(PARTS)
    parts.panels = dict(PARTS.panels)
    for name in fought_on(rules):
        parts.add_panel(f"sides-of-{name}", "rulesets/fighting.html", [Clock], fighting.choices)
    return parts


def key_of(source: str) -> str:
    return "r" + hashlib.sha256(source.encode()).hexdigest()[:31]


def build(slug: str, source: str, added: tuple[str, ...] = ()) -> RuleSetKind:
    """Makes a kind from a rule set's text, or refuses a bad one. Each of `added` is a file's text, with more tables."""
    rules = file.read(file.with_tables(file.parse(source), added))
    return RuleSetKind(
        slug=slug,
        source=source,
        added=added,
        source_key=key_of(source),
        with_added=partial(build_once, key_of(source), source),
        rules=rules,
        title=rules.title,
        blurb=rules.blurb,
        sides=rules.sides,
        sequence=rules.sequence,
        counters=[counter_spec(rule) for rule in rules.counters],
        tables=rules.dice_tables,
        cells_as_written=True,
        charts=[reference_chart(each) for each in rules.tables.values() if isinstance(each, ReferenceTable)],
        roll_fields=partial(fighting.fields, rules),
        on_table_roll=results.propose,
        course=course.RuleSetCourse(),
        set_up=course.ScenarioRules(),
        parts=parts_of(rules),
        accepts_row=lambda row: not isinstance(row, RuleSetTrack) or row.fits(rules),
        page_context=page_context,
    )


build_once = lru_cache(maxsize=256)(build)


def from_source(source: str, slug: str = "") -> RuleSetKind:
    """Returns the cached kind for a rule set's text. Without a `slug`, a hash of the text names it in URLs."""
    return build_once(slug or key_of(source), source, ())
