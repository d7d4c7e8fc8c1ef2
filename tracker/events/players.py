"""Who plays each side of a table, as the game master has them down."""

import re

from rules.text import Refusal, T
from tracker.engine import COMMON, GameKind, Play
from tracker.forms.fields import Form, Words, form_of
from tracker.forms.spreadsheets import on_line
from tracker.models import Entrant

MAX_NAME_LENGTH = 40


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


BETWEEN_PLAYERS = re.compile(r"[\t,;]| (?:vs?\.?|contre|[-–]) ", re.IGNORECASE)
MAX_TABLES_AT_ONCE = 50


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
