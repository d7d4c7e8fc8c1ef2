"""Replies that the browser saves."""

from collections.abc import Iterable
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils.text import slugify

MAX_BYTES_IN_MEMORY = 1_000_000


class Download(FileResponse):
    block_size = 65_536

    @cached_property
    def content(self) -> bytes:  # type: ignore[override]
        """Lets a caller in the same process read the body, as it can an ordinary reply's."""
        return self.getvalue()

    @property
    def text(self) -> str:  # type: ignore[override]
        return self.content.decode()


def spooled(pieces: Iterable[bytes] = ()) -> IO[bytes]:
    """A long file waits on disk, so that it is whole before its first byte leaves, and takes no memory."""
    file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY)  # noqa: SIM115  (the reply closes it)
    for piece in pieces:
        file.write(piece)
    file.seek(0)
    return file


def file_name(name: str, name_suffix: str) -> str:
    return f"{slugify(name) or 'staffwork'}-{name_suffix}"


def download(name: str, pieces: Iterable[str], content_type: str, name_suffix: str) -> Download:
    file, filename = spooled(piece.encode() for piece in pieces), file_name(name, name_suffix)
    return Download(file, as_attachment=True, filename=filename, content_type=f"{content_type}; charset=utf-8")
