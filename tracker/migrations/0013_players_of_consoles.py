import unicodedata
from typing import Any

from django.db import migrations


def without_case_or_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def give_chairs(apps: Any, schema_editor: Any) -> None:
    """The names on a console's tables become its players, so that its games count in the standings."""
    entrants = apps.get_model("tracker", "Entrant").objects
    for console in apps.get_model("tracker", "Console").objects.all():
        players: dict[str, Any] = {}
        for game in console.games.order_by("pk"):
            names = dict(entrants.filter(game=game).values_list("side", "name"))
            # A game's seats were made in the order of its sides.
            roles = game.seats.filter(lender=None).order_by("pk").values_list("role", flat=True)
            pairing = console.pairings.create(game=game)
            for position, side in enumerate(roles):
                if (key := without_case_or_accents(names.get(side, ""))) in ("", "bye", "exempt"):
                    continue
                player = players.get(key)
                if player is None or pairing.chairs.filter(player=player).exists():
                    player, _ = console.players.get_or_create(name=names[side], defaults={"is_entered": False})
                    players.setdefault(key, player)
                pairing.chairs.get_or_create(
                    player=player, defaults={"side": side, "position": position, "was_taken": True}
                )
        console.games.filter(paused=True).update(paused_with_all=True)


class Migration(migrations.Migration):
    dependencies = [("tracker", "0012_events")]

    operations = [migrations.RunPython(give_chairs)]
