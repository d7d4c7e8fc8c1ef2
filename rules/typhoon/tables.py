"""Lists every dice table of the game, for owners to check against their own cards."""

from typing import Any

from rules.table import Table
from rules.typhoon import air, combat, overrun, readiness, replacements, surrender, weather
from rules.typhoon.settings import Settings


def printed(settings: Settings) -> list[Table[Any]]:
    tables: list[Table[Any]] = [combat.printed(settings), overrun.TABLE, surrender.TABLE, weather.SKIES]
    tables += [replacements.printed(scenario, settings) for scenario in replacements.TABLES]
    return [*tables, air.INITIATIVE, air.SHOTS, air.FLAK, air.BOMBING, *readiness.TABLES.values()]
