"""What the cards leave open. The defaults are the readings in docs/typhoon-readings.md."""

from dataclasses import dataclass

from rules.settings import BaseSettings, setting
from rules.text import Standing, T

INFERRED, SERIES, UNKNOWN = Standing.INFERRED, Standing.SERIES, Standing.UNKNOWN
PLAY, RATES, LEVELS, EVENTS = T("Play"), T("Victory points for losses"), T("Victory levels"), T("Turns of the events")
PRICES = T("Axis VP each time (negative if the Axis loses them)")
ORDERS = T("Sealed orders")
ORDER_DIE = T("It counts within the limit on the net modifier. Above 0 it favours the defender. Enter 0 for none.")
ORDER_STEPS = T("Below 0 for fewer, and 0 for no change.")
ORDER_HEXES = T("Enter 0 if it stays where it is.")


@dataclass(frozen=True)
class Settings(BaseSettings):
    supply_carries_over: bool = setting(False, PLAY, T("Unspent Axis supply points carry over"), UNKNOWN, weight=6)
    rows_from_one: bool = setting(
        False,
        PLAY,
        T("Combat table rows run from 1 to 12"),
        INFERRED,
        help=T("Off, they run from 0 to 11. Check the die column of your own card."),
        weight=9,
    )
    drm_limit: int = setting(3, PLAY, T("Limit on the net combat modifier"), SERIES, 0, 20, weight=8)
    mandated_adds: bool = setting(
        False,
        PLAY,
        T("Mandated attacks add to the replacement roll"),
        SERIES,
        help=T("The card subtracts 1 for each; later games of the series add 1."),
        weight=1,
    )
    overrun_minimum: int | None = setting(
        None, PLAY, T("Lowest odds for an overrun (5 means 5-1)"), UNKNOWN, 1, 12, weight=4
    )

    soviet_steps_per_vp: int | None = setting(
        None, RATES, T("Soviet steps lost for each VP gained"), UNKNOWN, 1, weight=3
    )
    axis_steps_per_vp: int | None = setting(
        None, RATES, T("Axis steps lost for each VP forfeited"), UNKNOWN, 1, weight=3
    )
    vp_redraw: int | None = setting(None, PRICES, T("Plan drawn again"), UNKNOWN, -99, weight=2)
    vp_armor_pool: int | None = setting(None, PRICES, T("Draw from the armor pool"), UNKNOWN, -99, weight=2)
    vp_special_pool: int | None = setting(None, PRICES, T("Draw from the special pool"), UNKNOWN, -99, weight=2)
    vp_axis_withdrawal: int | None = setting(None, PRICES, T("Axis withdrawal missed"), UNKNOWN, -99, weight=2)
    vp_soviet_withdrawal: int | None = setting(None, PRICES, T("Soviet withdrawal missed"), UNKNOWN, -99, weight=2)
    vp_mandated_attack: int | None = setting(None, PRICES, T("Mandated attack missed"), UNKNOWN, -99, weight=2)
    vp_parade: int | None = setting(None, PRICES, T("Parade not held"), UNKNOWN, -99, weight=2)

    axis_decisive: int | None = setting(None, LEVELS, T("Decisive Axis victory from"), UNKNOWN, -99, 999, weight=3)
    axis_victory: int | None = setting(None, LEVELS, T("Axis victory from"), UNKNOWN, -99, 999, weight=3)
    soviet_victory: int | None = setting(None, LEVELS, T("Soviet victory up to"), UNKNOWN, -99, 999, weight=3)
    soviet_decisive: int | None = setting(None, LEVELS, T("Decisive Soviet victory up to"), UNKNOWN, -99, 999, weight=3)

    turn_b: int = setting(2, EVENTS, T("B: second automatic dry turn"), INFERRED, 1, 43)
    turn_c: int = setting(5, EVENTS, T("C: garrisons released"), INFERRED, 1, 43)
    turn_d: int = setting(6, EVENTS, T("D: Moscow Panic starts"), INFERRED, 1, 43)
    turn_e: int = setting(9, EVENTS, T("E: 16th Army offensive starts"), INFERRED, 1, 43)
    turn_f: int = setting(12, EVENTS, T("F: scenario 4 ends"), INFERRED, 1, 43)
    turn_g: int = setting(16, EVENTS, T("G: 16th Army offensive ends"), INFERRED, 1, 43)
    turn_h: int = setting(19, EVENTS, T("H: Moscow Panic ends"), INFERRED, 1, 43)
    turn_k: int = setting(22, EVENTS, T("K: Voronezh offensive starts"), INFERRED, 1, 43)
    turn_l: int = setting(24, EVENTS, T("L: scenarios 1 and 3 start"), INFERRED, 1, 43)
    turn_m: int = setting(26, EVENTS, T("M: scenario 2 starts"), INFERRED, 1, 43)
    turn_n: int = setting(30, EVENTS, T("N: Voronezh offensive ends"), INFERRED, 1, 43)
    turn_o: int = setting(34, EVENTS, T("O: plan revealed"), INFERRED, 1, 43)
    turn_p: int = setting(35, EVENTS, T("P: scenarios 1 to 3 end"), INFERRED, 1, 43)
    turn_q: int = setting(43, EVENTS, T("Q: scenario 5 ends"), INFERRED, 1, 43)

    # Callers may give the others by position, so new settings go last.
    attack_supply_cost: int | None = setting(
        None, PLAY, T("Axis supply points spent on each attack that has attack supply"), UNKNOWN, 0, 20, weight=7
    )
    cell_reads_2r: bool = setting(
        True,
        PLAY,
        T("At 1-2, the combat table's last row but one gives the attacker 2R"),
        INFERRED,
        help=T("Off, it gives 2, with no retreat, as our copy shows."),
        weight=1,
    )
    no_retreat_drm: int | None = setting(
        None, ORDERS, T("No Retreat: added to the combat die"), UNKNOWN, -9, 9, ORDER_DIE, weight=5
    )
    no_retreat_steps: int | None = setting(
        None,
        ORDERS,
        T("No Retreat: more steps that the defender loses on a result that says retreat"),
        UNKNOWN,
        -9,
        9,
        ORDER_STEPS,
        weight=5,
    )
    no_retreat_hexes: int | None = setting(
        None,
        ORDERS,
        T("No Retreat: hexes that the defender retreats in place of 2"),
        UNKNOWN,
        0,
        9,
        ORDER_HEXES,
        weight=5,
    )
    additional_retreat_drm: int | None = setting(
        None, ORDERS, T("Additional Retreat: added to the combat die"), UNKNOWN, -9, 9, ORDER_DIE, weight=5
    )
    additional_retreat_steps: int | None = setting(
        None,
        ORDERS,
        T("Additional Retreat: more steps that the defender loses on a result that says retreat"),
        UNKNOWN,
        -9,
        9,
        ORDER_STEPS,
        weight=5,
    )
    additional_retreat_hexes: int | None = setting(
        None,
        ORDERS,
        T("Additional Retreat: hexes that the defender retreats in place of 2"),
        UNKNOWN,
        0,
        9,
        ORDER_HEXES,
        weight=5,
    )


DEFAULTS = Settings()
