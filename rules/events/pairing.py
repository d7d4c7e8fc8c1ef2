"""Pairs a round as a matching of least cost, in which a bye is one more opponent."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from rules.events.standings import Meeting, points_of
from rules.text import T, Term

BYE = -1  # No player has this number.
Pair = tuple[int, int]
# A table lists its players in the order of the game's sides. One player alone has a bye.
Tables = list[list[int]]


class System(Term):
    SWISS = "swiss", T("Swiss")
    ALL_PLAY_ALL = "all", T("All play all")


class Costs(NamedTuple):
    """Says what is wrong with a pair. The least total of the first cost decides, then that of the second, and so on."""

    rematches: int = 0
    off_plan: int = 0  # All play all has these two down for another round.
    bye_points: int = 0
    points_gap: int = 0  # It is squared, so that two small gaps are better than one large one.
    bye_rank: int = 0
    side_clash: int = 0
    rank_gap: int = 0


class History:
    def __init__(self, meetings: Sequence[Meeting]) -> None:
        self.points = points_of(meetings)
        self.byes = Counter(meeting.players[0] for meeting in meetings if meeting.is_bye)
        games = [meeting.players for meeting in meetings if not meeting.is_bye]
        self.pair_counts = Counter(frozenset(pair) for players in games for pair in combinations(players, 2))
        # A player has 1 for each game on the first side, and -1 for each on another, the latest first.
        self.sides: dict[int, list[int]] = defaultdict(list)
        for players in reversed(games):
            for position, player in enumerate(players):
                self.sides[player].append(-1 if position else 1)

    def times_met(self, one: int, other: int) -> int:
        return self.pair_counts[frozenset((one, other))]

    def side_order(self, player: int) -> tuple[int, ...]:
        """Returns a key that sorts the player who is most owed the first side first: by balance, then by the latest game."""
        sides = self.sides[player]
        return sum(sides), sides[0] if sides else 0

    def side_clash(self, one: int, other: int) -> int:
        """Says how much a pair upsets the turn of the sides, which it does when both are owed the same one."""
        owed = [2 * balance + latest for balance, latest in map(self.side_order, (one, other))]
        return max(owed[0] * owed[1], 0)


def cheapest_pairs(costs: Mapping[Pair, Costs]) -> list[Pair]:
    # The library is large, and only an event's rounds need it.
    import networkx

    scales = [max(column) * len(costs) + 1 for column in zip(*costs.values(), strict=True)]
    graph: networkx.Graph[int] = networkx.Graph()
    for pair, parts in costs.items():
        weight = 0
        for part, scale in zip(parts, scales, strict=True):
            weight = weight * scale + part
        graph.add_edge(*pair, weight=weight)
    return list(networkx.min_weight_matching(graph))


def pairs_due(first_round: Tables, players: Sequence[int], rounds_played: int) -> list[Pair]:
    """Returns the next round of all play all, each pair in the order of its sides, by the circle method.

    Without a plan, the last rounds could be left with only rematches. The circle is built from the first round as it
    was played. One place is in its middle, and the others move round by one each time.
    """
    pairs = [(table[0], table[1] if len(table) > 1 else BYE) for table in first_round]
    late = [player for player in players if not any(player in pair for pair in pairs)]
    pairs = [(one, late.pop() if other == BYE and late else other) for one, other in pairs]
    pairs += zip(late[::2], [*late[1::2], BYE], strict=False)
    size, (start, middle) = 2 * len(pairs) - 1, pairs.pop()
    # The first side falls to the left of the start and to its right by turns, so every player's sides alternate.
    steps = [step if step % 2 else -step for step in range(1, len(pairs) + 1)]
    circle = {0: start}
    for step, (one, other) in zip(steps, pairs, strict=True):
        circle |= {step % size: one, -step % size: other}
    cycles, turn = divmod(rounds_played, size)
    due = [(circle[(turn + step) % size], circle[(turn - step) % size]) for step in steps]
    due.append((circle[turn], middle) if turn % 2 == 0 else (middle, circle[turn]))
    return [(other, one) for one, other in due] if cycles % 2 else due


def pair_round(
    players: Sequence[int], meetings: Sequence[Meeting], system: System, earlier_rounds: Sequence[Tables] = ()
) -> Tables:
    """Takes the players from the best down, and returns their tables in that order, with any bye last."""
    history, rank = History(meetings), {player: place for place, player in enumerate(players)}
    has_plan = system is System.ALL_PLAY_ALL and bool(earlier_rounds)
    due = pairs_due(earlier_rounds[0], players, len(earlier_rounds)) if has_plan else []
    plan = {frozenset(pair): pair for pair in due}

    def costs(one: int, other: int) -> Costs:
        off_plan = has_plan and frozenset((one, other)) not in plan
        halves = round(2 * history.points[one])
        if other == BYE:
            return Costs(off_plan=off_plan, bye_points=halves, bye_rank=len(players) - rank[one])
        return Costs(
            rematches=history.times_met(one, other),
            off_plan=off_plan,
            points_gap=(halves - round(2 * history.points[other])) ** 2,
            side_clash=history.side_clash(one, other),
            rank_gap=rank[other] - rank[one],
        )

    possible = list(combinations(players, 2))
    if len(players) % 2:
        fewest = min(history.byes[player] for player in players)
        possible += [(player, BYE) for player in players if history.byes[player] == fewest]
    pairs = cheapest_pairs({pair: costs(*pair) for pair in possible})
    tables = [sorted(set(pair) - {BYE}, key=rank.__getitem__) for pair in pairs]
    tables.sort(key=lambda table: (len(table) == 1, rank[table[0]]))
    # Where neither is owed a side, the better player has the first side at one table, and the second at the next.
    tables = [sorted(table[:: -1 if n % 2 else 1], key=history.side_order) for n, table in enumerate(tables)]
    return [list(plan.get(frozenset(table), table)) for table in tables]


def seat_in_order(players: Sequence[int], meetings: Sequence[Meeting], sides: int) -> Tables:
    """Fills tables of more than two sides from the best down. Those left over are the lowest with the fewest byes."""
    byes = History(meetings).byes
    left_over = sorted(players, key=lambda player: (byes[player], -players.index(player)))[: len(players) % sides]
    return in_tables([player for player in players if player not in left_over] + left_over, sides)


def in_tables(players: Sequence[int], sides: int) -> Tables:
    """Cuts a line of players into tables. Each player who is left over has a bye."""
    seated = len(players) - len(players) % sides
    tables = [list(players[start : start + sides]) for start in range(0, seated, sides)]
    return tables + [[player] for player in players[seated:]]
