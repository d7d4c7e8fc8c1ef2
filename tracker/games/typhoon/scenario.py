"""What a scenario keeps of a campaign."""

from rules.text import T, Text, join
from rules.typhoon.sequence import Phase
from rules.typhoon.turns import PLAN_TURN
from rules.typhoon.victory import Award
from tracker.games.typhoon.actions import clock
from tracker.games.typhoon.models import AirUnit, Campaign, Day, LostUnit, Score
from tracker.kit import Board, Clock, Counter, Entry, Play, SetUp, Track

PLAY = ("briefing", "attack", "result", "mission", "standingorder")


class Preparing(SetUp):
    lasting = (AirUnit,)

    def printed_scenario(self, board: Board) -> str:
        return str(board.one(Campaign).scenario)

    def contents(self, board: Board) -> list[Text]:
        counts = (
            (T("Air units"), len(board.all(AirUnit))),
            (T("Units in the loss boxes"), len(board.all(LostUnit))),
            (T("Lines of the VP ledger"), len(board.all(Score))),
        )
        start = T(
            "Scenario {scenario} begins on turn {turn}", scenario=board.one(Campaign).scenario, turn=board.clock.turn
        )
        return [start, *(join([label, count], ": ") for label, count in counts if count)]

    def opens_play(self, entry: Entry) -> bool:
        return any(change["track"] in PLAY for change in entry.changes)

    def kept(self, board: Board, deployment: bool) -> list[Track]:
        """Nothing of the plan, not even the price of drawing it again."""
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

    def laid(self, play: Play) -> None:
        clock.take_up(play)
