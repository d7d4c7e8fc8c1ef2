"""Ends any game at any point, and corrects its result."""

from collections.abc import Mapping

from rules.text import Refusal, T, Text
from tracker.common.undo import is_play, take_back
from tracker.engine import COMMON, Context, GameKind, Play, Viewpoint, log
from tracker.engine.course import result_words, winner_of
from tracker.engine.play import ConsentNeeded
from tracker.forms.fields import Form, Pick, form_of
from tracker.models import DRAW, GM, Clock


class Winner(Pick):
    """Takes a side, or "draw". A player's own game may have a side of that name, so the screens send `DRAW` itself."""

    def __init__(self, sides: Mapping[str, Text], default: object = Pick.REQUIRED) -> None:
        super().__init__(T("Winner"), {**sides, "draw": sides.get("draw") or T("Drawn game")}, default)
        self.sides = sides

    def parse(self, raw: str) -> str:
        winner = DRAW if raw == DRAW else super().parse(raw)
        return str(winner) if winner in self.sides else DRAW


def winner_form(kind: GameKind) -> type[Form]:
    return form_of(winner=Winner({str(side): side.label for side in kind.sides}, DRAW))


def guard_ruling(play: Play, what: Text) -> None:
    """At an event, the players cannot agree between them to set aside a result that the game master has given."""
    if play.agreed or play.role == GM or not (play.game.console_id and play.clock.winner):
        return
    entries = log.changes_in_force(play.game).iterator(log.BATCH)
    if next((entry.role for entry in entries if log.clock_changes(entry.changes)), "") == GM:
        raise ConsentNeeded([GM], what, play.clock.key)


@COMMON.action(winner_form)
def finish(play: Play, winner: str) -> None:
    """The winner is never asked, so a side concedes at once. A correction takes every side's consent."""
    clock, sides, result = play.clock, play.kind.sides, result_words(play, winner)
    if winner == (before := winner_of(play)):
        return
    if before:
        words = T("The result is corrected: {before} → {after}", before=result_words(play, before), after=result)
    else:
        words = T("The game ends: {verdict}", verdict=result)
    with play.kind.course.ending_game(play, winner):
        guard_ruling(play, words)
        play.consent([side for side in sides if clock.finished or side != winner], words, clock)
        clock.winner = winner
        clock.finished = play.undo_needs_consent = True
        play.say(words)


@COMMON.action(gm_only=True)
def take_back_result(play: Play) -> None:
    """Undoes the result and its corrections. What was changed outside play since, such as a name, stays."""
    result, given = result_words(play, winner_of(play)), []
    for entry in log.changes_in_force(play.game).filter(owner="").iterator(log.BATCH):
        if any((change["after"] or {}).get("winner") for change in log.clock_changes(entry.changes)):
            given.append(entry)
        elif is_play(play, entry):
            break
    take_back(play, given)
    if not given or winner_of(play):
        raise Refusal(T("That game was played to its end, or has changed since. Give it another result, or open it."))
    play.say(T("Undid: {what}", what=result))


@COMMON.panel("panels/game-result.html", Clock)
def game_result(view: Viewpoint) -> Context:
    return {"sides": view.named_sides, "clock": view.clock}
