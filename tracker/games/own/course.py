"""A rule set's turns, and how its game starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.sequence import Moment
from rules.text import T, Text, join
from tracker.games.own.models import AddedTable, Marker, Unit
from tracker.games.own.state import PARTS, rules_of
from tracker.kit import Board, Clock, Context, Counter, Course, Entry, Play, SetUp, Status, Track, Viewpoint


def events_on(board: Board, turn: int) -> list[Text]:
    return [event.text for event in rules_of(board).events if event.turn == turn]


def fill_counters(play: Play) -> None:
    """Every counter has its row from the start, since a row that came later would tell of a secret one's first move."""
    for number, each in enumerate(rules_of(play).counters):
        if not play.first(Counter, name=each.name):
            owner = each.side if each.secret else ""
            play.add(Counter(key=f"000000-c{number:03d}", name=each.name, value=each.start, owner=owner))


class Playing(Course):
    def start(self, play: Play) -> None:
        super().start(play)
        fill_counters(play)
        for box in rules_of(play).boxes.values():
            for name in box.units:
                play.add(Unit(box=box.name, name=name))
        play.say(*events_on(play, play.clock.turn))

    def opening(self, board: Board) -> Text:
        label = rules_of(board).labels.get(board.clock.turn)
        return join([super().opening(board), label], ", ") if label else super().opening(board)

    @contextmanager
    def ending_turn(self, play: Play, to: Moment | None) -> Iterator[None]:
        yield
        if to:
            play.say(*events_on(play, to.turn))

    def describe(self, board: Board) -> Status:
        return replace(super().describe(board), when=rules_of(board).labels.get(board.clock.turn))


class Preparing(SetUp):
    lasting = (AddedTable,)

    def opens_play(self, entry: Entry) -> bool:
        """Not a table or a cell that the sides agreed on, although that seals its entry."""
        tracks = {change["track"] for change in entry.changes}
        return bool(entry.dice or tracks & {Clock.track_name(), Marker.track_name()})

    def kept(self, board: Board, deployment: bool) -> list[Track]:
        """Every marker is back in its cup."""
        return [*super().kept(board, deployment), *board.all(Unit), *board.all(AddedTable)]

    def contents(self, board: Board) -> list[Text]:
        counts = ((T("Units in boxes"), len(board.all(Unit))), (T("Added tables"), len(board.all(AddedTable))))
        return [*super().contents(board), *(join([label, count], ": ") for label, count in counts if count)]

    def laid(self, play: Play) -> None:
        fill_counters(play)


@PARTS.panel("own/turns.html", Clock)
def turns(view: Viewpoint) -> Context:
    rules, clock = rules_of(view), view.clock
    events: dict[int, list[Text]] = {}
    for event in rules.events:
        events.setdefault(event.turn, []).append(event.text)
    return {
        "clock": clock,
        "turns": [(turn, rules.labels.get(turn), events.get(turn)) for turn in rules.sequence.turns],
        "phases": rules.sequence.steps if len(rules.sequence.steps) > 1 else (),
    }


@PARTS.panel("own/events.html", Clock)
def events(view: Viewpoint) -> Context:
    return {"today": events_on(view, view.clock.turn)}
