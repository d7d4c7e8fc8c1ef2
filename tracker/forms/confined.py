"""Runs a program that reads a user's file in a process of its own, with limited memory and time.

A library that is given a hostile file may fill the memory, run for minutes or abort. Here it takes only that process down.
"""

import runpy
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


class TooDemanding(Exception):
    """The program ran out of time, or was killed."""


def run(program: Path, arguments: list[str], data: bytes, *, seconds: int, max_memory: int) -> bytes:
    """Gives the program the data on its input, and returns its output."""
    command = [sys.executable, "-P", __file__, str(max_memory), str(program), *arguments]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        raise TooDemanding from None
    if done.returncode == 1:
        raise RuntimeError(f"{program.name} failed: {done.stderr.decode(errors='replace')}")
    if done.returncode:
        raise TooDemanding
    return done.stdout


def limit_memory(max_memory: int) -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, max_memory)):
            # macOS may refuse, and so does a system whose own limit is lower.
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


if __name__ == "__main__":
    limit_memory(int(sys.argv[1]))
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
