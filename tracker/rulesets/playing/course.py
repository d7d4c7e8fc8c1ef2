"""Starts a rule set's game, runs its turns, and says what a scenario saves of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.apps import apps

from rules.sequence import Moment
from rules.text import Text, join
from tracker.kit import Board, Clock, Counter, Course, Entry, Play, SetUp, Stage, Status, Track
from tracker.rulesets.kind import TABS, rules_of
from tracker.rulesets.models import AddedTable, FollowUp, LastingCondition, RuleSetTrack
from tracker.rulesets.playing import conditions


def events_on(board: Board, turn: int) -> list[Text]:
    return [event.text for event in rules_of(board).events if event.turn == turn]


def fill_counters(play: Play) -> None:
    """Every counter has its row from the start, since a later row would give away a secret counter's first move."""
    for number, rule in enumerate(rules_of(play).counters):
        if not play.first(Counter, name=rule.name):
            owner = rule.side if rule.secret else ""
            play.add(Counter(key=f"000000-c{number:03d}", name=rule.name, value=rule.start, owner=owner))


class RuleSetCourse(Course):
    reads = (LastingCondition,)

    def start(self, play: Play) -> None:
        super().start(play)
        fill_counters(play)
        for tab in TABS:
            tab.start(play)
        play.say(*events_on(play, play.clock.turn))

    def turn_words(self, board: Board) -> Text:
        label = rules_of(board).labels.get(board.clock.turn)
        return join([super().turn_words(board), label], ", ") if label else super().turn_words(board)

    @contextmanager
    def ending_turn(self, play: Play, to: Moment | None) -> Iterator[None]:
        with self.setting_turn(play, to or play.now):
            yield
            if to:
                play.say(*events_on(play, to.turn))

    @contextmanager
    def setting_turn(self, play: Play, to: Moment) -> Iterator[None]:
        before = play.clock.turn
        yield
        # A table that another turn's start led to is no part of this turn's.
        for row in play.all(FollowUp) if play.clock.turn != before else ():
            row.step = 0
        for tab in TABS:
            tab.turn_changed(play, before)

    def describe(self, board: Board) -> Status:
        lasting = conditions.labels_now(board, lasting=True)
        labels = [*lasting, *conditions.labels_now(board, lasting=False)]
        badge = (conditions.weather_icon(lasting) or "turn", join(labels, " · ")) if labels else None
        return replace(super().describe(board), when=rules_of(board).labels.get(board.clock.turn), badge=badge)


def own_tracks() -> list[type[RuleSetTrack]]:
    return [model for model in apps.get_app_config("own").get_models() if issubclass(model, RuleSetTrack)]


class ScenarioRules(SetUp):
    lasting = (AddedTable,)

    def stage_of(self, entry: Entry) -> Stage:
        """Agreeing on a table or a cell is not play, although undoing that takes consent."""
        play_tracks = [Clock.track_name(), *(track.track_name() for track in own_tracks() if track.is_play)]
        is_play = entry.dice or any(change["track"] in play_tracks for change in entry.changes)
        return Stage.PLAY if is_play else Stage.POSITION

    def rows_to_save(self, board: Board, deployment: bool) -> list[Track]:
        own = [row for track in own_tracks() if track.saved_as for row in board.all(track)]
        return [*super().rows_to_save(board, deployment), *own]

    def contents(self, board: Board) -> list[Text]:
        counts = [(track.saved_as, len(board.all(track))) for track in own_tracks()]
        return [*super().contents(board), *(join([label, count], ": ") for label, count in counts if label and count)]

    def start_from_scenario(self, play: Play) -> None:
        fill_counters(play)
