"""What a seat's screen asks for by itself. None of it changes the game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker import kinds, spreadsheets
from tracker.models import SPECTATOR, Seat
from tracker.play import Play
from tracker.taps import Denied
from tracker.views.access import Stranger, seated, view_for
from tracker.write import refuse_if_stopped


@require_safe
@seated(stranger=Stranger.WATCHES)
def tool(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    view = view_for(seat)
    found = (kinds.COMMON.tools | view.kind.parts.tools).get(name)
    if found is None:
        raise Http404
    return render(request, found.template, {"view": view} | found.context(view, request.GET))


@require_POST
@seated()
def preview(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """Loads a spreadsheet into a play that is then thrown away, so the preview fails exactly when the loading would."""
    kind = kinds.of(seat.game)
    if name not in kind.parts.loaders:
        raise Http404
    if seat.role == SPECTATOR:
        raise Denied(T("A spectator only watches."), 403)
    refuse_if_stopped(seat.game, seat.role)
    sent, action = request.POST.dict() | {"cells": spreadsheets.sent(request)}, kind.actions[name]
    form = action.form(kind)(sent)
    values, play = form.values(), Play(seat)
    action.deed(play, **values)
    context = {"name": name, "sheet": values["cells"], "sent": {key: sent.get(key, "") for key in form.fields}}
    return render(request, "parts/loaded.html", context | {"outcome": play.lines[0]["text"]})
