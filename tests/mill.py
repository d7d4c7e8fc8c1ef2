"""A whole game, with three sides and no template. docs/adding-a-game.md starts from it."""

from rules.dice import Handful
from rules.sequence import Step, TurnSequence
from rules.table import Factor, Heading, Table, read_grid
from rules.text import T, Term
from tracker.kit import CounterSpec, GameKind


class Side(Term):
    BLUE = "blue", T("Blue")
    RED = "red", T("Red")
    GREEN = "green", T("Green")


COLUMNS, ROWS = read_grid("""
      1-2  1-1  2-1  4-1
1     AE   AR   -    DR
2-5   AR   -    DR   DE
6+    DR   EX   DE   DE
""")
FACTORS = [Factor("river", T("River"), shift=-1), Factor("guns", T("Batteries"), die=1, most=3)]
MILL = GameKind(
    slug="mill",
    title=T("The Mill Bridge"),
    sides=list(Side),
    sequence=TurnSequence(range(1, 9), [Step(side, T("{side} moves", side=side), side) for side in Side]),
    counters=[CounterSpec("sacks", T("Sacks of flour")), CounterSpec("carts", T("Red carts"), Side.RED, Side.RED)],
    tables=[Table("combat", T("Combat"), Handful(1, 6), ROWS, COLUMNS, Heading.ODDS, FACTORS, limit=2)],
)
