"""Serves what a seat's screen asks for by itself: tools and previews. None of it changes the game."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from rules.dice import SystemDice
from tracker.engine import Denied, Play, definition_of, taps
from tracker.engine.write import refuse_if_stopped
from tracker.forms import uploads
from tracker.hosting import network
from tracker.models import Seat
from tracker.web import limits
from tracker.web.access import UnknownDevice, or_404, seated, view_for

TAP_BYTES = 200  # A tap adds its key and the screen's version to a form, in at most this many bytes.


@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def tool(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    view, spec = view_for(seat), or_404(definition_of(seat.game).tools.get(name))
    context = {"view": view, "seat": seat, "origin": network.shared_link(request, "")}
    return render(request, spec.template, context | spec.context(view, request.GET))


@limits.heavy
def luck(request: HttpRequest, token: str) -> HttpResponseBase:
    """This tool has a route of its own, because it reads the whole log."""
    return tool(request, token, name="luck")


@require_POST
@seated()
def preview(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    """Loads a spreadsheet into a play that is then thrown away, so the preview fails exactly when the loading would."""
    kind = definition_of(seat.game)
    if name not in kind.loaders:
        raise Http404
    taps.refuse_spectator(seat)
    refuse_if_stopped(seat.game, seat.role)
    upload, action = uploads.from_request(request, kind.loaders[name]), kind.actions[name]
    form, play = action.form(kind)(request.POST.dict() | {"cells": upload.text}), Play(seat, SystemDice())
    with upload.naming_its_tab():
        values = form.values()
        action.handler(play, **values)
    sheet = values["cells"]
    sent = {key: request.POST.get(key, "") for key in form.fields} | {"cells": sheet.text}
    # A browser may post each line's end as two characters.
    if len(urlencode(sent).replace("%0A", "%0D%0A")) + TAP_BYTES > limits.max_request_bytes():
        raise Denied(limits.too_large(), 413)
    context = {"name": name, "sheet": sheet, "upload": upload, "sent": sent, "outcome": play.lines[0]["text"]}
    return render(request, "parts/loaded.html", context)
