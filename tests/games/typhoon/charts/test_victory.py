"""The victory point chart."""

from tests.games.typhoon.charts.asking import ask, get, rows

PLANS = ("hitler", "von_bock", "compromise", "hoepner")
LOCATIONS = rows("""
babushkin         M3027  0  4  2  1
bryansk           P2814  0  1  2  3
kalinin           M1216  5  1  3  2
kaluga            M2146  1  1  2  4
kolomna           M4236  3  1  2  0
kuntsevo          M2829  0  4  2  1
kursk             P4932  2  0  3  3
lyubertsy         M3329  2  4  2  0
ordzhonikidzegrad P2813  0  1  1  2
orel              P4515  0  1  2  3
rzhev             N3825  2  2  2  4
serpukhov         M3040  0  1  2  4
tula              M3450  5  1  3  3
vyshny-volochek   N3807  4  0  2  0
vyazma            N4040  0  1  2  3
yaroslavl         M4701  6  0  3  0
yelets            P6917  3  0  1  0
zagorsk           M3321  3  1  1  0
""")


def totals(**holdings):
    reply = ask("victory", **holdings)
    return [reply[plan] for plan in PLANS]


def test_holding_nothing_scores_nothing():
    assert totals() == [0, 0, 0, 0]


def test_every_location_scores_as_printed_under_each_plan():
    for name, _, *points in LOCATIONS:
        assert totals(held=name) == [int(each) for each in points], name


def test_every_location_is_listed_with_its_hex():
    page = get("/charts/typhoon/victory/", {}).text
    for name, place, *_ in LOCATIONS:
        assert f"{name.title()} {place}" in page


def test_moscow_hexes_and_red_stars_score_apiece():
    for count in (1, 3):
        assert totals(moscow_hexes=count) == [0, 4 * count, 3 * count, count]
        assert totals(red_stars=count) == [2 * count, 2 * count, count, count]


def test_the_offensives_score_as_printed():
    assert totals(offensive_16th_army=True) == [2, 0, 0, 4]
    assert totals(offensive_voronezh=True) == [4, 0, 0, 0]


def test_holdings_add_up():
    assert totals(held="kalinin,vyshny-volochek", moscow_hexes=1, red_stars=1, offensive_voronezh=True) == [15, 7, 9, 4]


def test_a_location_named_twice_scores_once():
    assert totals(held="Tula, tula") == totals(held=["tula", "tula"]) == [5, 1, 3, 3]
