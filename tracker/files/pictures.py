"""Tells a picture from any other file by its first bytes, and has it decoded and written again."""

import re
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import msgspec
from django.conf import settings

from rules.text import Refusal, T
from tracker.forms import confined

WRITER = Path(__file__).with_name("picture_writer.py")
PNG_START = b"\x89PNG"
# These are JPEG, PNG, WebP, and HEIC or AVIF.
PICTURE_START = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])", re.DOTALL)
SECONDS, BASE_MEMORY, MEMORY_FOR_A_PIXEL = 60, 500_000_000, 16
ONE_AT_A_TIME = Lock()  # The largest picture takes a few hundred megabytes.
TOO_DEMANDING = T("This picture is more than the server can open. Send a smaller one.")
DAMAGED = T("This picture is damaged or cut short. Save it again, or take another.")


class Picture(NamedTuple):
    data: bytes
    thumbnail: bytes


def is_picture(data: bytes) -> bool:
    return bool(PICTURE_START.match(data))


def content_type_of(start: bytes) -> str:
    """A picture that has been written again is one of these two."""
    return "image/png" if start.startswith(PNG_START) else "image/jpeg"


def rewritten(data: bytes, keep_if_plain: bool) -> Picture:
    """With `keep_if_plain`, a picture that holds nothing but its pixels is only checked, and loses no quality."""
    if not settings.HAS_SERVER:
        # The app has no library for pictures. It keeps those of an imported game, which a server checks if it gets them.
        return Picture(data, thumbnail=b"")
    megapixels = settings.LIMITS["MEGAPIXELS"]
    pixels = megapixels * 10**6
    arguments, max_memory = (
        [str(pixels), "keep" if keep_if_plain else "write"],
        BASE_MEMORY + MEMORY_FOR_A_PIXEL * pixels,
    )
    try:
        with ONE_AT_A_TIME:
            answer = msgspec.msgpack.decode(
                confined.run(WRITER, arguments, data, seconds=SECONDS, max_memory=max_memory)
            )
    except confined.TooDemanding:
        raise Refusal(TOO_DEMANDING) from None
    if "problem" in answer:
        too_many = T("This picture has more than {limit} million pixels. Send a smaller one.", limit=megapixels)
        raise Refusal({"pixels": too_many, "memory": TOO_DEMANDING, "damaged": DAMAGED}[answer["problem"]])
    return Picture(answer["picture"], answer["thumbnail"])
