"""The end of a battle."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.marmitages.terms import Side
from rules.text import T, Text, join
from rules.working import those_that_hold
from tracker.games.marmitages import state
from tracker.games.marmitages.actions import aftermath
from tracker.games.marmitages.models import Battle, Clash, Fire, Piece, Salvo, Step
from tracker.games.marmitages.pursuits import open_pursuits
from tracker.games.marmitages.state import PARTS
from tracker.kit import DRAW, Board, Clock, Context, Entry, EntryKind, Play, Viewpoint, result_words


def just_past_the_end(board: Board) -> bool:
    battle = board.one(Battle)
    return battle.last_turn is not None and board.now == (battle.last_turn + 1, battle.first)


def end_on_last_turn(play: Play) -> None:
    """Ending the last turn moves the clock on, in case the players go on. This moves it back if they have not."""
    played = Entry.objects.filter(game=play.game, owner="", kind=EntryKind.CHANGE, undone=False, turn=play.clock.turn)
    if just_past_the_end(play) and not any(map(is_fighting, played.order_by("id")[1:])):
        play.one(Battle).paid = state.last_turn_paid(play)
        play.clock.turn, play.clock.phase = play.clock.turn - 1, play.one(Battle).first.enemy


def is_fighting(entry: Entry) -> bool:
    tracks = (Piece.track_name(), Fire.track_name())
    return bool(entry.dice) or any(change["track"] in tracks for change in entry.changes)


def verdict(board: Board) -> Text:
    return result_words(board, board.one(Battle).winner or DRAW)


def pending(board: Board) -> list[Text]:
    return those_that_hold(
        (board.first(Clash, step=Step.LOSSES), T("an assault's losses, which will be applied")),
        (open_pursuits(board), T("a pursuit, which will lapse")),
        (board.first(Fire), T("interdiction, which will not fall")),
        (any(row.uncounted for row in board.all(Salvo)), T("losses to interdiction, which will not be counted")),
    )


@contextmanager
def ending_battle(play: Play, winner: str) -> Iterator[None]:
    """Keeps `Battle.winner`, which the verdict reads, in step with the clock."""
    was_over = play.clock.finished
    if not was_over and (still_open := pending(play)):
        play.ask(T("Still open: {things}.", things=join(still_open, "; ")), {"end": T("End the battle")})
    yield
    play.one(Battle).winner = None if winner == DRAW else Side(winner)
    if not was_over:
        end_on_last_turn(play)
        settle_pending(play)


def settle_pending(play: Play) -> None:
    for clash in play.all(Clash):
        if clash.step is Step.LOSSES:
            aftermath.take_losses(play, clash)
        clash.step = Step.OVER
    for salvo in play.all(Salvo):
        salvo.uncounted = 0
    if play.all(Fire):
        play.all(Fire).clear()
        play.say(T("The interdiction that was waiting does not fall."))


@PARTS.panel("marmitages/ending.html", Clock)
def ending(view: Viewpoint) -> Context:
    return {"sides": view.named_sides, "fighting": state.begun(view) and not view.clock.finished}


@PARTS.panel("marmitages/turn-choice.html")
def turn_choice(view: Viewpoint) -> Context:
    return {"sides": view.named_sides}
