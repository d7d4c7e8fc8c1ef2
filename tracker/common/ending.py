"""Ends any game at any point, and corrects its result."""

from rules.text import T, Text
from tracker.engine import COMMON, Context, GameKind, Play, Viewpoint, log
from tracker.engine.course import result_words, winner_of
from tracker.engine.play import ConsentNeeded
from tracker.forms.fields import Form, Pick, form_of
from tracker.models import DRAW, GM, Clock


def winner_form(kind: GameKind) -> type[Form]:
    results: dict[str, Text] = {**{str(side): side.label for side in kind.sides}, DRAW: T("Drawn game")}
    return form_of(winner=Pick(T("Winner"), results, DRAW))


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


@COMMON.panel("panels/game-result.html", Clock)
def game_result(view: Viewpoint) -> Context:
    return {"sides": view.named_sides, "clock": view.clock}
