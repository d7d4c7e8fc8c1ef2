"""A draft's screen, on a board that is stored nowhere."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import Any

from django.http import QueryDict

from rules.dice import SystemDice
from rules.ruleset import file
from rules.ruleset.file import Document
from rules.table import Band, Heading, Table
from rules.text import join
from tracker.engine import outline
from tracker.engine.board import Board, Viewpoint
from tracker.engine.kinds import Context, GameKind
from tracker.engine.play import Play
from tracker.engine.tables import has_strip
from tracker.models import TABLE, Seat
from tracker.web.charts import NAMED_COLOURS, over, worked


def sample(table: Table[Any]) -> dict[str, str]:
    """Figures that fall in a middle column, so that the chances show at once."""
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


def tried(kind: GameKind, name: str, trial: QueryDict) -> Context:
    """`trial` is the preview's own form. Its `dice` is a face of the strip, or "roll"."""
    chart = next((chart for chart in kind.charts if name in ("", chart.slug)), None)
    if chart is None:
        return {}
    table = next((table for table in kind.tables if table.name == chart.slug), None)
    if table is None:
        return worked(chart, kind.defaults, QueryDict())
    # What was entered for another table, or another kind of column, does not carry over.
    form_id = f"{table.name}-{table.heading.name}".lower()
    data = over(sample(table), trial if trial.get("table") == form_id else QueryDict())
    if table.heading is Heading.CHOICE and data.get("column") not in table.columns:
        data.update(sample(table))
    context: Context = worked(chart, kind.defaults, data) | {"table": table, "form_id": form_id}
    context["form"].auto_id = "trial-%s"
    if (faces := faces_for(table, data.get("dice", ""))) and context.get("answer") and context["answer"].bars:
        data["die"] = str(faces[0] if has_strip(table) else table.total(faces))
        rolled = worked(chart, kind.defaults, data)
        verdict = {"dice": faces, "headline": rolled["answer"].headline, "about": join(rolled["answer"].working, " · ")}
        context |= {"verdict": verdict, "grids": rolled["grids"], "strip": rolled["strip"]}
    return context


def screen(document: Document, name: str, trial: QueryDict) -> Context:
    # Not through `from_source`, whose cache is for games that are being played.
    kind: Any = outline.BUILDERS[0]("draft", file.write(document), ())
    game = outline.unstored(kind)
    play = Play(Seat(game=game, role=TABLE), SystemDice())
    kind.course.start(play)
    view = Viewpoint(Board(game, play.state()), TABLE, live=False)
    spare = (number for number in range(1, 7) if not any(NAMED_COLOURS.get(side) == number for side in kind.sides))
    colours = {side: NAMED_COLOURS.get(side) or next(spare) for side in kind.sides}
    context = {
        "view": view,
        "status": kind.course.status(view),
        "counters": [
            (replace(spec, colour=str(colours.get(spec.colour, ""))), play.count(spec.name)) for spec in kind.counters
        ],
        **{name: kind.parts.panels[name].context(view) for name in ("turns", "boxes", "cups")},
    }
    return context | tried(kind, name, trial)
