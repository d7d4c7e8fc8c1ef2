"""Holds the victory point chart (17.2), and judges a total against the victory levels."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.text import T, Term, Text
from rules.typhoon.settings import Settings
from rules.typhoon.terms import Side


class Plan(Term):
    HITLER = "hitler", T("Hitler")
    VON_BOCK = "von_bock", T("von Bock")
    COMPROMISE = "compromise", T("Compromise")
    HOEPNER = "hoepner", T("Hoepner")


Scores = tuple[int, int, int, int]  # These are the Axis victory points (VP) under each plan, in the order of `Plan`.


@dataclass(frozen=True)
class Objective:
    slug: str
    name: Text
    hex: str
    scores: Scores


# fmt: off
LOCATIONS = (
    #                                                          Hitler, von Bock, Compromise, Hoepner
    Objective("babushkin",         T("Babushkin"),         "M3027", (0, 4, 2, 1)),
    Objective("bryansk",           T("Bryansk"),           "P2814", (0, 1, 2, 3)),
    Objective("kalinin",           T("Kalinin"),           "M1216", (5, 1, 3, 2)),
    Objective("kaluga",            T("Kaluga"),            "M2146", (1, 1, 2, 4)),
    Objective("kolomna",           T("Kolomna"),           "M4236", (3, 1, 2, 0)),
    Objective("kuntsevo",          T("Kuntsevo"),          "M2829", (0, 4, 2, 1)),
    Objective("kursk",             T("Kursk"),             "P4932", (2, 0, 3, 3)),
    Objective("lyubertsy",         T("Lyubertsy"),         "M3329", (2, 4, 2, 0)),
    Objective("ordzhonikidzegrad", T("Ordzhonikidzegrad"), "P2813", (0, 1, 1, 2)),
    Objective("orel",              T("Orel"),              "P4515", (0, 1, 2, 3)),
    Objective("rzhev",             T("Rzhev"),             "N3825", (2, 2, 2, 4)),
    Objective("serpukhov",         T("Serpukhov"),         "M3040", (0, 1, 2, 4)),
    Objective("tula",              T("Tula"),              "M3450", (5, 1, 3, 3)),
    Objective("vyshny-volochek",   T("Vyshny-Volochek"),   "N3807", (4, 0, 2, 0)),
    Objective("vyazma",            T("Vyazma"),            "N4040", (0, 1, 2, 3)),
    Objective("yaroslavl",         T("Yaroslavl"),         "M4701", (6, 0, 3, 0)),
    Objective("yelets",            T("Yelets"),            "P6917", (3, 0, 1, 0)),
    Objective("zagorsk",           T("Zagorsk"),           "M3321", (3, 1, 1, 0)),
)
MOSCOW   = Objective("moscow_hexes",        T("Moscow hexes"),        "", (0, 4, 3, 1))
RED_STAR = Objective("red_stars",           T("Red stars"),           "", (2, 2, 1, 1))
ARMY_16  = Objective("offensive_16th_army", T("16th Army offensive"), "", (2, 0, 0, 4))
VORONEZH = Objective("offensive_voronezh",  T("Voronezh offensive"),  "", (4, 0, 0, 0))
COUNTS_LOSSES =                                                           (1, 0, 1, 1)
# fmt: on

OBJECTIVES = {objective.slug: objective for objective in (*LOCATIONS, MOSCOW, RED_STAR, ARMY_16, VORONEZH)}


class Award(Term):
    """These gains and penalties count under every plan."""

    REDRAW = "redraw", T("Plan drawn again")
    ARMOR_POOL = "armor_pool", T("Draw from the armor pool")
    SPECIAL_POOL = "special_pool", T("Draw from the special pool")
    AXIS_WITHDRAWAL = "axis_withdrawal", T("Axis withdrawal missed")
    SOVIET_WITHDRAWAL = "soviet_withdrawal", T("Soviet withdrawal missed")
    MANDATED_ATTACK = "mandated_attack", T("Mandated attack missed")
    PARADE = "parade", T("Parade not held")
    BOMBING = "bombing", T("Moscow bombed")
    OTHER = "other", T("Other")


def price(award: Award, settings: Settings) -> int | None:
    """Returns an award's VP, or None while the players have not entered it from their rulebook."""
    return 1 if award is Award.BOMBING else getattr(settings, f"vp_{award}", None)


def times(scores: Scores, count: int) -> Scores:
    return (scores[0] * count, scores[1] * count, scores[2] * count, scores[3] * count)


def loss_scores(side_sign: int, steps: int, steps_per_vp: int | None) -> Scores | None:
    """Returns the whole VP for a side's lost steps, or None while the rate is unknown."""
    return None if steps_per_vp is None else times(COUNTS_LOSSES, side_sign * (steps // steps_per_vp))


def totals(lines: Collection[Scores]) -> dict[Plan, int]:
    return {plan: sum(line[column] for line in lines) for column, plan in enumerate(Plan)}


def winner(total: int, settings: Settings) -> Side | None:
    """Returns None for a draw, and while the levels that would settle it are blank."""
    if any(least is not None and total >= least for least in (settings.axis_decisive, settings.axis_victory)):
        return Side.AXIS
    if any(most is not None and total <= most for most in (settings.soviet_decisive, settings.soviet_victory)):
        return Side.SOVIET
    return None


def level(total: int, settings: Settings) -> Text | None:
    """Returns the verdict for a total, or None if the players have not entered the levels that it needs."""
    if settings.axis_decisive is not None and total >= settings.axis_decisive:
        return T("Decisive Axis victory")
    if settings.axis_victory is not None and total >= settings.axis_victory:
        return T("Axis victory")
    if settings.soviet_decisive is not None and total <= settings.soviet_decisive:
        return T("Decisive Soviet victory")
    if settings.soviet_victory is not None and total <= settings.soviet_victory:
        return T("Soviet victory")
    return None if None in (settings.axis_victory, settings.soviet_victory) else T("Drawn game")
