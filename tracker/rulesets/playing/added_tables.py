"""Adds a table in mid-game. Any game can mend a cell, so that action is in `tracker/scenarios/rulebook.py`."""

from dataclasses import replace

from rules.hits import Hits
from rules.ruleset.model import MAX_CHARACTERS, RuleSet
from rules.ruleset.results import ATTACKER, Effect, Move
from rules.text import Refusal, T, Text, join, signed
from tracker.kit import Chart, Context, GameKind, Grid, Play, Viewpoint, Words, agree_on
from tracker.rulesets.kind import PARTS, as_rule_set, rules_of
from tracker.rulesets.models import AddedTable


def move_words(kind: GameKind, move: Move) -> Text:
    if not move.whose:
        return join([kind.counter_specs[move.counter].label, signed(move.amount)])
    whose = T("the attacker's") if move.whose == ATTACKER else T("the defender's")
    return join([as_rule_set(kind).rules.each_side_has[move.counter], T("({what})", what=whose), signed(move.amount)])


def effect_words(kind: GameKind, effect: Effect) -> list[Text]:
    rules = as_rule_set(kind).rules
    conditions = [(rules.conditions[name], value) for name, value in effect.sets.items()]
    sets = [join([condition.label, condition.values[value]], ": ") for condition, value in conditions]
    then = [T("Next, roll on {table}.", table=rules.rolled[effect.then].table.title)] if effect.then else []
    return [*(move_words(kind, move) for move in effect.moves), *sets, *then]


def dice_words(rules: RuleSet, name: str) -> list[Text]:
    table = rules.rolled[name].table
    notation = f"{table.dice.count}d{table.dice.sides}"
    if isinstance(table, Hits):
        return [T("Dice: {dice}", dice=notation), join([T("Hits on"), table.band(table.number).text], ": ")]
    picker = table.column_from and rules.conditions[table.column_from.condition].label
    picked_by = [join([T("Picked by"), picker], ": ")] if picker else []
    return [T("Dice: {dice}", dice="d66" if table.is_d66 else notation), *picked_by]


def grids_for_consent(kind: GameKind, chart: Chart) -> list[Grid]:
    """Shows a table's cells, dice and modifiers, and what its results do, so that nobody agrees to it unseen."""
    first, *others = chart.grids(kind.defaults)
    rules = as_rule_set(kind).rules
    if chart.slug not in rules.rolled:
        return [first]
    results = rules.rolled[chart.slug].results
    named = [*results.by_name.items(), *results.marks.items()]
    rows = [
        [name, join([name, each.text], " · ") if each.text else name, effect_words(kind, each)] for name, each in named
    ]
    effects = [Grid(T("Results"), [T("Cell"), T("Result"), T("Effect")], rows)] if rows else []
    notes = [*dice_words(rules, chart.slug), *first.notes]
    return [replace(first, notes=notes), *others, *effects]


@PARTS.action(source=Words(T("Table"), MAX_CHARACTERS))
def add_table(play: Play, source: str) -> None:
    """`source` is TOML that holds only `[tables.…]`. It is checked as a part of the whole rule set."""
    source = "\n".join(source.splitlines()) + "\n"
    kind, added = as_rule_set(play.kind), (*(row.source for row in play.all(AddedTable)), source)
    if len(kind.source) + sum(map(len, added)) > MAX_CHARACTERS:
        raise Refusal(T("A rule set has at most {limit} characters.", limit=MAX_CHARACTERS))
    after = kind.with_added(added)
    new = [chart for chart in after.charts if chart.slug not in rules_of(play).tables]
    if not new:
        raise Refusal(T("That holds no table."))
    words = T("New table: {titles}", titles=[chart.title for chart in new])
    agree_on(play, [words], [grid for chart in new for grid in grids_for_consent(after, chart)])
    play.add(AddedTable(source=source))
    play.say(words)


@PARTS.panel("rulesets/edition.html", AddedTable)
def edition(view: Viewpoint) -> Context:
    """The page loads itself again when this changes."""
    return {"keys": [row.key for row in view.all(AddedTable)]}
