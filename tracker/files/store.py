"""Keeps files in the database, within the limits.

A file is stored first, and given to its message in that message's own transaction. So a crash leaves both or neither.
"""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Greatest
from django.dispatch import receiver
from django.utils import timezone

from rules.text import T, join
from tracker.engine import Denied, GameKind, Play, writing
from tracker.engine.write import written
from tracker.models import TEAM, Attachment, AttachmentPiece, Entry, Game

MB = 1_000_000
PIECE_BYTES = 500_000
MIN_COUNTED_BYTES = 100_000  # A small file counts as this much, for its thumbnail and the work that it makes.
ABANDONED_AFTER = timedelta(hours=1)  # A file that still has no message by then was left by a crash.
ALLOW_MORE = T("A server's owner can allow more.")


def bytes_with(attachments: QuerySet[Attachment], size: int) -> int:
    """Returns the room that these files would take, with one more of that size."""
    total = attachments.aggregate(total=Sum(Greatest("size", MIN_COUNTED_BYTES)))["total"]
    return int(total or 0) + max(size, MIN_COUNTED_BYTES)


def add(game: Game, data: bytes, thumbnail: bytes | None) -> Attachment:
    clear_unused(only_server=False)
    limit = settings.LIMITS["SERVER_FILES_MB"]
    with writing():
        if bytes_with(Attachment.objects.all(), len(data)) > limit * MB:
            words = T("Staffwork has no room for this file: it keeps {limit} MB for all its games.", limit=limit)
            raise Denied(join([words, ALLOW_MORE]), 413)
        attachment = Attachment.objects.create(game=game, size=len(data), thumbnail=thumbnail)
    try:
        for start in range(0, len(data), PIECE_BYTES):
            with writing():
                attachment.pieces.create(data=data[start : start + PIECE_BYTES])
    except Exception:
        discard_if_unused(attachment)
        raise
    return attachment


def refuse_if_full(game: Game, kind: GameKind, owner: str, size: int) -> None:
    """Each side's secret files are counted apart, or a refusal would tell of them."""
    limit = settings.LIMITS["GAME_FILES_MB"] * MB // (len(kind.sides) if owner else 1)
    side = owner.removesuffix(TEAM)
    if bytes_with(of_messages(game).filter(owner__in=(side, side + TEAM)), size) <= limit:
        return
    if owner:
        words = T("This game has no room for this file: it keeps {limit} MB for a side's eyes only.", limit=limit // MB)
    else:
        words = T("This game has no room for this file: it keeps {limit} MB in all.", limit=limit // MB)
    raise Denied(join([words, ALLOW_MORE]), 413)


def give_to(entry: Entry, attachment: Attachment, kind: GameKind) -> None:
    refuse_if_full(entry.game, kind, entry.owner, attachment.size)
    Attachment.objects.filter(pk=attachment.pk).update(ref=entry.full_ref, owner=entry.owner)


@receiver(written)
def give_file_to_its_message(play: Play, entry: Entry, **signal: object) -> None:
    if play.tap.file:
        give_to(entry, play.tap.file.attachment, play.kind)


def of_messages(game: Game) -> QuerySet[Attachment]:
    return game.attachments.exclude(ref="").defer("thumbnail")


def attachment_of(entry: Entry) -> Attachment | None:
    return of_messages(entry.game).filter(ref=entry.full_ref).first()


def pieces_of(attachment: Attachment) -> Iterator[bytes]:
    """Raises `AttachmentPiece.DoesNotExist` if the game is deleted meanwhile."""
    left, last = attachment.size, 0
    while left:
        last, data = attachment.pieces.filter(pk__gt=last).values_list("pk", "data").earliest("pk")
        left -= len(data)
        yield bytes(data)


def discard(doomed: QuerySet[Attachment]) -> None:
    for pk in list(doomed.values_list("pk", flat=True)):
        for piece in list(AttachmentPiece.objects.filter(attachment=pk).values_list("pk", flat=True)):
            with writing():
                AttachmentPiece.objects.filter(pk=piece).delete()
        with writing():
            Attachment.objects.filter(pk=pk).delete()


def discard_if_unused(attachment: Attachment) -> None:
    discard(Attachment.objects.filter(pk=attachment.pk, ref=""))


def clear_unused(only_server: bool) -> None:
    """Removes the files of deleted games, and those that a crash has left. The only server starts with no upload."""
    abandoned = Q(ref="") if only_server else Q(ref="", created__lt=timezone.now() - ABANDONED_AFTER)
    discard(Attachment.objects.filter(Q(game=None) | abandoned))
