"""The record of a game: its log, replay, report, printout and exports."""

from itertools import islice
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.text import T
from tracker.engine import log, taps
from tracker.forms.fields import EntryNumber, Whole, Words, form_of
from tracker.models import GM, Entry, EntryKind, Seat
from tracker.record import archives, exporting, history, logfiles, searching
from tracker.record import report as reports
from tracker.seats import looks, seating
from tracker.web import limits
from tracker.web.access import UnknownDevice, seated, view_for
from tracker.web.devices import device_of, wants_page
from tracker.web.files import Download, download, file_name, spooled

# Two reports at once fight over the interpreter, and take longer than one after the other.
ONE_REPORT = Lock()
MAX_FOUND = 200
EXPORTED_WHOLE = T("Exported the whole game, with both sides' secrets.")
SearchForm = form_of(sought=Words(T("Search"), 200, ""))
ReplayForm = form_of(at=Words(T("Log entry"), 20, ""), number=EntryNumber(None), turn=Whole(T("Turn"), 0, 999, None))


@require_safe
@seated()
def whole_log(request: HttpRequest, seat: Seat) -> HttpResponse:
    entries = log.entries(seat.game, seat.sight)
    if before := log.find(seat.game, seat.sight, request.GET.get("before", "")):
        entries = entries.filter(id__lt=before.pk)
    size = 5 * log.PAGE
    page = log.recent(entries, seat.sight, size + 1)
    context = {"seat": seat, "entries": page[:size], "older": len(page) > size and page[size - 1].ref}
    return render(request, "record/log.html", context)


@limits.heavy
@require_safe
@seated()
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = list(islice(searching.entries_with(seat, SearchForm(request.GET).values()["sought"]), MAX_FOUND + 1))
    context = {"seat": seat, "entries": found[:MAX_FOUND], "limit": len(found) > MAX_FOUND and MAX_FOUND}
    return render(request, "record/found.html", context)


def entry_to_replay(seat: Seat, at: str, number: int | None, turn: int | None) -> Entry:
    """Finds an entry by its turn, its reference (`at`) or the slider's number. The default is the first entry."""
    oldest_first = log.entries(seat.game, seat.sight).reverse()
    if turn is not None:
        return oldest_first.filter(turn=turn).first() or oldest_first[0]
    if number is not None:
        oldest_first = oldest_first.filter(number__gte=min(number, seat.game.version))
    return log.find(seat.game, seat.sight, at) or oldest_first[0]


@limits.heavy
@require_safe
@seated()
def replay(request: HttpRequest, seat: Seat) -> HttpResponse:
    entry, entries = entry_to_replay(seat, **ReplayForm(request.GET).values()), log.entries(seat.game, seat.sight)
    context = {
        "seat": seat,
        "view": history.view_after(seat.game, entry.pk, seat.role),
        "entries": [log.read(entry, seat.sight)],
        "earlier": log.recent(entries.filter(id__lt=entry.pk), seat.sight, 1),
        "later": log.recent(entries.filter(id__gt=entry.pk).reverse(), seat.sight, 1),
        "files": list(log.read_each(log.with_files(seat.game, seat.sight).reverse(), seat.sight)),
        "turns": entries.order_by("turn").values_list("turn", flat=True).distinct(),
    }
    return render(request, "record/replay.html", context)


@limits.heavy
@require_safe
@seated()
def report(request: HttpRequest, seat: Seat) -> HttpResponse:
    view = view_for(seat, role="", live=False)
    with ONE_REPORT:
        context = {"seat": seat, "view": view, "charts": reports.charts(view), "turns": reports.events(seat.game)}
        return render(request, "record/report.html", context)


@require_safe
@seated()
def one_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    view = view_for(seat, live=False)
    return render(request, "record/one-page.html", {"seat": seat, "view": view, "sided": seat.role in view.kind.sides})


@limits.heavy
@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def log_text(request: HttpRequest, seat: Seat) -> Download:
    return download(seat.game.name, [logfiles.as_text(seat.game)], "text/plain", "log.txt")


@limits.heavy
@require_safe
@seated(unknown_device=UnknownDevice.SPECTATOR_VIEW)
def log_csv(request: HttpRequest, seat: Seat) -> Download:
    return download(seat.game.name, [logfiles.as_csv(seat.game, seat.sight)], "text/csv", "log.csv")


def export_download(seat: Seat, scope: str, with_files: bool) -> Download:
    """It is a ZIP file only if there are files to put in it."""
    game, sight = seat.game, exporting.sight_of(seat.game, scope, seat.is_look)
    chunks = exporting.export_chunks(game, scope, seat.is_look)
    if not (with_files and archives.has_files(game, sight)):
        return download(game.name, chunks, "application/json", f"{scope}.json")
    archives.write(file := spooled(), game, sight, chunks)
    file.seek(0)
    name = file_name(game.name, f"{scope}.zip")
    return Download(file, as_attachment=True, filename=name, content_type="application/zip")


@limits.heavy
@require_safe
@seated(unknown_device=UnknownDevice.TAKES_SEAT)
def export(request: HttpRequest, seat: Seat) -> Download:
    return export_download(seat, seat.role, with_files=False)


@limits.heavy
@require_safe
@seated()
def export_with_files(request: HttpRequest, seat: Seat) -> Download:
    return export_download(seat, seat.role, with_files=True)


def whole_download(seat: Seat, with_files: bool) -> Download:
    seating.announce(seat, EntryKind.ALERT, lambda play: EXPORTED_WHOLE)
    return export_download(seat, exporting.WHOLE, with_files)


@limits.heavy
@require_POST
@seated(GM)
def export_whole(request: HttpRequest, seat: Seat, with_files: bool = False) -> Download | HttpResponse:
    if not looks.may_see(seat, device_of(request)):
        taps.ask_once(seat, "ask-to-export", {}, device_of(request))
        # On a screen, the seat's own page shows the request.
        if wants_page(request):
            return redirect(seat)
        words = T("The sides that play from their own devices have been asked. Once they agree, export again.")
        raise taps.Denied(words, 403)
    return whole_download(seat, with_files)
