"""Shows a tap that waits for consent, and takes the answers to it."""

from collections.abc import Iterable

from rules.text import Refusal, T, decode
from tracker.common import secrets
from tracker.engine import COMMON, Board, Context, IfLate, Play, Topic, Viewpoint
from tracker.engine.grids import lay_out_grid
from tracker.engine.play import has_own_seat
from tracker.engine.requests import run_agreed_request, stored_grids
from tracker.engine.write import actor_name, refuse_if_stopped
from tracker.forms.fields import EntryNumber, Flag
from tracker.models import GM, TABLE, EntryKind, Request, Visit


def consents_given_by(board: Board, request: Request, role: str, tablets: Iterable[str] | None) -> list[str]:
    """Returns whose consent a role can give. Given `tablets`, it leaves out a side seated on any other device."""
    if role == GM:
        return [] if request.role == GM or request.uncovers else list(request.needs)
    roles = [each for each in request.needs if each == role or (role == TABLE and each != GM)]
    return [side for side in roles if tablets is None or not has_own_seat(board.game, side, besides=tablets)]


def answer_request(play: Play, request: Request, agree: bool) -> None:
    shared = play.role == TABLE or play.seat.lender_id
    given = consents_given_by(play, request, play.role, [play.tap.device] if shared else None)
    what = decode(request.what)
    if not given and (agree or play.role != request.role):
        raise Refusal(T("That is for someone else to answer: {who}.", who=[play.name_of(r) for r in request.needs]))
    if not play.kind.actions[request.action].while_paused:
        refuse_if_stopped(play.game, play.role)
    play.topics.add(Topic.REQUEST)
    request.needs = [role for role in request.needs if role not in given]
    if agree and not request.needs:
        request.delete()
        run_agreed_request(play, request)
        # What took consent to do takes consent to undo.
        play.undo_needs_consent = play.undo_needs_consent or play.entry_kind != EntryKind.UNDO
        play.say(T("Agreed by {who}.", who=actor_name(play)))
        return
    play.entry_kind = EntryKind.SYSTEM
    if agree:
        request.save()
        play.say(T("Agreed so far: {what}", what=what))
        return
    request.delete()
    if play.role == request.role:
        play.say(T("Request withdrawn: {what}", what=what))
    else:
        play.say(T("Undo refused: {what}", what=what) if request.entry_id else T("Refused: {what}", what=what))


@COMMON.action(request=EntryNumber(), agree=Flag(T("Agree")), while_paused=True, if_late=IfLate.GO_ON)
def answer(play: Play, request: int, agree: bool) -> None:
    waiting = Request.objects.filter(game=play.game, number=request).first()
    if waiting is None:
        raise Refusal(T("That request has lapsed, or has been answered."))
    answer_request(play, waiting, agree)


@COMMON.panel("panels/request.html", Topic.REQUEST)
def request(view: Viewpoint) -> Context:
    waiting = Request.objects.filter(game=view.game).first()
    permits = secrets.permits_of(view)
    if waiting is None:
        return {"permits": permits}
    tablets = Visit.objects.filter(seat__game=view.game, seat__role=TABLE).values_list("device", flat=True)
    values = {"who": decode(waiting.who), "what": decode(waiting.what)}
    return {
        "number": waiting.number,
        "words": T("{who} asks to undo: {what}", **values) if waiting.entry_id else T("{who} asks: {what}", **values),
        "needs": [view.name_of(role) for role in waiting.needs],
        "answers": consents_given_by(view, waiting, view.role, tablets if view.role == TABLE else None),
        "own": waiting.role == view.role,
        "grids": [lay_out_grid(grid) for grid in stored_grids(waiting)],
        "permits": permits,
    }
