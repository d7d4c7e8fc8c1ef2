"""Names the player of each side of a game, and keeps the event's chairs in step with those names."""

import re

from django.dispatch import receiver

from rules.text import Refusal, T
from tracker.engine import COMMON, Board, GameKind, Play, taps
from tracker.engine.write import written
from tracker.events import consoles, players
from tracker.events.players import MAX_NAME_LENGTH
from tracker.forms.fields import Form, Words, form_of
from tracker.forms.spreadsheets import on_line
from tracker.models import GM, Chair, Console, Entrant, Entry, Pairing, Player, Visit
from tracker.seats import seating

BETWEEN_PLAYERS = re.compile(r"[\t,;]| (?:vs?\.?|contre|[-–]) ", re.IGNORECASE)
MAX_TABLES_AT_ONCE = 50


def players_form(kind: GameKind) -> type[Form]:
    return form_of(**{f"{side}_player": Words(side.label, MAX_NAME_LENGTH, "") for side in kind.sides})


@COMMON.action(players_form, gm_only=True, while_paused=True)
def name_players(play: Play, **names: str) -> None:
    for side in play.kind.sides:
        row, name = play.first(Entrant, side=side), " ".join(names[f"{side}_player"].split())
        if name and name != (row and row.name):
            (row or play.add(Entrant(side=side))).name = name
            play.say(T("{name} plays {side}", name=name, side=play.name_of(side)))
        elif row and not name:
            play.remove(row)
            play.say(T("{name} no longer plays {side}", name=row.name, side=play.name_of(side)))


def give_chairs(console: Console, board: Board) -> None:
    """Gives each named player of a game their chair, by which the game counts in the standings."""
    pairing, _ = Pairing.objects.get_or_create(console=console, game=board.game)
    seated: list[Player] = []
    for position, side in enumerate(board.kind.sides):
        player = players.named_at_table(console, board.player_of(side), besides=seated)
        pairing.chairs.filter(side=side).exclude(player=player).delete()
        if player:
            seated.append(player)
            was_taken = Visit.objects.filter(seat__game=board.game, seat__role=side, seat__lender=None).exists()
            chair = {"position": position, "was_taken": was_taken}
            Chair.objects.get_or_create(pairing=pairing, side=side, player=player, defaults=chair)
    consoles.forget_unseated(console)
    consoles.note_change(console)


@receiver(written)
def follow_names(play: Play, entry: Entry, **signal: object) -> None:
    """Listens to the write path, since a name also changes when a game starts, and with an undo."""
    if any(change["track"] == Entrant.track_name() for change in entry.changes) and play.game.console:
        give_chairs(play.game.console, play)


def show_new_name(player: Player) -> None:
    for chair in player.chairs.filter(pairing__game__isnull=False).select_related("pairing__game"):
        assert chair.pairing.game
        board = Board(chair.pairing.game)
        names = {f"{side}_player": board.player_of(side) for side in board.kind.sides}
        if names[field := f"{chair.side}_player"] != player.name:
            taps.run_action(seating.seat_of(board.game, GM), "name-players", names | {field: player.name})


def read_pairings(kind: GameKind, typed: str) -> list[list[str]]:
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
