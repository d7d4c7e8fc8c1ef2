"""The course of a battle's turns, and the panels that say what comes next."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rules.marmitages.sequence import Phase
from rules.marmitages.terms import UNITS, Item, Side
from rules.sequence import Moment
from rules.text import Refusal, T, Text, join
from tracker import kit
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import armies, fire, objectives, set_up
from tracker.games.marmitages.actions.ending import ending_battle, just_past_the_end, verdict
from tracker.games.marmitages.actions.opening import credit_arriving_points, misplacement_warnings
from tracker.games.marmitages.models import ArmyLine, Battle, Clash, Force, Piece, Preparation, Salvo, Sector, Step
from tracker.games.marmitages.patches import Rows, skip_moves
from tracker.games.marmitages.pursuits import open_pursuits
from tracker.games.marmitages.state import PARTS
from tracker.kit import Board, Clock, Context, Play, Reminder, SettingValue, Status, Viewpoint, Wait


def next_moment(board: Board) -> Moment:
    first, turn = board.one(Battle).first, board.clock.turn
    return Moment(turn, first.enemy) if state.mover(board) is first else Moment(turn + 1, first)


def side_that_ends_phase(board: Board) -> str:
    """Returns a blank if either side may end the phase, as with the preliminary bombardment of a meeting battle."""
    battle = board.one(Battle)
    return state.mover(board) or ("" if battle.meeting else battle.first)


def clear_away(play: Play) -> None:
    """Removes the turn's salvos and assaults, except those that still wait for their losses."""
    for row in (*play.where(Salvo, uncounted=0), *(c for c in play.all(Clash) if c.step is not Step.LOSSES)):
        play.remove(row)


class MarmitagesCourse(kit.Course):
    """Each side's part of a turn ends as a turn does."""

    reads = (Battle, Force, Preparation, Clash)

    def start(self, play: Play, **values: Any) -> None:
        set_up.start(play, **values)

    def next_phase(self, board: Board) -> None:
        return None

    def next_turn(self, board: Board) -> Moment | None:
        return to if (to := next_moment(board)).turn in self.turns(board) else None

    def turn_words(self, board: Board) -> Text:
        if just_past_the_end(board):
            return T("The last turn is over")
        return T("Turn {turn}: {side}", turn=board.clock.turn, side=board.name_of(board.clock.phase))

    def check_in_progress(self, board: Board) -> None:
        state.check_fighting(board)

    def check_phase(self, play: Play, phase: str) -> None:
        raise Refusal(T("End the turn, or set it under Corrections."))

    @contextmanager
    def ending_turn(self, play: Play, to: Moment | None) -> Iterator[None]:
        if play.first(Clash, step=Step.LOSSES):
            raise Refusal(T("First apply the losses of the last assault."))
        play.require(side_that_ends_phase(play))
        if lapsed := open_pursuits(play):
            play.ask(T("The winner of an assault may still pursue."), {"end": T("End the turn")})
        paid, late = state.last_turn_paid(play), objectives.time_is_up(play)
        clear_away(play)
        if mover := state.mover(play):
            fire.let_fall(play, mover.enemy)
        yield
        play.one(Battle).paid = paid if paid > play.clock.turn else None
        play.say(*(T("No pursuit into {sector}: the turn ended first.", sector=clash.given_up) for clash in lapsed))
        play.say(*credit_arriving_points(play, paid))
        if objectives.time_is_up(play) and not late:
            play.say(*objectives.final_count(play))

    @contextmanager
    def setting_turn(self, play: Play, to: Moment) -> Iterator[None]:
        """Setting the turn by hand is a correction, so no interdiction falls."""
        if not state.begun(play):
            raise Refusal(T("The battle begins once both sides are ready."))
        if not to.turn or to.phase not in list(Side):
            raise Refusal(T("Give a turn from 1, and a side."))
        if play.clock.finished:
            play.consent(Side, T("Reopen the battle"), play.clock)
        play.one(Battle).paid, play.one(Battle).winner = state.last_turn_paid(play), None
        clear_away(play)
        yield

    @contextmanager
    def ending_game(self, play: Play, winner: str) -> Iterator[None]:
        with ending_battle(play, winner):
            yield

    def changes_need_consent(self, board: Board) -> bool:
        return state.begun(board)

    def describe(self, board: Board) -> Status:
        usual, battle, turn = super().describe(board), board.one(Battle), board.clock.turn
        phase = verdict(board) if board.clock.finished else usual.phase
        words = usual.turn if turn else T("Opening")
        if battle.last_turn and 0 < turn <= battle.last_turn:
            words = T("Turn {turn} of {last}", turn=turn, last=battle.last_turn)
        return Status(words, phase, T("Last turn played") if objectives.time_is_up(board) else join([str(battle.year)]))

    def waits(self, board: Board) -> list[Wait]:
        if not state.begun(board):
            step = "rolled" if state.phase(board) is Phase.SET_UP else "ready"
            return [Wait(each.side) for each in board.where(Preparation, **{step: False})]
        unsettled = board.where(Clash, step=Step.LOSSES)
        waits = [Wait(side, T("Losses")) for row in unsettled for side in Side if row.losses(side)]
        waits += [Wait(row.winner, T("Pursuit")) for row in open_pursuits(board)]
        return waits or [Wait(side) for side in Side if side_that_ends_phase(board) in ("", side)]


