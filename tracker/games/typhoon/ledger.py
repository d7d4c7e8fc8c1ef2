"""Adds up the VP ledger under all four plans."""

from dataclasses import dataclass
from datetime import date

from rules.text import TN, T, Text, Value, join, signed
from rules.typhoon import turns, victory
from rules.typhoon.victory import OBJECTIVES, Award, Plan, Scores
from tracker.games.typhoon import state
from tracker.games.typhoon.models import Score
from tracker.kit import Board


@dataclass(frozen=True)
class Line:
    turn: int
    words: Value
    # None while its price is blank.
    scores: Scores | None
    # Set for a line that the players can strike out.
    key: str = ""

    @property
    def day(self) -> date:
        return turns.turn(self.turn).first_day


@dataclass(frozen=True)
class Ledger:
    lines: list[Line]
    totals: dict[Plan, int]
    left_out: list[Value]


def held(board: Board, slug: str) -> int:
    return sum(score.count for score in board.where(Score, item=slug))


def change(slug: str, count: int) -> Text:
    name = OBJECTIVES[slug].name
    if slug in (victory.MOSCOW.slug, victory.RED_STAR.slug):
        return T("{objective}: {change}", objective=name, change=signed(count))
    if slug in (victory.ARMY_16.slug, victory.VORONEZH.slug):
        return T("{objective} achieved", objective=name) if count > 0 else T("{objective} struck out", objective=name)
    return T("The Axis takes {place}", place=name) if count > 0 else T("The Soviets retake {place}", place=name)


def ledger(board: Board) -> Ledger:
    settings, lines = state.settings(board), []
    left_out: dict[Value, None] = {}
    for score in board.all(Score):
        if score.item in OBJECTIVES:
            scores = victory.times(OBJECTIVES[score.item].scores, score.count)
            lines.append(Line(score.turn, change(score.item, score.count), scores))
            continue
        award = Award(score.item)
        points = victory.price(award, settings) if score.points is None else score.points
        words = join([award, score.note], ": ") if score.note else award.label
        lines.append(Line(score.turn, words, None if points is None else (points, points, points, points), score.key))
        if points is None:
            left_out[award.label] = None

    soviet, axis = board.count("soviet_losses"), board.count("axis_losses")
    for sign, steps, rate, name, words in (
        (
            1,
            soviet,
            settings.soviet_steps_per_vp,
            T("Soviet step losses"),
            TN("{n} Soviet step lost", "{n} Soviet steps lost", soviet),
        ),
        (
            -1,
            axis,
            settings.axis_steps_per_vp,
            T("Axis step losses"),
            TN("{n} Axis step lost", "{n} Axis steps lost", axis),
        ),
    ):
        if rate is None:
            left_out[name] = None
        else:
            lines.append(Line(board.clock.turn, words, victory.loss_scores(sign, steps, rate)))
    return Ledger(lines, victory.totals([line.scores for line in lines if line.scores]), list(left_out))
