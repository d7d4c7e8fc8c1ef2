"""Saving a scenario, and the page behind its link."""

import json
from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T
from tracker.common import rulebook
from tracker.engine.board import Board
from tracker.engine.outline import unstored
from tracker.forms.fields import Flag, Words, form_of
from tracker.hosting import network
from tracker.models import GM, TABLE, Brief, Seat
from tracker.models.tracks import LONGEST_BRIEFING
from tracker.record import scenarios, shelves
from tracker.record.scenarios import Prepared
from tracker.seats import consoles
from tracker.web import limits
from tracker.web.access import Stranger, seated
from tracker.web.files import Download, download
from tracker.web.middleware import consoles_of, device_of


class Prose(Words):
    """A browser sends each line's end as two characters."""

    def parse(self, raw: str) -> Any:
        return super().parse("\n".join(raw.splitlines()))


SaveForm = form_of(
    name=Words(T("Name"), 80, ""),
    briefing=Prose(T("Briefing"), LONGEST_BRIEFING, ""),
    deployment=Flag(T("Deployment")),
    hidden=Flag(T("Include my hidden set-up")),
    rulebook=Flag(T("Rulebook")),
)


def asked_for(seat: Seat, data: Mapping[str, Any]) -> Prepared:
    """What is not given is as in the scenario that the game was started from."""
    asked = SaveForm(data).values()
    brief = None if asked["rulebook"] else Board(seat.game).first(Brief)
    name = " ".join(asked["name"].split()) or (brief.name if brief else seat.game.name)
    briefing = brief.text if brief and "briefing" not in data else asked["briefing"]
    options = {option: asked[option] for option in ("rulebook", "deployment", "hidden")}
    return scenarios.saved(seat, name, briefing, **options)


def as_file(prepared: Prepared) -> Download:
    content = json.dumps(prepared.document(), ensure_ascii=False, indent=1)
    return download(
        prepared.name, [content], "application/json", "rulebook.json" if prepared.rulebook else "scenario.json"
    )


@require_safe
@seated(stranger=Stranger.WATCHES)
def of_game(request: HttpRequest, seat: Seat) -> Download:
    return as_file(asked_for(seat, request.GET))


@require_POST
@seated()
def save(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The log says nothing, since nothing in the game changes."""
    limits.count(request, "GAMES_A_MINUTE")
    prepared = asked_for(seat, request.POST)
    if prepared.hidden and seat.lender and seat.lender.role == TABLE:
        raise Refusal(T("Both sides use this tablet. Save a hidden set-up from that side's own device."))
    if not prepared.state:
        raise Refusal(T("No value has been checked or changed yet, so there is nothing to save."))
    return redirect(shelves.freeze(prepared, device_of(request), seat.game.console if seat.role == GM else None))


def found_or_404(request: HttpRequest, token: str) -> Prepared:
    limits.count(request, "TAPS_A_MINUTE")
    if prepared := shelves.find(token):
        return prepared
    raise Http404


@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    prepared = found_or_404(request, token)
    shelf = shelves.shelves([prepared.kind], device_of(request), consoles.opened(consoles_of(request)))[
        prepared.kind.key
    ]
    context = {
        "prepared": prepared,
        "token": token,
        "shelf": shelf,
        "kept": token in (offer.token for offer in (*shelf.scenarios, *shelf.rulebooks)),
        "ours": token in (offer.token for offer in shelf.examples),
        "contents": scenarios.contents(prepared),
        "values": rulebook.in_words(Board(unstored(prepared.kind), prepared.state)),
        "link": network.shared_link(request, request.path),
    }
    return render(request, "scenario/page.html", context)


@require_safe
def file(request: HttpRequest, token: str) -> Download:
    return as_file(found_or_404(request, token))


@require_POST
def keep(request: HttpRequest, token: str) -> HttpResponse:
    found_or_404(request, token)
    if "forget" in request.POST:
        shelves.forget(token, device_of(request), consoles.opened(consoles_of(request)))
    else:
        shelves.keep(token, device_of(request))
    return redirect("scenario", token)
