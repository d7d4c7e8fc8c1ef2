"""Names the player of each side of a game, and keeps the event's chairs in step with those names."""

import re
from collections.abc import Mapping
from typing import Any

from django.dispatch import receiver

from rules.text import Refusal, T
from tracker.engine import COMMON, Board, GameKind, Play, taps
from tracker.engine.write import written
from tracker.events import consoles, players
from tracker.events.players import MAX_NAME_LENGTH
from tracker.forms.fields import Form, OneLine, form_of
from tracker.forms.spreadsheets import on_line
from tracker.models import GM, Chair, Console, Entrant, Entry, Game, Pairing, Player, new_token
from tracker.seats import links, seating

BETWEEN_PLAYERS = re.compile(r"[\t,;]| (?:vs?\.?|contre|[-–]) ", re.IGNORECASE)
MAX_TABLES_AT_ONCE = 50


def players_form(kind: GameKind) -> type[Form]:
    return form_of(**{f"{side}_player": OneLine(side.label, MAX_NAME_LENGTH, "") for side in kind.sides})


@COMMON.action(players_form, gm_only=True, while_paused=True)
def name_players(play: Play, **names: str) -> None:
    for side in play.kind.sides:
        row, name = play.first(Entrant, side=side), names[f"{side}_player"]
        if name and name != (row and row.name):
            (row or play.add(Entrant(side=side))).name = name
            play.say(T("{name} plays {side}", name=name, side=play.name_of(side)))
        elif row and not name:
            play.remove(row)
            play.say(T("{name} no longer plays {side}", name=row.name, side=play.name_of(side)))


def free_for(pairing: Pairing, player: Player) -> None:
    """Nobody scores twice in a round. A player who stands in for another gives up their bye."""
    elsewhere = Pairing.objects.filter(round=pairing.round_id, round__isnull=False, chairs__player=player)
    for other in elsewhere.exclude(pk=pairing.pk):
        if other.table:
            raise Refusal(
                T("{name} already plays at table {table} in this round.", name=player.name, table=other.table)
            )
        other.delete()


def give_chairs(console: Console, board: Board) -> None:
    """Gives each named player of a game their chair, by which the game counts in the standings."""
    pairing, _ = Pairing.objects.get_or_create(console=console, game=board.game)
    seated: list[Player] = []
    for position, side in enumerate(board.kind.sides):
        player = players.named_at_table(console, board.player_of(side), seated, may_be_new=not pairing.round_id)
        pairing.chairs.filter(side=side).exclude(player=player).delete()
        if player:
            seated.append(player)
            free_for(pairing, player)
            was_taken = board.game.seated_visits().filter(seat__role=side).exists()
            chair = {"position": position, "was_taken": was_taken}
            Chair.objects.get_or_create(pairing=pairing, side=side, player=player, defaults=chair)
    consoles.forget_unseated(console)
    consoles.note_change(console)


@receiver(written)
def follow_names(play: Play, entry: Entry, **signal: object) -> None:
    """Listens to the write path, since a name also changes when a game starts, and with an undo."""
    console = play.game.console if any(change["track"] == Entrant.track_name() for change in entry.changes) else None
    if console and not console.closed:
        give_chairs(console, play)


def set_players(game: Game, names: Mapping[str, Any], device: str) -> None:
    """In a round, a side that changes hands gets a new link, so that its last player no longer has its secrets."""
    master, chairs = seating.seat_of(game, GM), Chair.objects.filter(pairing__game=game, pairing__round__isnull=False)
    before = dict(chairs.values_list("side", "player"))
    taps.run_action(master, "name-players", names)
    after = dict(chairs.values_list("side", "player"))
    taken = {side for side in before if seating.seat_of(game, side).visits.exists()}
    for side in [side for side, player in before.items() if after.get(side) != player]:
        if side not in taken:
            game.seats.filter(role=side, lender=None).update(token=new_token())
        elif before[side] in after.values():
            raise Refusal(T("A player who has taken a seat has seen its secrets, and cannot change sides."))
        else:
            links.replace_link(master, side, device)
            chairs.filter(side=side).update(was_taken=False)


def show_new_name(player: Player) -> None:
    for chair in player.chairs.filter(pairing__game__isnull=False).select_related("pairing__game"):
        assert chair.pairing.game
        board = Board(chair.pairing.game)
        names = {f"{side}_player": board.player_of(side) for side in board.kind.sides}
        if names[field := f"{chair.side}_player"] != player.name:
            consoles.as_game_master(board.game, "name-players", **names | {field: player.name})


def read_table_lines(kind: GameKind, typed: str) -> list[list[str]]:
    """Reads a line for each table, with its players in the order of the sides."""
    tables = []
    for number, line in enumerate(typed.splitlines(), 1):
        names = [" ".join(name.split()) for name in BETWEEN_PLAYERS.split(line.strip(" ").rstrip("\t,;"))]
        with on_line(number):
            if len(names) > len(kind.sides):
                raise Refusal(T("it has {count} names, for {sides} sides.", count=len(names), sides=len(kind.sides)))
            players_form(kind)({f"{side}_player": name for side, name in zip(kind.sides, names, strict=False)}).values()
        if any(names):
            tables.append(names)
    if len(tables) > MAX_TABLES_AT_ONCE:
        raise Refusal(T("At most {limit} tables can be made at once.", limit=MAX_TABLES_AT_ONCE))
    return tables
