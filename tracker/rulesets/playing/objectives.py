"""Plays a rule set's objectives. Who holds a place, and each side's victory points, all follow from the ledger."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.ruleset.pieces import OBJECTIVES, Place
from rules.text import Refusal, T, Text, Value, join, signed
from tracker.engine.definition import counter_measures, counter_score
from tracker.kit import Board, Context, GameKind, Key, Measures, OneLine, Outcome, Pick, Play, Viewpoint, Whole, form_of
from tracker.rulesets.kind import PARTS, TABS, SectionTab, items_of, rules_of
from tracker.rulesets.models import LedgerLine


class LedgerEntry(NamedTuple):
    row: LedgerLine | None  # The first entry, for the places that are held at the start, has no row.
    words: Text
    points: Counter[str]


class Ledger(NamedTuple):
    entries: list[LedgerEntry]
    holders: dict[str, str]
    totals: Counter[str]


def places_of(kind: GameKind) -> Mapping[str, Place]:
    return items_of(kind, OBJECTIVES)


def line_words(board: Board, row: LedgerLine) -> Text:
    if not row.place:
        return join([row.note]) if row.note else T("Another gain or penalty")
    place = places_of(board.kind)[row.place].label
    return (
        T("{side} takes {place}", side=board.name_of(row.side), place=place)
        if row.side
        else T("Nobody holds {place}", place=place)
    )


def ledger_of(board: Board) -> Ledger:
    places, start = places_of(board.kind), Counter[str]()
    holders = {name: place.held for name, place in places.items()}
    for place in places.values():
        start[place.held] += place.vp
    entries = (
        [LedgerEntry(None, T("Held at the start"), start)] if any(start[side] for side in board.kind.sides) else []
    )
    for row in board.all(LedgerLine):
        points = Counter({row.side: places[row.place].vp if row.place else row.points})
        if row.place:
            points[holders[row.place]] -= places[row.place].vp
            holders[row.place] = row.side
        entries.append(LedgerEntry(row, line_words(board, row), points))
    totals = Counter[str]()
    for entry in entries:
        totals.update(entry.points)
    return Ledger(entries, holders, totals)


def vp_words(board: Board) -> Text:
    totals = ledger_of(board).totals
    return T("VP: {totals}", totals=[join([name, totals[side]]) for side, name in board.named_sides])


def place_field(kind: GameKind) -> Pick:
    return Pick(T("Objective"), {name: place.label for name, place in places_of(kind).items()})


@PARTS.action(lambda kind: form_of(place=place_field(kind), side=Pick(T("Side"), kind.sides, None)))
def hold(play: Play, place: str, side: str | None) -> None:
    """Without a side, nobody holds the place."""
    if ledger_of(play).holders[place] != (side or ""):
        row = play.add(LedgerLine(turn=play.clock.turn, place=place, side=side or ""))
        play.say(join([line_words(play, row), vp_words(play)], " · "))


@PARTS.action(
    lambda kind: form_of(
        side=Pick(T("Side"), kind.sides), points=Whole(T("VP"), -999, 999), note=OneLine(T("Note"), 200, "")
    )
)
def award(play: Play, side: str, points: int, note: str) -> None:
    if not places_of(play.kind):
        raise Refusal(T("This game has no objectives."))
    if points:
        row = play.add(LedgerLine(turn=play.clock.turn, side=side, points=points, note=note))
        play.say(join([line_words(play, row), join([play.name_of(side), signed(points)]), vp_words(play)], " · "))


@PARTS.action(line=Key())
def strike_line(play: Play, line: str) -> None:
    play.remove(row := play.mine(LedgerLine, line))
    play.say(join([T("Struck out: {what}", what=line_words(play, row)), vp_words(play)], " · "))


@PARTS.panel("rulesets/objectives.html", LedgerLine)
def objectives(view: Viewpoint) -> Context:
    if not places_of(view.kind):
        return {}
    ledger, sides, labels = ledger_of(view), view.named_sides, rules_of(view).labels
    lines = [
        {
            "row": row,
            "date": row and labels.get(row.turn),
            "words": words,
            "points": [points[side] for side, _ in sides],
        }
        for row, words, points in reversed(ledger.entries)
    ]
    return {
        "sides": sides,
        "totals": [(side, name, ledger.totals[side]) for side, name in sides],
        "places": [(name, place, ledger.holders[name]) for name, place in places_of(view.kind).items()],
        "lines": lines,
    }


def score(view: Viewpoint) -> Value:
    """A game that has objectives is scored by them, and any other by its public counters."""
    return vp_words(view) if places_of(view.kind) else counter_score(view)


def outcome(view: Viewpoint) -> Outcome:
    """Scores are sorted by the first side's points."""
    return Outcome(score(view), ledger_of(view).totals[view.kind.sides[0]])


def measures(view: Viewpoint) -> Measures:
    totals = ledger_of(view).totals
    points = {T("Victory points"): {name: totals[side] for side, name in view.named_sides}}
    return {**(points if places_of(view.kind) else {}), **counter_measures(view)}


TABS.append(SectionTab(OBJECTIVES, "victory"))
