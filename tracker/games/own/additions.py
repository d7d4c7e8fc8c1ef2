"""Adding a table in mid-game. Mending a cell is every game's: see the rulebook's actions."""

from rules.ruleset.model import MOST_CHARACTERS, Reference, Rolled
from rules.text import Refusal, T, Text, join
from tracker.games.own.models import AddedTable
from tracker.games.own.state import PARTS, rules_in, rules_of
from tracker.kit import Context, Play, Viewpoint, Words, agree_on, from_source


def read_out(added: Rolled | Reference) -> list[Text]:
    """Its header and its rows, so that nobody agrees to a table unseen."""
    if isinstance(added, Reference):
        lines = [added.head, *added.rows]
    else:
        table = added.table
        lines = [table.columns, *([str(head), *cells] for head, cells in zip(table.rows, table.cells, strict=True))]
    return [join(line, " | ") for line in lines if line]


@PARTS.action(source=Words(T("Table"), MOST_CHARACTERS))
def add_table(play: Play, source: str) -> None:
    """`source` is TOML that holds only `[tables.…]`. It is checked as a part of the whole rule set."""
    source = "\n".join(source.splitlines()) + "\n"
    added = [*(row.source for row in play.all(AddedTable)), source]
    if len(play.kind.source) + sum(map(len, added)) > MOST_CHARACTERS:
        raise Refusal(T("A rule set has at most {limit} characters.", limit=MOST_CHARACTERS))
    after = from_source(play.kind.source, added)
    new = [chart for chart in after.charts if chart.slug not in rules_of(play).tables]
    if not new:
        raise Refusal(T("That holds no table."))
    words = T("New table: {titles}", titles=[chart.title for chart in new])
    agree_on(play, [words, *(line for chart in new for line in read_out(rules_in(after).tables[chart.slug]))])
    play.add(AddedTable(source=source))
    play.say(words)


@PARTS.panel("own/edition.html", AddedTable)
def edition(view: Viewpoint) -> Context:
    """The page loads itself again when this changes."""
    return {"keys": [row.key for row in view.all(AddedTable)]}