def left_behind(view: Viewpoint) -> list[Text]:
    """Lists the units still off the map, for each side that this screen commands and that has begun to deploy."""
    lines = [row for row in view.where(ArmyLine, arrives=0) if row.item in UNITS and view.can(row.side)]
    reserve = [(row, armies.in_reserve(view, row)) for row in lines if view.first(Piece, side=row.side)]
    return [join([n, "×", row.line.text, T("({what})", what=view.name_of(row.side))]) for row, n in reserve if n]


@PARTS.panel("marmitages/next.html", Clock, Preparation, Battle, ArmyLine, Piece, patch=skip_moves())
def next_step(view: Viewpoint) -> Context:
    halves = view.all(Preparation)
    own = next((each for each in halves if each.side == view.role), None)
    return {
        "clock": view.clock,
        "own": own,
        "bare": not own.rolled if own else not all(each.rolled for each in halves),
        "blind": view.one(Battle).blind,
        "ends": view.can(side_that_ends_phase(view)),
        "unplaced": state.phase(view) is Phase.DEPLOYMENT and left_behind(view),
        "deployment": Phase.DEPLOYMENT,
        "next": view.name_of(next_moment(view)[1]),
    }


def may_be_misplaced(view: Viewpoint, moved: Rows) -> bool:
    """A move can alter the misplacement warnings only if it is of armor, or both sides have been in its sectors."""
    sectors = {row["place"] for row in moved}
    there = {piece.side for piece in view.where(Piece, lost=False) if piece.is_unit and piece.place in sectors}
    return len(there | {row["side"] for row in moved}) > 1 or any(row["item"] == Item.ARMOR for row in moved)


DUE = (Clock, Preparation, Battle, ArmyLine, Piece, Reminder, Sector, SettingValue)


@PARTS.panel("marmitages/due.html", *DUE, patch=skip_moves(unless=may_be_misplaced))
def due(view: Viewpoint) -> Context:
    arrived = [row for row in view.all(ArmyLine) if 0 < row.arrives <= view.clock.turn and row.deploys]
    waiting = [(row, left) for row in arrived if (left := armies.in_reserve(view, row))]
    names = dict(view.named_sides)
    return {
        "phase": state.phase(view),
        "blind": view.one(Battle).blind,
        "sides": [(each.side, view.name_of(each.side), each.ready) for each in view.all(Preparation)],
        "arrivals": [(view.name_of(row.side), left, row.line.text) for row, left in waiting],
        "misplaced": misplacement_warnings(view),
        "reminders": [(r, names.get(r.side)) for r in view.where(Reminder, done=False) if r.turn <= view.clock.turn],
        "verdict": view.clock.finished and verdict(view),
    }
