"""Defines the sides, the weather and the terrain, which several charts share."""

from __future__ import annotations

from dataclasses import dataclass

from rules.dice import Handful
from rules.text import T, Term, Text

DIE = 10
FACES, D10 = range(1, DIE + 1), Handful(1, DIE)


class Side(Term):
    AXIS = "axis", T("Axis")
    SOVIET = "soviet", T("Soviet")

    @property
    def enemy(self) -> Side:
        return Side.SOVIET if self is Side.AXIS else Side.AXIS


class Weather(Term):
    DRY = "dry", T("Dry")
    MUD = "mud", T("Mud")
    FROST = "frost", T("Frost")
    SNOW = "snow", T("Snow")
    ARCTIC = "arctic", T("Arctic")

    @property
    def frozen(self) -> bool:
        """Rivers, lakes and swamps bear weight."""
        return self in (Weather.SNOW, Weather.ARCTIC)

    @property
    def wet(self) -> bool:
        """These two weathers slow aircraft and speed replacements."""
        return self in (Weather.MUD, Weather.SNOW)


@dataclass(frozen=True)
class Sky:
    weather: Weather = Weather.DRY
    storm: bool = False
    frost_pending: bool = False
    lingering_mud: bool = False

    @property
    def text(self) -> Text:
        return T("{weather} with storm", weather=self.weather) if self.storm else self.weather.label


class Terrain(Term):
    CLEAR = "clear", T("Clear")
    HILLS = "hills", T("Hills")
    MARSH = "marsh", T("Marsh")
    SWAMP = "swamp", T("Swamp")


class Settlement(Term):
    NONE = "none", T("No settlement")
    TOWN = "town", T("Town")
    CITY = "city", T("City")
    MAJOR_CITY = "major_city", T("Major city")

    @property
    def urban(self) -> bool:
        return self in (Settlement.CITY, Settlement.MAJOR_CITY)
