"""Compiles the translations, for a wheel as it is built and for a checkout as it starts. Users have no gettext."""

import os
from contextlib import suppress
from pathlib import Path


def compile_stale(folder: Path) -> None:
    for source in folder.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if compiled.exists() and compiled.stat().st_mtime >= source.stat().st_mtime:
            continue
        from babel.messages import mofile, pofile

        # The file is written under another name and then renamed, because several workers may start at once.
        partial = source.with_suffix(f".{os.getpid()}.mo")
        with suppress(PermissionError):
            with source.open("rb") as messages, partial.open("wb") as output:
                mofile.write_mo(output, pofile.read_po(messages))
            partial.replace(compiled)
