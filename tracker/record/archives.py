"""Writes and reads a game with its files, as a ZIP file. The format is in docs/export-format.md."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils import timezone

from rules.text import Refusal, T
from tracker.engine import Denied, GameKind, log, writing
from tracker.files import intake, store
from tracker.models import Entry, Game, visible
from tracker.web import limits
from tracker.web.files import spooled

EXPORT_NAME, FOLDER = "game.json", "files"
ZIP_START = b"PK\x03\x04"
READ_BYTES, MAX_LIST_BYTES = 1_000_000, 5_000_000
DAMAGED = T("This ZIP file is damaged, cut short or has a password. Download the game again.")


def has_files(game: Game, sight: str) -> bool:
    return any(visible(owner, sight) for owner in store.of_messages(game).values_list("owner", flat=True).distinct())


def write(target: IO[bytes], game: Game, sight: str, export: Iterable[str]) -> None:
    """The players' files are stored as they are, since nearly all are compressed already."""
    now = timezone.now().timetuple()[:6]
    with ZipFile(target, "w") as archive:
        info = ZipInfo(EXPORT_NAME, now)
        info.compress_type = ZIP_DEFLATED
        with archive.open(info, "w") as member:
            member.writelines(chunk.encode() for chunk in export)
        for entry in log.with_files(game, sight).reverse().iterator(log.BATCH):
            if entry.file and (attachment := store.attachment_of(entry)):
                with archive.open(ZipInfo(f"{FOLDER}/{entry.full_ref}/{entry.file['name']}", now), "w") as member:
                    member.writelines(store.pieces_of(attachment))


def is_archive(file: IO[bytes]) -> bool:
    start = file.read(len(ZIP_START))
    file.seek(0)
    return start == ZIP_START


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal(DAMAGED) from None


class ShortReads:
    """The library reads an archive's whole list of members at once, and a list of millions would fill the memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > MAX_LIST_BYTES:
            raise Refusal(T("This ZIP file holds more files than a game can."))
        return self.file.read(size)


class Archive:
    """It may have been unpacked and packed again, inside a folder and with a system's hidden files."""

    def __init__(self, file: IO[bytes]) -> None:
        with unpacking():
            self.zip = ZipFile(ShortReads(file))
        members = {
            PurePosixPath(info.filename.replace("\\", "/")): info for info in self.zip.infolist() if not info.is_dir()
        }
        exports = [path for path in members if path.name == EXPORT_NAME]
        if not exports:
            raise Refusal(T("This ZIP file is not a Staffwork export: it has no {name}.", name=EXPORT_NAME))
        export = min(exports, key=lambda path: len(path.parts))
        self.export, self.by_ref = members[export], defaultdict[str, list[ZipInfo]](list)
        for path, info in members.items():
            if path.parent.parent == export.parent / FOLDER and not path.name.startswith("."):
                self.by_ref[path.parent.name].append(info)

    def chunks_of(self, member: ZipInfo) -> Iterator[bytes]:
        """The library reads no more than the size that a member declares."""
        with unpacking():
            # The other methods unpack without a bound on memory.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal(T("This ZIP file is packed in an unusual way. Use it as it was downloaded."))
            with self.zip.open(member) as opened:
                yield from iter(partial(opened.read, READ_BYTES), b"")

    def export_file(self) -> IO[bytes]:
        if self.export.file_size > limits.max_export_bytes():
            raise Denied(limits.too_large_to_import(), 413)
        return spooled(self.chunks_of(self.export))

    def store_file(self, entry: Entry, kind: GameKind) -> bool:
        """Stores an entry's file, and returns False if the archive lacks it. Its name on disk does not matter."""
        wanted = entry.file
        if not (wanted and (members := self.by_ref.get(entry.full_ref))):
            return False
        changed = T("“{name}” is not the file that was sent in the game. Download the game again.", name=wanted["name"])
        member = next((info for info in members if info.file_size == wanted["size"]), None)
        if member is None:
            raise Refusal(changed)
        intake.refuse_if_too_large(member.file_size)
        data = b"".join(self.chunks_of(member))
        if sha256(data).hexdigest() != wanted["sha256"]:
            raise Refusal(changed)
        entry.file, attachment = intake.take_in(entry.game, wanted["name"], data, is_imported=True)
        with writing():
            store.give_to(entry, attachment, kind)
        return True
