"""Turns a named action and its form data into a change. The screens, the console and the demos all come this way."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.datastructures import MultiValueDict

from rules.text import Refusal, T, Text, decode
from tracker.engine import drafts, late, log, open_values
from tracker.engine.board import Board
from tracker.engine.late import IfLate
from tracker.engine.play import ConsentNeeded, Play, Question, StoredFile, Tap, ValuesNeeded
from tracker.engine.registry import definition_of
from tracker.engine.requests import hold_for_consent
from tracker.engine.tap_form import Data, TapForm, gather_groups, gather_slots
from tracker.engine.write import perform
from tracker.models import GM, SPECTATOR, TABLE, EntryKind, Request, Seat


class Denied(Refusal):
    """This refusal has an HTTP status of its own."""

    def __init__(self, reason: Text, status: int) -> None:
        super().__init__(reason)
        self.status = status


def refuse_spectator(seat: Seat) -> None:
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)


def run_action(
    seat: Seat,
    name: str,
    sent: Mapping[str, Any],
    device: str = "",
    *,
    origin: str = "",
    file: StoredFile | None = None,
    skip_screens: bool = False,
) -> str | None:
    kind = definition_of(seat.game)
    action = kind.actions.get(name)
    if action is None:
        raise Denied(T("This game has no action called “{name}”.", name=name[:40]), 404)
    refuse_spectator(seat)
    if action.gm_only and seat.role != GM:
        raise Denied(T("Only the game master can do that."), 403)
    data: Data = MultiValueDict(sent.lists() if isinstance(sent, MultiValueDict) else {k: [v] for k, v in sent.items()})
    card_changed = drafts.apply_drafts(seat.game, data)
    gather_slots(data)
    gather_groups(data)
    extras, values = TapForm(data).values(), action.form(kind)(data).values()
    tap = Tap(extras["tap"], extras["dice"], device, extras["asks"], extras["answers"], extras["_seen"], origin, file)

    def run(play: Play) -> None:
        if play.game.strict and play.role in (TABLE, GM) and not action.while_paused:
            refuse_play_for_both_sides(play, name)
        missed = [] if action.if_late is IfLate.GO_ON else late.missed_changes(play)
        late.check_turn(missed)
        if card_changed and tap.seen is not None:
            raise Refusal(late.CHANGED)
        try:
            action.handler(play, **values)
            guard_final_score(play)
        except (Question, ValuesNeeded):
            late.check_rows(play, missed, action.if_late)
            raise
        except ConsentNeeded as needed:
            late.check_rows(play, missed, action.if_late)
            to_repeat = {field: data.getlist(field) for field in (*values, "dice", "answers") if field in data}
            hold_for_consent(play, needed, name, to_repeat)
        else:
            late.check_rows(play, missed, action.if_late)
        if extras["why"] and play.lines and play.entry_kind in (EntryKind.CHANGE, EntryKind.UNDO):
            play.say(T("Reason: {reason}", reason=extras["why"]), secret=play.lines[0]["owner"])

    try:
        return perform(seat, run, tap, while_paused=action.while_paused, skip_screens=skip_screens)
    except ValuesNeeded as needed:
        answered = ask_for_values(seat, needed.names, tap)
    board = Board(seat.game)
    if board.settings(kind.defaults).unanswered(*open_values.read_answers(board, tap.answers)):
        # The answers wait for the other side's consent.
        return answered
    return answered + (run_action(seat, name, sent, device, origin=origin) or "")


def refuse_play_for_both_sides(play: Play, action: str) -> None:
    """Whoever started a strict game holds the seats that act for both sides, so they stop once a side is seated.

    An event's game master still gives results, and takes them back.
    """
    is_ruling = action in ("finish", "take-back-result")
    is_allowed = action == "rename" or (is_ruling and play.role == GM and play.game.console_id)
    if not is_allowed and play.game.seats.filter(private=True).exists():
        raise Denied(T("This is a strict game: only the sides play, each from its own seat."), 403)


def ask_for_values(seat: Seat, names: Sequence[str], tap: Tap) -> str:
    """Asks about each of these settings in turn. An answer gets an entry of its own, so that it outlasts an undo."""
    board = Board(seat.game)
    given, questions = open_values.read_answers(board, tap.answers), open_values.questions_of(board)
    question = open_values.first_question(board, *(name for name in names if name not in given))
    unstored = board.settings(board.kind.defaults).unanswered(*given)
    reply = ""
    # Answers that change the score wait for the last question, so that the other side is asked only once.
    if unstored and not (question and any(questions[name].scores for name in unstored)):
        reply = run_action(seat, "answer-values", {"given": ",".join(tap.answers)}, tap.device) or ""
    if question:
        raise open_values.AskValue(question)
    return reply


def guard_final_score(play: Play) -> None:
    """Asks for the sides' consent once the game is over, since any change to it may then change who won."""
    if play.entry_kind != EntryKind.CHANGE or not (play.lines and play.was_over()):
        return
    public = log.visible_changes(play.changes(), "")
    if any(not play.kind.tracks[change["track"]].outside_play for change in public):
        what = T("a roll") if play.rolls else decode(play.lines[0]["text"])
        play.consent(play.kind.sides, T("After the end of the game: {what}", what=what), play.clock)


def ask_once(seat: Seat, name: str, sent: Mapping[str, Any], device: str) -> None:
    """Makes a page's tap that waits for consent, unless the same request is already waiting, which is no mistake."""
    waiting = Request.objects.filter(game=seat.game, action=name, device=device).first()
    if not (waiting and waiting.values == {field: [value] for field, value in sent.items()}):
        run_action(seat, name, sent, device)
