"""Makes a game of a rule set, from the same declarations that a built-in game gives the core."""

import hashlib
from copy import copy
from functools import lru_cache, partial

from rules.hits import Hits
from rules.reference import Reference
from rules.ruleset import file
from rules.ruleset.model import CounterRule, RolledTable, RuleSet
from rules.settings import BaseSettings
from rules.text import T
from tracker.engine.parts import Action
from tracker.engine.table_rolls import BlankForm
from tracker.kit import (
    Answer,
    Chart,
    Clock,
    Context,
    Counter,
    CounterSpec,
    Form,
    GameKind,
    Grid,
    Parts,
    Shelf,
    Viewpoint,
    form_of,
)
from tracker.rulesets.kind import PARTS, RuleSetKind, as_rule_set, items_of, rules_of
from tracker.rulesets.models import FollowUp, RuleSetTrack
from tracker.rulesets.playing import course, fighting, handfuls, objectives, steps, turn_start, turn_tab

MAX_COUNTERS_ON_RAIL = 6
PREFIX = "counter-"  # This starts the name of a counter's panel, so that no name in a file clashes with another panel.


def counter_spec(rule: CounterRule) -> CounterSpec:
    return CounterSpec(
        rule.name, rule.label, rule.side, rule.colour, low=rule.low, high=rule.high, secret=rule.secret, prefix=PREFIX
    )


def reference_chart(table: Reference) -> Chart:
    def answer(settings: BaseSettings) -> Answer:
        return Answer({"head": table.columns, "rows": settings.table(table).cells}, table.title)

    def grids(settings: BaseSettings) -> list[Grid]:
        return [turn_tab.reference_grid(settings.table(table))]

    return Chart(table.key, table.title, Form, answer, grids, shelf=Shelf(T("For reference")))


def blank_form(rolled: RolledTable) -> BlankForm | handfuls.BlankHandful:
    return handfuls.BlankHandful(rolled.table) if isinstance(rolled.table, Hits) else BlankForm(rolled.table)


def page_context(view: Viewpoint) -> Context:
    counters, rules = view.kind.counters, rules_of(view)
    return {
        "tables": [blank_form(each) for each in rules.rolled.values()],
        "used_tabs": [tab for tab in as_rule_set(view.kind).tabs if items_of(view.kind, tab.section)],
        "railed": counters[:MAX_COUNTERS_ON_RAIL],
        "more_counters": counters[MAX_COUNTERS_ON_RAIL:],
        "fought_on": fought_on(rules),
        "has_rulebook": True,
    }


def fought_on(rules: RuleSet) -> list[str]:
    return [name for name in rules.rolled if fighting.has_sides(rules, name)]


def handful_form(hits: Hits, kind: GameKind) -> type[Form]:
    return form_of(**handfuls.fields_of(hits), **fighting.fields(as_rule_set(kind).rules, hits.name))


def parts_of(rules: RuleSet) -> Parts:
    parts = copy(PARTS)
    parts.panels, parts.actions = dict(PARTS.panels), dict(PARTS.actions)
    for name in fought_on(rules):
        parts.add_panel(
            f"sides-of-{name}", "rulesets/fighting.html", [Clock, FollowUp], partial(fighting.choices, name)
        )
    for hits in rules.handfuls:
        # A handful has no slices. The panel's push only tells its preview that a counter has moved.
        counters = [Counter.only(factor.counter) for factor in hits.factors if factor.counter]
        parts.add_panel(f"slices-of-{hits.name}", "parts/slices.html", counters, lambda view: {})
        parts.actions[f"roll-{hits.name}"] = Action(
            partial(turn_start.roll_handful, hits.name), partial(handful_form, hits)
        )
    if not rules.turn_start:
        del parts.actions["start-turn"]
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
        printed=lambda settings: rules.references,
        charts=[*map(handfuls.chart_of, rules.handfuls), *map(reference_chart, rules.references)],
        today=steps.given_to,
        roll_fields=lambda table: fighting.fields(rules, table.name),
        on_table_roll=turn_start.on_table_roll,
        course=course.RuleSetCourse(),
        set_up=course.ScenarioRules(),
        parts=parts_of(rules),
        accepts_row=lambda row: not isinstance(row, RuleSetTrack) or row.fits(rules),
        page_context=page_context,
        score=objectives.score,
        outcome=objectives.outcome,
        measures=objectives.measures,
    )


build_once = lru_cache(maxsize=256)(build)


def from_source(source: str, slug: str = "") -> RuleSetKind:
    """Returns the cached kind for a rule set's text. Without a `slug`, a hash of the text names it in URLs."""
    return build_once(slug or key_of(source), source, ())
