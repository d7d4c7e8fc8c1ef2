"""The turn track and the weather table as the cards give them, for the tests of both and of the outlook."""

from tests.games.typhoon.charts.asking import WEATHERS, rows

TURNS = range(1, 44)
CLIMATES = {
    turn: (climate, drm)
    for first, last, climate, drm in (
        (1, 3, "dry", 0),
        (4, 5, "dry", 1),
        (6, 18, "mud", 0),
        (19, 28, "frost", 0),
        (29, 31, "frost", 1),
        (32, 41, "snow", 0),
        (42, 42, "snow", 1),
        (43, 43, "arctic", 0),
    )
    for turn in range(first, last + 1)
}
# A column for each climate, with the card's French letters. T is a storm.
WEATHER_TABLE = rows("""
S   S   P   P   N
S   S   PT  G   N
S   P   G   G   N
S   P   G   N   N
S   P   G   N   NT
S   PT  G   NT  A
S   PT  G   NT  A
ST  PT  N   NT  A
P   G   NT  A   AT
PT  G   NT  A   AT
""")
LETTERS = dict(zip("SPGNA", WEATHERS, strict=True))


def rolled(turn, die):
    """The weather and the storm, before the turn before has its say."""
    climate, drm = CLIMATES[turn]
    cell = "S" if turn <= 2 else WEATHER_TABLE[min(die + drm, 10) - 1][WEATHERS.index(climate)]
    return LETTERS[cell[0]], "T" in cell
