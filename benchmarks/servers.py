"""Starts and stops the servers that are measured."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import NamedTuple

import psutil

from tests.server import free_port


class Server(NamedTuple):
    port: int
    process: psutil.Process


@contextmanager
def serving(*command: str, **environment: str) -> Iterator[Server]:
    port = free_port()
    environment = os.environ | environment | {"PORT": str(port)}
    process = subprocess.Popen([sys.executable, *command], env=environment, stdout=subprocess.DEVNULL)
    try:
        wait_for(port, process)
        yield Server(port, psutil.Process(process.pid))
    finally:
        process.kill()
        process.wait()


def wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise SystemExit("A server did not start.")


def staffwork() -> AbstractContextManager[Server]:
    """One at a time, since they share the database."""
    return serving("manage.py", "serve", "--host", "127.0.0.1")


def baseline(tuned: bool) -> AbstractContextManager[Server]:
    database = f"{os.environ['STAFFWORK_DATA_DIR']}/bare-{tuned:d}"
    return serving("-m", "benchmarks.bare", BARE_TUNED=f"{tuned:d}", BARE_DATABASE=database)
