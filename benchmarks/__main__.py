"""Starts the servers, takes every measure, and ends with one line of JSON."""

import asyncio
import json
import os
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryDirectory

from benchmarks import measures, screens
from benchmarks.measures import Figures
from tests.server import free_port

QUICK = "--quick" in sys.argv
GAMES, ROUNDS, CROWD_SECONDS, PAINTS = (100, 15, 3, 3) if QUICK else (500, 150, 60, 20)
TARGETS = {
    "tap_ratio": 2,
    "turn_ratio": 10,
    "history_ratio": 1.2,
    "crowd_ratio": 3,
    "crowd_lost": 0,
    "socket_kb": 100,
    "page_kb": 100,
    "own_frames_missed": 0,
}


@contextmanager
def serving(*command: str, **environment: str) -> Iterator[tuple[int, int]]:
    """A server's port and process id. It may still be starting."""
    port = free_port()
    environment = os.environ | environment | {"PORT": str(port)}
    process = subprocess.Popen([sys.executable, *command], env=environment, stdout=subprocess.DEVNULL)
    try:
        yield port, process.pid
    finally:
        process.kill()
        process.wait()


def wait_for(port: int) -> None:
    for _ in range(1200):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise SystemExit("A server did not start.")


def measure(folder: str) -> Figures:
    with ExitStack() as stack:
        bare, tuned = (
            stack.enter_context(serving("-m", "benchmarks.bare", BARE_TUNED=on, BARE_DATABASE=f"{folder}/{on}"))[0]
            for on in "01"
        )
        games = json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.seed", str(GAMES)]))
        port, pid = stack.enter_context(serving("manage.py", "serve", "--host", "127.0.0.1"))
        for each in (port, bare, tuned):
            wait_for(each)
        crowd = [games[f"crowd-{number}"] for number in range(GAMES)]
        return (
            screens.measure(port, games, PAINTS)
            | asyncio.run(measures.taps(port, games, bare, tuned, ROUNDS))
            | asyncio.run(measures.history(port, games, ROUNDS))
            | asyncio.run(measures.crowd(port, pid, crowd, CROWD_SECONDS))
        )


def ratios(found: Figures) -> Figures:
    return {
        "tap_ratio": found["tap_ms"] / found["baseline_ms"],
        "turn_ratio": found["turn_ms"] / found["baseline_ms"],
        "history_ratio": max(found[f"{what}_50000_ms"] / found[f"{what}_500_ms"] for what in ("tap", "page")),
        "crowd_ratio": found["crowd_p95_ms"] / found["alone_p95_ms"],
        "page_kb": max(found["typhoon_kb"], found["marmitages_kb"]),
        "tap_over_tuned": found["tap_ms"] / found["tuned_baseline_ms"],
    }


def main() -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    for name in [name for name in os.environ if name.startswith("STAFFWORK_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]
    # In the checkout, because the system's temporary folder may be memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        os.environ |= {"STAFFWORK_DATA_DIR": folder, "STAFFWORK_MAX_TAPS_A_MINUTE": "1000000"}
        found = measure(folder)
    figures = {name: round(value, 2) for name, value in (ratios(found) | found).items()}
    for name, value in figures.items():
        verdict = (
            f"{'holds' if value <= TARGETS[name] else 'MISSES'}: at most {TARGETS[name]}" if name in TARGETS else ""
        )
        print(f"{name:20}{value:9}  {verdict}")
    print(json.dumps(figures))


main()
