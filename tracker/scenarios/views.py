"""Saving a scenario, and the page behind its link."""

import json
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import Refusal, T
from tracker.engine import Board
from tracker.engine.registry import unsaved_game
from tracker.forms.fields import Flag, OneLine, Words, form_of
from tracker.hosting import network
from tracker.models import GM, TABLE, Brief, SavedScenario, Seat
from tracker.models.tracks import MAX_BRIEFING_LENGTH
from tracker.scenarios import rulebook, scenario_file, store
from tracker.scenarios.scenario_file import ScenarioFile
from tracker.web import limits
from tracker.web.access import UnknownDevice, or_404, seated
from tracker.web.devices import consoles_of, device_of
from tracker.web.errors import link_prefix
from tracker.web.files import Download, download


class MultilineWords(Words):
    """Counts a line break as one character towards the length limit, although a browser sends it as two."""

    def parse(self, raw: str) -> Any:
        return super().parse("\n".join(raw.splitlines()))


SaveForm = form_of(
    name=OneLine(T("Name"), 80, ""),
    briefing=MultilineWords(T("Briefing"), MAX_BRIEFING_LENGTH, ""),
    deployment=Flag(T("Deployment")),
    hidden=Flag(T("Include my hidden set-up")),
    rulebook=Flag(T("Rulebook")),
)


def scenario_from_form(seat: Seat, data: Mapping[str, Any]) -> ScenarioFile:
    """Makes a scenario of the game. A missing name or briefing comes from the scenario that it was started from."""
    asked = SaveForm(data).values()
    brief = None if asked["rulebook"] else Board(seat.game).first(Brief)
    name = asked["name"] or (brief.name if brief else seat.game.name)
    briefing = brief.text if brief and "briefing" not in data else asked["briefing"]
    options = {option: asked[option] for option in ("rulebook", "deployment", "hidden")}
    return scenario_file.scenario_of_game(seat, name, briefing, **options)


def as_file(scenario: ScenarioFile) -> Download:
    content = json.dumps(scenario.document(), ensure_ascii=False, indent=1)
    ending = "rulebook.json" if scenario.rulebook else "scenario.json"
    return download(scenario.name, [content], "application/json", ending)


@limits.heavy
@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def game_file(request: HttpRequest, seat: Seat) -> Download:
    return as_file(scenario_from_form(seat, request.GET))


@limits.heavy
@require_POST
@seated()
@limits.counts_as_game
def save(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Stores a scenario and redirects to its page. It writes no log entry, since nothing in the game changes."""
    scenario = scenario_from_form(seat, request.POST)
    if scenario.hidden and seat.lender and seat.lender.role == TABLE:
        raise Refusal(T("Both sides use this tablet. Save a hidden set-up from that side's own device."))
    if not scenario.state:
        raise Refusal(T("No value has been checked or changed yet, so there is nothing to save."))
    return redirect(store.store_scenario(scenario, device_of(request), seat.game.console if seat.role == GM else None))


@require_safe
@limits.counts_as_tap
def page(request: HttpRequest, token: str) -> HttpResponse:
    scenario = or_404(store.find(token))
    saved = store.offers_by_game([scenario.kind], device_of(request), consoles_of(request))[scenario.kind.key]
    context = {
        "scenario": scenario,
        "token": token,
        "saved": saved,
        "from_a_seat": link_prefix("table") in request.headers.get("Referer", ""),
        "is_saved": token in (offer.token for offer in (*saved.scenarios, *saved.rulebooks)),
        "ours": token in (offer.token for offer in saved.examples),
        "contents": scenario_file.contents(scenario),
        "values": rulebook.describe_rulebook_values(Board(unsaved_game(scenario.kind), scenario.state)),
        "link": network.shared_link(request, request.path),
    }
    return render(request, "scenarios/page.html", context)


@require_safe
@limits.counts_as_tap
def file_download(request: HttpRequest, token: str) -> Download:
    return as_file(or_404(store.find(token)))


@require_POST
@limits.counts_as_tap
def save_or_forget(request: HttpRequest, token: str) -> HttpResponse:
    or_404(store.find(token))
    if "forget" in request.POST:
        SavedScenario.held_by(device_of(request), consoles_of(request)).filter(item__token=token).delete()
    else:
        store.save_for(token, device_of(request))
    return redirect("scenario", token)
