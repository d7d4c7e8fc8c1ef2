"""Ranks players by their points, then their opponents' points, then the results between those who are level."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

WIN, HALF, LOSS = 1.0, 0.5, 0.0


@dataclass(frozen=True)
class Meeting:
    """A meeting is one table of one round, or a bye."""

    players: Sequence[int]  # They are in the order of the game's sides.
    points: Mapping[int, float]  # This is empty until there is a result.
    is_bye: bool = False


@dataclass(frozen=True)
class Rank:
    place: int  # Players whom nothing parts share a place.
    player: int
    points: float
    opponents_points: float
    # This is what the player scored against those who are level on the other two figures, if they have met.
    points_between: float | None


def points_of(meetings: Iterable[Meeting]) -> dict[int, float]:
    """A player who has no result has 0."""
    totals: dict[int, float] = defaultdict(float)
    for meeting in meetings:
        for player, points in meeting.points.items():
            totals[player] += points
    return totals


def points_between(level: Sequence[int], meetings: Sequence[Meeting]) -> dict[int, float]:
    """Returns what each of these players scored at the tables where they met another of them."""
    among = set(level)
    met = [meeting for meeting in meetings if len(among & meeting.points.keys()) > 1]
    return dict(points_of(met))


def part_level_players(level: Sequence[int], meetings: Sequence[Meeting]) -> list[list[int]]:
    """Returns groups from the best down. Those who are still level are compared again among themselves."""
    between = points_between(level, meetings)
    ordered = sorted(level, key=lambda player: -between.get(player, 0))
    groups = [list(group) for _, group in groupby(ordered, lambda player: between.get(player, 0))]
    return groups if len(groups) == 1 else [part for group in groups for part in part_level_players(group, meetings)]


def standings(players: Sequence[int], meetings: Sequence[Meeting]) -> list[Rank]:
    """Players who share a place keep the order in which they are given."""
    points = points_of(meetings)
    opponents: dict[int, float] = defaultdict(float)
    for meeting in meetings:
        for player in meeting.points:
            opponents[player] += sum(points[other] for other in meeting.players if other != player)

    def figures(player: int) -> tuple[float, float]:
        return points[player], opponents[player]

    ranks: list[Rank] = []
    for _, equals in groupby(sorted(players, key=figures, reverse=True), figures):
        level = list(equals)
        between = points_between(level, meetings) if len(level) > 1 else {}
        for group in part_level_players(level, meetings) if between else [level]:
            place = len(ranks) + 1
            ranks += [Rank(place, player, *figures(player), between.get(player)) for player in group]
    return ranks
