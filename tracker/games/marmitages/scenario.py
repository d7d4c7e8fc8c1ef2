"""What a scenario keeps of a battle."""

import collections

from rules.marmitages.sequence import Phase
from rules.marmitages.terms import POOLS, UNITS, WORKS, Place, Side
from rules.text import TN, Refusal, T, Text, join
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import armies, set_up
from tracker.games.marmitages.example import EXAMPLE
from tracker.games.marmitages.models import ArmyLine, Battle, Force, Piece, Preparation, Sector
from tracker.kit import Board, Clock, Counter, Entry, Play, SetUp, Stage, Track


def opening_counters(board: Board) -> list[Counter]:
    """Returns the counters without the lists' points, which are added when the battle begins."""
    paid = board.where(ArmyLine, arrives=0) if state.begun(board) else []
    for row in board.all(Counter):
        listed = sum(line.count for line in paid if line.item in POOLS and row.name == f"{line.side}_{line.item}")
        row.value = max(0, row.value - listed)
    return [row for row in board.all(Counter) if row.value]


class ScenarioRules(SetUp):
    deploys = True
    examples = (EXAMPLE,)

    def stage_of(self, entry: Entry) -> Stage:
        """Terrain, lists and deployment are all set-up, which ends as the battle begins."""
        begins = any((change["after"] or {}).get("phase") == Phase.BOMBARDMENT for change in entry.changes)
        return Stage.READY if begins else Stage.FORCES

    def rows_to_save(self, board: Board, deployment: bool) -> list[Track]:
        """Under rule 17, open lists wait in the set-up phase: opening deployment makes them secret."""
        fog, battle, pieces = bool(state.settings(board).fog_of_war), board.one(Battle), board.all(Piece)
        mustered: list[ArmyLine | Piece] = [*board.all(ArmyLine), *(pieces if deployment else [])]
        saved = [row for row in mustered if not row.owner or (fog and row.owner == row.side)]
        early = state.phase(board) is Phase.SET_UP or (fog and any(not row.owner for row in saved))
        counters = opening_counters(board)
        battle.blind, battle.paid, battle.winner = fog and not early, None, None
        for half in board.all(Preparation):
            half.ready = False
        for piece in pieces:
            piece.moved, piece.assaulted, piece.lost = 0, 0, False
        opening = Clock(turn=0, phase=Phase.SET_UP if early else Phase.DEPLOYMENT)
        return [opening, battle, *board.all(Force), *board.all(Preparation), *board.all(Sector), *counters, *saved]

    def contents(self, board: Board) -> list[Text]:
        lines = set_up.summary(board)
        for side in Side:
            listed, placed = board.first(ArmyLine, side=side), len(board.where(Piece, side=side))
            army = T("a list, {total}", total=armies.bill(board, side).text) if listed else T("no list")
            pieces = TN("{n} piece deployed", "{n} pieces deployed", placed) if placed else T("nothing deployed")
            lines.append(join([board.name_of(side), [army, pieces]], ": "))
        return lines

    def start_from_scenario(self, play: Play) -> None:
        located: list[Sector | Piece] = [*play.all(Sector), *play.all(Piece)]
        for row in located:
            state.check_place(play, Place.named(row.place))
        lines = {line.key: line for line in play.all(ArmyLine)}
        placed = collections.Counter(piece.line for piece in play.all(Piece))
        for piece in play.all(Piece):
            line = lines.get(piece.line)
            matches = line and (line.side, line.item, line.owner) == (piece.side, piece.item, piece.owner)
            paid_for = line and matches and placed[line.key] <= line.count
            if piece.item not in UNITS + WORKS or (piece.line and not paid_for):
                raise Refusal(T("The piece in {sector} does not match its side's list.", sector=piece.place))
        play.say(*set_up.summary(play))
