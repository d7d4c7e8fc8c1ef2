"""How long an event's next round takes to pair, and to start with its games."""

import re
from time import perf_counter
from urllib.parse import urlencode

from benchmarks import servers
from benchmarks.clients import Seat
from benchmarks.plan import Figures, Games, Size

ROUNDS = 5


async def slowest_round(port: int, players: int, rounds: int) -> tuple[float, float]:
    """Returns the milliseconds for the page that shows a pairing, and for the request that pairs and makes the games."""
    master = Seat(port, "/", "gm")
    link = re.search(rb"(?i)location: (\S+)", (await master.request("console/", b"new=true", status=302)).head)
    assert link
    master.path = link[1].decode()
    await master.request("players/", urlencode({"players": "\n".join(f"Player {n}" for n in range(players))}).encode())
    pairings, starts = [], []
    for number in range(1, rounds + 1):
        pairings.append(await master.load("rounds/next/?game=typhoon"))
        start = perf_counter()
        await master.request("rounds/", b"game=typhoon")
        starts.append((perf_counter() - start) * 1000)
        for table in range(1, players // 2 + 1):
            result = {"round": number, "table": table, "winner": ("axis", "soviet", "axis", "draw")[table % 4]}
            await master.request("result/", urlencode(result).encode())
    master.close()
    return max(pairings), max(starts)


async def measure(games: Games, size: Size) -> Figures:
    with servers.staffwork() as (port, _):
        pairing, start = await slowest_round(port, 64, ROUNDS)
        largest_pairing, largest_start = await slowest_round(port, 200, 2)
    return {
        "pairing_ms": pairing,
        "round_start_ms": start,
        "largest_pairing_ms": largest_pairing,
        "largest_start_ms": largest_start,
    }
