"""Stands in for `tracker.forms.confined`, since a browser starts no process.

The program runs in the worker itself. If it takes the worker down, or too long, the shell starts another worker and
sends the request again, marked as too demanding.
"""

import io
import runpy
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import worker

from tracker.forms.confined import TooDemanding


def run(program: Path, arguments: list[str], data: bytes, *, seconds: int, max_memory: int) -> bytes:
    if not worker.confine(seconds, max_memory):
        raise TooDemanding
    output = io.TextIOWrapper(written := io.BytesIO(), "utf-8", write_through=True)
    with ExitStack() as at_the_end, redirect_stdout(output):
        at_the_end.callback(worker.setFree)
        at_the_end.callback(vars(sys).update, argv=sys.argv, stdin=sys.stdin)
        sys.argv, sys.stdin = [str(program), *arguments], io.TextIOWrapper(io.BytesIO(data))
        runpy.run_path(str(program.with_suffix(".pyc")), run_name="__main__")
    return written.getvalue()
