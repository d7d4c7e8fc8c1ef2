"""Tells what happened in a stretch of the log. Hand-overs, alerts and "Since you left" all give this one account."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from django.db.models import Q, QuerySet

from rules.rolls import dice_text
from rules.text import T, Text, Value, decode, join
from rules.working import those_that_hold
from tracker.engine import Board, Viewpoint, log
from tracker.models import Entry, EntryKind, Game, Routine, visible
from tracker.record import history

MAX_DICE, MAX_ROLLS, MAX_OTHERS = 24, 200, 100
TALK = (EntryKind.CHAT, EntryKind.NOTE, EntryKind.HAND_OVER, EntryKind.ANNOUNCEMENT)
REASON = T("Reason: {reason}")


class ToldRoll(NamedTuple):
    entry: Entry
    line: Text


@dataclass(frozen=True)
class Summary:
    """Its lists run oldest first. The warnings and the talk are whole, however long the stretch."""

    warnings: list[log.EntryView]
    talk: list[log.EntryView]
    tracks: list[Text]
    rolls: list[ToldRoll]
    changes: list[log.EntryView]  # These are the changes that neither the rolls nor the tracks tell of.
    notices: list[log.EntryView]  # These are requests, undos and the like.
    # This is the last warning, or else the last talk, or else the last of the rest. It is None if nothing was news.
    lead: log.EntryView | None
    cut: bool  # There were more rolls, changes or notices than are listed.

    @property
    def files(self) -> list[log.EntryView]:
        return [entry for entry in self.talk if entry.file]


def reasons_in(entry: log.EntryView) -> list[Text]:
    return [line for line in entry.lines if isinstance(line, Text) and line.key == REASON.key]


def roll_line(entry: Entry, applied: Sequence[Entry] = ()) -> Text:
    """Returns a public roll in one line, such as "#12 P2814 3-1 +1, die 4: Axis 2, Soviet 1", and what came of it."""
    public = log.read(entry, "")
    parts: list[Value] = [f"#{entry.roll}"] if entry.roll else []
    if entry.summary:
        parts.append(decode(entry.summary))
    else:
        faces = [*public.dice[:MAX_DICE], "…"] if len(public.dice) > MAX_DICE else public.dice
        parts.append(join([public.headline, dice_text(faces)], ", "))
    if remarks := those_that_hold((public.real_dice, T("real dice")), (public.undone, T("undone"))):
        parts.append(T("({what})", what=remarks))
    clauses = [join(parts), *reasons_in(public)]
    for each in applied:
        clauses += [T("Applied: {what}", what=decode(each.summary)), *reasons_in(log.read(each, ""))]
    return join(clauses, " · ")


def may_be_rolls(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """The earliest releases did not number their rolls."""
    return entries.filter(Q(roll__gt=0) | Q(undo_needs_consent=True), owner="").defer("changes")


def tell_rolls(entries: QuerySet[Entry]) -> list[ToldRoll]:
    """Each result of an entry that rolled on several tables is applied by an entry of its own."""
    latest = reversed(may_be_rolls(entries)[:MAX_ROLLS])
    rolls = [entry for entry in latest if entry.roll or log.visible_parts(entry.dice, "")]
    applying = entries.filter(applies__in=[entry.number for entry in rolls], owner="", undone=False).defer("changes")
    applied = list(applying.reverse())
    return [
        ToldRoll(roll, roll_line(roll, [each for each in applied if each.applies == roll.number])) for roll in rolls
    ]


def tell_tracks(game: Game, sight: str, after: int, until: int) -> list[Text]:
    """Returns each net change: of the turn, of the counters in sight, then of whatever else the game measures."""
    then, now = (Board(game, history.state_after(game, entry)) for entry in (after, until))
    moves = [(T("Turn"), then.clock.turn, now.clock.turn)]
    for name, spec in now.kind.counter_specs.items():
        if visible(spec.owner, sight):
            moves.append((now.counter(name).label, then.count(name), now.count(name)))
    earlier, later = (now.kind.measures(Viewpoint.public(board)) for board in (then, now))
    for title, lines in later.items():
        for line, value in lines.items():
            # A line that names a counter is listed above.
            if isinstance(value, int):
                moves.append((join([title, line], ", "), int(earlier.get(title, {}).get(line, value)), value))
    return [
        T("{counter}: {before} → {after}", counter=label, before=before, after=after)
        for label, before, after in moves
        if before != after
    ]


def summarize(
    game: Game, sight: str, after: int, until: int, is_own: Callable[[log.EntryView], bool] = lambda entry: False
) -> Summary:
    """Sums up the entries between two primary keys. The reader's own entries, and devices arriving, are not news."""
    entries = log.entries(game, sight).filter(id__gt=after, id__lte=until)
    said = list(log.read_each(entries.filter(kind__in=(*TALK, EntryKind.ALERT)).reverse(), sight))
    warnings = [entry for entry in said if entry.kind == EntryKind.ALERT]
    talk = [entry for entry in said if entry.kind in TALK and not is_own(entry)]

    rest = entries.exclude(kind__in=(*TALK, EntryKind.ALERT))
    newest = (entry for entry in log.read_each(rest, sight) if entry.routine != Routine(kind="devices"))
    leads = chain(warnings[-1:], talk[-1:], (entry for entry in newest if not is_own(entry)))

    rolls = tell_rolls(entries)
    # A list is no track, so its changes are listed.
    is_routine = Q(routine__isnull=False, routine__kind__in=("counters", "phases", "devices"))
    is_told = Q(roll__gt=0) | Q(applies__in=[roll.entry.number for roll in rolls]) | is_routine
    others = log.recent(rest.exclude(is_told), sight, MAX_OTHERS + 1)
    listed = [entry for entry in reversed(others[:MAX_OTHERS]) if not is_own(entry)]
    # An undo changes what the reader knew only if it reaches back before this stretch.
    undos = rest.filter(kind=EntryKind.UNDO, owner="").values_list("number", "taken_back")[:MAX_OTHERS]
    reach_back = {number for number, taken_back in undos if taken_back and min(taken_back) <= after}

    def is_change(entry: log.EntryView) -> bool:
        return entry.kind in (EntryKind.CHANGE, EntryKind.ROLL) or (entry.number in reach_back and not entry.secret)

    return Summary(
        warnings=warnings,
        talk=talk,
        tracks=tell_tracks(game, sight, after, until),
        rolls=rolls,
        changes=[entry for entry in listed if is_change(entry)],
        notices=[entry for entry in listed if not is_change(entry)],
        lead=next(iter(leads), None),
        cut=len(others) > MAX_OTHERS or may_be_rolls(entries)[MAX_ROLLS:].exists(),
    )
