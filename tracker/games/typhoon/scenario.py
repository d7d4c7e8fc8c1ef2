"""Decides what a saved scenario keeps of a game."""

from rules.text import T, Text, join
from rules.typhoon.sequence import Phase
from rules.typhoon.turns import PLAN_TURN
from rules.typhoon.victory import Award
from tracker.games.typhoon import models
from tracker.games.typhoon.actions import clock
from tracker.games.typhoon.models import AirUnit, Campaign, Day, LostUnit, Score
from tracker.kit import Board, Change, Clock, Counter, Entrant, Entry, Play, Reminder, SettingValue, SetUp, Stage, Track

FORCES = [track.track_name() for track in (AirUnit, Counter, Entrant, LostUnit, Reminder, SettingValue)]
PLAY_TRACKS = (models.Briefing, models.Attack, models.Result, models.Mission, models.StandingOrder)
PLAY = [track.track_name() for track in PLAY_TRACKS]


def enters_forces(change: Change) -> bool:
    """A loss counter belongs to the position, unlike the other counters."""
    counter = (change["after"] or {}).get("name", "") if change["track"] == Counter.track_name() else ""
    return change["track"] in FORCES and not counter.endswith("_losses")


class ScenarioRules(SetUp):
    lasting = (AirUnit,)

    def printed_scenario(self, board: Board) -> str:
        return str(board.one(Campaign).scenario)

    def contents(self, board: Board) -> list[Text]:
        counts = (
            (T("Air units"), len(board.all(AirUnit))),
            (T("Units in the loss boxes"), len(board.all(LostUnit))),
            (T("Lines of the VP ledger"), len(board.all(Score))),
        )
        scenario = board.one(Campaign).scenario
        start = T("Scenario {scenario} begins on turn {turn}", scenario=scenario, turn=board.clock.turn)
        return [start, *(join([label, count], ": ") for label, count in counts if count)]

    def stage_of(self, entry: Entry) -> Stage:
        if any(change["track"] in PLAY for change in entry.changes):
            return Stage.PLAY
        return Stage.FORCES if all(map(enters_forces, entry.changes)) else Stage.POSITION

    def rows_to_save(self, board: Board, deployment: bool) -> list[Track]:
        """A scenario keeps nothing of the Axis plan, not even the price of drawing it again."""
        turn = board.clock.turn
        for unit in board.all(AirUnit):
            unit.land(unit.box)
        rows: list[Track] = [
            Campaign(scenario=board.one(Campaign).scenario, parade_settled=turn > PLAN_TURN),
            Clock(turn=turn, phase=Phase.WEATHER),
            *(day for day in board.all(Day) if day.turn < turn),
            *(line for line in board.all(Score) if line.item != Award.REDRAW),
            *board.all(Counter),
            *board.all(LostUnit),
            *board.all(AirUnit),
        ]
        return [row for row in rows if not row.owner]

    def start_from_scenario(self, play: Play) -> None:
        clock.begin_on_this_turn(play)
