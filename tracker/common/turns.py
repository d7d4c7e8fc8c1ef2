"""Moves the clock. Each action names where it starts from, so that it happens once when two players tap it."""

from rules.sequence import Moment
from rules.text import Refusal, T
from tracker.common.ending import guard_ruling
from tracker.common.reminders import coming_due
from tracker.engine import COMMON, Context, GameKind, Play, Viewpoint
from tracker.engine.late import MOVED_ON
from tracker.forms.fields import Form, Pick, Whole, form_of
from tracker.models import Clock, Routine


def turn_field(kind: GameKind, default: object = Whole.REQUIRED) -> Whole:
    return Whole(T("Turn"), kind.sequence.turns.start, kind.sequence.turns[-1], default)


def phase_field(kind: GameKind, default: object = Pick.REQUIRED) -> Pick:
    return Pick(T("Phase"), {step.name: step.label for step in kind.sequence.steps}, default)


def moment_form(kind: GameKind) -> type[Form]:
    return form_of(turn=turn_field(kind), phase=phase_field(kind))


def check_clock_unmoved(play: Play, turn: int, phase: str | None = None) -> None:
    play.kind.course.check_in_progress(play)
    play.named_keys.add(play.clock.key)
    if phase and play.now != (turn, phase):
        raise Refusal(MOVED_ON)
    if turn != play.clock.turn:
        raise Refusal(T("It is already turn {turn}.", turn=play.clock.turn))


@COMMON.action(lambda kind: form_of(moment_form(kind), during=phase_field(kind, None)))
def set_phase(play: Play, turn: int, phase: str, during: str | None = None) -> None:
    """Jumps to a phase of this turn. `during` is the phase that the game was in when the player tapped."""
    check_clock_unmoved(play, turn, during)
    if phase != play.clock.phase:
        play.kind.course.check_phase(play, phase)
        play.clock.phase = phase
        words = T("Phase: {phase}", phase=play.kind.sequence[phase].label)
        play.say(play.mark_routine(words, Routine(kind="phases")))


@COMMON.action(moment_form)
def next_phase(play: Play, turn: int, phase: str) -> None:
    check_clock_unmoved(play, turn, phase)
    if following := play.kind.course.next_phase(play):
        set_phase(play, turn, following)
    else:
        end_turn(play, turn)


@COMMON.action(lambda kind: form_of(turn=turn_field(kind), phase=phase_field(kind, None)))
def end_turn(play: Play, turn: int, phase: str | None = None) -> None:
    check_clock_unmoved(play, turn, phase)
    course, clock = play.kind.course, play.clock
    with course.ending_turn(play, to := course.next_turn(play)):
        clock.turn, clock.phase = to or (turn, play.kind.sequence.phases[-1])
        clock.finished = to is None
        play.say(course.turn_words(play) if to else course.end_words(play))
    if clock.turn != turn:
        play.say(*coming_due(play))


@COMMON.action(lambda kind: form_of(turn=turn_field(kind), side=Pick(T("Side"), kind.sides, None)))
def set_turn(play: Play, turn: int, side: str | None) -> None:
    """Corrects the turn, which also reopens a game that is over. With a side, it goes to that side's first phase."""
    course, clock, steps = play.kind.course, play.clock, play.kind.sequence.steps
    default_phase = clock.phase if turn == clock.turn else steps[0].name
    to, was = Moment(turn, next((step.name for step in steps if step.side == side), default_phase)), play.now
    if to == was and not clock.finished:
        return
    needs_consent = course.changes_need_consent(play)
    asked = T("Go to turn {turn}, {phase}", turn=turn, phase=play.kind.sequence[to.phase].label)
    guard_ruling(play, asked)
    with course.setting_turn(play, to):
        if needs_consent:
            play.consent(play.kind.sides, asked, clock)
        (clock.turn, clock.phase), clock.finished, clock.winner = to, False, ""
        if side:
            play.say(T("By hand · {change}", change=course.turn_words(play)))
        elif to == was:
            play.say(T("The last turn is reopened"))
        else:
            play.say(T("Turn set by hand: {before} → {after}", before=was.turn, after=turn))


@COMMON.panel("default/next.html", Clock)
def next_step(view: Viewpoint) -> Context:
    following = view.kind.course.next_phase(view)
    return {"clock": view.clock, "following": following and view.kind.sequence[following].label}
