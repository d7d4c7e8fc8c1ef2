"""Makes a game from the file that the home page is given: an export, a scenario or a rule set."""

from typing import IO, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from rules.text import Refusal, T
from tracker.engine import Denied, writing
from tracker.engine.registry import SOURCES
from tracker.pages.home import show_home
from tracker.record import archives, importing, reading
from tracker.record.checks import explaining_later_releases
from tracker.scenarios import scenario_file, store
from tracker.scenarios.starting import Start
from tracker.web import limits
from tracker.web.access import seat_the_host
from tracker.web.devices import device_of


def import_scenario(request: HttpRequest, scenario: scenario_file.ScenarioFile) -> HttpResponse:
    device = device_of(request)
    if scenario.rulebook:
        scenario.kind.save_for(device)
        return redirect(store.store_scenario(scenario, device))
    with writing():
        game = Start(scenario.kind, scenario=scenario, device=device).create_checked_game()
        store.store_scenario(scenario, device)
        scenario.kind.save_for(device)
    return redirect(seat_the_host(request, game))


def import_json(request: HttpRequest, file: IO[bytes], archive: archives.Archive | None = None) -> HttpResponse:
    document = reading.parse(file)
    with explaining_later_releases(document):
        if document.get("format") == scenario_file.FORMAT:
            return import_scenario(request, scenario_file.read(document))
        game, whole = importing.load(document, archive)
    return redirect(seat_the_host(request, game).get_absolute_url() + ("" if whole else "?partial"))


@limits.heavy
@limits.takes_import
@require_POST
@limits.starts_heavy_game
def import_game(request: HttpRequest) -> HttpResponse:
    file: Any = request.FILES.get("file")
    try:
        if file is None:
            raise Refusal(T("Choose the exported file first."))
        if archives.is_archive(file):
            archive = archives.Archive(file)
            with archive.export_file() as export:
                return import_json(request, export, archive)
        if file.size > limits.max_export_bytes():
            raise Denied(limits.too_large_to_import(), 413)
        for source in SOURCES:
            if kind := source.from_upload(file.name, file):
                kind.save_for(device_of(request))
                return redirect(seat_the_host(request, Start(kind).create_game()))
        return import_json(request, file)
    except Denied:
        raise
    except Refusal as refusal:
        return show_home(request, "import", refusal)
