"""The server's peak memory for one reading of a whole log. Each figure has a fresh server."""

import asyncio

from benchmarks import servers
from benchmarks.clients import Seat
from benchmarks.plan import Figures, Games, Seeded, Size

SAMPLE_SECONDS = 0.005


async def peak_mb(game: Seeded, path: str) -> float:
    with servers.staffwork() as (port, process):
        seat, peak = Seat.at(port, game, "axis"), 0
        job = asyncio.create_task(seat.request(path))
        while not job.done():
            await asyncio.sleep(SAMPLE_SECONDS)
            peak = max(peak, process.memory_info().rss)
        await job
        seat.close()
    return peak / 1e6


async def measure(games: Games, size: Size) -> Figures:
    found: Figures = {}
    for unit, game in (("mb", games["campaign"]), ("tenfold_mb", games["tenfold"])):
        # A replay starts from the nearer end of the log, so the middle is its worst.
        paths = {"replay": f"replay/?number={game['number'] // 2}", "report": "report/", "export": "export.json"}
        for name, path in paths.items():
            found[f"{name}_{unit}"] = await peak_mb(game, path)
    return found
