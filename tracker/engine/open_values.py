"""Asks about a setting where it first decides a result, and remembers the answer for the browser's next games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.settings import Ask, BaseSettings, Setting, describe_settings
from rules.text import TN, Refusal, T, Text, Value, join
from tracker.engine.board import Board
from tracker.engine.play import Play
from tracker.forms.fields import Field, Flag, Whole, form_of
from tracker.models import Basis, Change, RememberedAnswer, SettingValue, Visit

BY_HAND = "hand"  # An answer is written "<setting>=<number>", or with this in place of the number.
# Answers are keyed by the setting's name. None stands for a value that the players will apply by hand.
Answers = dict[str, int | None]


@dataclass(frozen=True)
class ValueQuestion:
    name: str
    about: Setting
    typed: bool  # This is true if the player may type a number that no button offers.


class AskValue(Refusal):
    """The screen puts the question in a dialog, and sends the same tap again with the answer."""

    def __init__(self, question: ValueQuestion) -> None:
        super().__init__(question.about.label)
        self.question = question


def first_question(board: Board, *names: str) -> ValueQuestion | None:
    """Returns a question about the first of these settings that is unanswered, to show in place of the chances."""
    defaults = board.kind.defaults
    for name in board.settings(defaults).unanswered(*names):
        return ValueQuestion(name, describe_settings(defaults)[name], not isinstance(getattr(defaults, name), bool))
    return None


def questions_of(board: Board) -> dict[str, Ask]:
    return {name: about.ask for name, about in describe_settings(board.kind.defaults).items() if about.ask}


def read_answers(board: Board, written: Sequence[str]) -> Answers:
    """Reads a tap's answers about settings, and passes over its answers to other kinds of question."""
    answers: Answers = {}
    questions, defaults = questions_of(board), board.kind.defaults
    for name, _, value in (each.partition("=") for each in written):
        if name not in questions:
            continue
        about, is_flag = describe_settings(defaults)[name], isinstance(getattr(defaults, name), bool)
        field: Field = Flag(about.label) if is_flag else Whole(about.label, about.low, about.high)
        answers[name] = None if value == BY_HAND else int(form_of(value=field)({"value": value}).values()["value"])
    return answers


def value_words(value: int | None, default: object) -> Value:
    if isinstance(default, bool):
        return T("yes") if value else T("no")
    return T("blank") if value is None else value


def answer_words(defaults: BaseSettings, name: str, value: int | None) -> Text:
    """Returns the question, and its answer as the button worded it."""
    about = describe_settings(defaults)[name]
    likely = about.ask.likely if about.ask else ()
    button = next((choice.words for choice in likely if choice.value == value), None)
    given = T("We will apply it by hand") if value is None else button or value
    return join([about.ask.question if about.ask else about.label, given])


def set_value(play: Play, name: str, value: int | None, basis: Basis = Basis.RULEBOOK) -> None:
    row = play.first(SettingValue, name=name) or play.add(SettingValue(name=name))
    row.value, row.basis = value, basis


def store_answers(play: Play, answers: Mapping[str, int | None]) -> list[Text]:
    """Stores answers, and returns words for the log. In mid-game, undoing one takes consent, as changing it does."""
    if play.game.version > 0 and play.kind.course.changes_need_consent(play):
        play.undo_needs_consent = True
    for name, value in answers.items():
        set_value(play, name, value, Basis.BY_HAND if value is None else Basis.RULEBOOK)
    return [answer_words(play.kind.defaults, name, value) for name, value in answers.items()]


def accept_answers(play: Play, answers: Answers) -> None:
    """The first answer to a question holds. Only one that changes the score waits for the other side."""
    unanswered = play.settings(play.kind.defaults).unanswered(*answers)
    if not unanswered:
        raise Refusal(T("That question has just been answered."))
    answers = {name: answers[name] for name in unanswered}
    lines = store_answers(play, answers)
    if any(questions_of(play)[name].scores for name in answers) and play.kind.course.changes_need_consent(play):
        play.consent(play.kind.sides, join(lines, "; "), play.clock)
    remember(play, answers)
    play.say(*lines)


def memory_key(play: Play, name: str) -> dict[str, Any]:
    scenario = play.kind.set_up.printed_scenario(play) if questions_of(play)[name].by_scenario else ""
    return {"device": play.tap.device, "kind": play.game.kind, "name": name, "scenario": scenario}


def remember(play: Play, answers: Mapping[str, int | None]) -> None:
    for name, value in answers.items():
        if play.tap.device and name in questions_of(play):
            RememberedAnswer.objects.update_or_create(**memory_key(play, name), defaults={"value": value})


def forget(play: Play, name: str) -> None:
    if name in questions_of(play):
        RememberedAnswer.objects.filter(**memory_key(play, name)).delete()


def remembered_answers(board: Board, device: str) -> Answers:
    """Returns what a browser has answered in other games, for the questions that this game has no true answer to."""
    questions = questions_of(board)
    if not questions:
        return {}
    current = board.settings(board.kind.defaults)
    scenarios = ("", board.kind.set_up.printed_scenario(board))
    rows = RememberedAnswer.objects.filter(device=device, kind=board.game.kind, scenario__in=scenarios).order_by("pk")
    still_open = [row for row in rows if row.name in questions and row.name not in current.checked | current.by_hand]
    # Staffwork can apply a made-up value, which is better than leaving it to be applied by hand.
    return {row.name: row.value for row in still_open if row.value is not None or row.name not in current.made_up}


def take_remembered(play: Play, answers: Answers) -> list[Text]:
    """Stores answers from an earlier game, and returns lines for the log."""
    headline = TN(
        "{n} rulebook answer, as in an earlier game", "{n} rulebook answers, as in an earlier game", len(answers)
    )
    return [headline, *store_answers(play, answers)]


def forget_undone(play: Play, changes: Iterable[Change]) -> None:
    """An answer that is taken back was a slip, so this game's devices do not bring it to the next."""
    devices = Visit.objects.filter(seat__game=play.game).values("device")
    for change in changes:
        if change["track"] == SettingValue.track_name() and (row := change["after"]):
            same = {"kind": play.game.kind, "name": row["name"], "value": row["value"]}
            RememberedAnswer.objects.filter(device__in=devices, **same).delete()
