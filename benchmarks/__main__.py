"""Makes the games, takes every measure or those that are named, and ends with one line of JSON."""

import argparse
import asyncio
import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import app, crowd, memory, neighbours, restart, rounds, screens, taps, targets
from benchmarks.plan import FULL, QUICK, Figures, Games, Size

# The restart needs the crowd's games as they were seeded, and the memory needs the campaign so.
MEASURES: dict[str, Callable[[Games, Size], Coroutine[None, None, Figures]]] = {
    "memory": memory.measure,
    "restart": restart.measure,
    "screens": lambda games, size: asyncio.to_thread(screens.measure, games, size),
    "app": lambda games, size: asyncio.to_thread(app.measure, games, size),
    "taps": taps.measure,
    "neighbours": neighbours.measure,
    "rounds": rounds.measure,
    "crowd": crowd.measure,
}


@contextmanager
def stage(name: str) -> Iterator[None]:
    start = perf_counter()
    yield
    print(f"{name} took {perf_counter() - start:.0f} s", file=sys.stderr)


def measure(names: list[str], size: Size) -> Figures:
    with stage("seeding"):
        command = [sys.executable, "-m", "benchmarks.seed", str(size.turns), str(size.crowd_games)]
        games = json.loads(subprocess.check_output(command))
    found: Figures = {}
    for name in names:
        with stage(name):
            found |= asyncio.run(MEASURES[name](games, size))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    asked = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    for name in [name for name in os.environ if name.startswith("STAFFWORK_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]
    # A dozen servers start, and each would compile every module again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # In the checkout, because the system's temporary folder may be memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        os.environ |= {"STAFFWORK_DATA_DIR": folder, "STAFFWORK_MAX_TAPS_A_MINUTE": "1000000"}
        found = measure([name for name in MEASURES if name in asked.only], QUICK if asked.quick else FULL)
    figures = targets.with_ratios(found)
    for name, value in figures.items():
        print(f"{name:24}{value:9}  {targets.verdict(name, value)}")
    print(json.dumps(figures))


main()
