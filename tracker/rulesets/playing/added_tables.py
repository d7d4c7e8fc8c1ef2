"""Adds a table in mid-game. Any game can mend a cell, so that action is in `tracker/scenarios/rulebook.py`."""

from dataclasses import replace

from rules.ruleset.model import ATTACKER, MAX_CHARACTERS, Move, ReferenceTable
from rules.text import Refusal, T, Text, join, signed
from tracker.kit import Chart, Context, GameKind, Grid, Play, Viewpoint, Words, agree_on
from tracker.rulesets.kind import PARTS, as_rule_set, rules_of
from tracker.rulesets.models import AddedTable


def effect_words(kind: GameKind, move: Move) -> Text:
    if not move.whose:
        return join([kind.counter_specs[move.counter].label, signed(move.amount)])
    whose = T("the attacker's") if move.whose == ATTACKER else T("the defender's")
    return join([as_rule_set(kind).rules.each_side_has[move.counter], T("({what})", what=whose), signed(move.amount)])


def grids_for_consent(kind: GameKind, chart: Chart) -> list[Grid]:
    """Shows a table's cells, dice and modifiers, and what its results move, so that nobody agrees to it unseen."""
    cells, *modifiers = chart.grids(kind.defaults)
    added = as_rule_set(kind).rules.tables[chart.slug]
    if isinstance(added, ReferenceTable):
        return [cells]
    table = added.table
    notation = f"{table.dice.count}d{table.dice.sides}"
    dice = T("Dice: {dice}", dice=notation)
    results = [
        [cell, table.words(cell), [effect_words(kind, move) for move in added.moves.get(cell, ())]]
        for cell in dict.fromkeys(cell for row in table.cells for cell in row)
        if added.moves.get(cell) or str(table.words(cell)) != cell
    ]
    effects = [Grid(T("Results"), [T("Cell"), T("Result"), T("Effect")], results)] if results else []
    return [replace(cells, notes=[dice, *cells.notes]), *modifiers, *effects]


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
