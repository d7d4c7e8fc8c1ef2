"""Reads an event's pairings with their results, ranks its players, and takes the game master's results."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from rules.events.pairing import Seating
from rules.events.standings import HALF, LOSS, WIN, Meeting, Rank, standings
from rules.text import Refusal, T, Value, decode
from tracker.engine import Board, log, taps, writing
from tracker.engine.course import winner_of
from tracker.events import consoles
from tracker.models import DRAW, GM, Chair, Clock, Console, Game, Pairing, Player, Round
from tracker.seats import seating

# Besides a side and a draw, the game master can say that nobody came, or take a result back. No side has these names.
NOBODY, NO_RESULT = "no-show", "no-result"


@lru_cache(maxsize=4096)
def winner_at(game: int, created: datetime, version: int) -> str:
    """A result is public, so it cannot change while the game's version stays. A number may be used again; a time is not."""
    stored = Game.objects.filter(pk=game).first()
    return winner_of(Board(stored)) if stored else ""


class Place(NamedTuple):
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

    def points_of(self, chair: Chair) -> float | None:
        if self.is_open:
            return None
        if self.pairing.is_bye or chair.side == self.winner:
            return WIN
        return HALF if self.winner == DRAW else LOSS

    @property
    def places(self) -> list[Place]:
        names = dict(self.round.sides) if self.round else {}
        return [Place(chair, decode(names.get(chair.side, "")), self.points_of(chair)) for chair in self.chairs]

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
        if game and not winner and pairing.is_over:
            winner = winner_at(game.pk, game.created, game.version)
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
    def seatings(self) -> list[Seating]:
        return [[list(match.meeting.players) for match in matches if match.chairs] for _, matches in self.rounds]

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def open_matches(self) -> list[Match]:
        return [match for match in self.matches if match.round and match.is_open]

    @property
    def next_players(self) -> list[Player]:
        return [each for each in self.players.values() if not each.dropped and each.sits_out != self.next_number]

    @property
    def latecomers(self) -> list[Player]:
        """Returns those who could still play the latest round, against its bye."""
        seated = {chair.player_id for match in self.latest_matches for chair in match.chairs}
        return [each for each in self.players.values() if each.pk not in seated and not each.dropped]

    @cached_property
    def standings(self) -> list[tuple[Player, Rank]]:
        by_name = sorted(self.players, key=lambda number: self.players[number].name.casefold())
        return [(self.players[rank.player], rank) for rank in standings(by_name, self.meetings)]


def take_back_result(game: Game) -> None:
    """Undoes the entries that gave the result, so that the game stands as it did before."""
    while Board(game).clock.finished:
        entry = log.undo_target(game, GM)
        if entry is None or not Board(game).clock.winner or not log.clock_changes(entry.changes):
            if not winner_of(Board(game)):
                return
            raise Refusal(
                T("That game was played to its end, or has changed since. Give it another result, or open it.")
            )
        taps.run_action(seating.seat_of(game, GM), "undo", {"entry": entry.ref})


def rule(game: Game, winner: str) -> None:
    """Gives a game its result, as its game master. An archived game is reopened for that moment."""
    seat = seating.seat_of(game, GM)
    with writing():
        if winner == winner_of(Board(game)):
            return
        if was_archived := game.archived:
            taps.run_action(seat, "archive", {"archived": False})
        if winner == NO_RESULT:
            take_back_result(game)
        else:
            taps.run_action(seat, "finish", {"winner": winner})
        if was_archived:
            taps.run_action(seat, "archive", {"archived": True})


def give_result(pairing: Pairing, winner: str) -> None:
    """The game holds the result if it can, so that its screens and its log agree with the standings."""
    with writing():
        is_in_game = pairing.game is not None and winner != NOBODY
        if pairing.game and is_in_game:
            rule(pairing.game, winner)
        pairing.winner = "" if is_in_game or winner == NO_RESULT else winner
        pairing.save(update_fields=["winner"])
        consoles.note_change(pairing.console)
