"""Reads an event as it stands: its players, its pairings with their results, and its standings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from rules.events.pairing import History, Tables
from rules.events.standings import HALF, LOSS, WIN, Meeting, Rank, standings
from rules.text import T, Value, decode
from tracker.engine import Board
from tracker.engine.course import winner_of
from tracker.models import DRAW, NOBODY, Chair, Clock, Console, Game, Pairing, Player, Round


@lru_cache(maxsize=4096)
def winner_at(game: int, created: datetime, version: int) -> str:
    """A result is public, so it holds for as long as the game's version does.

    `created` is part of the cache's key, since a restored database may give a game's number to another.
    """
    stored = Game.objects.filter(pk=game).first()
    return winner_of(Board(stored)) if stored else ""


class Score(NamedTuple):
    chair: Chair
    side_name: Value
    points: float | None


@dataclass(frozen=True)
class Match:
    """A match is a pairing as it stands."""

    pairing: Pairing
    round: Round | None
    chairs: Sequence[Chair]
    winner: str  # This is a side, `DRAW` or `NOBODY`. It is blank for a bye, and until there is a result.

    @property
    def is_open(self) -> bool:
        return not (self.winner or self.pairing.is_bye)

    @property
    def chair_numbers(self) -> str:
        """A result from a screen carries these, so that it is refused if other players have since got the table."""
        return " ".join(str(chair.pk) for chair in self.chairs)

    def points_of(self, chair: Chair) -> float | None:
        if self.is_open:
            return None
        if self.pairing.is_bye or chair.side == self.winner:
            return WIN
        return HALF if self.winner == DRAW else LOSS

    @property
    def scores(self) -> list[Score]:
        names = dict(self.round.sides) if self.round else {}
        return [Score(chair, decode(names.get(chair.side, "")), self.points_of(chair)) for chair in self.chairs]

    @property
    def meeting(self) -> Meeting:
        points = {chair.player_id: points for chair in self.chairs if (points := self.points_of(chair)) is not None}
        return Meeting([chair.player_id for chair in self.chairs], points, self.pairing.is_bye)

    @property
    def words(self) -> Value:
        """Names the winner, or else says what came of the match."""
        if self.pairing.is_bye:
            return T("Bye")
        others: dict[str, Value] = {"": "", DRAW: T("Drawn game"), NOBODY: T("Nobody came")}
        return (others | {chair.side: chair.player.name for chair in self.chairs}).get(self.winner, self.winner)


def matches_of(console: Console, **only: object) -> list[Match]:
    """Returns the tables that were made by hand, then each round's. `only` filters the pairings."""
    is_over = Exists(Clock.objects.filter(game=OuterRef("game"), finished=True))
    pairings = console.pairings.filter(**only)
    rounds, chairs = console.rounds.in_bulk(), defaultdict(list)
    for chair in Chair.objects.filter(pairing__in=pairings).select_related("player"):
        chairs[chair.pairing_id].append(chair)
    matches = []
    for pairing in pairings.select_related("game").annotate(is_over=is_over).order_by("pk"):
        game, winner = pairing.game, pairing.winner
        if game and not console.closed:
            winner = pairing.result_with(winner_at(game.pk, game.created, game.version) if pairing.is_over else "")
        if chairs[pairing.pk] or pairing.round_id:
            matches.append(Match(pairing, rounds.get(pairing.round_id), chairs[pairing.pk], winner))
    return sorted(matches, key=lambda match: (match.round.number if match.round else 0, match.pairing.is_bye))


class Event:
    """Holds an event as it stands. Each part is read when it is first needed."""

    def __init__(self, console: Console) -> None:
        self.console = console

    @cached_property
    def players(self) -> Mapping[int, Player]:
        return {player.pk: player for player in self.console.players.all()}

    @cached_property
    def matches(self) -> list[Match]:
        return matches_of(self.console)

    @cached_property
    def meetings(self) -> list[Meeting]:
        return [match.meeting for match in self.matches]

    @cached_property
    def rounds(self) -> list[tuple[Round, list[Match]]]:
        return [(each, [match for match in self.matches if match.round == each]) for each in self.console.rounds.all()]

    @property
    def latest_round(self) -> Round | None:
        return self.rounds[-1][0] if self.rounds else None

    @property
    def latest_matches(self) -> list[Match]:
        return self.rounds[-1][1] if self.rounds else []

    @property
    def tables_by_round(self) -> list[Tables]:
        return [[list(match.meeting.players) for match in matches if match.chairs] for _, matches in self.rounds]

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def all_have_met(self) -> bool:
        history, staying = History(self.meetings), [each.pk for each in self.players.values() if not each.dropped]
        return all(history.times_met(*pair) for pair in combinations(staying, 2))

    @property
    def next_players(self) -> list[Player]:
        return [each for each in self.players.values() if not each.dropped and each.sits_out != self.next_number]

    @property
    def latecomers(self) -> list[Player]:
        """Returns those who could still play the latest round against its bye, the last to be entered first."""
        seated = {chair.player_id for match in self.latest_matches for chair in match.chairs}
        if not any(match.pairing.is_bye and not match.chairs[0].player.dropped for match in self.latest_matches):
            return []
        others = [each for each in reversed(list(self.players.values())) if each.pk not in seated]
        return [each for each in others if not each.dropped and each.sits_out != len(self.rounds)]

    @cached_property
    def standings(self) -> list[tuple[Player, Rank]]:
        by_name = sorted(self.players, key=lambda number: self.players[number].name.casefold())
        return [(self.players[rank.player], rank) for rank in standings(by_name, self.meetings)]
