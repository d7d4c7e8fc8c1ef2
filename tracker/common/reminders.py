"""Keeps what falls due on a turn: the schedule of reinforcements and withdrawals, and the players' own reminders."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.text import TN, Refusal, T, Text, field_refusal, not_one_of
from tracker.engine import COMMON, Board, Context, IfLate, Play, Topic, Viewpoint
from tracker.forms.columns import Column, Sheet, fold_spelling, spellings
from tracker.forms.fields import Flag, Key, Whole, Words
from tracker.forms.spreadsheets import on_line
from tracker.models import Reminder

TURN_WORD = r"(?:game turn|turn|tour|gt|t)\s*"
MAX_SIDE_WORDS = 5
EVERYBODY = {fold_spelling(word) for word in ("", "both", "both sides", "all", "les deux", "deux", "tous")}


class TurnNumber(Whole):
    """Reads a turn's number, which may also be written "T3", "GT 3" or "Tour 3"."""

    def parse(self, raw: str) -> Any:
        return super().parse(re.sub(f"^{TURN_WORD}", "", raw, flags=re.IGNORECASE))


TURN_HEADERS = ("GT", "game turn", "tour de jeu")
TURN_AT_START = f"(?:{TURN_WORD})?[0-9]{{1,3}}"
ENGLISH_TEXT_HEADERS = ("event", "what", "unit", "reinforcement", "description", "reminder")
FRENCH_TEXT_HEADERS = ("événement", "unité", "renfort", "rappel")
TURN = TurnNumber(T("Turn"), 0, 999)
SCHEDULE = (
    Column("turn", TURN, TURN_HEADERS, in_order=True, fills_down=True, starts_line=TURN_AT_START),
    Column("side", Words(T("Side"), 40, ""), ("camp", "player", "joueur"), in_order=True),
    Column("text", Words(T("Text"), 200), ENGLISH_TEXT_HEADERS + FRENCH_TEXT_HEADERS, in_order=True),
)


@COMMON.action(
    turn=Whole(T("Turn"), 0, 999), text=Words(T("Reminder"), 200), private=Flag(T("Private")), if_late=IfLate.GO_ON
)
def remind(play: Play, turn: int, text: str, private: bool) -> None:
    owner = play.seat_side if private else ""
    play.add(Reminder(turn=turn, text=text, owner=owner))
    play.say(T("Reminder for turn {turn}: {text}", turn=turn, text=text), secret=owner)


@COMMON.action(reminder=Key())
def tick_reminder(play: Play, reminder: str) -> None:
    row = play.mine(Reminder, reminder)
    if not row.done:
        row.done = True
        play.say(T("Done: {text}", text=row.text), secret=row.owner)


@COMMON.action(reminder=Key())
def drop_reminder(play: Play, reminder: str) -> None:
    play.remove(row := play.mine(Reminder, reminder))
    play.say(T("Taken off the schedule: {text}", text=row.text), secret=row.owner)


def side_called(board: Board, name: str) -> str:
    for side in board.kind.sides:
        words = (side, str(board.name_of(side)), *board.kind.nicknames.get(side, ()))
        if fold_spelling(name) in spellings(side.label) | {fold_spelling(word) for word in words}:
            return side
    if fold_spelling(name) not in EVERYBODY:
        known = [board.name_of(side) for side in board.kind.sides]
        raise field_refusal(T("Side"), not_one_of(name, known))
    return ""


def split_side(board: Board, line: str) -> dict[str, str]:
    """Splits a typed line into the side that it starts with, if any, and its text. A side may have several words."""
    words = line.split()
    for length in range(min(MAX_SIDE_WORDS, len(words) - 1), 0, -1):
        name, text = " ".join(words[:length]).rstrip(":;,|–—- "), " ".join(words[length:]).lstrip(":;,|–—- ")
        with suppress(Refusal):
            # A word for everybody stays in the text, as in "All units withdraw".
            if text and side_called(board, name):
                return {"side": name, "text": text}
    return {}


@COMMON.loader(SCHEDULE)
def load_schedule(play: Play, cells: Sheet) -> None:
    """Lines that are already there are not added again, so a corrected sheet can be loaded twice."""
    turns, added = play.kind.sequence.turns, 0
    existing = {(row.turn, row.side, row.text) for row in play.where(Reminder, owner="")}
    for line, row in cells.rows:
        if cells.unsplit:
            # Lines typed with only spaces have the side in their text. The row changes in place, for the preview.
            row |= split_side(play, row["text"])
        with on_line(line):
            if row["turn"] not in turns:
                raise Refusal(T("Turn: it must be from {low} to {high}.", low=turns.start, high=turns[-1]))
            if (row["turn"], side := side_called(play, row["side"]), row["text"]) not in existing:
                play.add(Reminder(turn=row["turn"], side=side, text=row["text"]))
                added += 1
    if not added:
        raise Refusal(T("The schedule already has all of these lines."))
    play.say(TN("{n} line joins the schedule", "{n} lines join the schedule", added))


def coming_due(board: Board) -> Iterator[Text]:
    """Yields the log's lines for what falls due on the turn that has just been reached."""
    for row in board.where(Reminder, turn=board.clock.turn, done=False, owner=""):
        if row.side:
            yield T("Due for {side}: {text}", side=board.name_of(row.side), text=row.text)
        else:
            yield T("Due: {text}", text=row.text)


def reminder_lines(view: Viewpoint, **only: object) -> list[tuple[Reminder, Text | None]]:
    rows = sorted(view.where(Reminder, **only), key=lambda row: row.turn)
    return [(row, view.name_of(row.side) if row.side else None) for row in rows]


@COMMON.panel("panels/reminders.html", Reminder, Topic.NEW_TURN)
def reminders(view: Viewpoint) -> Context:
    lines = reminder_lines(view, done=False)
    return {"reminders": lines, "turn": view.clock.turn, "sided": view.role in view.kind.sides}
