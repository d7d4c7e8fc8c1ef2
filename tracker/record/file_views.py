"""Serves a message's file, to the seats that may read the message."""

from django.http import HttpRequest
from django.views.decorators.http import require_safe

from tracker.engine import log
from tracker.files import pictures, store
from tracker.models import Attachment, Seat, SentFile
from tracker.web import limits
from tracker.web.access import or_404, seated
from tracker.web.files import Download, spooled


def find_file(seat: Seat, ref: str) -> tuple[SentFile, Attachment]:
    """A file that is hidden from this seat is not found, just like one that does not exist."""
    entry = or_404(log.find(seat.game, seat.sight, ref))
    return or_404(entry.file), or_404(store.attachment_of(entry))


@limits.heavy
@require_safe
@seated()
def file(request: HttpRequest, seat: Seat, ref: str) -> Download:
    """Only a picture that the server has written is shown. Anything else is a download, of no known type."""
    description, attachment = find_file(seat, ref)
    data, is_picture = spooled(store.pieces_of(attachment)), description["picture"]
    content_type = (
        pictures.content_type_of(data.read(len(pictures.PNG_START))) if is_picture else "application/octet-stream"
    )
    data.seek(0)
    return Download(data, as_attachment=not is_picture, filename=description["name"], content_type=content_type)


@require_safe
@seated()
def thumbnail(request: HttpRequest, seat: Seat, ref: str) -> Download:
    """The app makes no thumbnails, so there the picture stands for its own."""
    _, attachment = find_file(seat, ref)
    small = bytes(or_404(attachment.thumbnail)) or b"".join(store.pieces_of(attachment))
    return Download(spooled([small]), content_type=pictures.content_type_of(small))
