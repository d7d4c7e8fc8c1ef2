"""Takes a game through its turn sequence, and says whom it waits for. A game overrides what it does differently."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q

from rules.sequence import Moment
from rules.text import Refusal, T, Text, Value, decode
from tracker.engine.board import Board, Viewpoint
from tracker.engine.play import Play
from tracker.engine.topics import Watched
from tracker.models import DRAW, Clock, Entry, EntryKind, Request


class Wait(NamedTuple):
    role: str
    what: Value = ""  # This is blank when the role only has to play its phase as usual.
    route: str = ""  # This names the tab where the player answers, if they should be called there.


@dataclass(frozen=True)
class Status:
    turn: Text
    phase: Text
    when: Text | None = None  # This date or place is shown beside the turn.
    badge: tuple[str, Text] | None = None  # A badge is an icon's name and its words, such as the weather.
    waits: Sequence[Wait] = ()
    movers: Sequence[Text] = ()  # These are the names of the roles that are waited for.


def result_words(board: Board, winner: str) -> Text:
    return T("Victory: {side}", side=board.name_of(winner)) if winner in board.kind.sides else T("Drawn game")


def winner_of(board: Board) -> str:
    """Returns a side, `DRAW`, or blank while there is no result. A result that was given overrides the game's own."""
    if board.clock.winner or not board.clock.finished:
        return board.clock.winner
    outcome = board.kind.outcome(Viewpoint.public(board))
    return DRAW if outcome.is_draw else str(outcome.winner)


class Course:
    reads: Sequence[Watched] = ()  # These are the tracks that `describe` and `waits` read, besides the clock.
    over = T("The game is over")

    def start(self, play: Play) -> None:
        """Takes the start form's values by name, if the game has any."""
        play.add(Clock(turn=play.kind.sequence.turns.start, phase=play.kind.sequence.phases[0]))
        play.say(self.turn_words(play))

    def turns(self, board: Board) -> range:
        return board.kind.sequence.turns

    def next_phase(self, board: Board) -> str | None:
        """Returns None when the end of the turn comes next."""
        return next(iter(board.kind.sequence.after(board.clock.phase)), None)

    def next_turn(self, board: Board) -> Moment | None:
        """Returns None when the game ends with this turn."""
        turn = board.clock.turn + 1
        return Moment(turn, board.kind.sequence.phases[0]) if turn in self.turns(board) else None

    def turn_words(self, board: Board) -> Text:
        """Returns the log's line for a turn that has just been reached."""
        return T("Turn {turn}", turn=board.clock.turn)

    def end_words(self, board: Board) -> Text:
        return self.over

    def check_in_progress(self, board: Board) -> None:
        if board.clock.finished:
            raise Refusal(self.over)

    def check_phase(self, play: Play, phase: str) -> None:
        """A game can refuse a jump to a phase of this turn here."""

    @contextmanager
    def ending_turn(self, play: Play, to: Moment | None) -> Iterator[None]:
        """Wraps the end of a turn, so that a game can act before and after the clock moves."""
        yield

    @contextmanager
    def setting_turn(self, play: Play, to: Moment) -> Iterator[None]:
        """Wraps a correction of the turn, which should leave nothing that cannot be corrected back."""
        yield

    @contextmanager
    def ending_game(self, play: Play, winner: str) -> Iterator[None]:
        """Wraps the giving of a result, which is a side or `DRAW`. The game may be over already."""
        yield

    def changes_need_consent(self, board: Board) -> bool:
        """The sides must agree to change a setting or the turn once the clock has moved or a die has been rolled."""
        log = Entry.objects.filter(game=board.game, owner="", undone=False)
        is_play = Q(kind__in=(EntryKind.CHANGE, EntryKind.ROLL), undo_needs_consent=True)
        moved = board.clock.phase != board.kind.sequence.phases[0] or board.clock.turn != log.order_by("id")[0].turn
        return moved or log.filter(is_play).exists()

    def describe(self, board: Board) -> Status:
        clock = board.clock
        over = result_words(board, clock.winner) if clock.winner else self.over
        return Status(
            T("Turn {turn}", turn=clock.turn), over if clock.finished else board.kind.sequence[clock.phase].label
        )

    def waits(self, board: Board) -> list[Wait]:
        side = board.kind.sequence.side_to_move(board.clock.phase)
        return [Wait(side)] if side else []

    def awaited(self, board: Board) -> list[Wait]:
        """Until the game is over, somebody is always waited for: every side, if the game names none."""
        return [] if board.clock.finished else self.waits(board) or [Wait(side) for side in board.kind.sides]

    def status(self, view: Viewpoint) -> Status:
        """Gives the one answer to who is waited for. It reads only what is public, so it is the same for all."""
        public = Viewpoint(view, "")
        if view.live and (request := Request.objects.filter(game=view.game).first()):
            asked = decode(request.what)
            words = T("consent to undo: {what}", what=asked) if request.entry_id else T("consent: {what}", what=asked)
            waits = [Wait(role, words) for role in request.needs]
        elif view.live and view.game.handed_to and not public.clock.finished:
            waits = [Wait(view.game.handed_to)]
        else:
            waits = self.awaited(public)
        movers = [public.name_of(role) for role in dict.fromkeys(wait.role for wait in waits)]
        return replace(self.describe(public), waits=waits, movers=movers)


def status_of(view: Viewpoint) -> Status:
    return view.compute_once(view.kind.course.status)
