"""Offers a copy of a game as a file at the end of a sitting, since a browser can clear what it stores."""

from datetime import timedelta

from django import template
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from rules.text import encode
from tracker.engine import log, writing
from tracker.models import GM, TABLE, Entry, EntryKind, Game, Seat
from tracker.record import views as record
from tracker.web.access import seated
from tracker.web.files import Download

BREAK = timedelta(hours=3)  # A game that has been left for this long is between two sittings.
register = template.Library()


def last_opened(seats: QuerySet[Seat]) -> Seat | None:
    """Of these seats, returns the Table's or the game master's that was opened last."""
    return seats.filter(role__in=(TABLE, GM), visits__isnull=False).order_by("-visits__opened").first()


def last_copy(game: Game) -> Entry | None:
    alerts = log.entries(game, "").filter(kind=EntryKind.ALERT)
    words = encode(record.EXPORTED_WHOLE)
    return next((entry for entry in alerts.iterator(log.BATCH) if entry.lines[0]["text"] == words), None)


@register.filter
def needs_copy(game: Game) -> bool:
    """The version counts only public entries. That is enough, since secret ones come after a look, which is public."""
    copied = last_copy(game)
    return copied is None or copied.number < game.version


@register.filter
def seat_for_copy(game: Game) -> Seat | None:
    """Returns the seat that last played a game, if the game needs a copy."""
    return last_opened(game.seats.all()) if needs_copy(game) else None


@register.filter
def left_without_copy(game: Game) -> bool:
    return log.entries(game, "")[0].at < timezone.now() - BREAK and needs_copy(game)


@require_safe
@seated(TABLE, GM)
def end_sitting(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"seat": seat, "copied": last_copy(seat.game), "persisted": "Staffwork-Persisted" in request.headers}
    return render(request, "app/end-sitting.html", context)


@require_POST
@seated(TABLE, GM)
def copy(request: HttpRequest, seat: Seat) -> Download:
    """If the file cannot be made, the log does not say that it was."""
    with writing():
        return record.whole_download(seat, with_files=True)
