"""Pairs an event's next round, makes its games, and takes a round back."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.events.pairing import System, Tables, pair_round, seat_in_order
from rules.events.standings import standings
from rules.text import TN, Refusal, T, Text, encode
from tracker.engine import Board, GameKind
from tracker.events import consoles
from tracker.events.event import Event
from tracker.events.stamps import digest
from tracker.models import Chair, Console, Game, Pairing, Player, Round, Visit
from tracker.scenarios.starting import Start
from tracker.seats import games

OUT_OF_DATE = T("The players or the results have changed since this pairing was made. Pair the round again.")


def missing_results(event: Event) -> Text | None:
    for each, matches in event.rounds:
        if tables := [match.pairing.table or 0 for match in matches if match.is_open]:
            return TN(
                "Round {round} has no result yet at table {tables}.",
                "Round {round} has no result yet at tables {tables}.",
                len(tables),
                round=each.number,
                tables=tables,
            )
    return None


def obstacle(event: Event, sides: int = 2) -> Text | None:
    """Says why the next round cannot be paired yet."""
    if missing := missing_results(event):
        return missing
    if (count := len(event.next_players)) < sides:
        return T("A round needs at least {sides} players, and has {count}.", sides=sides, count=count)
    return None


def refuse_if_not_ready(event: Event, kind: GameKind) -> None:
    consoles.refuse_if_closed(event.console)
    if len(kind.sides) < 2:
        raise Refusal(T("A round needs a game of two sides or more."))
    if words := obstacle(event, len(kind.sides)):
        raise Refusal(words)


def basis_of(event: Event, kind: GameKind) -> str:
    """Returns a digest of all that the next pairing depends on, to tell whether one on a screen is still good."""
    return digest(event.next_number, [player.pk for player in event.next_players], event.meetings, len(kind.sides))


def pair(event: Event, kind: GameKind, system: System) -> Tables:
    """Players who are level stand in a random order, which is the same each time that the pairing is asked for."""
    drawn = list(event.players)
    Random(f"{event.console.token} {event.next_number}").shuffle(drawn)
    playing = {player.pk for player in event.next_players}
    order = [rank.player for rank in standings(drawn, event.meetings) if rank.player in playing]
    if len(kind.sides) > 2:
        return seat_in_order(order, event.meetings, len(kind.sides))
    return pair_round(order, event.meetings, system, event.tables_by_round)


def make_table(round: Round, table: int, start: Start, name: str, players: Sequence[Player]) -> Game:
    """The game gets its pairing and its chairs as it starts, from the players' names: see `entrants.follow_names`."""
    title = T("{name}, round {round}, table {table}", name=(name or start.name)[:54], round=round.number, table=table)
    game = start.create_game(str(title), round.console, [player.name for player in players])
    Pairing.objects.filter(game=game).update(round=round, table=table)
    return game


def start_round(
    event: Event, tables: Tables, system: System, start: Start, name: str, options: Mapping[str, str]
) -> None:
    """Makes all of the round's games or none, unless the event has changed since `event` was read."""
    console, basis = event.console, basis_of(event, start.kind)
    with consoles.changing(console):
        if basis_of(event := Event(console), start.kind) != basis:
            raise Refusal(OUT_OF_DATE)
        round = console.rounds.create(number=event.next_number, system=system, kind=start.kind.key, options=options)
        for number, table in enumerate(tables, 1):
            players = [event.players[player] for player in table]
            if len(players) == 1:
                Chair.objects.create(pairing=console.pairings.create(round=round), player=players[0])
                continue
            game = make_table(round, number, start, name, players)
            round.sides = round.sides or [[side, encode(label)] for side, label in Board(game).named_sides]
        round.save(update_fields=["sides"])
        console.players.update(is_entered=True)
    if console.round_length and console.time_left is not None:
        consoles.set_clock(console, console.round_length, running=False)


def seat_latecomer(console: Console, player: Player, start: Start, name: str) -> None:
    """The player who has the bye gets a game after all, at a new table."""
    with consoles.changing(console):
        event = Event(console)
        byes = [match for match in event.latest_matches if match.pairing.is_bye]
        if not (byes and event.latest_round and player in event.latecomers and len(start.kind.sides) == 2):
            raise Refusal(T("There is no bye for {name} to play.", name=player.name))
        table = len(event.latest_matches) - len(byes) + 1
        make_table(event.latest_round, table, start, name, [byes[0].chairs[0].player, player])
        byes[0].pairing.delete()


def take_back_round(console: Console, number: int, device: str) -> None:
    """Removes the latest round. A game that anybody has opened is archived, and goes to this browser's home page."""
    with consoles.changing(console):
        round = console.rounds.last()
        if round is None or round.number != number:
            raise Refusal(T("Only the latest round can be taken back."))
        made = list(Game.objects.filter(pairing__round=round))
        round.delete()
        for game in made:
            if not game.archived:
                consoles.as_game_master(game, "archive", archived=True)
            if Visit.objects.filter(seat__game=game).exists():
                consoles.take_off(game, device)
            else:
                games.delete_game(game)
