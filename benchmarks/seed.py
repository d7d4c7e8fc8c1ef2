"""Fills a fresh database with the games to be measured. Run as a module, it prints their seats as JSON."""

import json
import os
import random
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402

from benchmarks.clients import DEVICE, ROLES  # noqa: E402
from tracker.engine import kinds  # noqa: E402
from tracker.engine.write import writing  # noqa: E402
from tracker.models import GM, Entry, Game, Visit  # noqa: E402
from tracker.seats import demo, seating  # noqa: E402

TYPHOON = kinds.KINDS["typhoon"]
SHORT_LOG, LONG_LOG = 500, 50_000


def seats(game: Game) -> dict[str, str]:
    """Each seat's path. The benchmark's device has been in them before, as a player's has."""
    found = list(game.seats.filter(role__in=(*ROLES, GM, "blue")))
    Visit.objects.bulk_create(Visit(seat=seat, device=DEVICE[seat.role]) for seat in found)
    return {seat.role: seat.get_absolute_url() for seat in found}


def fresh() -> Game:
    options = TYPHOON.start_form({}).values()
    return seating.create_game(TYPHOON, options.pop("name"), options)


def with_air() -> Game:
    """Turn 8 is about to start, with a readiness roll due for each of 60 units."""
    game = demo.Director(TYPHOON)
    game.start(scenario=5, turn=8)
    for side, units in (("axis", "10 Bf 109, 10 Ju 87, 10 He 111"), ("soviet", "10 Yak-1, 10 Il-2, 10 Pe-2")):
        game.do(side, "add-air", side=side, units=units)
        keys = [unit.key for unit in game.board.where(TYPHOON.tracks["airunit"], side=side)]
        game.do(side, "move-air", units=",".join(keys), box="flown")
    return game.game


def with_log(length: int) -> Game:
    """The demo, with its entries repeated in a seeded order. The last ones are the same at any length."""
    game = demo.play(TYPHOON)
    played = list(game.entries.filter(owner="").values_list("pk", flat=True))
    picks = random.Random(1).choices(played, k=length - game.entries.count())[::-1]
    same = ", ".join(f'"{f.column}"' for f in Entry._meta.fields if f.name not in ("id", "number"))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO tracker_entry (number, {same}) SELECT %s, {same} FROM tracker_entry WHERE id = %s",
            list(enumerate(picks, game.version + 1)),
        )
    Game.objects.filter(pk=game.pk).update(version=game.version + len(picks))
    return game


if __name__ == "__main__":
    connection.cursor().execute("PRAGMA synchronous=OFF")
    connection.cursor().execute("PRAGMA cache_size=-200000")
    call_command("migrate", verbosity=0)
    with writing():
        games = {
            "tap": demo.play(TYPHOON),
            "marmitages": demo.play(kinds.KINDS["marmitages"]),
            "turn": with_air(),
            "short": with_log(SHORT_LOG),
            "long": with_log(LONG_LOG),
        } | {f"crowd-{number}": fresh() for number in range(int(sys.argv[1]))}
        print(json.dumps({name: seats(game) for name, game in games.items()}))
