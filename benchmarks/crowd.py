"""The same play, spread over a crowd of games and given to one game of each kind."""

import asyncio
import gc
import random
from contextlib import suppress
from statistics import quantiles
from time import perf_counter

from benchmarks import servers
from benchmarks.clients import BEAT_SECONDS, close, listening
from benchmarks.mix import SHARES, Deed, Table, arrivals
from benchmarks.plan import Figures, Games, Seeded, Size, crowd_of

AT_ONCE = 4


async def seat_all(port: int, games: list[Seeded]) -> list[Table]:
    tables, chance = [Table(port, game) for game in games], random.Random(1)
    for start in range(0, len(tables), AT_ONCE):
        for seat in await listening([seat for table in tables[start : start + AT_ONCE] for seat in table.seats]):
            seat.keep_beating(chance.uniform(0, BEAT_SECONDS))
    return tables


async def attempt(deed: Deed, table: Table) -> None:
    # A push that never comes is counted as lost.
    with suppress(TimeoutError):
        await deed(table)


async def play(name: str, server: servers.Server, tables: list[Table], seconds: int) -> Figures:
    """Each deed starts on schedule, whatever the server does."""
    for table in tables:
        table.taps, table.pages = [], []
    # The clients' own garbage collection is no part of the server's time.
    gc.disable()
    sent, start, cpu = [], perf_counter(), sum(server.process.cpu_times()[:2])
    for at, deed, table in arrivals(tables, seconds):
        await asyncio.sleep(start + at - perf_counter())
        sent.append(asyncio.create_task(attempt(deed, table)))
    await asyncio.gather(*sent)
    gc.enable()
    taps, pages = [t for table in tables for t in table.taps], [t for table in tables for t in table.pages]
    return {
        f"{name}_p95_ms": quantiles(taps, n=20)[-1],
        f"{name}_slowest_page_ms": max(pages, default=0),
        f"{name}_taps_a_second": len(taps) / seconds,
        f"{name}_cores": (sum(server.process.cpu_times()[:2]) - cpu) / seconds,
    }


async def measure(games: Games, size: Size) -> Figures:
    crowd = crowd_of(games)
    with servers.staffwork() as server:
        battle, campaign = first = await seat_all(server.port, crowd[:2])
        # The server compiles a template when it first needs it.
        for deed in SHARES:
            await deed(battle if deed is Table.move else campaign)
        await battle.page()
        found = await play("alone", server, first, size.crowd_seconds)
        before = server.process.memory_info().rss
        others = await seat_all(server.port, crowd[2:])
        grown = server.process.memory_info().rss - before
        found |= await play("crowd", server, first + others, size.crowd_seconds)
        await asyncio.sleep(0.5)
        close(seat for table in first + others for seat in table.seats)
    return found | {
        "crowd_games": len(crowd),
        "crowd_lost": sum(table.lost() for table in first + others),
        "socket_kb": grown / 1000 / sum(len(table.seats) for table in others),
    }
