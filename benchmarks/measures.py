"""What is timed over HTTP and sockets. Rivals take turns, so that a slow moment of the machine falls on both."""

import asyncio
import gc
import random
import re
from collections.abc import Awaitable, Callable, Mapping
from statistics import median, quantiles
from time import perf_counter

import psutil

from benchmarks.clients import BEAT_SECONDS, ROLES, Seat

Figures = dict[str, float]
Paths = Mapping[str, str]
Trial = Callable[[], Awaitable[float]]
TAPS_A_SECOND = 40
WARM_UP = 3


async def medians(rounds: int, **trials: Trial) -> Figures:
    times: dict[str, list[float]] = {name: [] for name in trials}
    for _ in range(WARM_UP + rounds):
        for name, trial in trials.items():
            times[name].append(await trial())
    return {name: median(found[WARM_UP:]) for name, found in times.items()}


async def pair(port: int, paths: Paths) -> tuple[Seat, Seat]:
    """Two players, each with a socket open."""
    axis, soviet = (Seat(port, paths.get(role, "/"), role) for role in ROLES[:2])
    await axis.listen()
    await soviet.listen()
    await asyncio.sleep(0.2)
    return axis, soviet


async def taps(port: int, games: Mapping[str, Paths], bare: int, tuned: int, rounds: int) -> Figures:
    ours, plain, best = await pair(port, games["tap"]), await pair(bare, {}), await pair(tuned, {})
    axis, soviet = await pair(port, games["turn"])
    master = Seat(port, games["turn"]["gm"], "gm")

    async def turn() -> float:
        time = await axis.tap(soviet, "start-turn", turn=8)
        await master.tap(soviet, "undo", entry=re.findall(r'id="e-([0-9-]+)"', soviet.last)[-1])
        return time

    return await medians(
        rounds,
        tap_ms=lambda: ours[0].tap(ours[1]),
        baseline_ms=lambda: plain[0].tap(plain[1]),
        tuned_baseline_ms=lambda: best[0].tap(best[1]),
        turn_ms=turn,
    )


async def history(port: int, games: Mapping[str, Paths], rounds: int) -> Figures:
    short, long = await pair(port, games["short"]), await pair(port, games["long"])
    pages = await medians(rounds // 3, page_500_ms=short[0].load, page_50000_ms=long[0].load)
    return pages | await medians(
        rounds, tap_500_ms=lambda: short[0].tap(short[1]), tap_50000_ms=lambda: long[0].tap(long[1])
    )


async def seat_all(port: int, games: list[Paths], chance: random.Random) -> list[list[Seat]]:
    tables = [[Seat(port, paths[role], role) for role in ROLES] for paths in games]
    for start in range(0, len(tables), 4):
        seats = [seat for table in tables[start : start + 4] for seat in table]
        await asyncio.gather(*(seat.listen(1, chance.uniform(0, BEAT_SECONDS)) for seat in seats))
        await asyncio.gather(*(seat.seated.wait() for seat in seats))
    return tables


async def hammer(tables: list[list[Seat]], seconds: int, chance: random.Random) -> tuple[float, int]:
    """The 95th percentile of taps sent on schedule whatever the server does, and how many a socket never got."""
    owed = {id(table): table[0].changes for table in tables}
    sent, start = [], perf_counter()
    # The clients' own garbage collection is no part of the server's time.
    gc.disable()
    for number in range(seconds * TAPS_A_SECOND):
        await asyncio.sleep(start + number / TAPS_A_SECOND - perf_counter())
        table = chance.choice(tables)
        owed[id(table)] += 1
        sent.append(asyncio.create_task(table[0].tap(table[1])))
    times = [time for time in await asyncio.gather(*sent, return_exceptions=True) if isinstance(time, float)]
    gc.enable()
    await asyncio.sleep(0.5)
    return quantiles(times, n=20)[-1], sum(max(owed[id(t)] - seat.changes for seat in t) for t in tables)


async def crowd(port: int, pid: int, games: list[Paths], seconds: int) -> Figures:
    chance, server = random.Random(1), psutil.Process(pid)
    first = await seat_all(port, games[:1], chance)
    alone, _ = await hammer(first, max(2, seconds // 2), chance)
    before = server.memory_info().rss
    others = await seat_all(port, games[1:], chance)
    memory = (server.memory_info().rss - before) / 1000 / (len(others) * len(ROLES))
    together, lost = await hammer(first + others, seconds, chance)
    for table in first + others:
        for seat in table:
            seat.close()
    return {
        "crowd_games": len(games),
        "alone_p95_ms": alone,
        "crowd_p95_ms": together,
        "crowd_lost": lost,
        "socket_kb": memory,
    }
