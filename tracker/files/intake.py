"""Takes a file in: gives it a safe name, writes a picture again, and stores it. Nothing else is ever opened."""

import re
import unicodedata
from hashlib import sha256
from pathlib import PurePosixPath

from django.conf import settings

from rules.text import Refusal, T, Text
from tracker.engine import Denied
from tracker.engine.play import StoredFile
from tracker.files import pictures, store
from tracker.models import Game, SentFile

MAX_NAME_BYTES, MAX_SUFFIX_BYTES = 160, 20
SUFFIXES = {"image/jpeg": (".jpg", ".jpeg"), "image/png": (".png",)}


def max_file_bytes() -> int:
    return int(settings.LIMITS["FILE_MB"]) * store.MB


def too_large() -> Text:
    return T(
        "This file is larger than {limit} MB, which is the most that a message carries.",
        limit=settings.LIMITS["FILE_MB"],
    )


def refuse_if_too_large(size: int) -> None:
    if size > max_file_bytes():
        raise Denied(too_large(), 413)


def safe_name(given: str) -> str:
    """Leaves out any folder, and the signs that a file system refuses or that could disguise the name's ending."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])
    name = "".join(letter for letter in " ".join(name.split()) if letter.isprintable())
    path = PurePosixPath(re.sub(r'[<>:"|?*]', "_", name).strip(". ") or "file")
    suffix = path.suffix if len(path.suffix.encode()) <= MAX_SUFFIX_BYTES else ""
    return path.name.removesuffix(suffix).encode()[:MAX_NAME_BYTES].decode(errors="ignore") + suffix


def picture_name(name: str, data: bytes) -> str:
    path, suffixes = PurePosixPath(name), SUFFIXES[pictures.content_type_of(data)]
    return name if path.suffix.lower() in suffixes else path.stem + suffixes[0]


def take_in(game: Game, name: str, data: bytes, *, is_imported: bool = False) -> StoredFile:
    if not data:
        raise Refusal(T("This file is empty. Save it first, and choose it again."))
    name, thumbnail = safe_name(name), None
    if pictures.is_picture(data):
        data, thumbnail = pictures.rewritten(data, keep_if_plain=is_imported)
        name = picture_name(name, data)
        refuse_if_too_large(len(data))
    description = SentFile(name=name, size=len(data), sha256=sha256(data).hexdigest(), picture=thumbnail is not None)
    return StoredFile(description, store.add(game, data, thumbnail))
