"""Every dice table of the game, for owners to check against their own cards."""

from typing import Any

from rules.table import Table
from rules.typhoon import air, combat, overrun, readiness, replacements, surrender, weather
from rules.typhoon.settings import Settings


def printed(settings: Settings) -> list[Table[Any]]:
    return [
        combat.printed(settings),
        overrun.TABLE,
        surrender.TABLE,
        weather.SKIES,
        *(replacements.printed(scenario, settings) for scenario in replacements.TABLES),
        air.INITIATIVE,
        air.SHOTS,
        air.FLAK,
        air.BOMBING,
        *readiness.TABLES.values(),
    ]
