"""What the crowd's tables do, and when."""

import asyncio
import random
import re
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle

from benchmarks.clients import Seat, screens_of
from benchmarks.plan import Seeded

# With 500 games, each does something every 50 seconds. docs/performance.md says why.
DEEDS_A_SECOND = 10


class Table:
    """A game's three screens. Each deed notes the milliseconds that its taps or its page took."""

    def __init__(self, port: int, game: Seeded) -> None:
        self.seats = screens_of(port, game)
        self.player, self.enemy = self.seats[:2]
        self.has_map, self.moves, self.turn = bool(game["moves"]), cycle(game["moves"]), game["turn"]
        # Deeds that build on the last one wait for it, as players would.
        self.in_order = asyncio.Lock()
        self.taps: list[float] = []
        self.pages: list[float] = []

    async def tap(self, seat: Seat, action: str, /, **values: object) -> None:
        self.taps.append(await seat.tap(self.enemy if seat is self.player else self.player, action, **values))

    async def count(self) -> None:
        self.taps.append(await self.enemy.count(self.player))

    async def chat(self) -> None:
        await self.tap(self.enemy, "write", text="Your move, when you are ready.")

    async def page(self) -> None:
        self.pages.append(await self.enemy.load_every_tab())

    async def attack(self) -> None:
        async with self.in_order:
            await self.tap(self.player, "attack", attack=12, defense=3, woods="true", then="force")
            result = max(re.findall(r'id="result-([0-9][^"]*)"', self.player.last_reply))
            await self.tap(self.player, "apply-result", result=result, axis_steps=0, soviet_steps=1)

    async def new_turn(self) -> None:
        async with self.in_order:
            await self.tap(self.player, "end-turn", turn=self.turn)
            self.turn += 1
            await self.tap(self.player, "start-turn", turn=self.turn)

    async def move(self) -> None:
        async with self.in_order:
            await self.tap(self.player, "move", **next(self.moves))

    def lost(self) -> int:
        """How many of its entries some screen was never sent."""
        made = [number for seat in self.seats for number in seat.made]
        return sum(not all(was_pushed(seat, number) for seat in self.seats) for number in made)


def was_pushed(seat: Seat, number: int) -> bool:
    return seat.pushed[number].done() and not seat.pushed[number].cancelled()


Deed = Callable[[Table], Awaitable[None]]
SHARES: dict[Deed, int] = {
    Table.count: 35,
    Table.attack: 25,
    Table.move: 20,
    Table.chat: 12,
    Table.page: 5,
    Table.new_turn: 3,
}


def arrivals(tables: list[Table], seconds: int) -> Iterator[tuple[float, Deed, Table]]:
    """A Poisson stream. The times and the deeds are the same whatever the tables."""
    chance, where = random.Random(1), random.Random(2)
    battles, campaigns = [t for t in tables if t.has_map], [t for t in tables if not t.has_map]
    at = 0.0
    while (at := at + chance.expovariate(DEEDS_A_SECOND)) < seconds:
        [deed] = chance.choices(list(SHARES), list(SHARES.values()))
        on_map = deed is Table.move or (deed not in (Table.attack, Table.new_turn) and chance.random() < 0.2)
        yield at, deed, where.choice(battles if on_map else campaigns)
